"""Many seeded runs in one compiled call, so that a short run costs little more than its steps."""

from typing import Annotated

from simulation.core.records import Words, type_of
from simulation.core.rules import Records, rule
from simulation.core.samples import Sample
from simulation.core.tree import Ids
from simulation.engine.answering import take_back_switches_from
from simulation.engine.by_problem import gauge, glance, judge, loss
from simulation.engine.eras import end_era, keep_score
from simulation.engine.machine import NEVER, Machine, Outcome
from simulation.engine.on_line import is_on_targets_leaf
from simulation.engine.stepping import seed_streams, take_steps, take_steps_in_turn
from simulation.engine.tape import copy_words


class BatchPlan:
    first_seed: int
    step_limit: int
    query_limit: int
    stop_on: int
    by_queries: int
    judges_the_end: int  # rather than the moment of convergence
    judges_the_leaf: int  # on the line: whether it ends on the target's leaf
    notes_the_end: int  # fills in `ends_right`, whatever `is_right` judges
    follows_eras: int
    switches_unseen: int  # a switch may come at any query, so each step is judged in case it is its era's last
    stride: int  # steps between two looks at the cancel flag
    in_pairs: int  # whether two runs take their steps in turn
    points: Annotated[Ids, int, (2,)]  # scratch: how far along the curve each of the two is


OUTCOME = type_of(Outcome)
# Curves are summed in fixed point. Integer sums do not depend on their order, so neither do they on the workers.
CURVE_UNIT = 2.0**38
CURVE_ROWS = 4
"""Sums, sums of squares, and scratch for two runs. The columns are the measure at each moment, and then the loss."""
BOTH = 0b11


@rule
def _next_stop(m: Machine, plan: BatchPlan, outcome: Outcome, goal: int) -> tuple[int, int]:
    """The step and the query by which the run must be looked at again. `goal` is the curve's next moment."""
    run = m.run
    until_step = min(plan.step_limit, run.step + plan.stride, NEVER if plan.by_queries else goal)
    until_queries = min(plan.query_limit, goal if plan.by_queries else NEVER)
    if not plan.follows_eras:
        return until_step, until_queries
    is_switch_due = run.step >= run.switch_step or run.queries >= run.switch_query
    if plan.switches_unseen or outcome.is_recovering or is_switch_due:
        return min(until_step, run.step + 1), until_queries
    return min(until_step, run.switch_step), min(until_queries, run.switch_query)


@rule
def _look_at(m: Machine, plan: BatchPlan, outcome: Outcome) -> bool:
    """Returns whether the run is over."""
    run = m.run
    is_over = run.events & plan.stop_on != 0 or run.step >= plan.step_limit or run.queries >= plan.query_limit
    if plan.follows_eras:
        if not glance(m, outcome):
            judge(m, outcome)
        keep_score(m, outcome, outcome.is_right, plan.query_limit)
    if is_over and not plan.judges_the_leaf:
        take_back_switches_from(m, plan.query_limit)
    return is_over


@rule
def _extend_curve(m: Machine, now: int, moments: Ids, point: int, row: Ids, sample: Sample) -> int:
    """Returns the next point."""
    if point < moments.size and moments[point] <= now:
        gauge(m, sample)
        while point < moments.size and moments[point] <= now:
            row[point] = int(sample.measure * CURVE_UNIT + 0.5)
            row[moments.size + point] = int(loss(m) * CURVE_UNIT + 0.5)
            point += 1
    return point


@rule
def _sum_up(m: Machine, plan: BatchPlan, outcome: Outcome) -> None:
    run = m.run
    if plan.judges_the_end or plan.notes_the_end:
        judge(m, outcome)
        outcome.ends_right = outcome.is_right
    if plan.follows_eras:
        end_era(outcome, outcome.ends_right)
    outcome.seed = run.seed
    outcome.steps = run.step
    outcome.queries = run.queries
    outcome.converged_step = run.converged_step
    outcome.estimate = m.s.estimate
    outcome.error = run.error_sum / run.queries
    outcome.reward_rate = run.rewards / max(run.step - run.padding, 1)
    outcome.padding = run.padding
    outcome.regret = run.regret
    if not plan.judges_the_end:
        outcome.is_right = is_on_targets_leaf(m) if plan.judges_the_leaf else run.is_right
        outcome.action = run.result + 1 if run.converged_step and m.s.actions else 0


def run_batch(
    machines: tuple[Machine, Machine],
    fresh: Words,
    plan: BatchPlan,
    cancel: Ids,
    outcomes: Records,
    moments: Ids,
    curve: Ids,
    sample: Sample,
) -> int:
    """Returns how many runs were finished. The second machine is used only `in_pairs`."""
    width = 2 if plan.in_pairs else 1
    for first in range(0, outcomes.size, width):
        count = min(width, outcomes.size - first)
        for at in range(count):
            m = machines[at]
            copy_words(fresh, m.memory)
            seed_streams(m, plan.first_seed + first + at)
            m.run.counts_regret = plan.follows_eras
            plan.points[at] = 0
        going = (1 << count) - 1  # a bit for each
        while going:
            if cancel[0]:
                return first
            lead = 0 if going & 1 else 1
            goal = moments[plan.points[lead]] if plan.points[lead] < moments.size else NEVER
            until_step, until_queries = _next_stop(machines[lead], plan, outcomes[first + lead], goal)
            if going == BOTH:
                take_steps_in_turn(machines[0], machines[1], min(until_step, until_queries), plan.stop_on)
            else:
                take_steps(machines[lead], until_step, until_queries, plan.stop_on, None)
            for at in range(lead, 2 if going == BOTH else lead + 1):
                m = machines[at]
                now = m.run.queries if plan.by_queries else m.run.step
                if _look_at(m, plan, outcomes[first + at]):
                    going ^= 1 << at
                    now = NEVER  # a run that has ended keeps its last value
                plan.points[at] = _extend_curve(m, now, moments, plan.points[at], curve[2 + at], sample)
        for at in range(count):
            for point in range(2 * moments.size):
                value = curve[2 + at, point]
                curve[0, point] += value
                curve[1, point] += int(value / CURVE_UNIT * value + 0.5)
            _sum_up(machines[at], plan, outcomes[first + at])
    return outcomes.size
