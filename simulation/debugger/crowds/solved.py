"""The exact crowd of a walker that is a Markov chain."""

import math
from bisect import bisect_left

import numpy as np

from simulation.chains.chain import Chain
from simulation.core.errors import InputError
from simulation.core.rules import Records
from simulation.core.tree import Floats
from simulation.core.work import Work
from simulation.debugger.crowds.changes import Patcher
from simulation.debugger.crowds.limits import Limits
from simulation.debugger.crowds.loops import Links, flow
from simulation.debugger.crowds.saves import Save, Saves
from simulation.debugger.crowds.spreads import Chances, Stretch
from simulation.debugger.ledger import Changes, count_before
from simulation.run import Run
from simulation.scenario import Scenario

STATES_A_SECOND = 200_000_000
STATES_A_SLICE = 2**21
STATES_A_STEP = 16
SETTLED = 1e-13
OWN_PERIOD = 60
"""A walker has short periods of its own, since it alternates between levels. This is a multiple of those up to 6."""
CALL_COST = 20_000
NO_ROWS = np.zeros((0, 0))


class SolvedCrowd:
    stretch_length = 64

    def __init__(self, scenario: Scenario, lane: int, by_queries: bool, limits: Limits) -> None:
        """Raises InputError if there is no exact crowd within the limits."""
        chain = Chain.of(scenario, limits.states)
        schedule = scenario.problem.schedule
        lengths = chain.step_lengths()
        period = (schedule.every or 1) * scenario.problem.truth_shape[0]
        has_two_clocks = not by_queries and schedule.every and schedule.unit == "queries"
        queries_a_step = 0
        if by_queries:
            rows = lengths[-1]
            self._repeat = math.lcm(period, OWN_PERIOD * rows)
        elif has_two_clocks and len(lengths) > 1:  # walkers that have asked more meet the switch sooner
            rows = min(period, lengths[-1] * limits.last_moment + 1)
            self._repeat = OWN_PERIOD
        else:
            rows = 1
            queries_a_step = lengths[0]
            self._repeat = math.lcm(period, OWN_PERIOD)
        states = len(chain.nodes)
        work = states if by_queries else states * rows
        resting = chain.resting
        if max(work, rows * len(resting)) > limits.work_a_tick:
            raise InputError("This is too much to follow on two clocks.")
        self._links = Links(
            questions=chain.questions,
            followers=chain.followers,
            ends_step=chain.ends_step,
            resting=resting,
            column=resting.searchsorted(np.arange(states)),
            nodes=chain.nodes[resting],
            by_queries=by_queries,
            queries_a_step=queries_a_step,
            arrivals=np.zeros((rows, len(resting))),
            masses=np.zeros((2, states)),
            occupied=np.zeros((2, states), np.int64),
        )
        self._run = Run(scenario, track_time=False)
        self._patcher = Patcher(self._run, lane)
        work += 2 * rows * len(resting)  # for gathering them, and putting them back
        self._slice = max(STATES_A_SLICE // work, 1)
        self._reach = int(limits.seconds * STATES_A_SECOND / (work + CALL_COST / min(self._repeat, self._slice)))
        self._saves = Saves()
        self._unsettled: Changes | None = None  # under these, it was followed in vain as far as it may be

    def _start(self) -> Save:
        spread = np.zeros_like(self._links.arrivals)
        spread[0, 0] = 1
        return Save(0, spread)

    def stretch(self, first: int, last: int, changes: Changes) -> Work[Stretch | None]:
        """None if that is too far."""
        self._saves.adopt(changes)
        start = self._saves.latest(first) or self._start()
        patches = self._patcher.patches(self._patcher.condensed(changes, start.at, last + 1))
        if self._unsettled == changes and first - start.at > self._reach:
            return None
        arrived = yield from self._travel(start, first, patches)
        if arrived is None:
            self._unsettled = changes
            return None
        spread, is_settled = arrived
        self._saves.keep(Save(first, spread.copy(), is_settled))
        rows = np.zeros((last - first + 1, 2 << self._run.scenario.depth))
        self._flow(spread, first, last, patches, rows)
        is_changed = count_before(changes, first) < count_before(changes, last)
        self._saves.keep(Save(last, spread, is_settled and not is_changed))
        return Stretch(first, last, changes, 0, lambda moment: Chances(rows[moment - first]))

    def _flow(self, spread: Floats, first: int, last: int, patches: Records, rows: Floats = NO_ROWS) -> None:
        self._patcher.reset()
        steps = (last - first) * (len(self._links.questions) + spread.size) / STATES_A_STEP
        self._run.loop(flow, steps)(self._run.machine, self._links, spread, first, last, patches, rows)

    def _travel(self, start: Save, goal: int, patches: Records) -> Work[tuple[Floats, bool] | None]:
        """The spread at a moment, and whether it has settled. Once it has, whole periods are skipped."""
        spread = start.state.copy()
        now = start.at
        is_settled = start.is_settled
        changed_at = patches["at"].tolist()
        earlier = spread.copy()
        earlier_at = now
        taken = 0
        while now < goal:
            due = bisect_left(changed_at, now)
            unchanged_until = min([goal, *changed_at[due : due + 1]])
            if is_settled:
                now += (unchanged_until - now) // self._repeat * self._repeat
                earlier_at = now
            until = min(goal, now + self._slice, earlier_at + self._repeat)
            self._flow(spread, now, until, patches)
            taken += until - now
            now = until
            is_changed = unchanged_until < now
            if is_changed or now == earlier_at + self._repeat:
                is_settled = not is_changed and (is_settled or np.abs(spread - earlier).sum() < SETTLED)
                earlier = spread.copy()
                earlier_at = now
            if taken > self._reach and now < goal:
                return None
            yield now / goal
        return spread, bool(is_settled)
