"""A chart on screen, in the window's look."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QResizeEvent
from PySide6.QtWidgets import QMenu

from gui.plots.series import thinned
from gui.plots.themed import SAMPLES, ThemedPlot
from gui.plots.ticks import short_number
from gui.theme.look import LANE_STYLES, Look
from simulation.core.tree import Floats
from simulation.experiments.chart import Chart, Series, Style
from simulation.experiments.noise import Estimate

PIXELS_A_TICK = {"bottom": 55, "left": 22}
EVENT_STYLE = Qt.PenStyle.DotLine
SYMBOLS = ("o", "s", "t1", "d")
MOST_POINTS = 400


def _placed(values: Any, is_logarithmic: bool) -> Floats:
    values = np.asarray(values, float)
    if not is_logarithmic:
        return values
    # An interval may reach below 0, which such an axis lacks.
    return np.log10(np.maximum(values, values[values > 0].min(initial=np.inf)))


def lane_look(look: Look, lane: int) -> tuple[str, Qt.PenStyle]:
    """Beyond the learners of a race, the colours come again with other line styles."""
    again, colour = divmod(lane, len(look.theme.lanes))
    return look.theme.lane(colour), LANE_STYLES[(colour + again) % len(LANE_STYLES)]


class ChartPlot(ThemedPlot):
    chart: Chart | None = None
    names_lanes = True
    """False where something else on the page says which learner is which."""
    export_asked = Signal(object)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chart:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Export this plot…", lambda: self.export_asked.emit(self.chart))
            menu.popup(event.globalPos())

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart = chart if chart and chart.series else None
        self.item.setVisible(bool(chart))
        if chart:
            self._draw(chart)
        else:
            self.set_heading("", [])
        self.finish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.chart:  # how many ticks fit depends on the size
            self.show_chart(self.chart)

    def _draw(self, chart: Chart) -> None:
        theme = self.look.theme
        events = _placed([x for x, _ in chart.events], chart.has_logarithmic_x)
        xs = [_placed(series.x, chart.has_logarithmic_x) for series in chart.series]
        ys = [_placed(series.y, chart.is_logarithmic) for series in chart.series]
        across = np.concatenate([events, *xs])
        up = np.concatenate([[] if chart.is_logarithmic else [0], *(y.ravel() for y in ys)])
        bottom = np.nanmin(up)
        top = 1 if chart.shows_shares else np.nanmax(up)
        if top <= bottom:
            top = bottom + 1
        if chart.x_names:
            self.set_places("bottom", list(chart.x_names))
        else:
            is_whole = np.asarray(chart.series[0].x).dtype.kind == "i"
            spare = 0 if np.ptp(across) else abs(across[0]) / 2 or 1
            self._fit_axis("bottom", across.min() - spare, across.max() + spare, chart.has_logarithmic_x, is_whole)
        self._fit_axis("left", bottom, top, chart.is_logarithmic)
        if chart.marks_zero:
            self.curve("zero", np.array([across.min(), across.max()]), np.zeros(2), theme.muted, 1)
        for at, series in enumerate(chart.series):  # all bands first, so that none tints a curve
            if isinstance(series.y, Estimate) and len(series.x) > 1:
                _, low, high = ys[at]
                known = np.isfinite(low)
                self.band(f"band {at}", xs[at][known], low[known], high[known], self._look_of(at, series)[0])
        keys = []
        for at, series in enumerate(chart.series):
            key = self._draw_series(at, series, xs[at], ys[at])
            if key not in keys and (self.names_lanes or series.lane is None or series.style is Style.MISSES):
                keys.append(key)
        for at, (x, (_, name)) in enumerate(zip(events, chart.events, strict=True)):
            self.curve(f"event {at}", np.full(2, x), np.array([bottom, top]), theme.ink, 1.2, EVENT_STYLE)
            keys.append(("┊", theme.ink, name))
        self.set_heading(f"{chart.y_label}, by {chart.x_label}", keys)

    def _look_of(self, at: int, series: Series) -> tuple[str, Qt.PenStyle]:
        return lane_look(self.look, at if series.lane is None else series.lane)

    def _draw_series(self, at: int, series: Series, x: Floats, y: Floats) -> tuple[str, str, str]:
        """Returns its key."""
        ink, style = self._look_of(at, series)
        if series.style is Style.MISSES:
            self.marks(f"dots {at}", x, y, self.look.theme.ink, "x", 11)
            return "✖", self.look.theme.ink, series.name
        if series.style is Style.CHOSEN:
            self.marks(f"dots {at}", x, y, ink, "star", 20)
            return "★", ink, series.name
        if series.style is Style.RUNS:
            self.marks(f"dots {at}", x, y, ink, SYMBOLS[(series.lane or 0) % len(SYMBOLS)], 5)
            return "●", ink, series.name
        width = 2.0
        if series.style is Style.CHECK:
            ink = self.look.theme.ink
            width = 1.2
        if isinstance(series.y, Estimate):
            if len(x) == 1:  # too few for a band
                self.curve(f"bar {at}", np.repeat(x, 2), y[1:, 0], ink)
            y = y[0]
        self.curve(at, *(thinned(x, y, MOST_POINTS) if np.isfinite(y).all() else (x, y)), ink, width, style)
        if series.style is Style.BARS:
            self.marks(f"dots {at}", x[np.isfinite(y)], y[np.isfinite(y)], ink, size=6 if len(x) > 1 else 9)
        return SAMPLES[style], ink, series.name

    def _fit_axis(self, side: str, low: float, high: float, is_logarithmic: bool, is_whole: bool = False) -> None:
        self._shown.pop(side, None)  # the last chart's ticks may have been of the other kind
        self.set_axis(side, low, high, whole=is_whole)
        if not is_logarithmic:
            return
        room = (self.width() if side == "bottom" else self.height()) / (PIXELS_A_TICK[side] * self.look.scale)
        factors = (1, 2, 5) if 4 * (high - low) <= room else (1,)
        rounds = [factor * 10.0**power for power in range(math.floor(low), math.ceil(high) + 1) for factor in factors]
        ticks = [(math.log10(each), short_number(each)) for each in rounds if low <= math.log10(each) <= high]
        self.item.getAxis(side).setTicks([ticks])
