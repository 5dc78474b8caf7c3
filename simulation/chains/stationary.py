"""Where a Markov chain spends its time in the long run, by the state reduction of Grassmann, Taksar and Heyman.

A linear solver loses the answer where a walker takes 10^100 steps to leave a place, as it does against a liar.
State reduction never subtracts, and decimals do not underflow. It also copes with traps and with periods.
"""

from collections import defaultdict
from decimal import Decimal

import numpy as np

from simulation.chains.chain import Matrix
from simulation.core.tree import Floats

ZERO = Decimal(0)


def long_run_shares(transitions: Matrix) -> Floats:
    """From state 0. States far from it must come last, which keeps the work linear on a tree or a line."""
    size = transitions.shape[0]
    entries = transitions.tocoo()
    out: list[dict[int, Decimal]] = [{} for _ in range(size)]
    into: list[set[int]] = [set() for _ in range(size)]
    for origin, goal, chance in zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True):
        if origin != goal and chance:
            out[origin][goal] = Decimal(chance)
            into[goal].add(origin)
    # A state with nowhere left to go stands for a closed class. `caught` ends as the chance of getting into each.
    fed_by: list[list[tuple[int, Decimal]]] = [[] for _ in range(size)]
    for state in reversed(range(size)):
        if out[state]:
            fed_by[state] = _remove(state, out, into)
    leaving = sum(out[0].values(), ZERO)
    caught = {goal: chance / leaving for goal, chance in out[0].items()} or {0: Decimal(1)}

    weight = [ZERO] * size
    class_of = list(range(size))
    for state in caught:
        weight[state] = Decimal(1)
    totals: dict[int, Decimal] = defaultdict(Decimal)
    for state in range(size):
        for origin, share in fed_by[state]:
            if weight[origin]:
                weight[state] += weight[origin] * share
                class_of[state] = class_of[origin]
        totals[class_of[state]] += weight[state]
    return np.array(
        [float(own * caught[kind] / totals[kind]) if own else 0 for own, kind in zip(weight, class_of, strict=True)]
    )


def _remove(state: int, out: list[dict[int, Decimal]], into: list[set[int]]) -> list[tuple[int, Decimal]]:
    """Reroute everything that passes through a state. Returns how its weight follows from those that remain."""
    leaving = sum(out[state].values(), ZERO)
    feeding = [(origin, out[origin].pop(state) / leaving) for origin in into[state]]
    for goal, chance in out[state].items():
        into[goal].discard(state)
        for origin, share in feeding:
            if origin != goal:
                out[origin][goal] = out[origin].get(goal, ZERO) + share * chance
                into[goal].add(origin)
    return feeding
