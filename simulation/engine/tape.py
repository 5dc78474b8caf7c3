"""The stepping loop with a recorder attached: samples for the plots, and checkpoints for going back.

Recording is compiled too, so that a frame's worth of steps runs without once needing the interpreter's lock.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import overload

from simulation.core.records import Words, new_record
from simulation.core.rules import OPTIONS, Records, rule
from simulation.core.samples import Sample
from simulation.engine.by_problem import gauge
from simulation.engine.machine import NEVER, SAMPLE, Machine
from simulation.engine.readings import value
from simulation.engine.stepping import take_steps
from simulation.engine.watches import any_fires, reads_notes


class GridHead:
    stride: int
    length: int


class Plan:
    by_queries: int
    until: int
    step_limit: int
    query_limit: int
    stop_on: int
    detail_from: int  # from this moment on, every step is traced and sampled
    records: int  # whether the grids are extended
    watched: int
    passes_hits: int  # whether to go on after a hit, so as to find the last one
    last_hit: int


class Grid(NamedTuple):
    """Rows taken at the moments stride, 2·stride, ... When it is full, every other row goes and the stride doubles."""

    head: GridHead
    rows: Words

    @classmethod
    def empty(cls, capacity: int, words: int) -> "Grid":
        grid = cls(new_record(GridHead), np.empty((capacity, words), np.uint64))
        grid.clear()
        return grid

    def clear(self) -> None:
        self.head.length = 0
        self.head.stride = 1 if len(self.rows) else NEVER

    def forget_from(self, moment: int) -> None:
        self.head.length = min(self.head.length, max(moment - 1, 0) // self.head.stride)


class Tape(NamedTuple):
    plan: Plan
    samples: Grid
    checkpoints: Grid
    recent: Records
    """A ring of samples, one for each step."""
    sample: Sample
    sample_words: Words

    @classmethod
    def empty(cls, samples: int, checkpoints: Grid, recent: int) -> "Tape":
        scratch = np.zeros(1, SAMPLE)
        ring = np.zeros(recent, SAMPLE)
        ring["step"] = -1
        words = scratch.view(np.uint64)
        return cls(new_record(Plan), Grid.empty(samples, words.size), checkpoints, ring, scratch[0], words)


def copy_words(source: Words, target: Words) -> None:
    target[: source.size] = source


@overload(copy_words, jit_options=OPTIONS)
def _compiled_copy(source, target):  # type: ignore[no-untyped-def]  # numba compares the two signatures
    def copy(source, target):  # type: ignore[no-untyped-def]
        for at in range(source.size):
            target[at] = source[at]

    return copy


@rule
def _due(grid: Grid) -> int:
    return (grid.head.length + 1) * grid.head.stride


@rule
def _extend(grid: Grid, now: int, row: Words) -> None:
    while now >= _due(grid):
        if grid.head.length < len(grid.rows):
            copy_words(row, grid.rows[grid.head.length])
            grid.head.length += 1
        else:
            grid.head.length //= 2
            grid.head.stride *= 2
            for kept in range(grid.head.length):
                copy_words(grid.rows[2 * kept + 1], grid.rows[kept])


@rule
def take_sample(m: Machine, sample: Sample, watched: int) -> None:
    run = m.run
    sample.step = run.step
    sample.queries = run.queries
    sample.rewards = run.rewards
    sample.padding = run.padding
    sample.jumps = run.jumps
    sample.switches = run.switches
    sample.changes = run.changes
    sample.estimate_sum = run.estimate_sum
    sample.target_sum = run.target_sum
    sample.error_sum = run.error_sum
    sample.level_sum = run.level_sum
    sample.question = run.question
    sample.answer = run.answer
    sample.grade = run.grade
    sample.events = run.events
    sample.node = m.s.node
    sample.watched = value(m, watched) if watched else 0.0
    gauge(m, sample)


def play(m: Machine, tape: Tape, watches: Records) -> int:
    """Step as the tape's plan says. Returns the events that stopped it early, or 0."""
    plan = tape.plan
    run = m.run
    any_fires(m, watches)
    needs_notes = reads_notes(watches)
    hit = 0
    while True:
        now = run.queries if plan.by_queries else run.step
        detailed = now >= plan.detail_from
        if detailed or (plan.records and now >= _due(tape.samples)):
            take_sample(m, tape.sample, plan.watched)
        if detailed:
            tape.recent[run.step % tape.recent.size] = tape.sample
        goal = now + 1 if detailed else min(plan.until, plan.detail_from)
        if plan.records:
            _extend(tape.samples, now, tape.sample_words)
            _extend(tape.checkpoints, now, m.memory)
            goal = min(goal, _due(tape.samples), _due(tape.checkpoints))
        if hit or now >= plan.until or run.step >= plan.step_limit or run.queries >= plan.query_limit:
            return hit
        m.trace.on = detailed or needs_notes
        m.trace.length = 0
        until_step = min(plan.step_limit, NEVER if plan.by_queries else goal)
        until_queries = min(plan.query_limit, goal if plan.by_queries else NEVER)
        hit = take_steps(m, until_step, until_queries, plan.stop_on, watches)
        if hit and plan.passes_hits:
            plan.last_hit = run.queries if plan.by_queries else run.step
            hit = 0
