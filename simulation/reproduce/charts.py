"""The report's figures, and how they are drawn."""

import io
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from simulation.reproduce.noise import Estimate

COLOURS = ("#0072b2", "#e08600", "#009e73", "#a8449a")
MARKERS = "os^D"
MARKERS_ON_A_CURVE = 8


class Style(Enum):
    BAND = auto()
    """A simulated curve. Its y is an Estimate."""
    BARS = auto()
    """A few simulated points. Its y is an Estimate."""
    RUNS = auto()
    """A dot for each run."""
    KNOWN = auto()
    """Published or exact values, which have no sampling noise."""
    CHECK = auto()
    """The exact values of a simulated series, dashed over it."""


class Series(NamedTuple):
    name: str
    x: Any
    y: Any
    style: Style


class Chart(NamedTuple):
    x_label: str
    y_label: str
    series: Sequence[Series]
    events: Sequence[tuple[float, str]] = ()
    """Places along x to mark, and what to call them."""
    is_logarithmic: bool = False

    @property
    def caption(self) -> str:
        styles = {series.style for series in self.series}
        if Style.BAND in styles:
            return "Shading is the 95% interval. Where none shows, it is thinner than the line."
        if Style.BARS in styles:
            return "Bars are 95% intervals."
        if Style.RUNS in styles:
            return "Each dot is one run."
        return "Nothing here is sampled, so there are no intervals."


def _draw(axes: Any, series: Series, at: int) -> None:
    colour = COLOURS[at % len(COLOURS)]
    marker = MARKERS[at % len(MARKERS)]
    look = {"color": colour, "marker": marker, "label": series.name, "markersize": 3, "linewidth": 1.1}
    if series.style is Style.BAND:
        curve: Estimate = series.y
        axes.fill_between(series.x, curve.low, curve.high, color=colour, alpha=0.3, linewidth=0)
        # Markers are staggered, so that curves which coincide all show.
        gap = max(len(series.x) // MARKERS_ON_A_CURVE, 1)
        axes.plot(series.x, curve.value, markevery=(at * gap // len(MARKERS), gap), **look)
    elif series.style is Style.BARS:
        points: Estimate = series.y
        reach = (points.value - points.low, points.high - points.value)
        axes.errorbar(series.x, points.value, reach, capsize=4, **look)
    elif series.style is Style.RUNS:
        axes.plot(series.x, series.y, linestyle="none", **{**look, "markersize": 2})
    else:
        axes.plot(series.x, series.y, **look)


def as_svg(chart: Chart) -> str:
    from matplotlib import ticker  # slow to import, and only a report needs it
    from matplotlib.figure import Figure

    figure = Figure((5.4, 3.6), layout="constrained")
    axes = figure.add_subplot(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.spines[["top", "right"]].set_visible(False)
    if chart.is_logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_minor_formatter(ticker.NullFormatter())
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    if np.asarray(chart.series[0].x).dtype.kind == "i":
        axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    checks = [series for series in chart.series if series.style is Style.CHECK]
    for at, series in enumerate(series for series in chart.series if series.style is not Style.CHECK):
        _draw(axes, series, at)
    for at, series in enumerate(checks):
        axes.plot(series.x, series.y, "k--", linewidth=0.6, label=None if at else series.name)
    for x, name in chart.events:
        axes.axvline(x, color="grey", linestyle=":", linewidth=1)
        axes.annotate(name, (x, 0.5), (3, 0), axes.get_xaxis_transform(), "offset points", rotation=90, va="center")
    # Above the plot, the legend can hide no curve.
    figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=9)
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None})
    return "<svg" + text.getvalue().partition("<svg")[2]
