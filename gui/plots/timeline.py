"""The whole run as a strip to drag along, with what happened marked on it."""

import html

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.plots import outlook_strip
from gui.stage.marks import Box, Mark, Meaning
from gui.stage.qt_painter import paint, style_of
from gui.stage.sheet import LEFT, Label, Sheet
from gui.theme.look import Look, color
from gui.theme.palette import blend
from simulation.debugger.ledger import moments_apart
from simulation.debugger.outlook.results import Outlook, TurningPoint
from simulation.debugger.snapshot import Frame

MARGIN = 14
KEY_WIDTH = 250
BIN_PIXELS = 3
HEIGHT = 38


class Timeline(QWidget):
    picked = Signal("qint64")  # type: ignore[arg-type]
    turning_point_picked = Signal(object)
    seen = Signal(bool)
    """It has been shown, or hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.frame: Frame | None = None
        self.outlook: Outlook | None = None
        self._hides_truth = False
        self.set_has_outlook(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")

    def set_look(self, look: Look) -> None:
        self.look = Look(look.theme)
        self.update()

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        self.update()

    def set_has_outlook(self, has_outlook: bool) -> None:
        self._top = outlook_strip.HEIGHT if has_outlook else 0
        self.setFixedHeight(self._top + HEIGHT)

    def show_outlook(self, outlook: Outlook | None, hides_truth: bool) -> None:
        self.outlook = outlook
        self._hides_truth = hides_truth
        self.update()

    @property
    def _key_width(self) -> int:
        """In a narrow window, the strip needs the room more than its key does."""
        return KEY_WIDTH if self.width() >= 2 * KEY_WIDTH else 0

    @property
    def _length(self) -> int:
        return max(self.width() - 2 * MARGIN - self._key_width, 1)

    def x_of(self, moment: float) -> float:
        return MARGIN + self._length * min(moment / max(self.frame.frontier if self.frame else 1, 1), 1)

    def _moment_at(self, x: float) -> int:
        share = min(max((x - MARGIN) / self._length, 0), 1)
        return round(share * self.frame.frontier) if self.frame else 0

    def _turning_point_at(self, point: QPointF) -> TurningPoint | None:
        if not self.outlook or point.y() >= self._top:
            return None
        return outlook_strip.turning_point_near(self.outlook, point.x(), self.x_of)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (near := self._turning_point_at(event.position())) and event.button() == Qt.MouseButton.LeftButton:
            self.turning_point_picked.emit(near)
        else:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.frame and event.buttons() & Qt.MouseButton.LeftButton:
            self.picked.emit(self._moment_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self.setToolTip(f"<p>{html.escape(self.tip_at(QPointF(event.pos())))}</p>" if self.outlook else "")
        elif event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.seen.emit(event.type() == QEvent.Type.Show)
        return super().event(event)

    def tip_at(self, point: QPointF) -> str:
        if not self.outlook or not self.outlook.points:
            return self._remark()
        if near := self._turning_point_at(point):
            return near.text
        nearest = self.outlook.nearest(self._moment_at(point.x()))
        chance = f"the chance that it {self.outlook.aim.words} is {nearest.describe()}"
        return f"Going on from step {nearest.step:,} with fresh luck, {chance}."

    def _remark(self) -> str:
        """In place of a curve."""
        if self.frame and self.frame.study:
            return "An agent has no outlook, since nobody knows the truth."
        if self._hides_truth:
            return "The outlook is hidden with the truth."
        return (
            self.outlook.obstacle if self.outlook and self.outlook.obstacle else "Trying other futures for the outlook…"
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color(self.look.theme.panel))
            if self.frame:
                paint(painter, self._outlook_marks(self.frame) if self._top else [])
                painter.translate(0, self._top)
                paint(painter, self._marks(self.frame))

    def _outlook_marks(self, frame: Frame) -> list[Mark]:
        sheet = Sheet(style_of(self.look)._replace(scale=1), Box(0, 0, self.width(), self._top + 4))
        box = Box(MARGIN, 4, MARGIN + self._length, self._top)
        outlook_strip.draw_scale(sheet, box)
        if not self.outlook or not self.outlook.points:
            outlook_strip.write_remark(sheet, box, self._remark())
            return sheet.marks
        now = self.x_of(frame.now)
        sheet.stroke(Meaning.SCALE, [(now, box.top), (now, box.bottom)], sheet.theme.muted)
        outlook_strip.draw_curve(sheet, box, self.outlook, self.x_of)
        if self._key_width:
            key = Box(self.width() - KEY_WIDTH, 2, self.width(), self._top)
            outlook_strip.write_key(sheet, key, self.outlook, frame.now)
        return sheet.marks

    def _marks(self, frame: Frame) -> list[Mark]:
        sheet = Sheet(style_of(self.look)._replace(scale=1), Box(0, 0, self.width(), HEIGHT))
        theme = sheet.theme
        y = 22
        length = self._length
        extent = max(frame.frontier, 1)
        x_of = self.x_of
        sheet.boxes(Meaning.SCALE, [Box(MARGIN, y - 2, MARGIN + length, y + 2)], theme.faint)
        sheet.boxes(Meaning.SCALE, [Box(MARGIN, y - 2, x_of(frame.now), y + 2)], theme.muted)
        rows = frame.lane.whole
        is_telling_too_soon = not frame.lane.is_whole and frame.now == frame.frontier  # as while a question is open
        if is_telling_too_soon:
            rows = rows[: max(int(rows["step"].searchsorted(frame.lane.step)), 1)]
        tallies = (
            ("jumps", "jumps", theme.jump, -12),
            ("changes", "new pursuit", theme.pursuit, -12),
            ("switches", "switches", theme.ink, 8),
        )
        keys = []
        for total, name, ink, height in tallies:
            if rows[total][-1]:
                bins = np.minimum(rows[frame.clock][1:] / extent, 1) * (length // BIN_PIXELS)
                counts = np.bincount(bins.round().astype(int), np.diff(rows[total]))
                base = y + (3 if height > 0 else -3)
                sizes = height * (0.4 + 0.6 * counts / counts.max())
                used = np.flatnonzero(counts).tolist()
                half_width = 0.5 if len(used) > 60 else 1
                bars = [
                    Box.around((MARGIN + at * BIN_PIXELS + 0.5, base + sizes[at] / 2), half_width, abs(sizes[at]) / 2)
                    for at in used
                ]
                sheet.boxes(Meaning.SCALE, bars, ink)
                keys.append(("╹" if height < 0 else "╻", ink, name))
        converged = [
            moment for moment in frame.converged_at if moment and not (is_telling_too_soon and moment == frame.now)
        ]
        for glyph, ink, name, moments in (
            ("⚑", theme.ink, "converged", converged),
            ("◆", theme.active, "what if", list(moments_apart(frame.interventions, extent // length))),
            ("▼", theme.weight, "bookmark", [mark.at for mark in frame.bookmarks]),
        ):
            for x in sorted({round(x_of(moment)) for moment in moments}):
                if not sheet.write(Label(Meaning.SCALE, glyph, ink, 12), x, 8):  # another sign is there
                    sheet.write(Label(Meaning.SCALE, glyph, ink, 12), x, y + 8)
            if moments:
                keys.append((glyph, ink, name))
        sheet.disc(Meaning.SCALE, (x_of(frame.now), y), 6.5, theme.paper, blend(theme.muted, theme.ink, 0.5), 2)
        for at, (glyph, ink, name) in enumerate(keys if self._key_width else ()):
            x = self.width() - KEY_WIDTH + 4 + 82 * (at // 2)
            line = 11 + 16 * (at % 2)
            sheet.write(Label(Meaning.SCALE, glyph, ink), x, line)
            sheet.write(Label(Meaning.WORDS, name, theme.muted, 10), x + 8, line, LEFT)
        return sheet.marks
