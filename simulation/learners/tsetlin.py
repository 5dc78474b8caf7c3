"""Tsetlin's fixed-structure automaton, with Krinsky's and Krylov's variants."""

import numpy as np

from simulation.core import parameters
from simulation.core.events import PURSUED_CHANGED, STEP_DONE
from simulation.core.generator import coin, uniform
from simulation.core.notes import PROBABILITIES, Note, Phase, Role, note
from simulation.core.parameters import Parameter
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import Ids, contains, leaf_range, position
from simulation.learners.declaration import Learner, Readings
from simulation.learners.shared import flat

FORGIVE, DEEPER, SHALLOWER, NEXT = range(1, 5)
VARIANTS = ("tsetlin", "krinsky", "krylov")
KRINSKY, KRYLOV = 1, 2


@rule
def ask(s: Record, nodes: Records, trace: Record) -> int:
    if s.held == 0:  # at the start all actions tie
        s.action = int(uniform(s) * s.actions)
        s.held = 1
        s.node = flat.leaf(s, s.action)
    return s.action


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    if not reward and s.variant == KRYLOV and coin(s):
        note(trace, FORGIVE, s.node)
        reward = 1
    if reward:
        s.held = s.memory if s.variant == KRINSKY else min(s.held + 1, s.memory)
        note(trace, DEEPER, s.node, s.held, s.memory)
    elif s.held > 1:
        s.held -= 1
        note(trace, SHALLOWER, s.node, s.held, s.memory)
    else:
        s.action = (s.action + 1) % s.actions
        note(trace, NEXT, flat.leaf(s, s.action))
    return STEP_DONE | flat.follow(s, s.action)


@rule
def probability(s: Record, nodes: Records, node: int) -> float:
    if s.held:
        return 1.0 if contains(node, s.node) else 0.0
    first, end = leaf_range(node, s.depth)
    return max(min(end, s.actions) - first, 0) / s.actions


def details(s: Record, nodes: Records, ids: Ids) -> Readings:
    return {"memory": np.where(ids == s.node, s.held, np.nan), "states": np.full(len(ids), float(s.memory))}


def _say_depth(n: Note) -> str:
    return f"It holds action {position(n.node)} at depth {n.held:.0f} of {n.memory:.0f}."


LEARNER = Learner(
    name="tsetlin",
    title="Tsetlin",
    problem="actions",
    shape="chain",
    family="Classical automata",
    summary="A counter and no probabilities. It never converges, and so can follow a change.",
    source="Tsetlin (1963)",
    parameters=(
        parameters.count(
            "memory", "Memory", 8, "How many penalties in a row it can take to leave an action.", high=10**9
        ),
        Parameter(
            "variant",
            "Variant",
            "tsetlin",
            "Krinsky goes to full depth on a reward; Krylov forgives half the penalties.",
            choices=VARIANTS,
        ),
    ),
    state=(("action", int), ("held", int)),
    ask=ask,
    tell=tell,
    probability=probability,
    probability_label="the action it holds",
    details=details,
    pseudocode=(
        "try the current action",
        "if rewarded, go deeper",
        "else go shallower",
        "    or, from depth 1, on to the next action",
    ),
    answer_line=1,
    phases={
        FORGIVE: Phase(2, lambda n: "A coin says to treat this penalty as a reward."),
        DEEPER: Phase(2, _say_depth, Role.UPDATE, ("memory",), numbers=("held", "memory")),
        SHALLOWER: Phase(3, _say_depth, Role.UPDATE, ("memory",), numbers=("held", "memory")),
        NEXT: Phase(
            4,
            lambda n: f"Penalised at depth 1, it moves on to action {position(n.node)}.",
            Role.UPDATE,
            ("memory", *PROBABILITIES),
        ),
    },
    emits=PURSUED_CHANGED,
)
