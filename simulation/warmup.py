"""Fills numba's disk cache for a learner. Compiling holds the interpreter's lock, so the window has a child do it."""

import sys
from collections.abc import Callable
from pathlib import Path

from simulation import exact
from simulation.debugger.camera import Camera
from simulation.debugger.session import Session
from simulation.engine import linking
from simulation.engine.tape import play
from simulation.experiments.batches import compile_for
from simulation.learner import Learner
from simulation.learners import LEARNERS
from simulation.plugins import read_plugin, register
from simulation.scenario import Scenario


def _experiment(scenario: Scenario) -> None:
    compile_for(scenario)
    if scenario.learner.markov:
        exact(scenario.with_values(depth=2))


PURPOSES: dict[str, Callable[[Scenario], object]] = {
    "window": lambda scenario: Camera(Session(scenario)).take(),
    "experiments": _experiment,
}
SMALL_ENVIRONMENTS = {"actions": {"rewards": [0.3, 0.9, 0.5]}, "line": {"p": 0.9, "target": 0.3}}


def _stamp(learner: Learner, purpose: str) -> Path:
    return Path(linking.kernel(play, learner).stats.cache_path, f"{linking.tag(learner)}.{purpose}")


def is_warm(learner: Learner, purpose: str) -> bool:
    return _stamp(learner, purpose).exists()


def warm(learner: Learner, purpose: str) -> None:
    scenario = Scenario.parse({"environment": SMALL_ENVIRONMENTS[learner.problem], "learner": {"name": learner.name}})
    PURPOSES[purpose](scenario)
    _stamp(learner, purpose).touch()


def command(learner: Learner, purpose: str) -> list[str]:
    """What to run, in the project's folder, to warm a learner."""
    return [sys.executable, "-m", __name__, learner.name, purpose, *([learner.plugin.path] if learner.plugin else [])]


if __name__ == "__main__":
    for path in sys.argv[3:]:
        register(read_plugin(Path(path)))
    warm(LEARNERS[sys.argv[1]], sys.argv[2])
