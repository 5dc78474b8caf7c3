"""Everything that one drawing of the stage depends on."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.stage.layout import Layout
from simulation.core.notes import Role
from simulation.core.tree import Floats, levels, path_to
from simulation.debugger.snapshot import Snapshot
from simulation.problems import Actions


@dataclass
class Scene:
    snapshot: Snapshot
    layout: Layout
    progress: float = 1.0
    """How far the latest step or phase has been animated."""
    selected: int = 0
    callout: tuple[int, str] | None = None
    """A node to point at, and what to say about it."""
    choices: tuple[int, ...] = ()
    """Nodes that the user is asked to choose from."""
    taken: list[QRectF] = field(default_factory=list)
    """Where labels have been put so far."""

    @cached_property
    def _rows(self) -> tuple[np.ndarray, np.ndarray]:
        return self.snapshot.rows(self.layout.ids)

    def reading(self, name: str) -> Floats:
        """For each node of the layout; NaN where the snapshot has none."""
        rows, found = self._rows
        column = self.snapshot.readings.get(name)
        if column is None:
            return np.full(len(rows), np.nan)
        return np.where(found if column.ndim == 1 else found[:, None], column[rows], np.nan)

    @cached_property
    def is_padding(self) -> np.ndarray:
        problem = self.snapshot.scenario.problem
        ids = self.layout.ids
        depth = self.layout.depth
        if not isinstance(problem, Actions):
            return np.zeros(len(ids), bool)
        return (ids << (depth - levels(ids))) - (1 << depth) >= problem.count

    @cached_property
    def sampled(self) -> int:
        """Actions: how far down the sampled path has come, or 0."""
        if answer := self.snapshot.last(None):
            return (1 << self.layout.depth) + int(answer.question)
        sample = self.snapshot.last(Role.SAMPLE)
        return sample.node if sample else 0

    @cached_property
    def branch(self) -> list[int]:
        """The walker's branch, or the pursued path."""
        if self.choices and self.snapshot.scenario.problem.kind == "actions":
            return []  # it would give the answer away
        pursuing = self.snapshot.last(Role.PURSUE)
        tip = pursuing.node if pursuing else self.snapshot.node
        return path_to(tip) if tip else []

    @cached_property
    def _importance(self) -> Floats:
        """How much is lost if a label covers each node."""
        return 0.2 + 4 * np.sqrt(np.fmax(self.reading("value"), 0)) + np.isin(self.layout.ids, self.branch)

    def claim(self, boxes: list[QRectF]) -> QRectF | None:
        """Of the free places for a label, the one that hides least. Earlier ones are preferred."""
        layout = self.layout
        within = QRectF(layout.rect.topLeft(), layout.area.bottomRight() + QPointF(10, 2) * layout.scale)
        free = [box for box in boxes if within.contains(box) and not any(map(box.intersects, self.taken))]
        if not free:
            return None
        x, y, half_width, half_height = np.array(
            [(*box.center().toTuple(), box.width() / 2, box.height() / 2) for box in free]
        ).T[..., None]
        reach = 0.7 * layout.radii
        covers = (np.abs(layout.x - x) < half_width + reach) & (np.abs(layout.y - y) < half_height + reach)
        self.taken.append(free[int((covers @ self._importance + 0.15 * np.arange(len(free))).argmin())])
        return self.taken[-1]
