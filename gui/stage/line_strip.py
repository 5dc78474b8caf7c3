"""The line under the tree: the target, the walker's interval, and the points asked about with their answers."""

from collections import defaultdict

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from gui.stage.canvas import Canvas
from gui.stage.layout import Layout
from gui.stage.scene import Scene
from gui.theme.palette import blend
from simulation.core.notation import letter, point_text
from simulation.core.notes import ANSWER, Note
from simulation.core.tree import point_in
from simulation.debugger.snapshot import Snapshot

FAN_LINES = 36


def axis_y(layout: Layout) -> float:
    return layout.area.bottom() + 0.36 * (layout.rect.bottom() - layout.area.bottom())


def is_on_target(scene: Scene, position: QPointF) -> bool:
    if not scene.snapshot.has_truth:
        return False
    layout = scene.layout
    tip = QPointF(layout.x_of(scene.snapshot.truth.target), axis_y(layout) + 6 * layout.scale)
    return QLineF(tip, position).length() < 16 * layout.scale


def draw(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    snapshot = scene.snapshot
    theme = canvas.theme
    scale = canvas.scale
    y = axis_y(layout)
    left = layout.left
    right = layout.area.right()

    def in_view(point: float) -> float:
        return min(max(layout.x_of(point), left), right)

    for low, high, text in snapshot.spans or [(point_in(snapshot.node, 0), point_in(snapshot.node, 1), "")]:
        start = in_view(low)
        end = in_view(high)
        is_idle = bool(snapshot.spans) and not text
        band = QRectF(start + 1, y - 4 * scale, max(end - start - 2, 1), 8 * scale)
        canvas.boxes([band], blend(theme.paper, theme.active, 0.2 if is_idle else 0.5))
        if text:
            half = canvas.width_of(text, 10) / 2
            canvas.text(min(max((start + end) / 2, left + half), right - half), y - 36 * scale, text, theme.ink, 10)
    if layout.zoom.is_stretched or layout.zoom.factor > 1:
        _draw_true_scale(canvas, scene, y + 28 * scale)
    canvas.lines([QLineF(left, y, right, y), *(QLineF(x, y, x, y + 4 * scale) for x, _ in layout.ticks)], theme.muted)
    canvas.disc(QPointF(in_view(snapshot.estimate), y), 4 * scale, theme.active, theme.paper)
    label = QRectF()
    if snapshot.has_truth:
        x = in_view(snapshot.truth.target)
        text = f"target {_target_text(snapshot)}"
        if x == layout.x_of(snapshot.truth.target):
            canvas.target(QPointF(x, y + 2 * scale))
        else:
            text = f"◀ {text}" if x == left else f"{text} ▶"
        label = canvas.tag_box(x, y + 20 * scale, text, bold=True)
        label.moveLeft(min(max(label.left(), layout.rect.left()), layout.rect.right() - label.width()))
        canvas.tag(label, text, theme.ink, bold=True)
    for x, text in layout.ticks:
        if 2 * abs(x - label.center().x()) > label.width() + canvas.width_of(text, 10) + 8 * scale or label.isNull():
            canvas.text(x, y + 20 * scale, text, theme.muted, 10)
    _draw_answers(canvas, scene, y - 11 * scale)


def _draw_true_scale(canvas: Canvas, scene: Scene, top: float) -> None:
    """A fan from the stretched line down to an even one shows how much is magnified."""
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    bottom = layout.rect.bottom() - 9 * scale
    if bottom - top < 8 * scale:
        return
    across = np.linspace(0, 1, FAN_LINES + 1)
    tops = layout.left + layout.width * across
    bottoms = layout.left + layout.width * layout.zoom.back(across)
    canvas.lines([QLineF(a, top, b, bottom) for a, b in zip(tops.tolist(), bottoms.tolist(), strict=True)], theme.faint)
    canvas.lines([QLineF(layout.left, bottom, layout.area.right(), bottom)], theme.muted)
    canvas.disc(QPointF(layout.left + layout.width * scene.snapshot.estimate, bottom), 3.5 * scale, theme.active)
    if layout.has_side:
        canvas.text(layout.area.right() + 16 * scale, bottom, "the line, true to scale", theme.muted, 10, 0)


def _draw_answers(canvas: Canvas, scene: Scene, y: float) -> None:
    """One mark for each point; several votes at a point show as their majority and a count."""
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    by_point: dict[float, list[Note]] = defaultdict(list)
    for note in scene.snapshot.shown:
        if note.kind == ANSWER:
            by_point[note.question].append(note)
    free_from = -np.inf
    for point, votes in sorted(by_point.items()):
        x = layout.x_of(point)
        if not layout.left - 1 <= x <= layout.area.right() + 1:
            continue
        right = 2 * sum(vote.answer for vote in votes) > len(votes)
        is_lie = 2 * sum(vote.is_lie == 1 for vote in votes) > len(votes)
        text = letter(right)
        if len(votes) > 1:
            text += f" {sum(vote.answer == right for vote in votes)}"
        elif is_lie:
            text += " lie"
        # Points too close to tell apart are nudged, and tied to their place.
        half = max(canvas.width_of(text, 10, True) / 2 + scale, 7 * scale)
        shown = max(x, free_from + half)
        free_from = shown + half
        canvas.lines([QLineF(shown, y + 5 * scale, x, y + 11 * scale)], theme.muted)
        canvas.answer(QPointF(shown, y), right, is_lie)
        canvas.text(shown, y - 13 * scale, text, theme.wrong if is_lie else theme.ink, 10, bold=True)


def _target_text(snapshot: Snapshot) -> str:
    """As the user gave it; one that has moved since has digits without end."""
    target = snapshot.truth.target
    return point_text(target, snapshot.scenario.depth) if snapshot.scenario.environment.model.move else f"{target:.10g}"
