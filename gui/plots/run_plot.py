"""One live plot of a run, of a race, or of two runs that are compared."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QResizeEvent

from gui.plots import band
from gui.plots.series import Kind, corners_of, past_of, span_of, thinned, title_of
from gui.plots.themed import SAMPLES, ThemedPlot
from gui.plots.ticks import rounded_up, short_number
from gui.theme.look import LANE_STYLES, Look
from gui.theme.palette import blend
from simulation.core.axis import PLAIN
from simulation.core.events import JUMP
from simulation.core.rules import Records
from simulation.core.tree import Floats
from simulation.debugger.crowds.bands import Band
from simulation.debugger.snapshot import Frame, Snapshot

SHORTEST_SPAN = 20
RECENT_STEPS = 200
MOST_JUMP_MARKS = 120
BUSY_SWINGS = 24
"""A curve that travels this many times the plot's height is drawn thin, which is clearer and far quicker."""
DASHED = Qt.PenStyle.DashLine
Key = tuple[str, str, str]
"""An entry of the legend: a sample, its colour and its meaning."""


class RunPlot(ThemedPlot):
    picked = Signal("qint64")  # type: ignore[arg-type]

    def __init__(self, kind: Kind) -> None:
        self.frame: Frame | None = None
        super().__init__("Plot")
        self.kind = kind
        self.whole_run = True
        self.least_span = SHORTEST_SPAN
        self.ghost: Frame | None = None
        self._edges: tuple[Band, Kind, band.Edges] | None = None
        self.clicked.connect(self._pick)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_look(self, look: Look) -> None:
        super().set_look(look)
        self.show_frame(self.frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.frame:
            self.show_frame(self.frame)

    def _pick(self, at: QPointF) -> None:
        if self.frame:
            self.picked.emit(min(max(round(at.x()), 0), self.frame.frontier))

    def show_frame(self, frame: Frame | None) -> None:
        self.frame = frame
        if not frame:
            self.finish()
            return
        kind = self.kind
        self.setAccessibleName(f"Plot: {kind.title}")
        self._set_axes(frame)
        if kind.needs_truth and not frame.has_truth:
            self.set_heading(kind.title, [("", "", "hidden")])
        else:
            self.set_heading(title_of(kind, frame.scenario), self._draw(frame))
        self.finish()

    def _set_axes(self, frame: Frame) -> None:
        if self.whole_run:
            start = 0
            ghosts_end = self.ghost.frontier if self.ghost and not frame.other else 0
            end = max(frame.frontier, self.least_span, frame.goal or 0, ghosts_end)
        else:
            start = max(frame.now - RECENT_STEPS, 0)
            end = max(frame.now, self.least_span)
        if start == 0:  # the axis grows in leaps, so that it is still most of the time
            end = int(rounded_up(end))
        self._window = (start, end)
        self.set_axis("bottom", start, end, whole=True)
        kind = self.kind
        depth = max(lane.scenario.depth for lane in frame.lanes)
        self.item.invertY(kind.runs_downwards)
        span = kind.span(depth) if kind.span else self._span_of_curves(frame)
        axis = frame.scenario.axis if kind.is_on_axis else PLAIN
        if frame.scenario.problem.count and kind.is_on_axis:
            self.set_axis("left", axis.low, axis.high)
        else:
            self.set_axis("left", *span, whole=kind.has_whole_ticks, powers=kind.is_logarithmic, labels=axis)

    def _span_of_curves(self, frame: Frame) -> tuple[float, float]:
        return span_of([self.kind.curve(self._rows(frame, lane)[0], lane) for lane in frame.lanes])

    def _rows(self, frame: Frame, lane: Snapshot) -> tuple[Records, int]:
        """The samples to plot, and how many of them lie in the past."""
        whole = lane.whole
        recent = lane.recent
        if not self.whole_run:
            return recent, len(recent)
        future = whole[whole["step"].searchsorted(lane.step, "right") :]
        rows = np.frombuffer(past_of(lane).tobytes() + future.tobytes(), whole.dtype)
        return rows, len(rows) - len(future)

    def _trace(
        self, key: str, x: Floats, y: Floats, ink: str, width: float, style: Qt.PenStyle, share: int = 1
    ) -> None:
        first = max(int(x.searchsorted(self._window[0])) - 1, 0)
        x, y = thinned(x[first:], y[first:], max(self.width() // (2 * share), 24))
        y = y.clip(*self.item.viewRange()[1])  # an SVG does not cut a curve off at the plot's edge
        is_busy = len(x) > 60 and np.nansum(np.abs(np.diff(y))) > BUSY_SWINGS * np.ptp(self.item.viewRange()[1])
        self.curve(key, x, y, ink, 0 if is_busy else width, LANE_STYLES[0] if is_busy else style)

    def _draw(self, frame: Frame) -> list[Key]:
        kind = self.kind
        theme = self.look.theme
        band_keys = self._draw_band(frame)
        keys = []
        per_level = kind.is_per_level
        if (ghost := self.ghost) and self.whole_run and not per_level and not frame.other:
            rows, _ = self._rows(ghost, ghost.lane)
            self._trace("ghost", rows[frame.clock], kind.curve(rows, ghost.lane), theme.faint, 2, LANE_STYLES[0])
            keys.append(("━", theme.faint, "before"))
        for index, lane in enumerate(frame.lanes):
            if per_level and index != frame.focus:
                continue
            rows, past = self._rows(frame, lane)
            if index == (frame.focus if frame.other else 0) or per_level:
                keys += self._draw_reference(rows, rows[frame.clock], lane)
            x, y = rows[frame.clock], kind.curve(rows, lane)
            ink = theme.lane(index) if len(frame.lanes) > 1 else kind.ink(theme)
            columns = y.T if per_level else [y]
            for at, column in enumerate(columns):
                shade = blend(ink, theme.paper, 0.7 * at / len(columns))
                style = LANE_STYLES[0 if per_level else index]
                width = 2 if at == 0 else 1.3
                if past < len(x):
                    faded = blend(shade, theme.paper, 0.25 if frame.other else 0.7)  # futures are what is compared
                    self._trace(
                        f"future {index} {at}",
                        x[max(past - 1, 0) :],
                        column[max(past - 1, 0) :],
                        faded,
                        1,
                        style,
                        len(columns),
                    )
                self._trace(f"past {index} {at}", x[:past], column[:past], shade, width, style, len(columns))
            if len(frame.lanes) > 1:
                keys.append((SAMPLES[style], ink, frame.labels[index]))
            if per_level:
                keys += [("━", ink, "root"), ("─", blend(ink, theme.paper, 0.5), "deeper")]
            if kind.marks_jumps and lane.scenario.learner.emits & JUMP and index == frame.focus:
                has_jumped = np.diff(rows["jumps"][:past]) != 0
                jumped = np.flatnonzero(has_jumped & (x[1:past] >= self._window[0])) + 1
                if len(jumped) <= MOST_JUMP_MARKS:
                    self.marks("jumps", x[jumped], y[jumped], theme.jump, "t1")
                    keys.append(("▲", theme.jump, "jump"))
        if frame.now < frame.frontier:
            self.curve("now", np.full(2, frame.now), np.array(self.item.viewRange()[1]), theme.ink, 1)
        return keys + band_keys

    def _draw_band(self, frame: Frame) -> list[Key]:
        """For the learner in focus."""
        shown = frame.lane.whole_band if self.whole_run else frame.lane.recent_band
        if not shown:
            return []
        if not self._edges or self._edges[:2] != (shown.band, self.kind):
            self._edges = (shown.band, self.kind, band.edges_of(shown.band, self.kind, frame.lane))
        # It ends with the curve, so that it does not tell a class what is to come.
        end = frame.frontier if self.whole_run else frame.now
        edges = self._edges[2].between(self._window[0], min(end, shown.until), max(self.width() // 3, 24))
        if len(edges.x) < 2:
            return []
        theme = self.look.theme
        ink = theme.lane(frame.focus) if len(frame.lanes) > 1 else self.kind.ink(theme)
        low, high = np.clip(edges[1:], *self.item.viewRange()[1])
        self.band("band", edges.x, low, high, ink)
        name = band.NAME if shown.until >= end else f"{band.NAME}, to {short_number(float(f'{shown.until:.3g}'))}"
        return [("█", blend(ink, theme.paper, 0.75), name)]

    def _draw_reference(self, rows: Records, x: Floats, lane: Snapshot) -> list[Key]:
        kind = self.kind
        if not kind.reference or not len(rows):
            return []
        y = kind.reference(rows, lane)
        if np.isnan(y).all():
            return []
        x, y = np.append(x, self._window[1]), np.append(y, y[-1])
        corners = corners_of(y)
        self._trace("reference", x[corners], y[corners], self.look.theme.ink, 1, DASHED)
        return [(SAMPLES[DASHED], self.look.theme.ink, kind.reference_name)]
