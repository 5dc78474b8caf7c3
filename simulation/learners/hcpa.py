"""The Hierarchical Continuous Pursuit Automaton: Yazidi, Zhang, Jiao and Oommen (2020)."""

from dataclasses import replace

from simulation.core import parameters
from simulation.core.difficulty import Difficulty, as_rate
from simulation.core.events import STEP_DONE
from simulation.core.notes import note
from simulation.core.parameters import Values
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import ROOT
from simulation.learners import hdpa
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
        p = nodes[node].p
        pursuit.set_probability(nodes, node, p + s["lambda"] * (pursuit.ONE - p), trace)
    return STEP_DONE | pursuit.conclude(s, nodes, node, trace)


def configure(s: Record) -> None:
    s.enough = pursuit.in_parts(s.threshold)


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
        pursuit.THRESHOLD,
    ),
    state=pursuit.STATE,
    configure=configure,
    tell=tell,
    pseudocode=pursuit.pseudocode("p ← p + λ(1 − p)"),
    phases=pursuit.phases("λ(1 − p)"),
)
