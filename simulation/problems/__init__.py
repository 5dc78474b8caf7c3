"""The two problems: find the best action, and find a point on the line. They are all that the views know."""

from simulation.problems.actions import Actions
from simulation.problems.line import Line
from simulation.problems.problem import Problem

__all__ = ["PROBLEMS", "Actions", "Line", "Problem"]

PROBLEMS: dict[str, type[Problem]] = {"actions": Actions, "line": Line}
