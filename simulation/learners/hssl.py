"""Hierarchical Stochastic Searching on the Line: Yazidi, Granmo, Oommen and Goodwin (2012); the thesis, 3.4."""

from typing import Any

from simulation.core import parameters
from simulation.core.events import ASK_AGAIN
from simulation.core.parameters import Values
from simulation.core.rules import Record, Records, rule
from simulation.learners.declaration import Learner
from simulation.learners.shared import walk

# Table 1 of the thesis. The answers are about the interval's left end, midpoint and right end.
TABLE = walk.decision_table(left=("RLL", "RLR"), right=("RRL", "LRL"))
LEVELS_UP = 1


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    return walk.next_point(s)


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    if not walk.has_three_answers(s, answer, trace):
        return ASK_AGAIN
    way = walk.look_up(s, TABLE, trace)
    return walk.move(s, way, LEVELS_UP, trace)


def caution(values: Values, line: Any) -> str:
    p = walk.majority_chance(line.p, values["votes"])
    if p * p > 1 - p:
        return ""
    warning = "HSSL settles only if answers are true more than 0.618 of the time."
    return f"{warning} More votes help." if line.p > 0.5 else warning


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
    moves=walk.moves_by(TABLE, LEVELS_UP),
    pseudocode=(
        "ask about the interval's ends and midpoint",
        "look the three answers up in the table",
        "move; the estimate is the new midpoint",
    ),
    answer_line=1,
    phases=walk.phases(1, 2, 3),
    table=walk.table_rows(TABLE),
    caution=caution,
    markov=True,
)
