"""HSSL with multilevel jumps: Shahbazi (2012), section 4.2."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from simulation.core import parameters
from simulation.core.events import ASK_AGAIN, JUMP
from simulation.core.notation import side as side_name
from simulation.core.notes import Note, Phase, Role, note
from simulation.core.parameters import Values
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import ROOT, level, point_in
from simulation.learners.declaration import Learner
from simulation.learners.hssl import TABLE
from simulation.learners.shared import walk

ONE_QUERY = 4
JUMP_LENGTH = parameters.count("jump", "Jump", 2, "How many levels a move up climbs.", 1, parameters.MAX_DEPTH)
DEPTH = replace(parameters.depth(12), default_from=lambda values: max(12 - 12 % values["jump"], values["jump"]))


@rule
def may_jump(s: Record) -> bool:
    return s.node != ROOT and level(s.node) % s.jump == 0


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    return walk.next_point(s) if may_jump(s) else point_in(s.node, 0.5)


@rule
def go_by(s: Record, side: int, trace: Record) -> int:
    """Act on one point's verdict."""
    if not may_jump(s):
        note(trace, ONE_QUERY, s.node, side)
        return walk.move(s, side, s.jump, trace)
    if not walk.is_third(s, side):
        return ASK_AGAIN
    way = walk.look_up(s, TABLE, trace)
    return walk.move(s, way, s.jump, trace)


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    side = walk.vote(s, answer, trace)
    if side == walk.UNDECIDED:
        return ASK_AGAIN
    return go_by(s, side, trace)


def moves_given(s: Record, rights: list[float]) -> dict[int, float]:
    ways = walk.table_chances(TABLE, rights) if may_jump(s) else [1 - rights[1], rights[1]]
    return walk.by_destination(s, ways, int(s.jump))


def moves(s: Record, nodes: Records, says_right: Callable[[float], float]) -> dict[int, float]:
    return moves_given(s, walk.point_chances(s, says_right))


def trap(values: Values, line: Any) -> str:
    if values["depth"] % values["jump"] == 0:
        return ""
    return f"Trap: depth {values['depth']} is no multiple of the jump, so the first leaf it reaches holds it for ever."


def caution(values: Values, line: Any) -> str:
    if warning := trap(values, line):
        return warning
    p = walk.majority_chance(line.p, values["votes"])
    if p ** (values["jump"] + 1) > 1 - p:
        return ""
    limit = " (0.682 for jumps of 2)" if values["jump"] == 2 else ""
    return f"Answers are too unreliable for these jumps to settle in a deep tree{limit}."


def one_query_phase(line: int, what_decides: str) -> Phase:
    def say(n: Note) -> str:
        way = side_name(n.side)
        return (
            f"Level {level(n.node)} allows no jump, so one {what_decides} decides. "
            f"It puts the target {way} of the midpoint: go {way}."
        )

    return Phase(line, say, Role.DECIDE, numbers=("side",))


LEARNER = Learner(
    name="hssl-jumps",
    title="HSSL with jumps",
    problem="line",
    family=walk.FAMILY,
    summary="Climbs several levels at once, so it is back sooner when the target moves.",
    source="Shahbazi (2012)",
    parameters=(JUMP_LENGTH, DEPTH, walk.VOTES),
    state=walk.STATE,
    ask=ask,
    tell=tell,
    moves=moves,
    pseudocode=(
        "ask: ends and midpoint on a jump level, else the midpoint alone",
        "one answer: go down that way",
        "three answers: look them up in the table",
        "move; going up is a jump",
    ),
    answer_line=1,
    phases={
        **walk.phases(1, 3, 4),
        ONE_QUERY: one_query_phase(2, "answer"),
    },
    table=walk.table_rows(TABLE, "jump up"),
    caution=caution,
    emits=JUMP,
    markov=True,
)
