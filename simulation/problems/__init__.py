"""The two problems: find the best action, and find a point on the line."""

from typing import TypeAlias

from simulation.problems.actions import Actions
from simulation.problems.line import Line

Environment: TypeAlias = Actions | Line
PROBLEMS: dict[str, type[Actions] | type[Line]] = {"actions": Actions, "line": Line}
