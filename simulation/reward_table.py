"""Reward probabilities from a file."""

import csv
from pathlib import Path

import numpy as np

from simulation.errors import InputError
from simulation.files import read_text
from simulation.tree import Floats


def read_reward_file(path: Path) -> tuple[Floats, tuple[str, ...]]:
    rewards = []
    for number, row in enumerate(csv.reader(read_text(path).splitlines()), 1):
        try:
            reward = float(row[-1]) if row else None
        except ValueError:
            reward = None if number == 1 else np.nan
        if reward is not None and not 0 <= reward <= 1:
            raise InputError(f"{path.name}, row {number}: '{row[-1]}' is not a number from 0 to 1.", "rewards")
        rewards += [] if reward is None else [reward]
    return np.array(rewards), ()
