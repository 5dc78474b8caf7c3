"""The Hierarchical Discrete Pursuit Automaton: Omslandseter et al. (2022), Algorithm 1."""

from simulation import parameters
from simulation.difficulty import Difficulty, as_rate
from simulation.events import STEP_DONE
from simulation.jit import Record, Records, rule
from simulation.learner import Learner
from simulation.learners import _pursuit_tree as tree
from simulation.notes import note
from simulation.parameters import Values
from simulation.tree import ROOT


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    tree.update_estimates(s, nodes, reward, trace)
    if not reward:
        note(trace, tree.INACTION, s.leaf)
        return STEP_DONE
    node = ROOT
    for _ in range(s.depth):
        node = tree.better_child(s, nodes, node)
        raised = nodes[node].p + s.gain
        tree.set_probability(nodes, node, raised if raised < tree.ONE else tree.ONE, trace)
    return STEP_DONE | tree.conclude(s, nodes, node, trace)


def configure(s: Record) -> None:
    s.gain, s.enough = tree.in_parts(s.delta), tree.in_parts(s.threshold)


def suited_delta(case: Difficulty, values: Values) -> float:
    return as_rate(0.5 / (case.rewarded_trials * case.leaves), fastest=0.01)


LEARNER = Learner(
    name="hdpa",
    title="HDPA",
    problem="actions",
    family=tree.FAMILY,
    summary="Many actions, and fast near certainty: probabilities move in fixed steps.",
    source="Omslandseter, Jiao, Zhang, Yazidi and Oommen (2022)",
    parameters=(
        parameters.suited_rate("delta", "Δ", "What the pursued path gains on a reward.", suited_delta, 4e-6, 64),
        tree.THRESHOLD,
    ),
    state=(*tree.STATE, ("gain", float)),
    node=tree.NODE,
    start=tree.start,
    configure=configure,
    ask=tree.sample_path,
    tell=tell,
    probability=tree.probability,
    branch=tree.branch,
    details=tree.details,
    pseudocode=tree.pseudocode("p ← min(p + Δ, 1)"),
    answer_line=2,
    phases=tree.phases("Δ"),
    emits=tree.EMITS,
    claim=tree.claim,
)
