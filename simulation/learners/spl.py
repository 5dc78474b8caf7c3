"""Stochastic point location by a walk along the line: Oommen (1997); the thesis, 2.1."""

from collections.abc import Callable

from simulation.core import parameters
from simulation.core.events import ASK_AGAIN, STEP_DONE
from simulation.core.notation import point_text
from simulation.core.notes import PROBABILITIES, Note, Phase, Role, note
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import level
from simulation.learners.declaration import Learner
from simulation.learners.shared import walk


@rule
def next_place(s: Record, side: int) -> int:
    return min(max(s.place + 2 * side - 1, 0), 1 << s.depth)


@rule
def leaf_at(s: Record, place: int) -> int:
    """The leaf that starts at a place; the last leaf also stands for the place 1."""
    return (1 << s.depth) + min(place, (1 << s.depth) - 1)


def start(s: Record, nodes: Records) -> None:
    s.place = 1 << (s.depth - 1)
    s.node = leaf_at(s, s.place)


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    return s.estimate


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    side = walk.vote(s, answer, trace)
    if side == walk.UNDECIDED:
        return ASK_AGAIN
    s.place = next_place(s, side)
    note(trace, walk.MOVE, leaf_at(s, s.place), s.node, s.estimate, s.place / (1 << s.depth))
    s.node = leaf_at(s, s.place)
    s.estimate = s.place / (1 << s.depth)
    return STEP_DONE


def moves(s: Record, nodes: Records, says_right: Callable[[float], float]) -> dict[int, float]:
    right = walk.majority_chance(says_right(s.estimate), int(s.votes))
    to_left, to_right = (int(leaf_at(s, next_place(s, side))) for side in (0, 1))
    return {to_left: 1.0} if to_left == to_right else {to_left: 1 - right, to_right: right}


def _say_move(n: Note) -> str:
    place = point_text(n.after, level(n.node))
    return f"It stays at {place}, the end of the line." if n.before == n.after else f"It moves one place, to {place}."


LEARNER = Learner(
    name="spl",
    title="Linear walk",
    problem="line",
    shape="line",
    family=walk.FAMILY,
    summary="One place at a time: simple and hard to fool, but slow on a fine line.",
    source="Oommen (1997), as given in Shahbazi (2012), section 2.1",
    parameters=(parameters.depth(6), walk.VOTES),
    state=(*walk.STATE, ("place", int)),
    start=start,
    ask=ask,
    tell=tell,
    moves=moves,
    pseudocode=("ask about the current place", "move one place that way, unless at an end"),
    answer_line=1,
    phases={
        walk.MAJORITY: Phase(1, walk.say_majority, numbers=("majority", "for_right", "votes")),
        walk.MOVE: Phase(2, _say_move, Role.MOVE, PROBABILITIES, numbers=("origin", "before", "after")),
    },
    markov=True,
)
