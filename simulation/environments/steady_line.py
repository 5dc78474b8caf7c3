"""The publications' oracle: it is truthful with the same chance everywhere."""

from simulation.core.parameters import Parameter
from simulation.core.rules import Record, rule
from simulation.core.tree import Floats
from simulation.environments.declaration import STEADY, Model

P = Parameter(
    "p", "Truthfulness", 0.93, "The chance that an answer is true.", symbol="p", required=True, changeable=True
)


@rule
def chance(e: Record, truth: Floats, point: float) -> float:
    return e.p


MODEL = Model(
    name=STEADY,
    title="Steady target",
    problem="line",
    summary="The target stands still, or switches between those that you list.",
    parameters=(P,),
    chance=chance,
)
