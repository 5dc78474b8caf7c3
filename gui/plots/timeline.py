"""The whole run as a strip to drag along, with what happened marked on it."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.stage.marks import Box, Mark, Meaning
from gui.stage.qt_painter import paint, style_of
from gui.stage.sheet import LEFT, Label, Sheet
from gui.theme.look import Look, color
from gui.theme.palette import blend
from simulation.debugger.snapshot import Frame

MARGIN = 14
KEY_WIDTH = 250
BIN_PIXELS = 3


class Timeline(QWidget):
    picked = Signal("qint64")  # type: ignore[arg-type]

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.frame: Frame | None = None
        self.setFixedHeight(38)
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

    @property
    def _key_width(self) -> int:
        """In a narrow window, the strip needs the room more than its key does."""
        return KEY_WIDTH if self.width() >= 2 * KEY_WIDTH else 0

    @property
    def _length(self) -> int:
        return max(self.width() - 2 * MARGIN - self._key_width, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.frame and event.buttons() & Qt.MouseButton.LeftButton:
            share = min(max((event.position().x() - MARGIN) / self._length, 0), 1)
            self.picked.emit(round(share * self.frame.frontier))

    mouseMoveEvent = mousePressEvent

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color(self.look.theme.panel))
            if self.frame:
                paint(painter, self._marks(self.frame))

    def _marks(self, frame: Frame) -> list[Mark]:
        sheet = Sheet(style_of(self.look)._replace(scale=1), Box(0, 0, self.width(), self.height()))
        theme = sheet.theme
        y = 22
        length = self._length
        extent = max(frame.frontier, 1)

        def x_of(moment: float) -> float:
            return MARGIN + length * min(moment / extent, 1)

        sheet.boxes(Meaning.SCALE, [Box(MARGIN, y - 2, MARGIN + length, y + 2)], theme.faint)
        sheet.boxes(Meaning.SCALE, [Box(MARGIN, y - 2, x_of(frame.now), y + 2)], theme.muted)
        rows = frame.lane.whole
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
        converged = [moment for moment in frame.converged_at if moment]
        for glyph, ink, name, moments in (
            ("⚑", theme.ink, "converged", converged),
            ("◆", theme.active, "what if", [change.at for change in frame.interventions]),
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
