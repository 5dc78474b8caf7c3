"""A crowd of runs under the seeds that follow the scenario's own."""

import numpy as np

from simulation.core.rules import Records
from simulation.core.tree import Ids
from simulation.core.work import Work
from simulation.debugger.crowds.changes import Patcher
from simulation.debugger.crowds.loops import Trip, follow_seeds
from simulation.debugger.crowds.saves import BUDGET, Save, Saves
from simulation.debugger.crowds.spreads import Stretch, Walkers
from simulation.debugger.ledger import Changes
from simulation.engine.machine import SAMPLE
from simulation.run import Run
from simulation.scenario import Scenario

SEEDS = 2000
FEWEST_SEEDS = 200
WORDS_A_STEP = 32
"""Copying so many words takes about as long as a step."""
STEPS_A_SLICE = 2**18
STEPS_A_SECOND = 20_000_000


def tick_cost(scenario: Scenario, by_queries: bool) -> int:
    """How many plain steps one tick of the clock is worth."""
    work = scenario.learner.step_work
    if scenario.visits_every_action:
        return max(scenario.problem.count * work // 8, 1)
    return max(work // 8, 1) * (1 if by_queries else int(scenario.values.get("votes", 1)))


class Seeds:
    def __init__(self, scenario: Scenario, lane: int, by_queries: bool) -> None:
        self._run = Run(scenario, track_time=False)
        self._by_queries = by_queries
        self._patcher = Patcher(self._run, lane)
        self._tick_cost = tick_cost(scenario, by_queries)
        self.words = self._run.machine.memory.size

    def cost(self, ticks: int) -> int:
        """Of taking one seed so far, in steps."""
        return ticks * self._tick_cost + self.words // WORDS_A_STEP

    def follow(
        self,
        count: int,
        moments: Ids,
        changes: Changes,
        *,
        start: Save | None = None,
        ends: np.ndarray | None = None,
        samples: Records | None = None,
    ) -> Work[np.ndarray]:
        """Each seed's node at each moment. Its last memory goes into `ends`, and its samples into `samples`."""
        run = self._run
        began = start.at if start else 0
        no_memories = np.zeros((0, self.words), np.uint64)
        starts = start.state if start else no_memories
        ends = no_memories if ends is None else ends
        samples = np.zeros((0, 0), SAMPLE) if samples is None else samples
        patches = self._patcher.patches(self._patcher.condensed(changes, began, moments[-1]), began)
        trip = Trip(self._patcher.fresh, moments, self._by_queries, patches, run.goes_in_pairs)
        machines = run.machines_for_seeds(run.machine)
        loop = run.loop(follow_seeds, count * (int(moments[-1]) - began + 1))
        nodes = np.empty((count, len(moments)), np.int32)
        at_once = max(STEPS_A_SLICE // self.cost(int(moments[-1]) - began + 1), 1 + trip.in_pairs)
        for first in range(0, count, at_once):
            rows = slice(first, first + at_once)
            seed = (run.scenario.seed + 1 + first) % 2**63
            loop(machines, trip, seed, starts[rows], ends[rows], nodes[rows], samples[rows])
            yield first / count
        return nodes


class SeededCrowd:
    def __init__(self, scenario: Scenario, lane: int, by_queries: bool, seconds: float) -> None:
        """`seconds` is about the most that it may spend on one stretch."""
        self._seeds = Seeds(scenario, lane, by_queries)
        self._budget = int(seconds * STEPS_A_SECOND)
        self._saves = Saves()
        self._count = SEEDS if SEEDS * self._seeds.cost(0) <= self._budget // 2 else FEWEST_SEEDS
        self._can_save = 8 * self._count * self._seeds.words <= BUDGET // 4
        self.stretch_length = 128 if self._can_save else 1024
        """Without saves, each stretch is run from the start, so they had better be few."""

    def stretch(self, first: int, last: int, changes: Changes) -> Work[Stretch | None]:
        """None if that is too far."""
        self._saves.adopt(changes)
        start = self._saves.latest(first)
        if self._count * self._seeds.cost(first - (start.at if start else 0)) > self._budget:
            return None
        ends = np.empty((self._count, self._seeds.words), np.uint64) if self._can_save else None
        nodes = yield from self._seeds.follow(self._count, np.arange(first, last + 1), changes, start=start, ends=ends)
        if ends is not None:
            self._saves.keep(Save(last, ends))
        return Stretch(first, last, changes, self._count, lambda moment: Walkers(nodes[:, moment - first]))
