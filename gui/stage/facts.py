"""A node's readings in words, for the hover card and the inspector."""

from typing import Any

from simulation.core.notation import precise
from simulation.core.tree import ROOT
from simulation.debugger.snapshot import Snapshot


def value_name(snapshot: Snapshot) -> str:
    learner = snapshot.scenario.learner
    if not learner.probability:
        return "share of time"
    return learner.probability_label or "chance of being tried"


def node_title(snapshot: Snapshot, node: int) -> str:
    return snapshot.scenario.problem.node_name(node, snapshot.scenario.depth)


def node_facts(snapshot: Snapshot, node: int, *, before: bool = False) -> dict[str, str]:
    scenario = snapshot.scenario
    found: dict[str, Any] = snapshot.at(node, snapshot.before if before else None)
    is_leaf = bool(node >> scenario.depth)
    names = {
        "value": value_name(snapshot),
        "weight": "with its subtree" if not scenario.learner.probability and not is_leaf else "",
        "branch": "branch probability" if scenario.learner.samples_branches and node != ROOT else "",
        "estimate": "estimate d" if is_leaf else "best estimate below",
        "truth": "true reward" if is_leaf else "best true reward below",
    }
    facts = {name: precise(found[key]) for key, name in names.items() if name and key in found}
    facts |= {key: f"{found[key]:,.0f}" for key in ("trials", "rewards", "memory") if key in found}
    if "automata" in found:
        points = zip(("left end", "midpoint", "right end"), found["automata"], strict=True)
        facts |= {f"P(R) at {point}": precise(right) for point, right in points}
    if node in snapshot.moves and snapshot.has_truth and not before:
        facts["chance of being next"] = precise(snapshot.moves[node])
    return facts
