"""One run with a past: it can be put at any moment, and searched in both directions.

A moment is a reading of the clock, which counts steps, or queries in a race. The run stands at the first end of a step
at or after it.

Methods may be called in any order, and long ones given up at any point. `moment` says where the run is. A search or a
change of the past leaves its memory elsewhere, and reading `run` brings that back first. `seek` does the same in
slices, for callers that show progress.
"""

import time

import numpy as np

from simulation.core.rules import Records
from simulation.core.work import Work, finish
from simulation.debugger.breakpoints import SILENT, Alarm
from simulation.debugger.checkpoints import BUDGET, Checkpoint, Checkpoints
from simulation.debugger.intervener import Intervener
from simulation.debugger.interventions import Intervention
from simulation.debugger.ledger import Edit
from simulation.engine.machine import NEVER, SAMPLE
from simulation.engine.tape import Tape
from simulation.environments.outside import UNANSWERED, AnswerLog
from simulation.run import Run
from simulation.scenario import Scenario

RECENT = 400
RECENT_UNCOMPILED = 100
"""A step back replays all the recent steps, which is slow as plain Python."""
SAMPLES = 1024
CHUNK_SECONDS = 0.02
LOST = -1
"""In place of a moment, for memory that cannot be stepped on from."""


class Replay:
    def __init__(
        self,
        scenario: Scenario,
        lane: int = 0,
        lanes: int = 1,
        *,
        in_steps: bool = False,
        track_time: bool = True,
    ) -> None:
        """One of several lanes counts queries, unless it is `in_steps`."""
        self.scenario = scenario
        self.entrant = lane
        """Which learner it is, as an intervention counts them."""
        self.moment = 0
        self.unit = "queries" if lanes > 1 and not in_steps else "step"
        self.frontier = 0
        """The furthest moment that has been recorded."""
        self.known_convergence: int | None = None
        self.interventions: tuple[Intervention, ...] = ()
        self.rate = 1000.0
        """Clock ticks a second, as last measured."""
        self._run = Run(scenario, track_time=track_time)
        words = self._run.machine.memory.size
        step_cost = (words if scenario.visits_every_action else 1) * scenario.learner.step_work
        longest_span = RECENT_UNCOMPILED if scenario.environment.model.outside else RECENT
        self.recent_span = max(8, min(longest_span, 2**21 // step_cost))
        self._near = 2 * self.recent_span
        self._spare_interval = max(words // (16 * step_cost), self._near)
        self.checkpoints = Checkpoints(words, BUDGET // lanes)
        self.tape = Tape.empty(SAMPLES, self.checkpoints.grid, 2 * RECENT)
        self.tape.plan.by_queries = self.unit == "queries"
        self.intervener = Intervener(self._run, lane)
        self._reached = 0  # the moment that the memory is at
        self._is_detailed = True  # whether the recent samples and the notes are those of that moment
        self._advance(0, 0)
        self._first_sample = self.tape.recent[:1].copy()

    @property
    def first_node(self) -> int:
        return int(self._first_sample["node"][0])

    def use_log(self, log: AnswerLog) -> None:
        self._run.use_log(log)

    def _arrive(self) -> None:
        if self._reached != self.moment or not self._is_detailed:
            finish(self.seek(self.moment))

    @property
    def run(self) -> Run:
        self._arrive()
        return self._run

    @property
    def clock(self) -> int:
        self._arrive()
        return self._clock

    @property
    def _clock(self) -> int:
        return self._run.queries if self.unit == "queries" else self._run.step

    @property
    def previous(self) -> int:
        """The moment one step back."""
        step = max(self.run.step - 1, 0)
        return int(self.tape.recent[self.unit][step % len(self.tape.recent)])

    @property
    def converged_at(self) -> int | None:
        self._arrive()
        return self._converged_at

    @property
    def _converged_at(self) -> int | None:
        state = self._run.machine.run
        return int(state.converged_queries if self.unit == "queries" else state.converged_step) or None

    def samples_around(self, behind: int, ahead: int = 0) -> Records:
        """A sample for each step in a window around now, as far as they are known without a gap."""
        step = self.run.step
        steps = np.arange(max(step - behind, 0), step + ahead + 1)
        rows = self.tape.recent.take(steps % len(self.tape.recent))
        unknown = np.flatnonzero(rows["step"] != steps)
        now = step - steps[0]
        first = unknown[unknown < now].max(initial=-1) + 1
        end = unknown[unknown > now].min(initial=len(rows))
        return rows[first:end]

    def whole_run(self) -> Records:
        """Evenly spaced samples from the start to the frontier."""
        self._arrive()
        samples = self.tape.samples
        words = np.concatenate([self._first_sample.view(np.uint64), samples.rows[: samples.head.length].ravel()])
        return words.view(SAMPLE)

    def play(self, until: int, alarm: Alarm = SILENT, step_limit: int = NEVER, query_limit: int = NEVER) -> int:
        """Go forward in one stride. Returns the events that cut it short."""
        if until <= self.moment:
            self.moment = until
            return 0
        start = self.clock
        if start - self.checkpoints.latest(start).at > self._spare_interval:
            self.checkpoints.keep(start, self._run.machine.memory)
        detail_from = until - self.recent_span
        hit = self._advance(until, detail_from, alarm, limits=(step_limit, query_limit))
        self._is_detailed = detail_from < start or self._clock >= until
        self.moment = self._reached
        return hit

    def seek(self, moment: int, *, settle: bool = False) -> Work[None]:
        """Go to a moment. With `settle`, also make sure that stepping back from there is quick."""
        detail_from = max(moment - self.recent_span, 0)
        near = max(detail_from - self._near, 0)
        base = self.checkpoints.latest(detail_from)
        is_far = base.at < near - self._near or base.memory is None
        latest_start = moment if self._is_detailed else detail_from
        if settle and is_far:
            latest_start = near
        if not base.at <= self._reached <= latest_start:
            self._restore(base)
        if is_far and self._reached <= near:
            yield from self._travel(near)
            self.checkpoints.keep(self._clock, self._run.machine.memory)
        yield from self._travel(detail_from)
        if not self._is_detailed or moment != self._reached:
            self._advance(moment, detail_from)
        self._is_detailed = True
        self.moment = moment

    def find_next(self, alarm: Alarm, horizon: int, times: int = 1) -> Work[tuple[int, int]]:
        """The moment at which the alarm has rung so many more times, or the horizon; and the events then."""
        yield from self.seek(self.moment)
        hit = 0
        for _ in range(times):
            hit = yield from self._travel(horizon, alarm, records=False)
        return self._clock, hit

    def find_previous(self, alarm: Alarm) -> Work[int | None]:
        """The last earlier moment at which the alarm rang."""
        origin = end = self.previous
        self.tape.plan.last_hit = 0
        while end > 0 and not self.tape.plan.last_hit:
            # Looking back twice as far each time keeps the work in proportion to the distance.
            self._restore(self.checkpoints.latest(max(end - 1 - (origin - end), 0)))
            start = self._reached
            for fraction in self._travel(end, alarm, passes_hits=True):
                yield 1 - (end - fraction * (end - start)) / origin
            end = start
        return int(self.tape.plan.last_hit) or None

    @property
    def watched(self) -> int:
        """The node whose value the recent samples hold, or 0."""
        return int(self.tape.plan.watched)

    def watch(self, node: int) -> None:
        if node != self.watched:
            self.tape.plan.watched = node
            self._reached = LOST

    def rewrite(self, interventions: tuple[Intervention, ...]) -> None:
        """Change the list of interventions, and forget the future that they alter."""
        edit = Edit.between(self.interventions, interventions)
        since = edit.since
        if since is None:
            return
        replaced = {each.key for each in edit.added}
        takes_one_back = any(each.at <= self._clock and each.key not in replaced for each in edit.dropped)
        if since < self._reached or takes_one_back:
            self._reached = LOST
        self.interventions = interventions
        self.intervener.adopt(edit)
        self._forget_from(since)
        if self._reached != LOST:
            self.intervener.catch_up(self._clock)
            self._advance(self._reached, self._clock)

    def _forget_from(self, since: int) -> None:
        samples = self.tape.samples
        self.checkpoints.forget_from(since)
        samples.forget_from(since)
        still_known = since if self._reached == LOST else max(since, self._clock)
        self.tape.recent["step"][self.tape.recent[self.unit] > still_known] = -1
        self.frontier = min(self.frontier, since)
        if (self.known_convergence or 0) > since:
            self.known_convergence = None
        if samples.head.stride > 1 and samples.head.length < SAMPLES // 16:
            # What is left of a long run is too coarse to plot, so it is recorded anew.
            self.checkpoints.forget_from(0)
            self.checkpoints.grid.clear()
            samples.clear()
            self._reached = LOST

    def _restore(self, checkpoint: Checkpoint) -> None:
        if checkpoint.memory is None:
            self._run.reset()
        else:
            self._run.machine.memory[:] = checkpoint.memory
        self._run.machine.trace["length"] = 0
        self._reached = checkpoint.at
        self._is_detailed = False
        self.intervener.catch_up(self._clock)

    def _rewind(self, step: int) -> None:
        """To the start of a step that failed."""
        self._restore(self.checkpoints.latest(step))
        self._advance(NEVER, NEVER, records=False, limits=(step, NEVER))

    def _travel(
        self, until: int, alarm: Alarm = SILENT, *, records: bool = True, passes_hits: bool = False
    ) -> Work[int]:
        start = self._clock
        while self._clock < until:
            self._is_detailed = False
            goal = min(until, self._clock + max(int(self.rate * CHUNK_SECONDS), 1))
            if hit := self._advance(goal, NEVER, alarm, records=records, passes_hits=passes_hits):
                return hit
            if self._clock < until:
                yield (self._clock - start) / (until - start)
        return 0

    def _advance(
        self,
        until: int,
        detail_from: int,
        alarm: Alarm = SILENT,
        *,
        records: bool = True,
        passes_hits: bool = False,
        limits: tuple[int, int] = (NEVER, NEVER),
    ) -> int:
        plan = self.tape.plan
        plan.detail_from = detail_from
        plan.stop_on = alarm.stop_on
        plan.records = records
        plan.passes_hits = passes_hits
        plan.step_limit, plan.query_limit = limits
        began = time.perf_counter()
        start = self._clock
        while True:
            goal = plan.until = min(until, self.intervener.next_after(self._clock))
            try:
                hit = self._run.play(self.tape, alarm.watches)
            except Exception as error:
                is_unmoved = isinstance(error, UNANSWERED) and self._clock == start >= until - self.recent_span
                if not is_unmoved:
                    self._reached = LOST  # it stopped somewhere on the way
                self._run.explain(error, self._rewind)
            if self.intervener.changes:
                self.intervener.catch_up(self._clock)
            if hit or not goal <= self._clock < until:
                break
        if self.intervener.changes and detail_from <= self._clock:  # this moment's sample shows what was just changed
            plan.until = 0
            self._run.play(self.tape)
        self._reached = min(until, self._clock) if records else LOST  # the grids have not followed
        self._measure_rate(self._clock - start, time.perf_counter() - began)
        if records:
            self.frontier = max(self.frontier, self._reached)
            self.known_convergence = self.known_convergence or self._converged_at
        return hit

    def _measure_rate(self, ticks: int, seconds: float) -> None:
        """A few ticks say more about the cost of a call than about the run."""
        if ticks >= self.rate * CHUNK_SECONDS / 20 or seconds > CHUNK_SECONDS:
            self.rate = ticks / max(seconds, 1e-6)
