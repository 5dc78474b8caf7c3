"""Marks as lists of numbers, each mark stored once. resources/player/format.d.ts describes the result."""

from collections.abc import Hashable, Iterable
from itertools import chain, pairwise
from typing import Any, Generic, TypeVar

from gui.handout.views import apart
from gui.stage.marks import BASELINE, Boxes, Discs, Lines, Mark, Shapes, Text

GRAIN = 4
"""Places are whole numbers of this many to a pixel."""
Json = dict[str, Any]
Entry = TypeVar("Entry", bound=Hashable)


class Table(Generic[Entry]):
    """Numbers its entries in the order in which they first come."""

    def __init__(self) -> None:
        self._indices: dict[Entry, int] = {}

    def index(self, entry: Entry) -> int:
        return self._indices.setdefault(entry, len(self._indices))

    def entries(self) -> list[Entry]:
        return list(self._indices)


def _grains(numbers: Iterable[float]) -> list[int]:
    return [round(GRAIN * number) for number in numbers]


class Album:
    """Pictures of one size."""

    def __init__(self, width: float, height: float) -> None:
        self._size = {"width": width, "height": height}
        self._colours: Table[str] = Table()
        self._pens: Table[tuple[tuple[str, Any], ...]] = Table()
        self._marks: Table[tuple[int | str, ...]] = Table()
        self._pictures: Table[tuple[int, ...]] = Table()

    def add(self, marks: Iterable[Mark]) -> int:
        """Returns the picture's number. It lists the steps from each mark's number to the next, which pack well."""
        numbers = [self._marks.index(coded) for mark in marks for coded in self._coded(mark)]
        return self._pictures.index(tuple(after - before for before, after in pairwise([0, *numbers])))

    def as_json(self) -> Json:
        return {
            **self._size,
            "grain": GRAIN,
            "colours": list(map(apart, self._colours.entries())),
            "pens": list(map(dict, self._pens.entries())),
            "marks": self._marks.entries(),
            "pictures": self._pictures.entries(),
        }

    def _pen(self, kind: str, fill: str | None, edge: str | None = None, width: float = 0, **rest: Any) -> int:
        colours = {"fill": self._colour(fill), "edge": self._colour(edge)}
        return self._pens.index(tuple({"kind": kind, **colours, "width": round(width, 2), **rest}.items()))

    def _colour(self, colour: str | None) -> int | None:
        return self._colours.index(colour) if colour else None

    def _coded(self, mark: Mark) -> list[tuple[int | str, ...]]:
        match mark:
            case Text():
                back = self._coded(Boxes(mark.meaning, [mark.box], mark.back, 1)) if mark.back else []
                pen = self._pen("text", mark.ink, pixels=mark.pixels, bold=mark.bold)
                x, y = mark.box.centre
                return [*back, (pen, *_grains((x, y + BASELINE * mark.pixels, mark.box.width)), mark.text)]
            case Discs():
                pen = self._pen("discs", mark.fill, mark.edge, mark.width, radius=round(mark.radius, 2))
                return [(pen, *_grains(chain(*mark.centres)))]
            case Lines():
                dash = tuple(round(length * mark.width, 2) for length in mark.dash)
                pen = self._pen("lines", None, mark.ink, mark.width, dash=dash, overshoots=mark.overshoots)
                return [(pen, *_grains(chain(*mark.segments)))]
            case Boxes():
                pen = self._pen("boxes", mark.fill, opacity=round(mark.opacity, 2))
                return [(pen, *_grains(chain(*mark.boxes)))]
            case Shapes():
                pen = self._pen("shapes", mark.fill, mark.edge, mark.width)
                counted = ([len(corners), *_grains(chain(*corners))] for corners in mark.corners)
                return [(pen, *chain(*counted))]
