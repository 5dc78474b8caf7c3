"""Samples of other seeds, from which a plot draws the band behind its curve."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from simulation.core.rules import Records
from simulation.core.tree import Ids
from simulation.core.work import Work, finish
from simulation.debugger.crowds.changes import before
from simulation.debugger.crowds.seeded import Seeds, tick_cost
from simulation.debugger.ledger import Changes
from simulation.debugger.replay import SAMPLES
from simulation.engine.machine import SAMPLE
from simulation.scenario import Scenario

SEEDS = 60
MOST_STEPS = 2**19
"""For each seed."""
FEWEST_POINTS = 8
RECENT_LEAD = 256
"""The recent band starts at least this long before now."""


class Reach(NamedTuple):
    """The moments that a band has samples of, and the changes on the way."""

    moments: range
    changes: Changes

    def up_to(self, last: int) -> "Reach":
        kept = self.moments[: max(bisect_right(self.moments, last), 1)]
        return Reach(kept, before(self.changes, kept[-1]))


def reaches(scenario: Scenario, by_queries: bool, now: int, frontier: int, changes: Changes) -> list[Reach | None]:
    """For the whole run, spaced as its own samples are; and for the recent steps. None where that is too much work."""
    furthest = MOST_STEPS // tick_cost(scenario, by_queries)
    stride = 1 << (max(frontier - 1, 0) // SAMPLES).bit_length()
    whole = range(0, min(stride * SAMPLES, furthest) + 1, stride)
    start = max(now - RECENT_LEAD, 0) // (SAMPLES // 2) * (SAMPLES // 2)
    recent = range(start, min(start + SAMPLES, furthest) + 1)
    return [Reach(each, before(changes, each[-1])) if len(each) >= FEWEST_POINTS else None for each in (whole, recent)]


@dataclass(eq=False)
class Band:
    """It is worked out when it is first read, since most frames are never plotted."""

    scenario: Scenario
    lane: int
    by_queries: bool
    reach: Reach
    _samples: Records | None = field(default=None, repr=False)

    @property
    def moments(self) -> Ids:
        return np.array(self.reach.moments)

    @property
    def samples(self) -> Records:
        """A row for each seed. There are none if a user's learner failed under one of them."""
        if self._samples is None:
            finish(self.fill())
        return self._samples

    def fill(self) -> Work[None]:
        samples = np.zeros((SEEDS, len(self.reach.moments)), SAMPLE)
        seeds = Seeds(self.scenario, self.lane, self.by_queries)
        try:
            yield from seeds.follow(SEEDS, self.moments, self.reach.changes, samples=samples)
        except Exception:
            if not self.scenario.plugins:
                raise
            samples = samples[:0]
        self._samples = samples


class ShownBand(NamedTuple):
    band: Band
    until: int
    """Beyond this moment it does not hold, since a What if came after it was made."""
