"""Fills numba's disk cache for a learner. Compiling holds the interpreter's lock, so the window has a child do it."""

import sys
from pathlib import Path

from simulation.debugger.camera import Camera
from simulation.debugger.session import Session
from simulation.engine import linking
from simulation.engine.tape import play
from simulation.learner import Learner
from simulation.learners import LEARNERS
from simulation.scenario import Scenario

SMALL_ENVIRONMENTS = {"actions": {"rewards": [0.3, 0.9, 0.5]}, "line": {"p": 0.9, "target": 0.3}}


def _stamp(learner: Learner) -> Path:
    return Path(linking.kernel(play, learner).stats.cache_path, f"{linking.tag(learner)}.ready")


def is_warm(learner: Learner) -> bool:
    return _stamp(learner).exists()


def warm(learner: Learner) -> None:
    scenario = Scenario.parse({"environment": SMALL_ENVIRONMENTS[learner.problem], "learner": {"name": learner.name}})
    Camera(Session(scenario)).take()
    _stamp(learner).touch()


def command(learner: Learner) -> list[str]:
    """What to run, in `PROJECT`, to warm a learner."""
    return [sys.executable, "-m", __name__, learner.name]


PROJECT = Path(__file__).parents[1]

if __name__ == "__main__":
    warm(LEARNERS[sys.argv[1]])
