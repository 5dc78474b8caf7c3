"""The publications' environment: each action has its own chance of a reward."""

from simulation.core.rules import Record, rule
from simulation.core.tree import Floats
from simulation.environments.declaration import STEADY, Model


@rule
def chance(e: Record, truth: Floats, action: int) -> float:
    return truth[action]


MODEL = Model(
    name=STEADY,
    title="Steady rewards",
    problem="actions",
    summary="The rewards stay as they are, or switch between the lists that you give.",
    parameters=(),
    chance=chance,
)
