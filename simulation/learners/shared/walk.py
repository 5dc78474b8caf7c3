"""What the walkers on the line share: voting, the decision table, and the move."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from simulation.core.events import JUMP, STEP_DONE
from simulation.core.notation import interval, letter
from simulation.core.notes import PROBABILITIES, Note, Phase, Role, note
from simulation.core.parameters import Parameter
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import ROOT, level, point_in
from simulation.learners.shared.reasons import reason

MAJORITY, DECIDE, MOVE = 1, 2, 3
LEFT, RIGHT, UP = 0, 1, 2
UNDECIDED = -1
WAYS = ("left child", "right child", "parent")
Table = tuple[int, ...]
"""The way to go for each three answers, which are its index in binary, with R as 1."""
SaysRight = Callable[[float], float]

FAMILY = "Random walks"
STATE = (("point", int), ("answers", int), ("cast", int), ("for_right", int))
VOTES = Parameter("votes", "Votes", 1, "Queries for each point; the majority decides.", int, 1, 99, odd=True)


@rule
def vote(s: Record, answer: int, trace: Record) -> int:
    """Count one answer. Returns the majority once all votes are in, and UNDECIDED until then."""
    s.cast += 1
    s.for_right += answer
    if s.cast < s.votes:
        return UNDECIDED
    majority = int(2 * s.for_right > s.votes)
    if s.votes > 1:
        note(trace, MAJORITY, s.node, majority, s.for_right, s.votes)
    s.cast = s.for_right = 0
    return majority


def spell(answers: int) -> str:
    return "".join(letter(answers >> shift & 1) for shift in (2, 1, 0))


def decision_table(left: Collection[str], right: Collection[str]) -> Table:
    """From the answers, such as "RLL", that lead to each child. All others lead up."""
    spelt = [spell(answers) for answers in range(8)]
    for answers in (*left, *right):
        if answers not in spelt or (answers in left and answers in right):
            raise ValueError(f"'{answers}' must be three of L and R, and lead one way.")
    return tuple(LEFT if answers in left else RIGHT if answers in right else UP for answers in spelt)


@rule
def next_point(s: Record) -> float:
    """The left end, the midpoint and the right end of the node's interval, in turn."""
    return point_in(s.node, s.point / 2)


@rule
def is_third(s: Record, side: int) -> bool:
    """Keep one point's verdict. Returns whether all three points now have one."""
    s.answers = 2 * s.answers + side
    s.point += 1
    return s.point == 3


@rule
def has_three_answers(s: Record, answer: int, trace: Record) -> bool:
    """Count an answer. Returns whether the votes on all three points are now in."""
    side = vote(s, answer, trace)
    return side != UNDECIDED and is_third(s, side)


@rule
def look_up(s: Record, table: Table, trace: Record) -> int:
    """The way that the three answers point, after which they are forgotten."""
    way = table[s.answers]
    note(trace, DECIDE, s.node, way, s.answers)
    s.point = s.answers = 0
    return way


@rule
def destination(node: int, way: int, depth: int, levels_up: int) -> int:
    """The root is its own parent, and a leaf its own child."""
    if way == UP:
        return max(node >> levels_up, ROOT)
    return node if node >> depth else 2 * node + way


@rule
def move(s: Record, way: int, levels_up: int, trace: Record) -> int:
    origin = s.node
    s.node = destination(origin, way, s.depth, levels_up)
    s.estimate = point_in(s.node, 0.5)
    note(trace, MOVE, s.node, origin)
    return STEP_DONE | (JUMP if s.node < origin >> 1 else 0)


def majority_chance(right: float, votes: int) -> float:
    return sum(math.comb(votes, k) * right**k * (1 - right) ** (votes - k) for k in range(votes // 2 + 1, votes + 1))


def point_chances(s: Record, says_right: SaysRight) -> list[float]:
    """For each of the node's three points, the chance that the vote comes out Right."""
    node = int(s.node)
    votes = int(s.votes)
    return [majority_chance(says_right(point_in(node, point / 2)), votes) for point in range(3)]


def table_chances(table: Table, rights: Sequence[float]) -> list[float]:
    """The chances of LEFT, RIGHT and UP, given each point's chance of Right."""
    ways = [0.0, 0.0, 0.0]
    for answers, way in enumerate(table):
        ways[way] += math.prod(right if answers >> (2 - at) & 1 else 1 - right for at, right in enumerate(rights))
    return ways


def by_destination(s: Record, ways: Sequence[float], levels_up: int) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for way, chance in enumerate(ways):
        chances[destination(int(s.node), way, int(s.depth), levels_up)] += chance
    return dict(chances)


def moves_by(table: Table, levels_up: int) -> Callable[[Record, Records, SaysRight], dict[int, float]]:
    """A learner's `moves`, for one that looks every step up in this table."""
    return lambda s, nodes, says_right: by_destination(s, table_chances(table, point_chances(s, says_right)), levels_up)


def table_rows(table: Table, up: str = "parent") -> tuple[tuple[str, str], ...]:
    return tuple(
        (" ".join(spell(answers) for answers in range(7, -1, -1) if table[answers] == way), name)
        for way, name in enumerate((*WAYS[:UP], up))
    )


def _say_move(n: Note) -> str:
    rise = level(n.origin) - level(n.node)
    if rise == 0:
        return (
            f"It stays on {interval(n.node)}: {'the root has no parent' if n.node == ROOT else 'a leaf has no child'}."
        )
    verb = "goes down" if rise < 0 else "climbs" if rise == 1 else f"jumps {rise} levels up"
    return f"It {verb} to {interval(n.node)}, at level {level(n.node)}."


def say_majority(n: Note) -> str:
    return f"The votes are {n.for_right:.0f} R to {n.votes - n.for_right:.0f} L, so the answer is {letter(n.majority)}."


def phases(ask_line: int, table_line: int, move_line: int, subject: str = "The answers") -> dict[int, Phase]:
    """`subject` says what is looked up in the table."""
    return {
        MAJORITY: Phase(ask_line, say_majority, numbers=("majority", "for_right", "votes")),
        DECIDE: Phase(
            table_line,
            lambda n: reason(n.node, spell(int(n.answers)), ("left", "right", "up")[n.row], subject),
            Role.TABLE,
            numbers=("row", "answers"),
        ),
        MOVE: Phase(move_line, _say_move, Role.MOVE, PROBABILITIES, numbers=("origin",)),
    }
