"""Copies of a run's memory, within a fixed budget."""

from typing import NamedTuple

import numpy as np

from simulation.core.records import Words
from simulation.engine.tape import Grid

BUDGET = 240_000_000
USUAL_BUDGET = 48_000_000
MOST = 4096
FEW = 8
SPARES = 2


class Checkpoint(NamedTuple):
    at: int
    memory: Words | None
    """None for the start, which is made anew."""


class Checkpoints:
    """An even grid over the whole run, for seeking, and two spares close to now, for stepping back in a large tree."""

    def __init__(self, words: int, budget: int) -> None:
        size = 8 * words
        slots = budget // size
        self._spare_slots = min(SPARES, slots)
        capacity = min(MOST, slots - self._spare_slots, max(USUAL_BUDGET // size, FEW))
        self.grid = Grid.empty(capacity, words)
        self._spares: list[Checkpoint] = []

    @property
    def nbytes(self) -> int:
        return (len(self.grid.rows) + self._spare_slots) * self.grid.rows.shape[1] * 8

    def latest(self, moment: int) -> Checkpoint:
        """The last one at or before a moment."""
        stride = int(self.grid.head.stride)
        row = min(moment // stride, int(self.grid.head.length))
        on_grid = Checkpoint(row * stride, self.grid.rows[row - 1] if row else None)
        return max([*(spare for spare in self._spares if spare.at <= moment), on_grid], key=lambda found: found.at)

    def keep(self, at: int, memory: Words) -> None:
        """Store a spare. Of those that are there, the closest before this moment survives."""
        if not self._spare_slots or any(spare.at == at for spare in self._spares):
            return
        self._spares.sort(key=lambda spare: spare.at if spare.at < at else -1)
        slot = self._spares.pop(0).memory if len(self._spares) == self._spare_slots else None
        slot = np.empty_like(memory) if slot is None else slot
        slot[:] = memory
        self._spares.append(Checkpoint(at, slot))

    def forget_from(self, moment: int) -> None:
        self.grid.forget_from(moment)
        self._spares = [spare for spare in self._spares if spare.at < moment]
