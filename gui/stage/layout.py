"""Which nodes there is room for, and where they go. Its size depends on the view, not on the tree."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.stage.zoom import Zoom
from simulation.core.tree import ROOT, Floats, Ids, level, levels, point_in, points_in

LEAST_SPACING = 9.0
MOST_IN_A_ROW = 90
LARGEST_RADIUS = 19.0
SIDE_WIDTH = {"line": 180, "actions": 86}
STRIP_HEIGHT = {"line": 92, "actions": 104}


def tree_area(rect: QRectF, problem: str, scale: float) -> QRectF:
    """Left of it go the level numbers, right of it the readout of the learner's branch, and below it the strip."""
    side = SIDE_WIDTH[problem] * scale
    side = side if rect.width() > 3.6 * side + 120 else 14 * scale
    strip = min(STRIP_HEIGHT[problem] * scale, 0.36 * rect.height())
    area = rect.adjusted(38 * scale, 6 * scale, -side, -strip)
    return QRectF(area.left(), area.top(), max(area.width(), 8), max(area.height(), 8))


def least_share(width: float, scale: float) -> float:
    """The share of the view's width that a node needs."""
    return max(LEAST_SPACING * min(scale, 1.25) / width, 1 / MOST_IN_A_ROW)


class Layout:
    """A node stands above the midpoint of its interval, so the tree lines up with the strip under it."""

    def __init__(self, rect: QRectF, problem: str, depth: int, zoom: Zoom, scale: float) -> None:
        self.rect = rect
        self.depth = depth
        self.zoom = zoom
        self.scale = scale
        self.area = area = tree_area(rect, problem, scale)
        self.left = area.left()
        self.width = area.width()
        self.has_side = rect.right() - area.right() > 40 * scale
        self.largest = min(LARGEST_RADIUS * scale, (0.45 if problem == "line" else 0.39) * area.height() / (depth + 1))
        self.top = area.top() + self.largest + 4 * scale
        self.row = max((area.bottom() - self.largest - 4 * scale - self.top) / depth, 0.1)
        self.ids, self.is_end = self._visible()
        self.starts, self.x, self.ends = self.xs(points_in(self.ids, _THIRDS))
        self.y = self.top + self.row * levels(self.ids)
        self.spans = self.ends - self.starts
        self.radii = (2 * np.clip(0.42 * self.spans, min(2 * scale, self.largest), self.largest)).round() / 2
        self.parents = self.ids.searchsorted(self.ids >> 1)
        self._row_of = {node: at for at, node in enumerate(self.ids.tolist())}
        self._points: dict[int, QPointF] = {}

    def _visible(self) -> tuple[Ids, np.ndarray]:
        """A node is opened if both its children have room and its interval is in view."""
        least = least_share(self.width, self.scale)
        rows = [np.array([ROOT])]
        ends = []
        for at in range(self.depth):
            nodes = rows[-1]
            start, middle, end = self.zoom.across((nodes + _THIRDS) / (1 << at) - 1)
            opens = (np.minimum(middle - start, end - middle) >= least) | (end - start >= 6 * least)
            if self.zoom.factor > 1:
                opens &= (end > 0) & (start < 1)
            ends.append(~opens)
            rows.append((2 * nodes[opens, None] + _SIDES).ravel())
            if not rows[-1].size:
                break
        return np.concatenate(rows), np.concatenate([*ends, np.ones(rows[-1].size, bool)])

    def xs(self, points: Floats | float) -> Floats:
        return self.left + self.width * self.zoom.across(points)

    def x_of(self, point: float) -> float:
        return float(self.xs(point))

    def point_at(self, x: float) -> float:
        return float(self.zoom.back((x - self.left) / self.width))

    def y_of(self, at_level: int) -> float:
        return self.top + self.row * at_level

    def place(self, node: int) -> QPointF:
        """Of any node, whether or not there is room to draw it."""
        if node not in self._points:
            if len(self._points) > 4096:
                self._points.clear()
            x = self.x[self._row_of[node]] if node in self._row_of else self.x_of(point_in(node, 0.5))
            self._points[node] = QPointF(x, self.y_of(level(node)))
        return self._points[node]

    def radius(self, node: int) -> float:
        """0 for a node that is not laid out."""
        return float(self.radii[self._row_of[node]]) if node in self._row_of else 0.0

    def node_near(self, position: QPointF, extra: list[int]) -> int:
        """The node under the pointer, of those laid out and `extra`; or 0."""
        ids = np.append(self.ids, np.array(extra, np.int64))
        gaps = np.hypot(self.xs(points_in(ids, 0.5)) - position.x(), self.top + self.row * levels(ids) - position.y())
        nearest = int(gaps.argmin())
        return int(ids[nearest]) if gaps[nearest] <= max(self.radius(int(ids[nearest])), 8 * self.scale) + 3 else 0

    def end_at(self, x: float) -> int:
        """The deepest node laid out above a position, or 0."""
        found = self.ids[self.is_end & (self.starts <= x) & (x < self.ends)]
        return int(found[0]) if found.size else 0

    @cached_property
    def ticks(self) -> list[tuple[float, str]]:
        """At even distances on screen, the shortest decimal nearby."""
        slots = max(int(self.width / ((46 + 2.6 * self.depth) * self.scale)), 1)
        if not self.zoom.is_stretched and self.zoom.factor == 1:
            parts = min(1 << (slots.bit_length() - 1), 8)  # where the tree splits
            return [(self.x_of(at / parts), f"{at / parts:g}") for at in range(parts + 1)]
        centres = np.arange(slots + 1) / slots
        lows = self.zoom.back(centres - 0.16 / slots)
        highs = self.zoom.back(centres + 0.16 / slots)
        ticks = []
        for low, high in zip(lows.tolist(), highs.tolist(), strict=True):
            if low == 0:
                middle = 0
            elif high == 1:
                middle = 1
            else:
                middle = (low + high) / 2
            digits = next((d for d in range(12) if low <= round(middle, d) <= high), 12)
            ticks.append((self.x_of(round(middle, digits)), f"{middle:.{digits}f}"))
        return ticks


_THIRDS = np.array([[0.0], [0.5], [1.0]])
_SIDES = np.array([0, 1])
