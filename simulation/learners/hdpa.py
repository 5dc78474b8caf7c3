"""The Hierarchical Discrete Pursuit Automaton: Omslandseter et al. (2022), Algorithm 1."""

from simulation.core import parameters
from simulation.core.difficulty import Difficulty, as_rate
from simulation.core.events import STEP_DONE
from simulation.core.notes import note
from simulation.core.parameters import Values
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import ROOT
from simulation.learners.declaration import Learner
from simulation.learners.shared import pursuit


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    pursuit.update_estimates(s, nodes, reward, trace)
    if not reward:
        note(trace, pursuit.INACTION, s.leaf)
        return STEP_DONE
    node = ROOT
    for _ in range(s.depth):
        node = pursuit.better_child(s, nodes, node)
        raised = nodes[node].p + s.gain
        pursuit.set_probability(nodes, node, raised if raised < pursuit.ONE else pursuit.ONE, trace)
    return STEP_DONE | pursuit.conclude(s, nodes, node, trace)


def configure(s: Record) -> None:
    s.gain = pursuit.in_parts(s.delta)
    s.enough = pursuit.in_parts(s.threshold)


def suited_delta(case: Difficulty, values: Values) -> float:
    return as_rate(0.5 / (case.rewarded_trials * case.leaves), fastest=0.01)


LEARNER = Learner(
    name="hdpa",
    title="HDPA",
    problem="actions",
    family=pursuit.FAMILY,
    summary="Many actions, and fast near certainty: probabilities move in fixed steps.",
    source="Omslandseter, Jiao, Zhang, Yazidi and Oommen (2022)",
    parameters=(
        parameters.suited_rate("delta", "Δ", "What the pursued path gains on a reward.", suited_delta, 4e-6, 64),
        pursuit.THRESHOLD,
    ),
    state=(*pursuit.STATE, ("gain", float)),
    node=pursuit.NODE,
    start=pursuit.start,
    configure=configure,
    ask=pursuit.sample_path,
    tell=tell,
    probability=pursuit.probability,
    branch=pursuit.branch,
    details=pursuit.details,
    pseudocode=pursuit.pseudocode("p ← min(p + Δ, 1)"),
    answer_line=2,
    phases=pursuit.phases("Δ"),
    emits=pursuit.EMITS,
    claim=pursuit.claim,
)
