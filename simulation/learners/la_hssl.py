"""HSSL with three L_RI automata at each node: Shahbazi (2012), section 4.1."""

from collections.abc import Callable

from simulation.core import parameters
from simulation.core.events import ASK_AGAIN
from simulation.core.generator import uniform
from simulation.core.notation import letter
from simulation.core.notes import Note, Phase, Role, change, note
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import Ids
from simulation.learners.declaration import Learner, Readings
from simulation.learners.hssl import TABLE
from simulation.learners.shared import walk
from simulation.learners.shared.reasons import POINTS

GUESS, LEARN = 5, 6
PREFERENCES = "The automata's preferences"
STATE = (*walk.STATE, ("sampled", int))
NODE = (("right", float, (3,)),)  # each automaton's probability of R


def start(s: Record, nodes: Records) -> None:
    nodes["right"] = 0.5


@rule
def sample_action(s: Record, nodes: Records, point: int, trace: Record) -> None:
    if s.cast == 0:
        s.sampled = int(uniform(s) < nodes[s.node].right[point])
        note(trace, GUESS, s.node, point, s.sampled, nodes[s.node].right[point])


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    sample_action(s, nodes, s.point, trace)
    return walk.next_point(s)


@rule
def reinforced(s: Record, right: float, sampled: int, side: int) -> float:
    """Reward-inaction: the sampled action gains only if the oracle agrees with it."""
    if sampled != side:
        return right
    q = right if sampled else 1 - right
    q += s.a * (1 - q)
    return q if sampled else 1 - q


@rule
def preferred(right: float, sampled: int) -> int:
    return sampled if right == 0.5 else int(right > 0.5)


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    side = walk.vote(s, answer, trace)
    if side == walk.UNDECIDED:
        return ASK_AGAIN
    before = nodes[s.node].right[s.point]
    right = nodes[s.node].right[s.point] = reinforced(s, before, s.sampled, side)
    note(trace, LEARN, s.node, before, right, preferred(right, s.sampled))
    if not walk.is_third(s, preferred(right, s.sampled)):
        return ASK_AGAIN
    way = walk.look_up(s, TABLE, trace)
    return walk.move(s, way, 1, trace)


def preference_chances(
    s: Record, nodes: Records, says_right: Callable[[float], float], update: Callable[[Record, float, int, int], float]
) -> list[float]:
    """For each automaton, the chance that it prefers R once it has sampled and learnt."""
    return [
        sum(
            (right if sampled else 1 - right)
            * (told if side else 1 - told)
            * preferred(update(s, right, sampled, side), sampled)
            for sampled in (0, 1)
            for side in (0, 1)
        )
        for right, told in zip(nodes["right"][s.node].tolist(), walk.point_chances(s, says_right), strict=True)
    ]


def moves(s: Record, nodes: Records, says_right: Callable[[float], float]) -> dict[int, float]:
    return walk.by_destination(s, walk.table_chances(TABLE, preference_chances(s, nodes, says_right, reinforced)), 1)


def details(s: Record, nodes: Records, ids: Ids) -> Readings:
    return {"automata": nodes["right"][ids]}


def _say_guess(n: Note) -> str:
    point = POINTS[int(n.point)]
    return f"The {point}'s automaton, with P(R) = {n.right:.4f}, samples {letter(n.sampled)}."


def _say_learn(n: Note) -> str:
    learnt = f"P(R) stays {n.before:.4f}" if n.before == n.after else f"P(R) goes {change(n.before, n.after)}"
    return f"{learnt}, and the automaton prefers {letter(n.preferred)}."


def automata_phases(guess_line: int, learn_line: int) -> dict[int, Phase]:
    return {
        GUESS: Phase(guess_line, _say_guess, numbers=("point", "sampled", "right")),
        LEARN: Phase(learn_line, _say_learn, Role.UPDATE, ("automata",), numbers=("before", "after", "preferred")),
    }


LEARNER = Learner(
    name="la-hssl",
    title="LA-HSSL",
    problem="line",
    family=walk.FAMILY,
    summary="Remembers the answers at every node: steady on a fixed target, slow to leave it.",
    source="Shahbazi (2012)",
    parameters=(
        parameters.depth(12),
        parameters.rate("a", "a", 0.05, "What an automaton's action gains when the oracle agrees."),
        walk.VOTES,
    ),
    state=STATE,
    node=NODE,
    start=start,
    ask=ask,
    tell=tell,
    moves=moves,
    details=details,
    pseudocode=(
        "for each point, its automaton samples L or R",
        "    ask the oracle about the point",
        "    if they agree, q ← q + a(1 − q)",
        "look the preferred actions up in the table",
        "move; the estimate is the new midpoint",
    ),
    answer_line=2,
    phases={**walk.phases(2, 4, 5, PREFERENCES), **automata_phases(1, 3)},
    table=walk.table_rows(TABLE),
)
