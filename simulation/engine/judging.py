"""What a learner favours at this moment, against the truth at this moment."""

from collections.abc import Callable

from simulation.core.events import PURSUED_CHANGED
from simulation.core.rules import Record, rule
from simulation.engine.linking import hook
from simulation.engine.machine import NEVER, Machine
from simulation.engine.readings import weight
from simulation.engine.stepping import is_best, is_within_a_leaf
from simulation.learners.declaration import Learner


@rule
def take_back_switches_from(m: Machine, query_limit: int) -> None:
    """A step that has started finishes, even past the limit. A switch that it met out there is not held against it."""
    run = m.run
    while run.switch_query != NEVER and run.switch_query - run.switch_every >= query_limit:
        run.switch_query -= run.switch_every
        run.era = (run.era - 1) % m.truth.shape[0]


def _judge_likeliest(m: Machine, outcome: Record) -> None:
    """Actions that tie for the highest probability are no result, and are right only if all of them are best."""
    highest = -1.0
    for action in range(m.s.actions):
        chance = weight(m, (1 << m.s.depth) + action)
        if chance > highest:
            highest = chance
            outcome.action = action + 1
            outcome.is_right = is_best(m, action)
        elif chance == highest:
            outcome.action = 0
            outcome.is_right &= is_best(m, action)


def _judge_pursued(m: Machine, outcome: Record) -> None:
    action = m.s.node - (1 << m.s.depth)
    outcome.action = max(action + 1, 0)
    outcome.is_right = action >= 0 and is_best(m, action)


def _judge_estimate(m: Machine, outcome: Record) -> None:
    outcome.is_right = is_within_a_leaf(m)


def _judge_for(learner: Learner) -> Callable[..., None]:
    if learner.problem == "line":
        return _judge_estimate
    pursues_without_sampling = learner.emits & PURSUED_CHANGED and not learner.samples_branches
    return _judge_pursued if pursues_without_sampling else _judge_likeliest


judge_now = hook(_judge_for)
"""Fills in an outcome's `action` and `is_right`."""
