"""Fills numba's disk cache for a learner. Compiling holds the interpreter's lock, so the window has a child do it."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from resources import bundled
from simulation.core.errors import InputError
from simulation.core.work import finish
from simulation.debugger.crowds.loops import flow, follow_seeds
from simulation.debugger.crowds.seeded import Seeds
from simulation.debugger.crowds.walkers import Crowd, has_crowd
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.engine import cache, linking
from simulation.engine.batch import run_batch
from simulation.engine.by_hand import branch_out
from simulation.engine.digest import digest_of
from simulation.engine.kernels import compiled_at_once, kernel
from simulation.engine.linking import Pairing
from simulation.engine.readings import read_nodes
from simulation.engine.tape import play
from simulation.environments.environment import small_environment
from simulation.experiments.batches import compile_for
from simulation.learners import LEARNERS
from simulation.run import Run
from simulation.scenario import Scenario, load, pairings_of
from simulation.user_files import read_plugin, register

THIS_PROCESS = -1
"""Windows' handle for it."""


class Purpose(NamedTuple):
    loops: tuple[Callable[..., Any], ...]
    exercise: Callable[[Scenario], object]
    """Calls those loops as the program will."""


def _experiment(scenario: Scenario) -> None:
    from simulation.chains.exact import exact  # scipy is slow to import, and the window imports this file
    from simulation.guarantees.scope import has_theorems

    compile_for(scenario)
    if has_theorems(scenario):  # they are checked by looking at runs under way
        Run(scenario).advance()
    with suppress(InputError):  # whoever asks for an exact answer is told why there is none
        exact(scenario.with_values(depth=2))


def _crowd(scenario: Scenario) -> None:
    finish(Seeds(scenario, 0, False).follow(1, np.arange(1), ()))
    if has_crowd(scenario):
        finish(Crowd(scenario.with_values(depth=2)).fill(1, ()))


PURPOSES = {
    "window": Purpose((play, read_nodes), lambda scenario: FrameMaker(Session(scenario), waits=False).take()),
    "crowd": Purpose((follow_seeds, branch_out, flow), _crowd),
    "experiments": Purpose((run_batch, branch_out, play), _experiment),
}


def _stamp(pairing: Pairing, purpose: str) -> str:
    """The file that lists the loops which that purpose turned out to need."""
    names = [linking.kernel_name(loop, pairing) for loop in PURPOSES[purpose].loops]
    return f"{linking.tag(pairing.learner)}_{digest_of(*names)}.warm"


def is_warm(pairing: Pairing, purpose: str) -> bool:
    if pairing.model.outside:  # such a run is not compiled
        return True
    names = cache.fetch(_stamp(pairing, purpose)).decode().split()
    return bool(names) and all(cache.Files(name).are_ready() for name in names)


@compiled_at_once()
def warm(pairing: Pairing, purpose: str) -> None:
    if pairing.model.outside:
        return
    document = {"environment": small_environment(pairing.model), "learner": {"name": pairing.learner.name}}
    PURPOSES[purpose].exercise(Scenario.parse(document))
    files = [kernel(loop, pairing).files for loop in PURPOSES[purpose].loops]
    cache.store(_stamp(pairing, purpose), " ".join(each.name for each in files if each.are_ready()).encode())


def _give_way() -> None:
    """To all other work on the computer."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(THIS_PROCESS), subprocess.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


def warm_the_rest() -> None:
    """What the bundled scenarios need comes first, and then the other learners."""
    _give_way()
    usual = pairings_of(map(load, bundled("scenarios")))
    others = [Pairing.named(learner) for learner in LEARNERS.values()]
    for pairings in (usual, others):
        for purpose, pairing in product(PURPOSES, pairings):
            if not is_warm(pairing, purpose):
                warm(pairing, purpose)


COMMAND = [sys.executable, "-m", "simulation.warmup"]
"""As it stands, it warms all the rest."""


def command(pairing: Pairing, purpose: str) -> list[str]:
    """What to run, in the project's folder, to warm a pairing."""
    learner, model = pairing
    plugins = [each.plugin.path for each in pairing if each.plugin]
    return [*COMMAND, learner.name, model.name, purpose, *plugins]


def _warm_by_names(learner_name: str, model_name: str, purpose: str, *plugins: str) -> None:
    for path in plugins:
        register(read_plugin(Path(path)))
    warm(Pairing.named(LEARNERS[learner_name], model_name), purpose)


if __name__ == "__main__":
    if sys.argv[1:]:
        _warm_by_names(*sys.argv[1:])
    else:
        warm_the_rest()
