"""treewalk trace"""

import json
from argparse import Namespace
from dataclasses import replace

from simulation.debugger.recording import Recording, load_recording
from simulation.errors import InputError
from simulation.parameters import count
from simulation.trace import trace

AFTER = count("--from", "From", 0, "The step after which to start.", low=0)
STEPS = count("--steps", "Steps", None, "How many steps.", low=0)


def recording_of(arguments: Namespace) -> Recording:
    recording = load_recording(arguments.file)
    if arguments.seed is None:
        return recording
    return replace(recording, scenario=recording.scenario.with_seed(arguments.seed), fingerprint="")


def command(arguments: Namespace) -> None:
    after, steps = AFTER.check(arguments.after), STEPS.check(arguments.steps)
    recording = recording_of(arguments)
    if recording.scenario.is_race:
        raise InputError("A trace follows one learner. Remove [[rivals]] from the scenario.", "rivals")
    for columns in trace(recording.session().lane, after, steps):
        rows = zip(*columns.values(), strict=True)
        print("\n".join(json.dumps(dict(zip(columns, row, strict=True))) for row in rows))
