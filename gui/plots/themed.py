"""A pyqtgraph plot in the window's look, with a heading that doubles as its legend."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsTextItem

from gui.plots.ticks import labelled_ticks
from gui.theme.look import Look, color
from simulation.core.axis import PLAIN, Axis
from simulation.core.tree import Floats

SAMPLES = {
    Qt.PenStyle.SolidLine: "━",
    Qt.PenStyle.DashLine: "╍╍",
    Qt.PenStyle.DotLine: "┉┉",
    Qt.PenStyle.DashDotLine: "╺·╸",
}
LEAST_FOR_WRAPPING = 84


class ThemedPlot(pg.PlotWidget):
    clicked = Signal(QPointF)
    """In the plot's own coordinates."""

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.look = Look()
        self.density = 0
        """Device pixels for each unit, which a cosmetic pen does not know. 0 stands for the screen's."""
        self.item: Any = self.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(name)
        self._heading = QGraphicsTextItem()
        self.scene().addItem(self._heading)
        self._curves: dict[object, Any] = {}
        self._used: set[object] = set()
        self._shown: dict[str, object] = {}

    def set_look(self, look: Look) -> None:
        self.look = look
        self._shown = {}
        self.setBackground(look.theme.paper)
        self._heading.setFont(look.font(11))
        self._heading.setPos(6 * look.scale, 0)
        self._fit_heading()
        for side in ("left", "bottom"):
            axis = self.item.getAxis(side)
            axis.setPen(look.theme.faint)
            axis.setTextPen(look.theme.muted)
            axis.setStyle(tickFont=look.font(10), tickLength=3, hideOverlappingLabels=False)
        self.item.getAxis("left").setWidth(42 * look.scale)
        self.item.getAxis("bottom").setHeight(18 * look.scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event is not None and "_shown" in vars(self):  # pyqtgraph calls this while it is being built
            self._fit_heading()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.item.vb.mapSceneToView(self.mapToScene(event.position().toPoint())))

    def _is_new(self, what: str, value: object) -> bool:
        is_new = self._shown.get(what) != value
        self._shown[what] = value
        return is_new

    def set_heading(self, title: str, keys: list[tuple[str, str, str]]) -> None:
        """Each key is a sample, its colour and its meaning."""
        if self._is_new("heading", (title, keys)):
            legend = "".join(
                f'&nbsp;&nbsp; <nobr><span style="color:{ink}">{sample}</span> {html.escape(text)}</nobr>'
                for sample, ink, text in keys
            )
            bold = f'<b style="color:{self.look.theme.ink}">{html.escape(title)}</b>'
            self._heading.setHtml(f'<span style="color:{self.look.theme.muted}">{bold}{legend}</span>')
        self._fit_heading()

    def _fit_heading(self) -> None:
        """A legend that is too long for one line wraps, and the plot makes room. In a low plot it shrinks instead."""
        scale = self.look.scale
        if self._is_new("heading's room", (self.size(), self._shown.get("heading"))):
            self._heading.setTextWidth(-1)
            one_line = self._heading.boundingRect().height()
            self._heading.setTextWidth(self.width() - 6 * scale)
            more = self._heading.boundingRect().height() - one_line
            shrunk = 1.0
            if more and self.height() - more < LEAST_FOR_WRAPPING * scale:
                self._heading.setTextWidth(-1)
                shrunk = min((self.width() - 6 * scale) / self._heading.boundingRect().width(), 1)
                more = 0
            self._heading.setScale(shrunk)
            self.item.layout.setContentsMargins(0, round(24 * scale + more), round(18 * scale), 2)
            self.item.layout.activate()

    def set_axis(
        self, side: str, low: float, high: float, *, whole: bool = False, powers: bool = False, labels: Axis = PLAIN
    ) -> None:
        """`labels` says what the values stand for."""
        is_x = side == "bottom"
        room = min(self.width() / 85, 12) if is_x else min(self.height() / 30 - 0.6, 7)
        most = max(int(room / self.look.scale), 3 if powers else 2)
        if self._is_new(side, (low, high, most, powers, labels)):
            (self.item.setXRange if is_x else self.item.setYRange)(low, high, padding=0.01 if is_x else 0.06)
            self.item.getAxis(side).setTicks([labelled_ticks(low, high, most, whole, powers, labels)])

    def set_places(self, side: str, names: list[str]) -> None:
        """An axis of evenly spaced, named places."""
        self._shown.pop(side, None)
        self.item.setXRange(-0.3, len(names) - 0.7, padding=0)
        self.item.getAxis(side).setTicks([list(enumerate(names))[:: len(names) * 70 // max(self.width(), 300) + 1]])

    def band(self, key: object, x: Any, low: Floats, high: Floats, ink: str) -> None:
        if key not in self._curves:
            self._curves[key] = QGraphicsPathItem()
            self._curves[key].setPen(Qt.PenStyle.NoPen)
            self.item.addItem(self._curves[key])
        self._curves[key].setBrush(color(ink, 0.16))
        self._curves[key].setPath(pg.arrayToQPath(np.append(x, x[::-1]).astype(float), np.append(low, high[::-1])))
        self._use(key)

    def curve(
        self, key: object, x: Floats, y: Floats, ink: str, width: float = 2, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        if key not in self._curves:
            self._curves[key] = pg.PlotCurveItem(antialias=True)
            self._curves[key].setSegmentedLineMode("on")  # a wide antialiased path is a hundred times slower
            self.item.addItem(self._curves[key])
        item = self._curves[key]
        density = self.density or self.devicePixelRatioF()
        if self._is_new(f"pen {key}", (ink, width, style, density)):
            stroke = QPen(color(ink), width * self.look.scale * density if width else 1, style, Qt.PenCapStyle.FlatCap)
            stroke.setCosmetic(True)
            item.setPen(stroke)
            # Dashes restart on every segment, so a patterned curve has to be one path.
            item.setSegmentedLineMode("on" if style == Qt.PenStyle.SolidLine else "off")
        known = np.isfinite(y)
        item.setData(np.asarray(x, float)[known], np.asarray(y, float)[known])
        self._use(key)

    def marks(self, key: object, x: Floats, y: Floats, ink: str, symbol: str = "o", size: float = 7) -> None:
        if key not in self._curves:
            self._curves[key] = pg.ScatterPlotItem(pen=None, antialias=True)
            self.item.addItem(self._curves[key])
        item = self._curves[key]
        if self._is_new(f"pen {key}", (ink, symbol, size)):
            item.setBrush(color(ink))
            item.setSymbol(symbol)
            item.setSize(size * self.look.scale)
        item.setData(x=x, y=y)
        self._use(key)

    def _use(self, key: object) -> None:
        self._curves[key].setZValue(len(self._used))
        self._used.add(key)

    def finish(self) -> None:
        """Hide whatever was not drawn since the last call."""
        for key, item in self._curves.items():
            item.setVisible(key in self._used)
        self._used = set()

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """As vectors. pyqtgraph's own SVG exporter fails on this Qt."""
        for item in self._curves.values():
            if isinstance(item, pg.GraphicsItem):  # a band is one of Qt's own items
                item.setExportMode(True, {"antialias": True})
        self.item.layout.activate()
        self.scene().prepareForPaint()
        # pyqtgraph's items expect a fresh painter: the view box, for one, fills itself with any brush that it finds.
        painter.save()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.scene().render(painter, target, QRectF(self.rect()))
        painter.restore()
