"""The outlook, as a curve over the timeline."""

import math
from collections.abc import Callable

import numpy as np

from gui.stage.marks import Box, Meaning, Point
from gui.stage.sheet import LEFT, Label, Sheet
from gui.theme.palette import blend
from simulation.debugger.outlook.results import Outlook, TurningPoint, whole_percent

HEIGHT = 40
BIN_PIXELS = 3
NEAR_PIXELS = 6
XOf = Callable[[float], float]


def _y_of(box: Box, chance: float) -> float:
    return box.bottom - chance * box.height


def draw_scale(sheet: Sheet, box: Box) -> None:
    sheet.boxes(Meaning.SCALE, [box], sheet.theme.paper)
    sheet.stroke(Meaning.SCALE, [(box.left, box.centre[1]), (box.right, box.centre[1])], sheet.theme.faint)


def write_remark(sheet: Sheet, box: Box, text: str) -> None:
    sheet.write(
        Label(Meaning.WORDS, sheet.elide(text, box.width - 12), sheet.theme.muted, 11, False, sheet.theme.paper),
        *box.centre,
    )


def draw_curve(sheet: Sheet, box: Box, outlook: Outlook, x_of: XOf) -> None:
    """With its 95% interval behind it. Points that share a few pixels are drawn as their mean."""
    theme = sheet.theme
    xs = np.array([x_of(moment) for moment in outlook.moments.tolist()])
    firsts = np.flatnonzero(np.diff(xs // BIN_PIXELS, prepend=-1))
    sizes = np.diff(firsts, append=len(xs))
    x, chance, low, high = (np.add.reduceat(each, firsts) / sizes for each in (xs, outlook.chances, *outlook.intervals))
    if any(point.seeds for point in outlook.points):
        tops, bottoms = (_points(box, x, edge) for edge in (high, low))
        pieces = list(zip(tops, tops[1:], bottoms[1:], bottoms, strict=False))
        sheet.shapes(Meaning.SCALE, pieces, blend(theme.paper, theme.weight, 0.3), is_faint=True)
    sheet.stroke(Meaning.VALUE, _points(box, x, chance), theme.weight, 1.5)
    for each in outlook.turning_points:
        _turning_point(sheet, (x_of(each.moment), _y_of(box, each.after)))


def _points(box: Box, xs: np.ndarray, chances: np.ndarray) -> list[Point]:
    return [(x, _y_of(box, chance)) for x, chance in zip(xs.tolist(), chances.tolist(), strict=True)]


def _turning_point(sheet: Sheet, at: Point) -> None:
    sheet.disc(Meaning.POINTER, at, 3, sheet.theme.ink, sheet.theme.paper)


def write_key(sheet: Sheet, key: Box, outlook: Outlook, now: int) -> None:
    """The outlook at the present moment, what it is of, and the sign of a turning point."""
    theme = sheet.theme
    point = outlook.nearest(now)
    low, high = point.interval
    title = f"Outlook {'' if point.moment == now else '≈ '}{whole_percent(point.chance)}"
    exactness = "(exact)" if point.moment == now else ""
    sureness = f"({math.floor(100 * low)}% to {min(math.ceil(100 * high), 100)}%)" if point.seeds else exactness
    sheet.write(Label(Meaning.WORDS, title, theme.weight, 11, True), key.left, key.top + 8, LEFT)
    after_title = key.left + sheet.width_of(title, 11, True) + 5
    sheet.write(Label(Meaning.WORDS, sureness, theme.muted, 10), after_title, key.top + 8, LEFT)
    words = sheet.elide(f"that it {outlook.aim.words}", key.width, 10)
    sheet.write(Label(Meaning.WORDS, words, theme.muted, 10), key.left, key.top + 21, LEFT)
    if outlook.turning_points:
        _turning_point(sheet, (key.left + 4, key.top + 34))
        sheet.write(Label(Meaning.WORDS, "turning point (Y)", theme.muted, 10), key.left + 12, key.top + 34, LEFT)


def turning_point_near(outlook: Outlook, x: float, x_of: XOf) -> TurningPoint | None:
    gaps = [abs(x_of(each.moment) - x) for each in outlook.turning_points]
    return outlook.turning_points[gaps.index(min(gaps))] if gaps and min(gaps) <= NEAR_PIXELS else None
