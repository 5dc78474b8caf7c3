"""How a race shares the stage, and the score above each learner."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from gui.stage.canvas import LEFT, Canvas
from gui.theme.look import LANE_STYLES
from gui.theme.palette import blend
from simulation.debugger.snapshot import Frame
from simulation.debugger.standings import score

HEADER = 42


def pane_rects(rect: QRectF, lanes: int) -> list[QRectF]:
    width = rect.width() / lanes
    return [QRectF(rect.left() + width * index, rect.top(), width, rect.height()) for index in range(lanes)]


def below_header(pane: QRectF, frame: Frame, scale: float) -> QRectF:
    return pane.adjusted(0, HEADER * scale, 0, 0) if frame.scenario.is_race else pane


def pane_scale(pane: QRectF, scale: float) -> float:
    """Large type gives way where a narrow pane would have no room left for its tree."""
    return round(min(scale, max(1.0, pane.width() / 330), max(1.0, pane.height() / 330)), 2)


def draw_header(canvas: Canvas, frame: Frame, index: int, pane: QRectF) -> None:
    theme = canvas.theme
    scale = canvas.scale
    band = QRectF(pane.left(), pane.top(), pane.width(), (HEADER - 2) * scale)
    canvas.painter.fillRect(band, blend(theme.panel, theme.lane(index), 0.14) if index == frame.focus else theme.panel)
    x, y = pane.left() + 10 * scale, pane.top() + 12 * scale
    canvas.stroke([QPointF(x, y), QPointF(x + 24 * scale, y)], theme.lane(index), 2.5, LANE_STYLES[index])
    title = canvas.elide(frame.scenario.labels()[index], pane.width() - 44 * scale, 12, True)
    canvas.text(x + 30 * scale, y, title, theme.ink, 12, LEFT, True)
    text = score(frame, frame.lanes[index])
    size = 11 if canvas.width_of(text) < pane.width() - 14 * scale else 9
    canvas.text(x, y + 17 * scale, canvas.elide(text, pane.width() - 14 * scale, size), theme.ink, size, LEFT)
    if index:
        canvas.lines([QLineF(pane.topLeft(), pane.bottomLeft())], theme.faint)
