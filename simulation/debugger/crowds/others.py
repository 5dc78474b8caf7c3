"""What a frame is told about other runs: the numbers on a walker's nodes, and the bands of the plots."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import NamedTuple

import numpy as np

from simulation.core.work import Work, finish
from simulation.debugger.crowds import changes as changes_of
from simulation.debugger.crowds.bands import Band, Reach, ShownBand, reaches
from simulation.debugger.crowds.long_run import long_run
from simulation.debugger.crowds.spreads import Chances, Spread, Walkers
from simulation.debugger.crowds.walkers import Crowd, has_crowd
from simulation.debugger.ledger import Changes
from simulation.debugger.session import Session
from simulation.engine.machine import NEVER
from simulation.scenario import Scenario

LIGHT_DEPTH = 6
LIGHT_MOMENTS = 256
LEAD = 0.75
"""The crowd is worked out this much of a stretch ahead and behind, so that playing finds it ready."""


class Nodes(Enum):
    """What a walker's nodes show."""

    CROWD = "crowd"
    TIME = "time"
    LIMIT = "limit"


class Shown(NamedTuple):
    """What a snapshot's `value` and `weight` are, for a walker."""

    kind: Nodes = Nodes.TIME
    seeds: int = 0
    """How many the crowd is made of, or 0 if it is exact."""
    lags_at: int | None = None
    """The moment that the crowd is of, if that is not the snapshot's."""
    counts_queries: bool = False
    ignores_answers: bool = False
    """Whether answers were given by hand, which only this walker heard."""
    instead_of: Nodes | None = None
    """What was asked for, if it cannot be had."""
    has_failed: bool = False
    """Whether that is because the rule failed under another seed."""


OWN = Shown()


class Job(NamedTuple):
    topic: tuple[str, int]
    """Only one job on a topic is under way at a time."""
    start: Callable[[], Work[None]]
    moment: int = 0
    """A job is given up when a newer one on its topic lies well before it."""
    is_light: bool = False
    """Whether plain Python does it in a moment."""


def _is_light(solo: Scenario, moment: int) -> bool:
    """Of its crowd: an exact one in a small tree, early in the run."""
    is_exact = solo.learner.markov and not solo.environment.model.move
    is_small = solo.depth <= LIGHT_DEPTH and solo.values.get("votes", 1) == 1
    return is_exact and is_small and moment <= LIGHT_MOMENTS


class Others:
    """With `waits`, what is missing is worked out on the spot. Without, it is listed in `jobs` for another thread."""

    def __init__(self, session: Session, nodes: Nodes = Nodes.CROWD, *, waits: bool = True) -> None:
        self.nodes = nodes
        self._session = session
        self._waits = waits
        self._by_queries = session.scenario.is_race
        self._solos = [lane.scenario for lane in session.lanes]
        self._crowds = [Crowd(lane.scenario, lane.entrant, self._by_queries) for lane in session.lanes]
        self._limits: dict[int, tuple[Changes, Chances | None]] = {}
        self._bands: dict[tuple[str, int], Band] = {}
        self._failed: set[int] = set()
        self._shared = [changes_of.Shared(lane.scenario, lane.entrant) for lane in session.lanes]
        self.has_bands = True
        self.last_moment = NEVER
        """No frame will go further, so nothing is worked out for what comes after it."""
        self.jobs: list[Job] = []
        self.needed: list[Job] = []
        """Those of the jobs that the last frame itself lacks. The others prepare for playing."""

    @property
    def is_complete(self) -> bool:
        """Whether the last frame had all that it will ever have."""
        return not self.needed

    def begin_frame(self) -> None:
        self.jobs = []
        self.needed = []
        for shared, lane in zip(self._shared, self._session.lanes, strict=True):
            shared.follow(lane.interventions)

    def _need(self, job: Job) -> None:
        if self._waits:
            finish(job.start())
        else:
            self.jobs.append(job)
            self.needed.append(job)

    def on_nodes(self, lane: int, moment: int) -> tuple[Shown, Spread | None]:
        """Without a spread, the nodes keep the learner's own readings."""
        if self.nodes is Nodes.TIME or not has_crowd(self._solos[lane]):
            return OWN, None
        return self._limit(lane) if self.nodes is Nodes.LIMIT else self._crowd(lane, moment)

    def _crowd(self, lane: int, moment: int) -> tuple[Shown, Spread | None]:
        crowd = self._crowds[lane]
        changes = self._shared[lane].changes

        def lacks(at: int) -> bool:
            return lane not in self._failed and not crowd.knows(at, changes) and not crowd.is_too_far(at, changes)

        def job(at: int) -> Job:
            start = partial(self._fill, lane, at, changes)
            return Job(("crowd", lane), start, at, _is_light(self._solos[lane], at))

        if moment and lacks(moment):
            self._need(job(moment))
        elif not self._waits:
            lead = int(LEAD * crowd.stretch_length)
            self.jobs += [job(at) for at in (moment + 1, moment + lead, max(moment - lead, 0)) if lacks(at)]
        found = crowd.find(moment, changes)
        if not moment and not crowd.knows(0, changes):
            return Shown(Nodes.CROWD), Walkers(np.array([self._session.lanes[lane].first_node]))
        if not crowd.knows(moment, changes) and not lacks(moment):
            return Shown(instead_of=Nodes.CROWD, has_failed=lane in self._failed), None
        if not found:
            return OWN, None
        at, stretch = found
        has_answers = self._session.lanes[lane].intervener.script.first_moment < at
        lags_at = None if at == moment else at
        return Shown(Nodes.CROWD, stretch.seeds, lags_at, self._by_queries, has_answers), stretch.at(at)

    def _fill(self, lane: int, moment: int, changes: Changes) -> Work[None]:
        try:
            if not self._crowds[lane].knows(moment, changes):
                yield from self._crowds[lane].fill(moment, changes, max(self.last_moment, moment))
        except Exception:
            self._failed.add(lane)
            if not self._solos[lane].plugins:  # a user's rule may fail under another seed, and this run go well
                raise

    def _limit(self, lane: int) -> tuple[Shown, Spread | None]:
        changes = changes_of.before(self._shared[lane].changes, self._session.now + 1)

        def solve() -> Work[None]:
            self._limits[lane] = (changes, long_run(self._solos[lane], changes))
            yield 1.0

        if lane not in self._limits or self._limits[lane][0] != changes:
            self._need(Job(("limit", lane), solve))
        solved_for, limit = self._limits.get(lane, (None, None))
        if solved_for != changes:
            return OWN, None
        schedule = self._solos[lane].problem.schedule
        shown = Shown(Nodes.LIMIT, counts_queries=bool(schedule.every) and schedule.unit == "queries")
        return (shown, limit) if limit else (Shown(instead_of=Nodes.LIMIT), None)

    def bands(self, lane: int) -> Iterator[ShownBand | None]:
        """For the whole run, and for the recent steps. Only the lane in focus has them."""
        session = self._session
        solo = self._solos[lane]
        changes = self._shared[lane].changes
        is_possible = self.has_bands and lane == session.focus and not solo.environment.model.outside
        wanted = reaches(solo, self._by_queries, session.now, session.frontier, changes)
        wanted = [reach and reach.up_to(self.last_moment) for reach in wanted]
        whole = self._band(("whole", lane), wanted[0], changes) if is_possible else None
        yield whole
        if not is_possible or wanted[1] == wanted[0]:
            yield whole
        else:
            yield self._band(("recent", lane), wanted[1], changes)

    def _band(self, topic: tuple[str, int], reach: Reach | None, changes: Changes) -> ShownBand | None:
        if reach is None:
            return None
        if topic not in self._bands or self._bands[topic].reach != reach:
            lane = self._session.lanes[topic[1]]
            new = Band(lane.scenario, lane.entrant, self._by_queries, reach)
            if self._waits:
                self._bands[topic] = new
            else:
                self._need(Job(topic, partial(self._fill_band, topic, new)))
        band = self._bands.get(topic)
        # Until the new one is ready the old one serves, if its points are means over about as many steps.
        if band is None or not 0.5 <= band.reach.moments.step / reach.moments.step <= 2:
            return None
        last = band.reach.moments[-1]
        return ShownBand(band, min(last, changes_of.agree_until(band.reach.changes, changes)))

    def _fill_band(self, topic: tuple[str, int], band: Band) -> Work[None]:
        if topic not in self._bands or self._bands[topic].reach != band.reach:
            yield from band.fill()
            self._bands[topic] = band
