"""Where a list of rewards comes from: typed numbers, a table, a bundled name, or random draws."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from resources import bundled
from simulation.core.errand import reporting
from simulation.core.errors import InputError
from simulation.core.generator import REWARDS_STREAM, uniforms
from simulation.core.parameters import Parameter, Values, count
from simulation.files.tables import MAX_ACTIONS, Reading, read_reward_file

RANDOM = "random"
REWARD = Parameter("rewards", "Rewards", None, "Each action's chance of a reward.")
ACTIONS = count("actions", "Actions", None, "How many rewards to draw, or to take from the list.", 2, MAX_ACTIONS)
REWARDS_SEED = count("rewards_seed", "Rewards seed", 1, "Picks the random rewards, whatever the run's seed.", low=0)


def is_source(entry: object) -> bool:
    return isinstance(entry, list) or (isinstance(entry, str) and any(map(str.isalpha, entry)))


def is_file(source: object) -> bool:
    return isinstance(source, str) and source not in (RANDOM, *bundled("rewards"))


def require_enough(wanted: int | None, given: int) -> None:
    if wanted is not None and wanted > given:
        raise InputError(f"environment.actions is {wanted}, but only {given} rewards are given.", "actions")


@cache
def _read_bundled(name: str) -> Reading:
    reading = read_reward_file(bundled("rewards")[name])
    reading.rewards.flags.writeable = False  # all scenarios share them
    return reading


def read_source(source: object, era: int, values: Values, folder: Path, columns: object) -> Reading:
    wanted = values["actions"]
    if source == RANDOM:
        if wanted is None:
            raise InputError(f"environment.actions is needed for random rewards: {ACTIONS.allowed}.", "actions")
        return Reading(uniforms(values["rewards_seed"] + era, REWARDS_STREAM, wanted))
    if isinstance(source, str) and is_file(source):
        reading = read_reward_file(folder / source, columns)
    elif isinstance(source, str):
        reading = _read_bundled(source)
    elif isinstance(source, list):
        listed = enumerate(reporting(source[: MAX_ACTIONS + 1], len(source), 0.6, 0.8), 1)
        reading = Reading(np.array([_check_reward(value, action) for action, value in listed]))
    else:
        raise InputError("environment.rewards must be a list of numbers, a file name, or 'random'.", "rewards")
    require_enough(wanted, len(reading.rewards))
    rewards = reading.rewards[:wanted]
    if not 2 <= len(rewards) <= MAX_ACTIONS:
        found = "more" if len(rewards) > MAX_ACTIONS else len(rewards)
        raise InputError(f"environment.rewards must list 2 to {MAX_ACTIONS:,} actions, not {found}.", "rewards")
    return replace(reading, rewards=rewards, names=reading.names[:wanted])


def _check_reward(value: object, action: int) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 <= value <= 1:
        raise InputError(
            f"environment.rewards: action {action} must be {REWARD.allowed}, not {value!r:.60}.", "rewards"
        )
    return float(value)
