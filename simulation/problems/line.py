"""Find a point on the line, from an oracle that sometimes lies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from simulation.core.axis import axis_in_force
from simulation.core.errors import InputError
from simulation.core.notation import interval, letter, point_text, side, subscript, whereabouts
from simulation.core.notes import Note
from simulation.core.parameters import Parameter, Values, check_table
from simulation.core.rules import Records
from simulation.core.samples import Sample
from simulation.core.tree import Floats, contains, leaf_holding, level, levels
from simulation.problems import schedule
from simulation.problems.problem import Problem
from simulation.problems.schedule import Schedule

TARGET = Parameter("target", "Target", None, "The point to find.", below_high=True, symbol="ψ*")
_PARAMETERS = (TARGET, *schedule.PARAMETERS)


def _say_lies(answers: Sequence[Note]) -> str:
    lies = int(sum(each.is_lie for each in answers))
    if not lies:
        return "the oracle told the truth"
    return "the oracle lied" if len(answers) == 1 else f"the oracle lied in {lies} of {len(answers)} answers"


def _say_move(origin: int, goal: int) -> str:
    climbed = level(origin) - level(goal)
    if origin == goal:
        return "stayed"
    if not climbed:
        return f"moved {side(goal > origin)}"
    return f"{'jumped' if climbed > 1 else 'went up' if climbed > 0 else 'went down'} to level {level(goal)}"


def _say_bearing(origin: int, goal: int, leaf: int) -> str:
    """Where a move leaves the learner, as seen from the target's leaf."""
    if goal == leaf:
        return " on the target's leaf" if origin == goal else ", onto the target's leaf"
    if origin == leaf:
        return ", off the target's leaf"
    if contains(origin, leaf) != contains(goal, leaf):
        return ", back on the target's branch" if contains(goal, leaf) else ", off the target's branch"
    return ""


@dataclass(frozen=True)
class Line(Problem):
    kind = "line"
    title = "Find a point on the line"
    keys = ("targets", *(each.name for each in _PARAMETERS))
    example: ClassVar[Values] = {"target": 0.3}
    switching_example: ClassVar[Values] = {"targets": [0.3, 0.8]}
    era_words = "targets"
    truth_parameter = TARGET
    shapes = ("tree", "line")
    plots = ("estimate", "error", "depth")
    outcomes = ("error", "estimate")
    places = ("walker", "target", "root")
    default_steps = 1_000
    has_longer_steps = True
    answer_words = ("Left", "Right")
    prediction_question = "Where will the walker go?"
    how_to_change_the_truth = "You can also drag the target."
    glossary: ClassVar[dict[str, str]] = {
        "L": "Left: the target is below the point.",
        "R": "Right: the target is at the point or above it.",
        "P(R)": "The automaton's probability of choosing Right.",
        "p": "The chance that the oracle tells the truth.",
    }
    names = ()
    readings = ()

    targets: tuple[float, ...]
    schedule: Schedule

    @classmethod
    def parse(cls, table: Values, folder: Path) -> "Line":
        values = check_table(table, _PARAMETERS, "environment", cls.keys)
        if ("target" in table) == ("targets" in table):
            raise InputError("environment needs either target = 0.947 or targets = [0.947, 0.053].", "target")
        listed = table.get("targets", [values["target"]])
        if not isinstance(listed, list) or not listed:
            raise InputError(f"environment.targets must be a list, each entry {TARGET.allowed}.", "target")
        targets = tuple(replace(TARGET, name="targets").check(target, "environment") for target in listed)
        return cls(targets, Schedule.parse(values))

    def as_table(self) -> Values:
        return {"targets": list(self.targets)} if len(self.targets) > 1 else {"target": self.targets[0]}

    @property
    def count(self) -> int:
        return 0

    @property
    def truth_shape(self) -> tuple[int, int]:
        return len(self.targets), 1

    def truth(self) -> Floats:
        return np.array(self.targets).reshape(self.truth_shape)

    def depth_for(self, values: Values) -> int:
        return values["depth"]

    def node_name(self, node: int, depth: int) -> str:
        return f"I{subscript(node)}: {whereabouts(node)}, covers {interval(node)}"

    def short_name(self, node: int, depth: int) -> str:
        return f"node I{subscript(node)}"

    def say_question(self, note: Note, depth: int) -> str:
        return f"Which way is the target from {point_text(note.question, depth + 1)}?"

    def say_answer(self, note: Note, depth: int) -> str:
        said = f"Asked about {point_text(note.question, depth + 1)}, the oracle says {letter(note.answer)}."
        if math.isnan(note.is_lie):  # the truth is hidden
            return said
        return f"{said} That is a lie." if note.is_lie else f"{said} That is true."

    def say_given_answer(self, answer: int, query: int) -> str:
        return f"you answered {self.answer_words[answer]} to query {query + 1:,}"

    def say_truth_change(self, index: int, value: float) -> str:
        axis = axis_in_force()
        return "target set to " + axis.with_unit(f"{axis.value_at(value):g}")

    def say_step(self, sample: Sample) -> str:
        at_level = level(sample.node)
        return f"level {at_level}, {point_text(sample.measure, at_level)}"

    def say_events(self, answers: Sequence[Note], recent: Records, truth: Floats, depth: int) -> str:
        origin, goal = recent["node"][-2:].tolist()
        leaf = leaf_holding(truth[0], depth)
        return f"{_say_lies(answers)}, and the learner {_say_move(origin, goal)}{_say_bearing(origin, goal, leaf)}"

    def say_score(self, sample: Sample) -> str:
        return f"mean error {sample.error_sum / max(sample.queries, 1):.3f}"

    def say_result(self, action: int) -> str:
        return ""

    def say_judgement(self, was_right: bool, is_outdated: bool, best_action: int | None) -> str:
        if is_outdated:
            return ", on the target, which has moved since."
        return ", on the target." if was_right else ", but not on the target."

    def trace_columns(self, rows: Records, depth: int) -> dict[str, Any]:
        return {
            "queries": rows["queries"],
            "estimate": rows["measure"],
            "target": rows["target"],
            "level": levels(rows["node"]),
        }
