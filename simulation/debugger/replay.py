"""One run with a past: it can be put at any moment, and searched in both directions.

A moment is a reading of the clock, which counts steps, or queries in a race. The run stands at the first end of a step
at or after it. Work that may take long is a generator of its progress, so that callers can show it and give up.
"""

import time

import numpy as np

from simulation.core.rules import Records
from simulation.core.work import Work
from simulation.debugger.breakpoints import SILENT, Alarm
from simulation.debugger.checkpoints import BUDGET, Checkpoint, Checkpoints
from simulation.debugger.interventions import Intervener, Intervention
from simulation.engine.machine import NEVER, SAMPLE
from simulation.engine.tape import Tape
from simulation.run import Run
from simulation.scenario import Scenario

RECENT = 400
SAMPLES = 1024
CHUNK_SECONDS = 0.02


class Replay:
    def __init__(self, scenario: Scenario, lane: int = 0, lanes: int = 1, compiled: bool = True) -> None:
        self.run = Run(scenario, compiled=compiled)
        self.unit = "queries" if lanes > 1 else "step"
        words = self.run.machine.memory.size
        step_cost = words if scenario.learner.visits_every_action else 1
        self.recent_span = max(8, min(RECENT, 2**21 // step_cost))
        self._near = 2 * self.recent_span
        self._spare_interval = max(words // (16 * step_cost), self._near)
        self.checkpoints = Checkpoints(words, BUDGET // lanes)
        self.tape = Tape.empty(SAMPLES, self.checkpoints.grid, 2 * RECENT)
        self.tape.plan.by_queries = lanes > 1
        self.intervener = Intervener(self.run, lane)
        self.interventions: tuple[Intervention, ...] = ()
        self.frontier = 0
        self.known_convergence: int | None = None
        self.rate = 1000.0
        """Clock ticks a second, as last measured."""
        self._moment: int | None = 0  # None while the memory cannot be stepped on from
        self._is_detailed = True  # whether the recent samples and the notes are those of this moment
        self._advance(0, 0)
        self._first_sample = self.tape.recent[:1].copy()

    @property
    def clock(self) -> int:
        return self.run.queries if self.unit == "queries" else self.run.step

    @property
    def previous(self) -> int:
        """The moment one step back."""
        return int(self.tape.recent[self.unit][max(self.run.step - 1, 0) % len(self.tape.recent)])

    @property
    def converged_at(self) -> int | None:
        return int(self.run.machine.run[f"converged_{self.unit}"]) or None

    def samples_around(self, behind: int, ahead: int = 0) -> Records:
        """A sample for each step in a window around now, as far as they are known without a gap."""
        steps = np.arange(max(self.run.step - behind, 0), self.run.step + ahead + 1)
        rows = self.tape.recent.take(steps % len(self.tape.recent))
        unknown, now = np.flatnonzero(rows["step"] != steps), self.run.step - steps[0]
        return rows[unknown[unknown < now].max(initial=-1) + 1 : unknown[unknown > now].min(initial=len(rows))]

    def whole_run(self) -> Records:
        """Evenly spaced samples from the start to the frontier."""
        samples = self.tape.samples
        words = np.concatenate([self._first_sample.view(np.uint64), samples.rows[: samples.head["length"]].ravel()])
        return words.view(SAMPLE)

    def play(self, until: int, alarm: Alarm = SILENT, step_limit: int = NEVER, query_limit: int = NEVER) -> int:
        """Go forward in one stride. Returns the events that cut it short; `seek` then fills in the detail."""
        if self.clock - self.checkpoints.latest(self.clock).at > self._spare_interval:
            self.checkpoints.keep(self.clock, self.run.machine.memory)
        detail_from, start = until - self.recent_span, self.clock
        hit = self._advance(until, detail_from, alarm, limits=(step_limit, query_limit))
        self._is_detailed = self._is_detailed if detail_from < start else self.clock >= until
        return hit

    def seek(self, moment: int, *, settle: bool = False) -> Work[None]:
        """Go to a moment. With `settle`, also make sure that stepping back from there is quick."""
        detail_from = max(moment - self.recent_span, 0)
        near = max(detail_from - self._near, 0)
        base = self.checkpoints.latest(detail_from)
        is_far = base.at < near - self._near or base.memory is None
        here = self._moment
        reach = near if settle and is_far else moment if self._is_detailed else detail_from
        if here is None or not base.at <= here <= reach:
            self._restore(base)
        if is_far and self._moment is not None and self._moment <= near:
            yield from self._travel(near)
            self.checkpoints.keep(self.clock, self.run.machine.memory)
        yield from self._travel(detail_from)
        if not self._is_detailed or moment != self._moment:
            self._advance(moment, detail_from)
        self._is_detailed = True

    def find_next(self, alarm: Alarm, horizon: int) -> Work[tuple[int, int]]:
        """The next moment at which the alarm rings, or the horizon; and the events. Leaves the run anywhere."""
        try:
            hit = yield from self._travel(horizon, alarm, records=False)
        finally:
            self._moment = None
        return self.clock, hit

    def find_previous(self, alarm: Alarm) -> Work[int | None]:
        """The last earlier moment at which the alarm rang. Leaves the run anywhere."""
        origin = end = self.previous
        plan = self.tape.plan
        plan.last_hit, plan.passes_hits = 0, True
        try:
            while end > 0 and not plan.last_hit:
                # Looking back twice as far each time keeps the work in proportion to the distance.
                self._restore(self.checkpoints.latest(max(end - 1 - (origin - end), 0)))
                start = self._moment
                assert start is not None
                for fraction in self._travel(end, alarm):
                    yield 1 - (end - fraction * (end - start)) / origin
                end = start
        finally:
            plan.passes_hits = False
        return int(plan.last_hit) or None

    def watch(self, node: int) -> None:
        """Have the recent samples hold this node's value, from the next `seek` on."""
        if node != self.tape.plan.watched:
            self.tape.plan.watched, self._moment = node, None

    def rewrite(self, interventions: tuple[Intervention, ...]) -> None:
        """Change the list of interventions, and forget the future that they alter. `seek` must follow."""
        differing = set(interventions) ^ set(self.interventions)
        if not differing:
            return
        since = min(each.at for each in differing)
        kept = {each.key for each in interventions}
        here = -1 if self._moment is None else self._moment
        if since < here or any(each.at <= self.clock and each.key not in kept for each in self.interventions):
            self._moment = None
        self.interventions = interventions
        self.intervener.adopt(interventions)
        self.checkpoints.forget_from(since)
        self.tape.samples.forget_from(since)
        still_known = since if self._moment is None else max(since, self.clock)
        self.tape.recent["step"][self.tape.recent[self.unit] > still_known] = -1
        self.frontier = min(self.frontier, since)
        if (self.known_convergence or 0) > since:
            self.known_convergence = None
        if self.tape.samples.head.stride > 1 and self.tape.samples.head.length < SAMPLES // 16:
            self._record_anew()
        if self._moment is not None:
            self.intervener.catch_up(self.clock)
            self._advance(self._moment, self.clock)

    def _record_anew(self) -> None:
        """What is left of a long run is too coarse to plot."""
        self.checkpoints.forget_from(0)
        self.checkpoints.grid.clear()
        self.tape.samples.clear()
        self._moment = None

    def _restore(self, checkpoint: Checkpoint) -> None:
        if checkpoint.memory is None:
            self.run.reset()
        else:
            self.run.machine.memory[:] = checkpoint.memory
        self.run.machine.trace["length"] = 0
        self._moment, self._is_detailed = checkpoint.at, False
        self.intervener.catch_up(self.clock)

    def _rewind(self, step: int) -> None:
        """To the start of a step that failed."""
        self._restore(self.checkpoints.latest(step))
        self._advance(NEVER, NEVER, records=False, limits=(step, NEVER))

    def _travel(self, until: int, alarm: Alarm = SILENT, *, records: bool = True) -> Work[int]:
        start = self.clock
        while self.clock < until:
            self._is_detailed = False
            goal = min(until, self.clock + max(int(self.rate * CHUNK_SECONDS), 1))
            if hit := self._advance(goal, NEVER, alarm, records):
                return hit
            if self.clock < until:
                yield (self.clock - start) / (until - start)
        return 0

    def _advance(
        self,
        until: int,
        detail_from: int,
        alarm: Alarm = SILENT,
        records: bool = True,
        limits: tuple[int, int] = (NEVER, NEVER),
    ) -> int:
        plan = self.tape.plan
        plan["detail_from"], plan["stop_on"], plan["records"] = detail_from, alarm.stop_on, records
        plan["step_limit"], plan["query_limit"] = limits
        began, start = time.perf_counter(), self.clock
        while True:
            goal = plan["until"] = min(until, self.intervener.next_after(self.clock))
            try:
                hit = self.run.play(self.tape, alarm.watches)
            except Exception as error:
                self.run.explain(error, self._rewind)
            self._moment = min(until, self.clock)
            if self.intervener.changes:
                self.intervener.catch_up(self.clock)
            if hit or not goal <= self.clock < until:
                break
        if self.intervener.changes and detail_from <= self.clock:  # this moment's sample shows what was just changed
            plan["until"] = 0
            self.run.play(self.tape)
        seconds = time.perf_counter() - began
        if self.clock - start >= self.rate * CHUNK_SECONDS / 20 or seconds > CHUNK_SECONDS:
            self.rate = (self.clock - start) / max(seconds, 1e-6)
        if records:
            self.frontier = max(self.frontier, min(self.clock, until))
            self.known_convergence = self.known_convergence or self.converged_at
        return hit
