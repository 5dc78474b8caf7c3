"""Numbers read off a machine: at a node."""

from collections.abc import Callable
from typing import Any

from simulation.core.tree import ROOT, Floats, Ids
from simulation.engine.linking import hook
from simulation.engine.machine import Machine
from simulation.engine.occupancy import time_share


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


weight = hook(lambda learner, model: _on_machine(learner.probability) if learner.probability else time_share)
"""The probability, or share of time, of a node's whole subtree."""
value = hook(lambda learner, model: _on_machine(learner.probability) if learner.probability else _time_at)
"""The number shown on a node."""
branch = hook(lambda learner, model: _on_machine(learner.branch) if learner.branch else _ratio_to_parent)


def read_nodes(m: Machine, ids: Ids, out: Floats) -> None:
    for at in range(ids.size):
        out[0, at] = value(m, ids[at])
        out[1, at] = weight(m, ids[at])
        out[2, at] = branch(m, ids[at])
