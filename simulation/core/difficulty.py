"""How hard the best action is to find, and the learning rates that follow from that."""

from typing import NamedTuple

import numpy as np

from simulation.core.tree import Floats

SEPARATION = 11
"""The squared number of standard errors by which the two best estimates should end up apart."""
FEWEST_TRIALS = 10
SLOWEST_RATE = 1e-12
FINEST_RESOLUTION = 10**12


class Difficulty(NamedTuple):
    """Where the rewards switch, each number is that of the hardest list."""

    actions: int
    trials: float
    """Of each action, to tell the best from the second best."""
    rewarded_trials: float
    """How many of those earn a reward, in the mean over the actions. Most learners move only then."""
    advantage: float
    """The share of the best action's rewards that the second best lacks."""

    @classmethod
    def of(cls, rewards: Floats) -> "Difficulty":
        """`rewards` has a row for each era."""
        eras = [_of_one_list(row) for row in rewards]
        return cls(
            rewards.shape[1],
            max(era.trials for era in eras),
            max(era.rewarded_trials for era in eras),
            min(era.advantage for era in eras),
        )

    @property
    def leaves(self) -> int:
        return 1 << (self.actions - 1).bit_length()


def _of_one_list(rewards: Floats) -> Difficulty:
    best = float(rewards.max())
    worse = rewards[rewards < best]
    if not worse.size:  # any result is right
        return Difficulty(len(rewards), FEWEST_TRIALS, FEWEST_TRIALS, 1.0)
    second = float(worse.max())
    variance = best * (1 - best) + second * (1 - second)
    gap = max(best - second, SLOWEST_RATE)
    trials = max(SEPARATION * variance / gap**2, FEWEST_TRIALS)
    return Difficulty(len(rewards), trials, max(trials * float(np.mean(rewards)), 1), gap / max(best, gap))


def as_rate(rate: float, fastest: float) -> float:
    """With two significant digits."""
    return float(f"{min(max(rate, SLOWEST_RATE), fastest):.2g}")


def as_resolution(resolution: float) -> int:
    """With two significant digits."""
    return round(float(f"{min(max(resolution, 1), FINEST_RESOLUTION):.2g}"))
