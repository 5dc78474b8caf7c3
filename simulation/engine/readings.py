"""Numbers read off a machine: at a node, and for the plots."""

from collections.abc import Callable
from typing import Any

from simulation.core.rules import Record, rule
from simulation.core.tree import ROOT, Floats, Ids
from simulation.engine.linking import hook
from simulation.engine.machine import Machine
from simulation.engine.occupancy import time_share
from simulation.learners.declaration import Learner
from simulation.problems.line import TARGET_COLUMN


def _on_machine(reading: Callable[..., float]) -> Callable[..., Any]:
    return lambda m, node: reading(m.s, m.nodes, node)


def _time_at(m: Machine, node: int) -> float:
    below = 0.0 if node >> m.s.depth else weight(m, 2 * node) + weight(m, 2 * node + 1)
    own = weight(m, node) - below
    return own if own > 1e-14 else 0.0


def _ratio_to_parent(m: Machine, node: int) -> float:
    if node == ROOT:
        return 1.0
    own = weight(m, node)
    both = own + weight(m, node ^ 1)
    return own / both if both > 0 else 0.5


weight = hook(lambda learner: _on_machine(learner.probability) if learner.probability else time_share)
"""The probability, or share of time, of a node's whole subtree."""
value = hook(lambda learner: _on_machine(learner.probability) if learner.probability else _time_at)
"""The number shown on a node."""
branch = hook(lambda learner: _on_machine(learner.branch) if learner.branch else _ratio_to_parent)


def read_nodes(m: Machine, ids: Ids, out: Floats) -> None:
    for at in range(ids.size):
        out[0, at], out[1, at], out[2, at] = value(m, ids[at]), weight(m, ids[at]), branch(m, ids[at])


def _gauge_actions(m: Machine, sample: Record) -> None:
    leaves = 1 << m.s.depth
    node = ROOT
    for below in range(m.s.depth):
        right = branch(m, 2 * node + 1)
        node = 2 * node + (right > 0.5)
        sample.levels[below] = max(right, 1 - right)
    rewards, best, favoured = m.truth[m.run.era], m.best[m.run.era], node - leaves
    sample.target = rewards[best[0]]
    # Where more actions tie than are listed, the one that the learner favours counts too.
    is_unlisted = best[-1] >= 0 and best[-1] < favoured < m.s.actions and rewards[favoured] == sample.target
    sample.measure = weight(m, node) if is_unlisted else 0.0
    for action in best:
        if 0 <= action < m.s.actions:
            sample.measure += weight(m, leaves + action)


def _gauge_line(m: Machine, sample: Record) -> None:
    sample.measure = m.s.estimate
    sample.target = m.truth[m.run.era, TARGET_COLUMN]


def _by_problem(learner: Learner) -> Callable[..., None]:
    return _gauge_actions if learner.problem == "actions" else _gauge_line


gauge = hook(_by_problem)
"""Fills in a sample's `measure`: the probability of the best action, or the estimate."""


@rule
def take_sample(m: Machine, sample: Record, watched: int) -> None:
    run = m.run
    sample.step, sample.queries, sample.rewards = run.step, run.queries, run.rewards
    sample.padding = run.padding
    sample.jumps, sample.switches, sample.changes = run.jumps, run.switches, run.changes
    sample.estimate_sum, sample.target_sum = run.estimate_sum, run.target_sum
    sample.error_sum, sample.level_sum = run.error_sum, run.level_sum
    sample.question, sample.answer, sample.events = run.question, run.answer, run.events
    sample.node = m.s.node
    sample.watched = value(m, watched) if watched else 0.0
    gauge(m, sample)
