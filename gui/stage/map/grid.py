"""The map's fixed lines. They depend on the room and the depth, and never on the run or the size of type."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from gui.stage.marks import Box

SLOTS = 2
"""Close-ups side by side: one for where the learner is, and one for where it should be."""
MOST_TOP_LEVELS = 6
MOST_CLOSE_UP_LEVELS = 5
LARGEST_RADIUS = 18
GUTTER = 32
SIDE = 74
SLOT_GAP = 14


def unit_for(box: Box) -> float:
    """How much larger than on a laptop everything is drawn in this much room."""
    return min(max(min(box.height / 520, box.width / 560), 1), 4)


@dataclass(frozen=True)
class Grid:
    """The levels are cut into tiers. Tier 0 is the top, and each other tier has SLOTS places for close-ups."""

    box: Box
    depth: int
    has_rewards: bool
    """Each tier has a strip of rewards under it, rather than a ruler."""
    wants_side: bool
    """A column of numbers to the right, if there is room."""
    magnified: int = 0
    """Each step doubles the least room between two nodes."""
    filled: float = 1
    """The share of the leaves that need room, if the tree is one tier. Only a tree shows its padding."""

    @cached_property
    def unit(self) -> float:
        return unit_for(self.box)

    @cached_property
    def has_side(self) -> bool:
        return self.wants_side and self.box.width > 560

    @cached_property
    def left(self) -> float:
        return self.box.left + GUTTER * self.unit

    @cached_property
    def width(self) -> float:
        return max(self.box.right - (SIDE if self.has_side else 14) * self.unit - self.left, 32)

    @cached_property
    def slot_width(self) -> float:
        return (self.width - SLOT_GAP * self.unit * (SLOTS - 1)) / SLOTS

    def slot_left(self, slot: int) -> float:
        return self.left + slot * (self.slot_width + SLOT_GAP * self.unit)

    @cached_property
    def last_levels(self) -> tuple[int, ...]:
        """Of each tier. There are as few tiers as leave the nodes room, and they share the levels evenly."""
        least = (10.5 if self.box.width > 480 else 7) * self.unit * 2**self.magnified
        if self.depth <= MOST_TOP_LEVELS and self.width / 2**self.depth >= 0.65 * least:
            return (self.depth,)
        top = min(max(int(math.log2(self.width / least)), 2), MOST_TOP_LEVELS)
        each = min(max(int(math.log2(self.slot_width / least)), 2), MOST_CLOSE_UP_LEVELS)
        limits = [top] + [each] * math.ceil(max(self.depth - top, 0) / each)
        counts = [0] * len(limits)
        for _ in range(self.depth):
            with_room = [tier for tier, limit in enumerate(limits) if counts[tier] < limit]
            counts[min(with_room, key=counts.__getitem__)] += 1
        return tuple(accumulate(counts))

    @property
    def tiers(self) -> int:
        return len(self.last_levels)

    @cached_property
    def foot(self) -> float:
        """The height under each tier's last nodes, for its ruler or its rewards."""
        alone, stacked = (96, 50) if self.has_rewards else (42, 24)
        wanted = (alone if self.tiers == 1 else stacked) * self.unit
        return min(wanted, 0.42 * self.box.height / self.tiers)

    @cached_property
    def _rim(self) -> float:
        """Among actions, it has room for the widest ring round the root."""
        return min((10 if self.has_rewards else 7) * self.unit, self.box.height / 20)

    @cached_property
    def _height_of_rows(self) -> float:
        return max(self.box.height - self.foot * self.tiers - 2 * self._rim, 8)

    @cached_property
    def radius(self) -> float:
        """Of the largest node."""
        in_rows = 0.42 if self.has_rewards else 0.56
        row = self._height_of_rows / (self.depth + in_rows * (self.tiers + 1))
        return min(LARGEST_RADIUS * self.unit, in_rows * row)

    @cached_property
    def row(self) -> float:
        return (self._height_of_rows - self.radius * (self.tiers + 1)) / self.depth

    @cached_property
    def ys(self) -> list[float]:
        """Of each level."""
        top = self.box.top + self._rim + self.radius
        tiers_above = [sum(last < at for last in self.last_levels) for at in range(self.depth + 1)]
        return [top + self.row * at + (self.radius + self.foot) * above for at, above in enumerate(tiers_above)]
