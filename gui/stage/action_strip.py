"""The actions under the tree: each one's true and estimated reward. A folded subtree shows its best of each."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from gui.stage.canvas import RIGHT, Canvas
from gui.stage.layout import Layout
from gui.stage.scene import Scene
from gui.theme.palette import blend
from simulation.core.tree import Floats, point_in, position
from simulation.problems import Actions

WIDEST_BAR = 44


def bar_range(layout: Layout) -> tuple[float, float]:
    """The heights of reward 0 and reward 1."""
    return layout.rect.bottom() - 21 * layout.scale, layout.area.bottom() + 18 * layout.scale


def reward_at(layout: Layout, y: float) -> float:
    zero, one = bar_range(layout)
    return min(max((y - zero) / (one - zero), 0), 1) if zero > one else 0


def handle_at(scene: Scene, point: QPointF) -> int:
    """The leaf whose true-reward mark is under the pointer, or 0."""
    layout = scene.layout
    leaf = scene.layout.end_at(point.x())
    if not leaf >> layout.depth or scene.is_padding[layout.ids.searchsorted(leaf)]:
        return 0
    zero, one = bar_range(layout)
    reward = float(scene.snapshot.at(leaf).get("truth", np.nan))
    return leaf if abs(zero + (one - zero) * reward - point.y()) < 7 * layout.scale else 0


def estimate_ink(canvas: Canvas) -> str:
    return blend(canvas.theme.paper, canvas.theme.pursuit, 0.6)


def draw(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    zero, one = bar_range(layout)
    shown = layout.is_end & ~scene.is_padding & (layout.x > layout.left) & (layout.x < layout.area.right())
    halves = np.minimum(0.36 * layout.spans[shown], WIDEST_BAR * scale / 2)
    lefts = (layout.x[shown] - halves).tolist()
    widths = (2 * halves).tolist()

    def tops(name: str) -> list[tuple[float, float, float]]:
        heights: Floats = zero + (one - zero) * scene.reading(name)[shown]
        return [bar for bar in zip(lefts, widths, heights.tolist(), strict=True) if bar[2] == bar[2]]

    canvas.lines([QLineF(layout.left, y, layout.area.right(), y) for y in (zero, one)], theme.faint)
    canvas.boxes([QRectF(x, y, width, zero - y) for x, width, y in tops("estimate")], estimate_ink(canvas))
    canvas.boxes([QRectF(x - 1, y - scale, width + 2, 2 * scale) for x, width, y in tops("truth")], theme.ink)
    for y, text in ((zero, "0"), (one, "1")):
        canvas.text(layout.left - 12 * scale, y, text, theme.muted, 10, RIGHT)
    if layout.has_side:
        canvas.text(layout.area.right() + 16 * scale, (zero + one) / 2, "reward", theme.muted, 11, 0)
    _draw_names(canvas, scene, shown, zero + 11 * scale)


def _draw_names(canvas: Canvas, scene: Scene, shown: np.ndarray, y: float) -> None:
    """The pursued and the best action are named first; the others where there is room."""
    layout = scene.layout
    snapshot = scene.snapshot
    theme = canvas.theme
    problem = snapshot.scenario.problem
    first_leaf = 1 << layout.depth
    assert isinstance(problem, Actions)
    best = 0
    ties = []
    if snapshot.has_truth:
        best = first_leaf + snapshot.truth.best_action
        tied = shown & (layout.ids >= first_leaf) & (scene.reading("truth") == snapshot.readings["truth"][0])
        ties = layout.ids[tied].tolist()
    taken: list[tuple[float, float]] = []

    def name(leaf: int, x: float, room: float, ink: str, bold: bool) -> None:
        action = position(leaf) - 1
        own = problem.names[action] if problem.names and room > 30 * canvas.scale else ""
        text = canvas.elide(own, room, 10, bold) if own else str(action + 1)
        if leaf == best or leaf in ties:
            text = f"★{text}"
        half = canvas.width_of(text, 10, bold) / 2 + 2 * canvas.scale
        if layout.left <= x <= layout.area.right() and all(abs(x - at) >= half + reach for at, reach in taken):
            taken.append((x, half))
            canvas.text(x, y, text, ink, 10, bold=bold)

    leaves = shown & (layout.ids >= first_leaf)
    widest = float(layout.spans[leaves].max(initial=0)) - 14 * canvas.scale
    for leaf, ink in ((0 if scene.choices else snapshot.node, theme.pursuit), (best, theme.ink)):
        if leaf >= first_leaf:
            name(leaf, layout.x_of(point_in(leaf, 0.5)), max(widest, 90 * canvas.scale), ink, True)
    every = 1 if widest > 8 * canvas.scale else 4
    for leaf, x, span in zip(*(each[leaves].tolist() for each in (layout.ids, layout.x, layout.spans)), strict=True):
        if position(leaf) % every == 0 or leaf in ties:
            name(leaf, x, span - 6 * canvas.scale, theme.muted, False)
