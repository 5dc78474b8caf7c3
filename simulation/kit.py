"""All that a file with your own learner needs to import. See docs/writing-a-learner.md."""

from simulation.conformance import ConformanceError, check_learner
from simulation.events import CONVERGED, JUMP, PURSUED_CHANGED, STEP_DONE
from simulation.generator import coin, uniform
from simulation.jit import Record, Records, rule
from simulation.learner import Learner
from simulation.notation import interval
from simulation.notes import Phase, Role, change, note
from simulation.parameters import Parameter, depth, rate, threshold
from simulation.tree import ROOT, contains, leaf_range, level, point_in

__all__ = [
    "CONVERGED", "JUMP", "PURSUED_CHANGED", "ROOT", "STEP_DONE", "ConformanceError", "Learner", "Parameter", "Phase",
    "Record", "Records", "Role", "change", "check_learner", "coin", "contains", "depth", "interval", "leaf_range",
    "level", "note", "point_in", "rate", "rule", "threshold", "uniform",
]  # fmt: skip
