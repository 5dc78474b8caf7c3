"""Everything that a user does to a run in the window: play, go back, search, intervene. A race is several lanes."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.notes import ANSWER
from simulation.core.work import Work, finish
from simulation.debugger.breakpoints import SILENT, Alarm, Breakpoint
from simulation.debugger.interventions import Intervention
from simulation.debugger.ledger import Changes, common_length, count_before
from simulation.debugger.replay import Replay
from simulation.debugger.stops import Rest, rests_beyond, rests_in_step
from simulation.engine.machine import NEVER
from simulation.environments.outside import AnswerLog
from simulation.scenario import Scenario

SEARCH_HORIZON = 10**8


class Reason(Enum):
    BREAKPOINT = auto()
    CONVERGED = auto()
    LIMIT = auto()
    GOAL = auto()
    NOT_FOUND = auto()


@dataclass(frozen=True)
class Halt:
    """Why the run came to rest."""

    reason: Reason
    text: str = ""


@dataclass(frozen=True)
class Bookmark:
    at: int
    label: str = ""


class _Undo(NamedTuple):
    """The interventions before a change were the first `kept` of those after it, and then `dropped`."""

    kept: int
    dropped: Changes
    moment: int
    frontier: int


class Session:
    def __init__(
        self,
        scenario: Scenario,
        *,
        lanes: list[Replay] | None = None,
        log: AnswerLog | None = None,
    ) -> None:
        self.scenario = scenario
        solos = scenario.solos()
        self.lanes = lanes or [Replay(solo, lane, len(solos)) for lane, solo in enumerate(solos)]
        self.log = AnswerLog() if log is None else log
        """Of answers from outside, for all lanes."""
        for lane in self.lanes:
            lane.use_log(self.log)
        self.focus = 0
        """The lane that phases, breakpoints and the inspector are about."""
        self.now = 0
        self.phase: int | None = None
        """How far into the last step the views have been taken; None once all of it shows."""
        self.goal: int | None = None
        """A moment at which playing pauses, as a lesson's page needs."""
        self.breakpoints: tuple[Breakpoint, ...] = ()
        self.bookmarks: tuple[Bookmark, ...] = ()
        self.interventions: tuple[Intervention, ...] = ()
        self._halt_ahead: tuple[Halt | None, int] = (None, 0)
        self._undo: list[_Undo] = []
        self._halt_put_off: tuple[Halt | None, int] = (None, 0)  # by a breakpoint inside the same step

    @property
    def lane(self) -> Replay:
        return self.lanes[self.focus]

    @property
    def frontier(self) -> int:
        return max(self.now, min(lane.frontier for lane in self.lanes))

    @property
    def rate(self) -> float:
        """Clock ticks a second, flat out."""
        return 1 / sum(1 / max(lane.rate, 1) for lane in self.lanes)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or self.interventions)

    def fingerprint(self) -> str:
        return fingerprint_of(self.lanes)

    def labels(self) -> list[str]:
        """A name for each lane."""
        return self.scenario.labels()

    def phase_of(self, lane: int) -> int | None:
        return self.phase if lane == self.focus else None

    def seek(self, moment: int, *, settle: bool = False) -> Work[None]:
        """If this is given up, the session stays where it was."""
        moment = max(moment, 0)
        for done, lane in enumerate(self.lanes):
            for fraction in lane.seek(moment, settle=settle):
                yield (done + fraction) / len(self.lanes)
            lane.moment = self.now  # until all have arrived
        self.move_to(moment)

    def move_to(self, moment: int) -> None:
        """At once. The lanes get there when they are next looked at."""
        for lane in self.lanes:
            lane.moment = moment
        self.now = moment
        self.phase = None

    def stay(self) -> None:
        """After a step that got no answer, which may have left some lanes ahead of others."""
        for lane in self.lanes:
            lane.moment = self.now

    def restore(self, *, settle: bool = False) -> Work[None]:
        """Bring the lanes' memory back to now, with progress. Otherwise the next look at a lane does so in one go."""
        phase = self.phase
        yield from self.seek(self.now, settle=settle)
        self.phase = phase

    def play(self, ticks: int) -> Halt | None:
        """Go forward, unless a breakpoint, convergence or the scenario's limit comes first."""
        alarm = self._alarm_for(self.breakpoints)
        if alarm.is_in_rule and self.phase is not None:
            if rests := rests_beyond(self.lane, alarm.armed, self.phase, 1):
                return self._rest_at(rests[0])
            self.phase = None
            put_off, at = self._halt_put_off
            if put_off and at == self.now:
                self._halt_put_off = (None, 0)
                return put_off
        halt = self._play(ticks, alarm)
        if alarm.is_in_rule and halt and (rests := rests_in_step(self.lane, alarm.armed)):
            self._halt_put_off = (self._halt_besides_breakpoints(), self.now)
            return self._rest_at(rests[0])
        return halt

    def _halt_besides_breakpoints(self) -> Halt | None:
        """What else would have stopped playing at the end of this step."""
        stop = self.scenario.stop
        run = self.lane.run
        if stop.on_convergence and (converged := self.halt_here()):
            return converged
        if run.step == stop.steps or self.lane.samples_around(1)["queries"][0] < (stop.queries or 0) <= run.queries:
            return Halt(Reason.LIMIT)
        return Halt(Reason.GOAL) if self.goal == self.now else None

    def _rest_at(self, rest: Rest) -> Halt:
        self.phase = rest.phase
        return self._stopped_on(rest.causes)

    def _play(self, ticks: int, alarm: Alarm) -> Halt | None:
        lead = self.lane
        stop = self.scenario.stop
        step_limit = stop.steps if stop.steps and stop.steps > lead.run.step else NEVER
        query_limit = stop.queries if stop.queries and stop.queries > lead.run.queries else NEVER
        awaits_convergence = stop.on_convergence and not self._all_converged()
        until = self.now + ticks
        halt = None
        if self.goal and self.now < self.goal <= until:
            until = self.goal
            halt = Halt(Reason.GOAL)
        while True:
            for lane in sorted(self.lanes, key=lambda lane: lane is not lead):
                own = alarm if lane is lead else SILENT
                armed = own._replace(stop_on=own.stop_on | CONVERGED * awaits_convergence)
                hit = lane.play(until, armed, *((step_limit, query_limit) if lane is lead else ()))
                if hit & own.stop_on:
                    until = lane.clock
                    halt = self._stopped_on(alarm.triggered(hit))
                elif lane is lead and (lead.run.step >= step_limit or lead.run.queries >= query_limit):
                    until = lead.clock
                    halt = Halt(Reason.LIMIT)
            if awaits_convergence and self._all_converged():
                last = max(lane.converged_at or 0 for lane in self.lanes)
                if last <= until:
                    until = last
                    halt = Halt(Reason.CONVERGED)
            if all(lane.clock >= until for lane in self.lanes):
                break
        finish(self.seek(until))
        return halt

    def _alarm_for(self, breakpoints: tuple[Breakpoint, ...]) -> Alarm:
        """In a race, those that the learner in focus cannot meet wait for the focus to move."""
        scenario = self.lane.scenario
        return Alarm.of((each for each in breakpoints if each.can_happen(scenario)), self.lane.run)

    def play_phase(self) -> Halt | None:
        """Go forward by one phase. What would stop the run does so when the step shows whole."""
        if self.phase is None or self.phase >= len(self.lane.run.notes) - 1:
            on_events = self._alarm_for(tuple(each for each in self.breakpoints if not each.is_in_rule))
            self._halt_ahead = (self._play(1, on_events), self.now)
            self.phase = -1
        assert self.phase is not None
        self.phase += 1
        halt, at = self._halt_ahead
        if halt and at == self.now and self.phase == len(self.lane.run.notes) - 1:
            return halt
        rests = rests_beyond(self.lane, self._alarm_for(self.breakpoints).armed, self.phase - 1, 1)
        return self._rest_at(rests[0]) if rests and rests[0].phase == self.phase else None

    def halt_here(self) -> Halt | None:
        """What playing would have said on arriving at this moment."""
        is_last = self._all_converged() and max(lane.converged_at or 0 for lane in self.lanes) == self.now
        return Halt(Reason.CONVERGED) if is_last else None

    def _all_converged(self) -> bool:
        return all(lane.converged_at and lane.converged_at <= lane.clock for lane in self.lanes)

    def _stopped_on(self, causes: Sequence[Breakpoint]) -> Halt:
        names = " and ".join(each.describe(self.lane.scenario) for each in causes)
        return Halt(Reason.BREAKPOINT, f"Stopped at step {self.lane.run.step:,}, on {names}.")

    def step(self, direction: int) -> Work[None]:
        """One step on or back. Going on from inside a step completes it."""
        if direction < 0:
            yield from self.seek(self.lane.previous)
        elif self.phase is None:
            yield from self.seek(self.lane.clock + 1)
            yield from self.seek(self.lane.clock)
        self.phase = None

    def step_phase(self, direction: int) -> Work[None]:
        last = len(self.lane.run.notes) - 1
        wanted = (last if self.phase is None else self.phase) + direction
        if 0 <= wanted <= last:
            self.phase = wanted
            return
        self.phase = None
        yield from self.step(direction)
        if self.now:
            self.phase = 0 if direction > 0 else len(self.lane.run.notes) - 1

    def find(self, breakpoints: tuple[Breakpoint, ...], direction: int) -> Work[Halt]:
        """Go to the next or previous moment at which one of the breakpoints is met, or stay."""
        lane = self.lane
        scenario = self.lane.scenario
        wanted = " or ".join(each.describe(scenario) for each in breakpoints if each.enabled)
        if not wanted:
            return Halt(Reason.NOT_FOUND, "There is no breakpoint to look for.")
        alarm = self._alarm_for(breakpoints)
        if not alarm.armed:
            return Halt(Reason.NOT_FOUND, f"This learner cannot stop on {wanted}.")
        if rests := rests_beyond(lane, alarm.armed, self.phase, direction):
            return self._rest_at(rests[0])
        found: int | None
        if direction < 0:
            found = yield from lane.find_previous(alarm)
            where = "before this step"
        else:
            found, searched = yield from self._find_ahead(alarm)
            where = f"from here to {'query' if self.scenario.is_race else 'step'} {searched:,}"
        if found is None:
            yield from self.restore()
            return Halt(Reason.NOT_FOUND, f"Looked for {wanted} {where}, and found none.")
        yield from self.seek(found)
        if alarm.is_in_rule:
            return self._rest_at(rests_in_step(lane, alarm.armed)[0 if direction > 0 else -1])
        return Halt(Reason.BREAKPOINT, f"Found {wanted} at step {lane.run.step:,}.")

    def _find_ahead(self, alarm: Alarm) -> Work[tuple[int | None, int]]:
        """Looks as far as playing would go: to the scenario's limit or to convergence, if they lie ahead."""
        stop = self.scenario.stop
        lane = self.lane
        limit = (stop.queries if self.scenario.is_race else stop.steps) or 0
        steps = [int(each.value) for each in alarm.armed if each.kind == "step" and each.value > lane.run.step]
        horizon = max([limit if limit > self.now else self.now + SEARCH_HORIZON, self.frontier, *steps])
        ends = stop.on_convergence and not steps and not self.scenario.is_race
        reached, hit = yield from lane.find_next(alarm._replace(stop_on=alarm.stop_on | CONVERGED * ends), horizon)
        return (reached if hit & alarm.stop_on else None), reached

    def intervene(self, what: str, value: float, index: int = 0, *, continues: bool = False) -> Work[None]:
        """Change something now; what was to come is dropped. `continues` joins it to the last change, for undoing."""
        era = int(self.lane.run.machine.run.era) if what == self.scenario.problem.truth_parameter.name else 0
        change = Intervention(self.now, what, value, index, era).check(self.scenario)
        yield from self._amend(change, continues, self.now)

    def _amend(self, change: Intervention, continues: bool, then_at: int) -> Work[None]:
        past = count_before(self.interventions, change.at)
        ending = (*(each for each in self.interventions[past:] if _survives(each, change)), change)
        self.change_to(self.interventions[:past] + ending, change.at, continues=continues)
        yield from self.seek(then_at)

    def change_to(self, interventions: Changes, moment: int, *, continues: bool = False) -> None:
        """In a way that can be undone, which then leads to `moment`."""
        old = self.interventions
        undo = self._undo.pop() if continues and self._undo else _Undo(len(old), (), moment, self.frontier)
        kept = min(undo.kept, common_length(old, interventions))
        self._undo.append(undo._replace(kept=kept, dropped=old[kept : undo.kept] + undo.dropped))
        self.set_interventions(interventions)

    def set_interventions(self, interventions: tuple[Intervention, ...]) -> None:
        self.interventions = interventions
        for lane in self.lanes:
            lane.rewrite(interventions)

    def _last_change(self) -> _Undo:
        """Of a recording that was opened, each intervention counts as one."""
        return self._undo[-1] if self._undo else _Undo(len(self.interventions) - 1, (), self.interventions[-1].at, 0)

    @property
    def last_change_at(self) -> int:
        return self._last_change().moment

    def before_last_change(self) -> Changes:
        """The interventions that undoing would leave."""
        undo = self._last_change()
        return self.interventions[: undo.kept] + undo.dropped

    def undo(self) -> Work[None]:
        """Take back the last intervention, and go to where it was made. The future it replaced comes back."""
        if not self.can_undo:
            return
        _, _, moment, frontier = self._last_change()
        interventions = self.before_last_change()
        del self._undo[-1:]
        self.move_to(moment)
        self.set_interventions(interventions)
        yield from self.seek(max(frontier, moment))
        yield from self.seek(moment)

    def open_question(self) -> int | None:
        """The index of the first answer in the last step that nobody gave by hand."""
        given = self.lane.intervener.script
        notes = enumerate(self.lane.run.notes)
        return next((at for at, note in notes if note.kind == ANSWER and not given.has(note.node)), None)

    def pose_question(self) -> Work[None]:
        """Rest just before the next answer that the user has not given, showing what the learner has done so far."""
        if self.scenario.is_race:
            raise InputError("You can be the environment for one learner only, not for a race.")
        if (model := self.scenario.environment.model).outside:
            raise InputError(
                f"'{model.name}' gives the answers here. To give them yourself, choose another environment."
            )
        while self.phase is None or (question := self.open_question()) is None:
            yield from self.seek(self.now + 1)
            self.phase = -1
        self.phase = question - 1

    def answer(self, answer: int) -> Work[None]:
        """Answer the question that is open. The step then shows up to its next question, or whole."""
        yield from self.pose_question()
        assert self.phase is not None
        query = self.lane.run.notes[self.phase + 1].node
        yield from self._amend(Intervention(self.now - 1, "answer", answer, query), False, self.now)
        if (question := self.open_question()) is not None:
            self.phase = question - 1

    def select(self, lane: int, node: int) -> Work[None]:
        """Put the focus on a lane, and follow the history of one of its nodes (0 for none)."""
        if lane >= len(self.lanes):  # it was asked for just before a comparison ended
            return
        if lane != self.focus:
            self.focus = lane
            self.phase = None
        self._watch(node)
        yield from self.restore()

    def _watch(self, node: int) -> None:
        self.lane.watch(node)

    def toggle_bookmark(self, label: str = "") -> None:
        others = tuple(mark for mark in self.bookmarks if mark.at != self.now)
        added = (Bookmark(self.now, label),) if label or others == self.bookmarks else ()
        self.bookmarks = tuple(sorted((*others, *added), key=lambda mark: mark.at))

    def add_breakpoint(self, breakpoint: Breakpoint) -> None:
        breakpoint.check(self.lane.scenario)
        others = (each for each in self.breakpoints if replace(each, enabled=True) != breakpoint)
        self.breakpoints = (*others, breakpoint)


def fingerprint_of(lanes: list[Replay]) -> str:
    """A hash of what the learners have done so far. It does not depend on how their memory is laid out."""
    digest = hashlib.sha256()
    for lane in lanes:
        m = lane.run.machine
        state = m.run
        counts = list(map(int, (state.step, state.queries, state.rewards, state.jumps, state.changes, state.rng)))
        measures = [f"{number:.9g}" for number in (state.estimate_sum, lane.samples_around(0)["measure"][0])]
        digest.update(repr((counts, int(m.s["rng"]), int(m.s["node"]), measures)).encode())
    return digest.hexdigest()[:16]


def _survives(old: Intervention, new: Intervention) -> bool:
    """Whether an intervention lies in the past of a new one, and is not replaced by it."""
    if old.key == new.key or old.at > new.at:
        return False
    if old.is_answer and new.is_answer:
        return old.index < new.index
    return old.at < new.at or not old.is_answer
