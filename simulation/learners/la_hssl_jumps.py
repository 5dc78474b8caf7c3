"""Automata and jumps together, which the thesis leaves as further work (chapter 7).

The automata also learn from a disagreement, at the rate b, so that they can change their minds when the target moves.
"""

from collections.abc import Callable
from dataclasses import replace

from simulation.core import parameters
from simulation.core.events import ASK_AGAIN
from simulation.core.notes import note
from simulation.core.rules import Record, Records, rule
from simulation.learners import hssl_jumps, la_hssl
from simulation.learners.declaration import BEYOND
from simulation.learners.shared import walk

MIDPOINT = 1


@rule
def point_asked(s: Record) -> int:
    return s.point if hssl_jumps.may_jump(s) else MIDPOINT


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    la_hssl.sample_action(s, nodes, point_asked(s), trace)
    return hssl_jumps.ask(s, nodes, trace)


@rule
def learnt(s: Record, right: float, sampled: int, side: int) -> float:
    """Reward-penalty: either way, the side that the oracle named gains."""
    q = right if side else 1 - right
    q += (s.a if sampled == side else s.b) * (1 - q)
    return q if side else 1 - q


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    side = walk.vote(s, answer, trace)
    if side == walk.UNDECIDED:
        return ASK_AGAIN
    before = nodes[s.node].right[point_asked(s)]
    right = nodes[s.node].right[point_asked(s)] = learnt(s, before, s.sampled, side)
    note(trace, la_hssl.LEARN, s.node, before, right, la_hssl.preferred(right, s.sampled))
    return hssl_jumps.go_by(s, la_hssl.preferred(right, s.sampled), trace)


def moves(s: Record, nodes: Records, says_right: Callable[[float], float]) -> dict[int, float]:
    return hssl_jumps.moves_given(s, la_hssl.preference_chances(s, nodes, says_right, learnt))


LEARNER = replace(
    hssl_jumps.LEARNER,
    name="la-hssl-jumps",
    title="LA-HSSL with jumps",
    family=BEYOND,
    summary="Steadier than jumps on a fixed target, and unlike LA-HSSL it follows one that moves.",
    source="Not from the two publications. The thesis suggests it; the design is ours",
    parameters=(
        hssl_jumps.JUMP_LENGTH,
        hssl_jumps.DEPTH,
        parameters.rate("a", "a", 0.4, "What an automaton's action gains when the oracle agrees."),
        replace(parameters.rate("b", "b", 0.4, "What the other action gains when it disagrees."), label="Penalty rate"),
        walk.VOTES,
    ),
    state=la_hssl.STATE,
    node=la_hssl.NODE,
    start=la_hssl.start,
    ask=ask,
    tell=tell,
    moves=moves,
    details=la_hssl.details,
    pseudocode=(
        "for each point (off jump levels, the midpoint alone), its automaton samples L or R",
        "    ask the oracle about the point",
        "    the side it names gains: by a if sampled, else by b",
        "one preference: go down that way",
        "three: look them up in the table",
        "move; going up is a jump",
    ),
    answer_line=2,
    phases={
        **walk.phases(2, 5, 6, la_hssl.PREFERENCES),
        **la_hssl.automata_phases(1, 3),
        hssl_jumps.ONE_QUERY: hssl_jumps.one_query_phase(4, "preference"),
    },
    caution=hssl_jumps.trap,
    markov=False,
)
