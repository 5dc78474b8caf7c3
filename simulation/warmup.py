"""Fills numba's disk cache for a learner. Compiling holds the interpreter's lock, so the window has a child do it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from simulation.core.errors import InputError
from simulation.debugger.camera import Camera
from simulation.debugger.session import Session
from simulation.engine import linking
from simulation.engine.batch import run_batch
from simulation.engine.by_hand import branch_out
from simulation.engine.digest import digest_of
from simulation.engine.readings import read_nodes
from simulation.engine.tape import play
from simulation.experiments.batches import compile_for
from simulation.experiments.exact import exact
from simulation.learners import LEARNERS
from simulation.learners.declaration import Learner
from simulation.learners.user_files import read_plugin, register
from simulation.scenario import Scenario


class Purpose(NamedTuple):
    loops: tuple[Callable[..., Any], ...]
    exercise: Callable[[Scenario], object]
    """Calls those loops as the program will."""


def _experiment(scenario: Scenario) -> None:
    compile_for(scenario)
    with suppress(InputError):  # whoever asks for an exact answer is told why there is none
        exact(scenario.with_values(depth=2))


PURPOSES = {
    "window": Purpose((play, read_nodes), lambda scenario: Camera(Session(scenario)).take()),
    "experiments": Purpose((run_batch, branch_out), _experiment),
}
SMALL_ENVIRONMENTS = {"actions": {"rewards": [0.3, 0.9, 0.5]}, "line": {"p": 0.9, "target": 0.3}}


def _stamp(learner: Learner, purpose: str) -> Path:
    names = [linking.kernel_name(loop, learner) for loop in PURPOSES[purpose].loops]
    return linking.cache_of(play, learner).files.folder / f"{linking.tag(learner)}_{digest_of(*names)}.warm"


def is_warm(learner: Learner, purpose: str) -> bool:
    stamp = _stamp(learner, purpose)
    if not all(linking.cache_of(loop, learner).files.are_intact() for loop in PURPOSES[purpose].loops):
        stamp.unlink(missing_ok=True)
    return stamp.exists()


def warm(learner: Learner, purpose: str) -> None:
    scenario = Scenario.parse({"environment": SMALL_ENVIRONMENTS[learner.problem], "learner": {"name": learner.name}})
    PURPOSES[purpose].exercise(scenario)
    _stamp(learner, purpose).touch()


def command(learner: Learner, purpose: str) -> list[str]:
    """What to run, in the project's folder, to warm a learner."""
    return [sys.executable, "-m", __name__, learner.name, purpose, *([learner.plugin.path] if learner.plugin else [])]


if __name__ == "__main__":
    for path in sys.argv[3:]:
        register(read_plugin(Path(path)))
    warm(LEARNERS[sys.argv[1]], sys.argv[2])
