"""The program's icon: a small tree, with the walker on one of its leaves."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from gui.theme.look import color, pen
from gui.theme.palette import DARK, LIGHT

SIZES = (16, 24, 32, 48, 64, 128, 256)
GRID = 32
NODES = {1: QPointF(14.5, 7), 2: QPointF(7.5, 15.5), 3: QPointF(19.5, 15.5), 6: QPointF(13, 24.5), 7: QPointF(25, 24.5)}
WALKER = 7


def _picture(pixels: int) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / GRID, pixels / GRID)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(LIGHT.weight))
        painter.drawRoundedRect(QRectF(0, 0, GRID, GRID), 6, 6)
        painter.setPen(pen(LIGHT.paper, 2))
        for node, place in NODES.items():
            if node > 1:
                painter.drawLine(NODES[node // 2], place)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(LIGHT.paper))
        for place in NODES.values():
            painter.drawEllipse(place, 3, 3)
        painter.setBrush(color(DARK.active))
        painter.drawEllipse(NODES[WALKER], 4.4, 4.4)
    return pixmap


def app_icon() -> QIcon:
    icon = QIcon()
    for pixels in SIZES:
        icon.addPixmap(_picture(pixels))
    return icon
