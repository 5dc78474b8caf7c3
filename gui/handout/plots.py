"""A run's plots as marks: the axes, and the curves that the player uncovers as the run goes on."""

from typing import NamedTuple

import numpy as np

from gui.handout.coding import Album, Json
from gui.handout.views import BOTH, apart
from gui.plots import band, outlook_strip
from gui.plots.series import KINDS, Kind, corners_of, past_of, span_of, thinned, title_of
from gui.plots.ticks import labelled_ticks, rounded_up
from gui.stage.marks import DASHED, LANE_DASHES, SOLID, Box, Dash, Meaning
from gui.stage.plain_type import text_width
from gui.stage.sheet import RIGHT, Label, Sheet, Style
from gui.theme.palette import blend
from simulation.core.axis import PLAIN
from simulation.core.events import JUMP
from simulation.core.tree import Floats
from simulation.debugger.outlook.results import Outlook
from simulation.debugger.snapshot import Frame, Snapshot

WHOLE = Box(0, 0, 292, 140)
INSIDE = Box(40, 8, 278, 108)
STYLE = Style(BOTH, 1.0, text_width)
SHORTEST_SPAN = 10
MOST_POINTS = 200
MOST_JUMP_MARKS = 60
BUSY_SWINGS = 12
"""A curve that travels this many times the plot's height is drawn thin."""
Ticks = list[tuple[float, str]]


class Key(NamedTuple):
    sample: str
    """The class that the player draws it by."""
    ink: str
    text: str


SAMPLES: dict[Dash, str] = dict(zip(LANE_DASHES, ("solid", "dashed", "dotted", "dash-dotted"), strict=True))


class _Plot:
    def __init__(self, frame: Frame, span: tuple[float, float], ticks: Ticks) -> None:
        """`span` has the values at the bottom and at the top."""
        self.end = rounded_up(max(frame.now, SHORTEST_SPAN))
        self.span = span
        self.keys: list[Key] = []
        self.axes = Sheet(STYLE, WHOLE)
        self.curves = Sheet(STYLE, WHOLE)
        for value, text in ticks:
            y = float(self.y_of(np.array(value)))
            self.axes.stroke(Meaning.SCALE, [(INSIDE.left, y), (INSIDE.right, y)], blend(BOTH.paper, BOTH.faint, 0.6))
            self.axes.write(Label(Meaning.SCALE, text, BOTH.muted, 10), INSIDE.left - 5, y, RIGHT)
        base = INSIDE.bottom + 3
        self.axes.stroke(Meaning.SCALE, [(INSIDE.left, base), (INSIDE.right, base)], BOTH.muted)
        for value, text in labelled_ticks(0, self.end, 5, whole=True):
            x = self.x_of(value)
            self.axes.stroke(Meaning.SCALE, [(x, base), (x, base + 3)], BOTH.muted)
            self.axes.write(Label(Meaning.SCALE, text, BOTH.muted, 10), x, base + 10)
        self.axes.write(Label(Meaning.SCALE, frame.unit, BOTH.muted, 10), INSIDE.centre[0], base + 22)

    def x_of(self, moment: float) -> float:
        return INSIDE.left + INSIDE.width * moment / self.end

    def y_of(self, values: Floats) -> Floats:
        bottom, top = self.span
        return INSIDE.bottom - INSIDE.height * np.clip((values - bottom) / (top - bottom), 0, 1)

    def points(self, moments: Floats, values: Floats) -> list[tuple[float, float]]:
        return list(zip(map(self.x_of, moments.tolist()), self.y_of(values).tolist(), strict=True))

    def trace(self, moments: Floats, values: Floats, ink: str, width: float, dash: Dash = SOLID) -> None:
        known = np.isfinite(values)
        moments, values = thinned(moments[known], values[known], MOST_POINTS)
        if np.abs(np.diff(self.y_of(values))).sum() > BUSY_SWINGS * INSIDE.height:
            self.curves.stroke(Meaning.VALUE, self.points(moments, values), ink)
        else:
            self.curves.stroke(Meaning.VALUE, self.points(moments, values), ink, width, dash)

    def as_json(self, title: str, notes: list[tuple[int, str]]) -> Json:
        album = Album(WHOLE.width, WHOLE.height)
        return {
            "title": title,
            "keys": [{"sample": key.sample, "colour": apart(key.ink), "text": key.text} for key in self.keys],
            "axes": album.add(self.axes.marks),
            "curves": album.add(self.curves.marks),
            "album": album.as_json(),
            "left": INSIDE.left / WHOLE.width,
            "stride": INSIDE.width / self.end / WHOLE.width,
            "notes": notes,
        }


def plots_of(shown: Frame, first: str) -> list[Json]:
    """Up to that frame, and no further."""
    names = sorted(shown.scenario.problem.plots, key=lambda name: name != first)
    return [_run_plot(KINDS[name], shown) for name in names if shown.has_truth or not KINDS[name].needs_truth]


def _scaled(kind: Kind, frame: Frame) -> _Plot:
    axis = frame.scenario.axis if kind.is_on_axis else PLAIN
    if frame.scenario.problem.count and kind.is_on_axis:
        return _Plot(frame, (axis.low, axis.high), labelled_ticks(axis.low, axis.high, 4))
    depth = max(lane.scenario.depth for lane in frame.lanes)
    low, high = kind.span(depth) if kind.span else span_of([kind.curve(past_of(lane), lane) for lane in frame.lanes])
    ticks = labelled_ticks(low, high, 5, kind.has_whole_ticks, kind.is_logarithmic, axis)
    return _Plot(frame, (high, low) if kind.runs_downwards else (low, high), ticks)


def _run_plot(kind: Kind, frame: Frame) -> Json:
    plot = _scaled(kind, frame)
    has_lanes = len(frame.lanes) > 1
    inks = BOTH.lanes if has_lanes else (kind.ink(BOTH),)
    _add_band(plot, kind, frame, inks[frame.focus])
    _add_reference(plot, kind, frame)
    for index, lane in enumerate(frame.lanes):
        if kind.is_per_level and index != frame.focus:
            continue
        rows = past_of(lane)
        values = kind.curve(rows, lane)
        columns = values.T if kind.is_per_level else [values]
        dash = LANE_DASHES[0 if kind.is_per_level else index]
        for at, column in enumerate(columns):
            shade = blend(inks[index], BOTH.paper, 0.7 * at / len(columns))
            plot.trace(rows[frame.clock], column, shade, 1.2 if at else 1.8, dash)
        if has_lanes:
            plot.keys.append(Key(SAMPLES[dash], inks[index], frame.labels[index]))
        if kind.is_per_level:
            plot.keys += [
                Key("solid", inks[index], "root"),
                Key("solid", blend(inks[index], BOTH.paper, 0.5), "deeper"),
            ]
        if kind.marks_jumps and lane.scenario.learner.emits & JUMP and index == frame.focus:
            _add_jumps(plot, lane, frame.clock, values)
    return plot.as_json(title_of(kind, frame.scenario), [])


def _add_band(plot: _Plot, kind: Kind, frame: Frame, ink: str) -> None:
    if not (shown := frame.lane.whole_band):
        return
    edges = band.edges_of(shown.band, kind, frame.lane).between(0, min(frame.now, shown.until), MOST_POINTS // 3)
    if len(edges.x) > 1:
        outline = plot.points(edges.x, edges.low) + plot.points(edges.x, edges.high)[::-1]
        plot.curves.shapes(Meaning.SCALE, [outline], blend(BOTH.paper, ink, 0.16))
        plot.keys.append(Key("area", blend(BOTH.paper, ink, 0.25), band.NAME))


def _add_reference(plot: _Plot, kind: Kind, frame: Frame) -> None:
    rows = past_of(frame.lane)
    if kind.reference and np.isfinite(values := kind.reference(rows, frame.lane)).any():
        corners = corners_of(values)
        plot.trace(rows[frame.clock][corners], values[corners], BOTH.ink, 1, DASHED)
        plot.keys.append(Key("dashed", BOTH.ink, kind.reference_name))


def _add_jumps(plot: _Plot, lane: Snapshot, clock: str, values: Floats) -> None:
    rows = past_of(lane)
    jumped = np.flatnonzero(np.diff(rows["jumps"])) + 1
    if len(jumped) <= MOST_JUMP_MARKS:
        plot.curves.discs(Meaning.JUMP, plot.points(rows[clock][jumped], values[jumped]), 2.5, BOTH.jump, None)
        plot.keys.append(Key("dot", BOTH.jump, "jump"))


def outlook_plot(outlook: Outlook, frame: Frame) -> Json:
    plot = _Plot(frame, (0, 1), [(0, "0%"), (0.5, "50%"), (1, "100%")])
    outlook_strip.draw_curve(plot.curves, INSIDE, outlook, plot.x_of)
    if outlook.turning_points:
        plot.keys.append(Key("dot", BOTH.ink, "turning point"))
    notes = sorted((each.moment, each.text) for each in outlook.turning_points)
    return plot.as_json(f"Outlook: the chance that it {outlook.aim.words}", notes)
