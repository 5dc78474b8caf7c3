"""Treewalk's simulator, without the window. docs/python.md describes these names."""

from simulation.errors import InputError
from simulation.run import Run
from simulation.scenario import Scenario, load
from simulation.version import __version__

__all__ = ["InputError", "Run", "Scenario", "__version__", "load"]
