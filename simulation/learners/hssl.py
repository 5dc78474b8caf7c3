"""Hierarchical Stochastic Searching on the Line: Yazidi, Granmo, Oommen and Goodwin (2012); the thesis, 3.4."""

from collections.abc import Callable
from typing import Any

from simulation.core import parameters
from simulation.core.parameters import Values
from simulation.core.rules import Record, Records, rule
from simulation.learners.declaration import Learner
from simulation.learners.shared import walk


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    return walk.sampled_point(s)


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    side = walk.vote(s, answer, trace)
    if side == walk.UNDECIDED:
        return 0
    way = walk.consult_table(s, side, trace)
    return 0 if way == walk.UNDECIDED else walk.move(s, way, 1, trace)


def moves(s: Record, nodes: Records, says_right: Callable[[float], float]) -> dict[int, float]:
    return walk.by_destination(s, walk.table_chances(walk.point_chances(s, says_right)), 1)


def caution(values: Values, line: Any) -> str:
    p = walk.majority_chance(line.p, values["votes"])
    if p * p > 1 - p:
        return ""
    return "HSSL settles only if answers are true more than 0.618 of the time." + " More votes help." * (line.p > 0.5)


LEARNER = Learner(
    name="hssl",
    title="HSSL",
    problem="line",
    family=walk.FAMILY,
    summary="Halves the interval at each step, and backs up when the answers disagree.",
    source="Yazidi, Granmo, Oommen and Goodwin (2012)",
    parameters=(parameters.depth(12), walk.VOTES),
    state=walk.STATE,
    ask=ask,
    tell=tell,
    moves=moves,
    pseudocode=(
        "ask about the interval's ends and midpoint",
        "look the three answers up in the table",
        "move; the estimate is the new midpoint",
    ),
    answer_line=1,
    phases=walk.phases(1, 2, 3),
    table=walk.table_rows(),
    caution=caution,
    markov=True,
)
