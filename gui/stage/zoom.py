"""Where each point of [0, 1] lies across the view: stretched around the branch in focus, then zoomed and panned."""

import math

import numpy as np

from simulation.core.tree import ROOT, Floats, level, path_to, point_in

SETTLE_SECONDS = 0.16
MOST_BLENDED = 5
Knots = tuple[Floats, Floats]


def stretch_around(focus: int, depth: int, least: float) -> Knots:
    """A rising map of [0, 1] on which each subtree that hangs off the focus's branch is at least `least` wide."""
    pieces = sorted([focus, *(node ^ 1 for node in path_to(focus)[1:])], key=lambda node: point_in(node, 0))
    natural = np.array([2.0 ** -level(node) for node in pieces])
    floors = np.array([least * (depth - level(node) + 1 if node == focus else 1) for node in pieces])
    widths = np.maximum(natural, floors)
    for _ in pieces:
        free = widths > floors
        if not free.any() or widths.sum() < 1 + 1e-9:
            break
        widths = np.maximum(natural * (1 - floors[~free].sum()) / natural[free].sum(), floors)
    return np.append(0, natural.cumsum()), np.append(0, widths.cumsum() / widths.sum())


class Zoom:
    def __init__(self) -> None:
        self.factor = 1.0
        self.offset = 0.0
        self.focus = ROOT
        self.knots: Knots = (np.array([0.0, 1.0]), np.array([0.0, 1.0]))
        self._goal: tuple[int, int, float] = (ROOT, 1, 0.0)
        self._blend: dict[tuple[int, int, float], tuple[float, Knots]] = {self._goal: (1.0, self.knots)}

    @property
    def is_moving(self) -> bool:
        return len(self._blend) > 1

    @property
    def is_stretched(self) -> bool:
        return self.is_moving or self.focus != ROOT

    @property
    def key(self) -> tuple[object, ...]:
        return self.factor, self.offset, self.knots[0].tobytes(), self.knots[1].tobytes()

    def aim(self, focus: int, depth: int, least: float) -> None:
        self.focus = focus
        self._goal = (focus, depth, least if focus != ROOT else 0.0)
        if self._goal not in self._blend:
            self._blend[self._goal] = (0.0, stretch_around(*self._goal))

    def ease(self, seconds: float) -> None:
        """Let time pass: the stretches that it had fade, and the one that it is aimed at takes over."""
        if not self.is_moving:
            return
        kept = math.exp(-seconds / SETTLE_SECONDS)
        fading = [(key, share * kept, knots) for key, (share, knots) in self._blend.items() if key != self._goal]
        fading = [each for each in sorted(fading, key=lambda each: -each[1])[:MOST_BLENDED] if each[1] > 0.004]
        goal = (1 - sum(share for _, share, _ in fading), self._blend[self._goal][1])
        self._blend = {**{key: (share, knots) for key, share, knots in fading}, self._goal: goal}
        points = np.unique(np.concatenate([knots[0] for _, knots in self._blend.values()]))
        self.knots = (points, np.sum([share * np.interp(points, *knots) for share, knots in self._blend.values()], 0))

    def across(self, points: Floats | float) -> Floats:
        """From the line to the view, whose edges are 0 and 1."""
        return np.asarray((np.interp(points, *self.knots) - self.offset) * self.factor)

    def back(self, across: Floats | float) -> Floats:
        return np.asarray(np.interp(across / self.factor + self.offset, self.knots[1], self.knots[0]))

    def zoom_at(self, across: float, by: float, most: float) -> None:
        anchor = across / self.factor + self.offset
        self.factor = min(max(self.factor * by, 1.0), max(most, 1.0))
        self.pan_to(anchor - across / self.factor)

    def pan_to(self, offset: float) -> None:
        self.offset = min(max(offset, 0.0), 1 - 1 / self.factor)

    def keep_in_view(self, point: float) -> None:
        across = float(self.across(point))
        self.pan_to(self.offset + (across - min(max(across, 0.25), 0.75)) / self.factor)
