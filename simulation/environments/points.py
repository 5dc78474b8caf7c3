"""The points of a response curve, as a setting: listed, typed or read from a table, and checked for one target."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from simulation.core.errors import InputError
from simulation.core.numerals import decimal
from simulation.core.parameters import Parameter
from simulation.core.tree import Floats
from simulation.files.tables import TABLE_SUFFIXES
from simulation.files.tables.curves import read_curve_file

MOST_POINTS = 256
# In a run's memory, a row with the count and the crossing comes before the points.
HEAD = 0
COUNT, CROSSING = 0, 1
PLACE, CHANCE = 0, 1
_FRACTION = Parameter("points", "", None, "")


class Points(tuple[tuple[float, float], ...]):
    """Pairs of a place and its chance of the answer Left, from left to right."""

    def __str__(self) -> str:
        """As it can be typed."""
        return "; ".join(f"{place} {chance}" for place, chance in self)

    @property
    def crossings(self) -> list[float]:
        """Wherever the chance is one half. A level stretch there counts with each of its points."""
        found = [place for place, chance in self if chance == 0.5]
        for (left, start), (right, end) in pairwise(self):
            if min(start, end) < 0.5 < max(start, end):
                found.append(left + (right - left) * (0.5 - start) / (end - start))
        return sorted(found)

    @property
    def crossing(self) -> float:
        return self.crossings[0]


@dataclass(frozen=True)
class PointsParameter(Parameter):
    reads_tables = True

    @property
    def allowed(self) -> str:
        return f"a table's file name, or 2 to {MOST_POINTS} pairs of a point and a chance, both from 0 to 1"

    @property
    def stored_kind(self) -> Any:
        return np.dtype((float, (1 + MOST_POINTS, 2)))

    def stored(self, value: Points) -> Floats:
        rows = np.zeros((1 + MOST_POINTS, 2))
        rows[: 1 + len(value)] = [(len(value), value.crossing), *value]
        return rows

    def given(self, stored: Floats) -> Points:
        return Points(map(tuple, stored[1 : 1 + int(stored[HEAD, COUNT])].tolist()))

    def resolved(self, value: object, folder: Path) -> object:
        if isinstance(value, str) and Path(value.strip()).suffix.lower() in TABLE_SUFFIXES:
            try:
                return read_curve_file(folder / value.lstrip(" ").rstrip())
            except InputError as error:
                raise InputError(str(error), self.name) from error
        return value

    def check(self, value: object, where: str = "") -> Points:
        key = f"{where}.{self.name}" if where else self.name
        pairs = _typed_pairs(value) if isinstance(value, str) else value
        if not isinstance(pairs, list | tuple):
            self._refuse(f"{key} must be {self.allowed}, not {value!r:.60}.")
        for at, pair in enumerate(pairs, 1):
            if not (isinstance(pair, list | tuple) and len(pair) == 2 and all(map(_FRACTION.accepts, pair))):
                self._refuse(f"{key}: pair {at} must be a point and a chance, both from 0 to 1, not {pair!r:.60}.")
        if not 2 <= len(pairs) <= MOST_POINTS:
            self._refuse(f"{key} must have 2 to {MOST_POINTS} points, not {len(pairs):,}.")
        points = Points(sorted((float(place), float(chance)) for place, chance in pairs))
        for (left, _), (right, _) in pairwise(points):
            if left == right:
                self._refuse(f"{key} has the point {left:g} twice. Give each point one chance.")
        if fault := _why_no_target(points):
            self._refuse(f"{key} has no target, which is where the chance of Left rises through one half. {fault}")
        return points

    def _refuse(self, message: str) -> NoReturn:
        raise InputError(message, self.name)


def _typed_pairs(text: str) -> list[list[object]] | None:
    """None for text without a number. A word that is no number stays, to be refused by name."""
    words = [word for each in re.split(r"[\s;()\[\]]+", text) if (word := each.strip(","))]
    numbers: list[object] = [word if decimal(word) is None else decimal(word) for word in words]
    if all(isinstance(each, str) for each in numbers):
        return None
    return [numbers[at : at + 2] for at in range(0, len(numbers), 2)]


def _why_no_target(points: Points) -> str:
    crossings = points.crossings
    first = points[0][CHANCE]
    last = points[-1][CHANCE]
    if len(crossings) > 1:
        return f"This curve is at one half at both {crossings[0]:.4g} and {crossings[1]:.4g}. Smooth it, or cut it."
    if first > 0.5 > last:
        return "This curve falls through it. Give 1 minus each chance."
    if not first < 0.5 < last:
        return f'This curve goes from {first:g} to {last:g}. For a rise between any two levels, use model = "curve".'
    return ""
