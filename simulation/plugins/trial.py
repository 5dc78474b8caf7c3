"""A plugin's first trial. It runs in a child process, which a time limit ends with the line that it was on."""

import faulthandler
import sys
from pathlib import Path

from simulation import warmup
from simulation.core.errors import InputError, RuleError
from simulation.engine.linking import Pairing
from simulation.learners.user_files import blaming, read_plugin, register
from simulation.plugins import conformance
from simulation.run import Run

COMPILED_SECONDS = 120


def _trial(path: str, digest: str, plain_seconds: str) -> None:
    plugin = read_plugin(Path(path))
    if plugin.digest != digest:
        raise RuleError(f"{plugin.name} changed while it was being loaded. Load it again.")
    faulthandler.dump_traceback_later(float(plain_seconds), exit=True)
    learner = register(plugin)
    with blaming(plugin):
        for scenario in conformance.trial_scenarios(learner):
            Run(scenario).interpret(conformance.STEPS)
        faulthandler.dump_traceback_later(COMPILED_SECONDS, exit=True)
        conformance.check_learner(learner)
        warmup.warm(Pairing.named(learner), "window")


if __name__ == "__main__":
    try:
        _trial(*sys.argv[1:])
    except InputError as failure:
        sys.exit(str(failure))
