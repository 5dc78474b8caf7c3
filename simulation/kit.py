"""All that a file with your own learner needs to import. See docs/writing-a-learner.md."""

from simulation.core.events import CONVERGED, JUMP, PURSUED_CHANGED, STEP_DONE
from simulation.core.generator import coin, uniform
from simulation.core.notation import interval
from simulation.core.notes import Phase, Role, change, note
from simulation.core.parameters import Parameter, depth, rate, threshold
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import ROOT, contains, leaf_range, level, point_in
from simulation.learners.declaration import Learner
from simulation.plugins.conformance import ConformanceError, check_learner

__all__ = [
    "CONVERGED", "JUMP", "PURSUED_CHANGED", "ROOT", "STEP_DONE", "ConformanceError", "Learner", "Parameter", "Phase",
    "Record", "Records", "Role", "change", "check_learner", "coin", "contains", "depth", "interval", "leaf_range",
    "level", "note", "point_in", "rate", "rule", "threshold", "uniform",
]  # fmt: skip
