"""Find a point on the line, from an oracle that sometimes lies."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from simulation.core.errors import InputError
from simulation.core.notation import interval, letter, point_text, subscript
from simulation.core.notes import Note
from simulation.core.parameters import Parameter, Values, check_table
from simulation.core.tree import Floats
from simulation.problems import schedule
from simulation.problems.schedule import Schedule

P = Parameter("p", "Truthfulness", 0.93, "The chance that an answer is true.", symbol="p")
TARGET = Parameter("target", "Target", None, "The point to find.", below_high=True, symbol="ψ*")
TARGET_COLUMN, P_COLUMN = 0, 1


@dataclass(frozen=True)
class Line:
    kind: ClassVar[str] = "line"
    title: ClassVar[str] = "Find a point on the line"
    plots: ClassVar[tuple[str, ...]] = ("estimate", "error", "depth")
    default_steps: ClassVar[int] = 1_000
    parameters: ClassVar[tuple[Parameter, ...]] = (P, TARGET, *schedule.PARAMETERS)

    p: float
    targets: tuple[float, ...]
    schedule: Schedule

    @classmethod
    def parse(cls, table: Values, folder: Path) -> "Line":
        values = check_table(table, cls.parameters, "environment", ("kind", "targets"))
        if "p" not in table:
            raise InputError(f"environment.p is missing: the chance of a true answer, {P.allowed}.", "p")
        if ("target" in table) == ("targets" in table):
            raise InputError("environment needs either target = 0.947 or targets = [0.947, 0.053].", "target")
        listed = table.get("targets", [values["target"]])
        if not isinstance(listed, list) or not listed:
            raise InputError(f"environment.targets must be a list, each entry {TARGET.allowed}.", "target")
        targets = tuple(replace(TARGET, name="targets").check(target, "environment") for target in listed)
        return cls(values["p"], targets, Schedule.parse(values, len(targets), "targets"))

    def as_table(self) -> Values:
        where: dict[str, Any] = {"targets": list(self.targets)} if self.schedule.every else {"target": self.targets[0]}
        return {"kind": self.kind, "p": self.p, **where}

    def truth(self) -> Floats:
        """A row for each era, as the engine reads it."""
        return np.array([(target, self.p) for target in self.targets])

    def node_name(self, node: int, depth: int) -> str:
        return f"Δ{subscript(node)} = {interval(node)}"

    def say_answer(self, note: Note, depth: int, hide_truth: bool) -> str:
        verdict = "" if hide_truth else " That is a lie." if note.c else " That is true."
        return f"Asked about {point_text(note.a, depth + 1)}, the oracle says {letter(note.b)}.{verdict}"
