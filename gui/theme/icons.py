"""Transport icons, as polygons on a 12 by 12 grid so that they take the theme's ink and stay sharp."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from gui.theme.look import color

Shape = list[list[tuple[float, float]]]
PIXELS = 96


def _bar(left: float, right: float) -> list[tuple[float, float]]:
    return [(left, 2), (right, 2), (right, 10), (left, 10)]


def _mirror(shape: Shape) -> Shape:
    return [[(12 - x, y) for x, y in polygon] for polygon in shape]


_STEP: Shape = [[(2, 2), (8, 6), (2, 10)], _bar(8.4, 10)]
_END: Shape = [[(0.5, 2), (5.5, 6), (0.5, 10)], [(5, 2), (10, 6), (5, 10)], _bar(10, 11.4)]
_PHASE: Shape = [[(3.5, 3.4), (4.6, 2.4), (8.4, 6), (4.6, 9.6), (3.5, 8.6), (6.2, 6)]]
SHAPES: dict[str, Shape] = {
    "play": [[(2.5, 1), (11, 6), (2.5, 11)]],
    "pause": [_bar(2.6, 5), _bar(7, 9.4)],
    "step": _STEP,
    "back": _mirror(_STEP),
    "end": _END,
    "start": _mirror(_END),
    "phase": _PHASE,
    "phase_back": _mirror(_PHASE),
}


def icon(name: str, ink: str) -> QIcon:
    pixmap = QPixmap(PIXELS, PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(PIXELS / 12, PIXELS / 12)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(ink))
        for polygon in SHAPES[name]:
            painter.drawPolygon([QPointF(x, y) for x, y in polygon])
    return QIcon(pixmap)
