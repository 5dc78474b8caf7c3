"""The marks that the stage is drawn with, each in one place so that the legend shows the very same."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPaintEngine, QPainter, QPainterPath, QStaticText

from gui.theme.look import Look, color, font, pen
from gui.theme.palette import blend

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
SOLID = Qt.PenStyle.SolidLine
DASHED = Qt.PenStyle.DashLine
DOTTED = Qt.PenStyle.DotLine
LEFT = 0.0
CENTRE = 0.5
RIGHT = 1.0
FLAT = Qt.PenCapStyle.FlatCap
SHADES = 16


@lru_cache(maxsize=8192)
def text_width(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


@lru_cache(maxsize=8192)
def _laid_out(text: str, pixels: int, bold: bool) -> tuple[QStaticText, float, float]:
    """The text shaped once, its width, and how far its top lies above the middle of its digits."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped, text_width(text, pixels, bold), QFontMetricsF(font(pixels, bold)).ascent() - 0.36 * pixels


def _draw_disc(
    painter: QPainter, centre: QPointF, radius: float, fill: str | None, edge: str | None, width: float
) -> None:
    painter.setPen(pen(edge, width) if edge else NO_PEN)
    painter.setBrush(color(fill) if fill else NO_BRUSH)
    painter.drawEllipse(centre, radius, radius)


@lru_cache(maxsize=2048)
def _disc_image(
    radius: float, fill: str | None, edge: str | None, width: float, density: float
) -> tuple[QImage, float]:
    """Copying a small picture is several times quicker than drawing a smooth circle."""
    half = math.ceil((radius + width) * density)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_disc(painter, QPointF(half, half) / density, radius, fill, edge, width)
    return image, half / density


def arc_between(start: QPointF, end: QPointF, bulge: float) -> QPainterPath:
    """Bows out sideways by `bulge`: away from the edges that it leaps over, which lie on the side of its start."""
    chord = QLineF(start, end)
    normal = chord.normalVector().unitVector() if chord.length() else QLineF(0, 0, 0, -1)
    away = QPointF(normal.dx(), normal.dy()) * bulge
    path = QPainterPath(start)
    path.cubicTo(chord.pointAt(0.15) + away, chord.pointAt(0.85) + away, end)
    return path


class Canvas:
    """Sizes are given at scale 1."""

    def __init__(self, painter: QPainter, look: Look) -> None:
        self.painter = painter
        self.look = look
        self.theme = look.theme
        self.scale = look.scale
        self._font: tuple[int, bool] | None = None
        self._is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self._density = painter.device().devicePixelRatioF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def width_of(self, text: str, size: float = 11, bold: bool = False) -> float:
        return text_width(text, round(size * self.scale), bold)

    def elide(self, text: str, room: float, size: float = 11, bold: bool = False) -> str:
        if self.width_of(text, size, bold) <= room:
            return text
        return QFontMetricsF(self.look.font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, room)

    def text(
        self, x: float, y: float, text: str, ink: str, size: float = 11, align: float = CENTRE, bold: bool = False
    ) -> None:
        """`y` is the middle of the digits."""
        pixels = round(size * self.scale)
        if self._font != (pixels, bold):
            self._font = (pixels, bold)
            self.painter.setFont(font(pixels, bold))
        self.painter.setPen(color(ink))
        shaped, width, rise = _laid_out(text, pixels, bold)
        if self._is_raster:
            self.painter.drawStaticText(QPointF(x - align * width, y - rise), shaped)
        else:
            self.painter.drawText(QPointF(x - align * width, y + 0.36 * pixels), text)

    def tag_box(
        self, x: float, y: float, text: str, size: float = 11, align: float = CENTRE, bold: bool = False
    ) -> QRectF:
        width, height = self.width_of(text, size, bold) + 6 * self.scale, (size + 3) * self.scale
        return QRectF(x - align * width, y - height / 2, width, height)

    def tag(self, box: QRectF, text: str, ink: str, size: float = 11, bold: bool = False) -> None:
        """Text that stays readable over lines."""
        self.painter.fillRect(box.toRect(), color(self.theme.paper, 0.92))
        self.text(box.center().x(), box.center().y(), text, ink, size, CENTRE, bold)

    def lines(
        self,
        lines: Sequence[QLineF],
        ink: str,
        width: float = 0,
        style: Qt.PenStyle = SOLID,
        cap: Qt.PenCapStyle = FLAT,
    ) -> None:
        """Width 0 is a hairline at any scale."""
        self.painter.setPen(pen(ink, width * self.scale if width else 1, style, cap))
        self.painter.drawLines(lines)

    def stroke(
        self,
        points: Sequence[QPointF],
        ink: str,
        width: float = 1,
        style: Qt.PenStyle = SOLID,
        cap: Qt.PenCapStyle = FLAT,
    ) -> None:
        """As separate lines, which Qt draws far faster than one wide path."""
        self.lines([QLineF(a, b) for a, b in pairwise(points)], ink, width, style, cap)

    def disc(self, centre: QPointF, radius: float, fill: str | None, edge: str | None = None, width: float = 1) -> None:
        """The radius is in pixels."""
        self.discs([(centre.x(), centre.y())], round(2 * radius) / 2, fill, edge, width)

    def discs(
        self,
        centres: Sequence[tuple[float, float]],
        radius: float,
        fill: str | None,
        edge: str | None,
        width: float = 1,
    ) -> None:
        if self._is_raster:
            (image, half) = _disc_image(radius, fill, edge, width * self.scale, self._density)
            draw = self.painter.drawImage
            for x, y in centres:
                draw(QPointF(x - half, y - half), image)
        else:
            for x, y in centres:
                _draw_disc(self.painter, QPointF(x, y), radius, fill, edge, width * self.scale)

    def boxes(self, boxes: Sequence[QRectF], fill: str) -> None:
        """On whole pixels, which is crisp and quick."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        ink = color(fill)
        fill_rect = self.painter.fillRect
        for box in boxes:
            fill_rect(box, ink)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def polygon(self, points: Sequence[QPointF], fill: str, edge: str | None = None) -> None:
        self.painter.setPen(pen(edge, 1.5 * self.scale) if edge else NO_PEN)
        self.painter.setBrush(color(fill))
        self.painter.drawConvexPolygon(points)

    def shade(self, step: int) -> str:
        """The fill of a node, from 0 to SHADES."""
        return blend(self.theme.paper, self.theme.weight, step / SHADES)

    def pointer(self, centre: QPointF, right: bool, size: float, fill: str, edge: str | None = None) -> None:
        """A triangle for the answer L or R. The size is in pixels."""
        way = size if right else -size
        tips = (QPointF(way, 0), QPointF(-0.75 * way, -size), QPointF(-0.75 * way, size))
        self.polygon([centre + tip for tip in tips], fill, edge)

    def answer(self, centre: QPointF, right: bool, is_lie: bool) -> None:
        theme = self.theme
        self.pointer(
            centre, right, 5.5 * self.scale, theme.paper if is_lie else theme.ink, theme.wrong if is_lie else None
        )

    def automata(self, centre: QPointF, rights: Sequence[float], size: float) -> None:
        """Three automata, each pointing the way that it prefers, and stronger the surer it is."""
        for at, right in enumerate(rights):
            place = centre + QPointF(2 * size * (at - 1), 0)
            if right == 0.5:
                self.disc(place, size / 3, self.theme.muted)
            else:
                strength = round(0.6 + 0.8 * abs(right - 0.5), 1)
                self.pointer(place, right > 0.5, size, blend(self.theme.paper, self.theme.pursuit, strength))

    def outcome(self, centre: QPointF, rewarded: bool, size: float = 8) -> None:
        """A ticked disc for a reward, a crossed square for a penalty."""
        r = size * self.scale
        if rewarded:
            self.disc(centre, r, self.theme.ink)
            strokes = [(-0.5, 0.0, -0.12, 0.42), (-0.2, 0.42, 0.5, -0.38)]
        else:
            corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
            self.polygon([centre + QPointF(x, y) * (0.88 * r) for x, y in corners], self.theme.wrong)
            strokes = [(-0.45, -0.45, 0.45, 0.45), (-0.45, 0.45, 0.45, -0.45)]
        lines = [QLineF(centre + QPointF(a, b) * r, centre + QPointF(c, d) * r) for a, b, c, d in strokes]
        self.lines(lines, self.theme.paper, round(size / 4, 1))

    def target(self, tip: QPointF) -> None:
        s = self.scale
        self.polygon([tip, tip + QPointF(-6 * s, 10 * s), tip + QPointF(6 * s, 10 * s)], self.theme.ink)

    def arrow(
        self, path: QPainterPath, ink: str, width: float, grown: float = 1, margins: tuple[float, float] = (0, 0)
    ) -> None:
        """A curve with a head, drawn as far as it has grown, and keeping some pixels clear of either end."""
        start, short = (min(margin / max(path.length(), 1), 0.4) for margin in margins)
        end = min(max(grown, start), 1 - short)
        points = [path.pointAtPercent(start + (end - start) * at / 18) for at in range(19)]
        heading = math.radians(path.angleAtPercent(max(end - 0.02, 0)))
        size = (4 + 1.8 * width) * self.scale
        wings = [
            points[-1] - QPointF(math.cos(heading + turn), -math.sin(heading + turn)) * size for turn in (-0.45, 0.45)
        ]
        shaft = [point for point in points if QLineF(point, points[-1]).length() > size] + [(wings[0] + wings[1]) / 2]
        self.stroke(shaft, ink, width, cap=Qt.PenCapStyle.SquareCap)
        self.polygon([points[-1], *wings], ink)
