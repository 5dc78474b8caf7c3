"""Marks that speak to the user: the selection, the nodes to choose from, a lesson's callout, and the hover card."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from gui.stage.canvas import DASHED, LEFT, NO_BRUSH, Canvas
from gui.stage.scene import Scene
from gui.theme.look import color, pen

CALLOUT_PLACES = [(out, lift) for out in (40, 100, 190) for lift in (-30, -8, -60, 24)]


def draw(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    painter = canvas.painter

    def reach(node: int) -> float:
        return max(layout.radius(node), 5 * scale) + 5 * scale

    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(theme.ink, 1.6 * scale, DASHED))
    for node in scene.choices:
        painter.drawEllipse(layout.place(node), reach(node) - scale, reach(node) - scale)
    if scene.selected:
        size = QPointF(1, 1) * reach(scene.selected)
        painter.setPen(pen(theme.ink, 1.6 * scale))
        painter.drawRoundedRect(QRectF(layout.place(scene.selected) - size, layout.place(scene.selected) + size), 3, 3)
    if scene.callout:
        node, text = scene.callout
        centre = layout.place(node)
        boxes = [
            canvas.tag_box(
                centre.x() + way * (reach(node) + out * scale), centre.y() + lift * scale, text, 13, way < 0, True
            )
            for out, lift in CALLOUT_PLACES
            for way in (-1, 1)
        ]
        boxes = [box.adjusted(-4 * scale, -3 * scale, 4 * scale, 3 * scale) for box in boxes]
        box = scene.claim(boxes) or _kept_inside(boxes[0], layout.rect)
        line = QLineF(centre, QPointF(box.right() if box.center().x() < centre.x() else box.left(), box.center().y()))
        line.setP1(line.pointAt(min((reach(node) + 4 * scale) / max(line.length(), 1), 1)))
        canvas.lines([line], theme.ink, 1.5)
        canvas.disc(line.p1(), 3 * scale, theme.ink)
        painter.fillRect(box, color(theme.ink))
        canvas.text(box.center().x(), box.center().y(), text, theme.paper, 13, bold=True)


def draw_card(canvas: Canvas, at: QPointF, lines: list[str], within: QRectF) -> None:
    scale = canvas.scale
    width = max(canvas.width_of(line, 12, index == 0) for index, line in enumerate(lines)) + 20 * scale
    box = QRectF(at.x() + 18, at.y() + 18, width, (17 * len(lines) + 12) * scale)
    if box.right() > within.right():
        box.moveRight(at.x() - 18)
    box = _kept_inside(box, within)
    canvas.painter.setPen(pen(canvas.theme.muted))
    canvas.painter.setBrush(color(canvas.theme.panel))
    canvas.painter.drawRoundedRect(box, 5, 5)
    for index, line in enumerate(lines):
        canvas.text(
            box.left() + 10 * scale, box.top() + (15 + 17 * index) * scale, line, canvas.theme.ink, 12, LEFT, index == 0
        )


def _kept_inside(box: QRectF, within: QRectF) -> QRectF:
    box.moveLeft(max(min(box.left(), within.right() - box.width() - 2), within.left() + 2))
    box.moveTop(max(min(box.top(), within.bottom() - box.height() - 2), within.top() + 2))
    return box
