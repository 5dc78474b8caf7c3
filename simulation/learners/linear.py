"""The linear schemes: L_RI has b = 0, L_RP has b = a, and L_RεP a small b."""

from dataclasses import replace

from simulation.core import parameters
from simulation.core.difficulty import Difficulty, as_rate
from simulation.core.events import CONVERGED, STEP_DONE
from simulation.core.notes import PROBABILITIES, Phase, Role, change, note
from simulation.core.parameters import Values
from simulation.core.rules import Record, Records, rule
from simulation.learners.declaration import Learner
from simulation.learners.shared import flat

REWARDED = flat.OWN
PENALISED = flat.OWN + 1


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    before = nodes[s.tried].p
    if reward:
        flat.pull_towards(s, nodes, s.tried, s.a)
        note(trace, REWARDED, flat.leaf(s, s.tried), before, nodes[s.tried].p)
        return flat.conclude(s, nodes, s.tried, trace)
    if s.b == 0:
        note(trace, flat.INACTION, flat.leaf(s, s.tried))
        return STEP_DONE
    for action in range(s.actions):
        nodes[action].p = (1 - s.b) * nodes[action].p + (0.0 if action == s.tried else s.b / (s.actions - 1))
    note(trace, PENALISED, flat.leaf(s, s.tried), before, nodes[s.tried].p)
    return flat.conclude(s, nodes, flat.likeliest(s, nodes), trace)


def suited_a(case: Difficulty, values: Values) -> float:
    """L_RI loses the best action with a chance of about exp(−2 · advantage / (a · actions))."""
    return as_rate(0.4 * case.advantage / case.actions, fastest=0.02)


_SHARED = flat.phases(4, 5)
LEARNER = Learner(
    name="linear",
    title="Linear (L_RI, L_RP)",
    problem="actions",
    family="Classical automata",
    summary="No estimates: a reward strengthens the action just tried. Simple, and slow.",
    source="See Narendra and Thathachar, Learning Automata",
    parameters=(
        replace(
            parameters.suited_rate("a", "a", "How far a reward moves the probabilities.", suited_a, 4e-4, 10),
            above_low=False,
        ),
        replace(
            parameters.rate("b", "b", 0.0, "How far a penalty moves them: 0 for L_RI, a for L_RP."),
            label="Penalty rate",
            above_low=False,
        ),
        flat.THRESHOLD,
    ),
    state=flat.STATE,
    node=(("p", float),),
    per_action=True,
    shape="vector",
    visits_every_action=True,
    start=flat.start,
    ask=flat.sample,
    tell=tell,
    probability=flat.probability,
    pseudocode=(
        "sample an action i",
        "try it",
        "if rewarded, p ← (1 − a) p + a eᵢ",
        "else p ← (1 − b) p, and the others share b",
        "stop if a probability reaches T",
    ),
    answer_line=2,
    phases={
        **{kind: _SHARED[kind] for kind in (flat.SAMPLE, flat.INACTION, flat.TEST)},
        REWARDED: Phase(
            3,
            lambda n: f"Rewarded, so it gains: {change(n.before, n.after)}.",
            Role.UPDATE,
            PROBABILITIES,
            numbers=("before", "after"),
        ),
        PENALISED: Phase(
            4,
            lambda n: f"Penalised, so it loses: {change(n.before, n.after)}.",
            Role.UPDATE,
            PROBABILITIES,
            numbers=("before", "after"),
        ),
    },
    emits=CONVERGED,
    claim=flat.claim,
)
