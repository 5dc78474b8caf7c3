"""The Hierarchical Continuous Pursuit Automaton: Yazidi, Zhang, Jiao and Oommen (2020)."""

from dataclasses import replace

from simulation import parameters
from simulation.difficulty import Difficulty, as_rate
from simulation.events import STEP_DONE
from simulation.jit import Record, Records, rule
from simulation.learners import _pursuit_tree as tree
from simulation.learners import hdpa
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
        p = nodes[node].p
        tree.set_probability(nodes, node, p + s["lambda"] * (tree.ONE - p), trace)
    return STEP_DONE | tree.conclude(s, nodes, node, trace)


def configure(s: Record) -> None:
    s.enough = tree.in_parts(s.threshold)


def suited_lambda(case: Difficulty, values: Values) -> float:
    return as_rate(1 / (case.rewarded_trials * case.leaves), fastest=0.02)


LEARNER = replace(
    hdpa.LEARNER,
    name="hcpa",
    title="HCPA",
    summary="Many actions, and quick off the mark: steps shrink as it grows sure.",
    source="Yazidi, Zhang, Jiao and Oommen (2020)",
    parameters=(
        parameters.suited_rate(
            "lambda",
            "λ",
            "The share of what it lacks that the pursued path gains on a reward.",
            suited_lambda,
            1e-5,
            64,
        ),
        tree.THRESHOLD,
    ),
    state=tree.STATE,
    configure=configure,
    tell=tell,
    pseudocode=tree.pseudocode("p ← p + λ(1 − p)"),
    phases=tree.phases("λ(1 − p)"),
)
