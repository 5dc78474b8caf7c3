"""Marks as lists of numbers, each mark stored once. resources/player/format.d.ts describes the result."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from gui.handout.views import apart
from gui.stage.marks import BASELINE, SOLID, Boxes, Dash, Discs, Lines, Mark, Meaning, Shapes, Text

Numbered = dict[tuple[type, Meaning], list[tuple[Mark, list[int]]]]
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


class Pen(NamedTuple):
    kind: str
    fill: str | None
    edge: str | None = None
    width: float = 0
    radius: float = 0
    dash: Dash = SOLID
    overshoots: bool = False
    opacity: float = 1
    pixels: int = 0
    bold: bool = False

    def as_json(self) -> Json:
        return {**self._asdict(), "fill": self.fill and apart(self.fill), "edge": self.edge and apart(self.edge)}


class Album:
    """Pictures of one size."""

    def __init__(self, width: float, height: float) -> None:
        self._size = {"width": width, "height": height}
        self._pens: Table[Pen] = Table()
        self._marks: Table[tuple[int | str, ...]] = Table()
        self._pictures: Table[tuple[int, ...]] = Table()
        self._known_texts: dict[Text, list[int]] = {}
        self._last_shapes: Numbered = {}
        """Those of the last picture, with their numbers. Most stay, and comparing is quicker than rounding."""

    def add(self, marks: Iterable[Mark]) -> int:
        """Returns the picture's number. It lists the steps from each mark's number to the next, which pack well."""
        numbers = []
        shapes: Numbered = defaultdict(list)
        for mark in marks:
            if isinstance(mark, Text):
                numbers += self._numbers(mark)
                continue
            kind = (type(mark), mark.meaning)
            own = next((known for other, known in self._last_shapes.get(kind, ()) if other == mark), None)
            own = own or self._numbers(mark)
            shapes[kind].append((mark, own))
            numbers += own
        self._last_shapes = shapes
        return self._pictures.index(tuple(after - before for before, after in pairwise([0, *numbers])))

    def as_json(self) -> Json:
        return {
            **self._size,
            "grain": GRAIN,
            "pens": [pen.as_json() for pen in self._pens.entries()],
            "marks": self._marks.entries(),
            "pictures": self._pictures.entries(),
        }

    def _number(self, pen: Pen, *numbers: int | str) -> int:
        return self._marks.index((self._pens.index(pen), *numbers))

    def _numbers(self, mark: Mark) -> list[int]:
        match mark:
            case Text():
                if mark not in self._known_texts:  # most marks are labels that the last picture had too
                    self._known_texts[mark] = self._text_numbers(mark)
                return self._known_texts[mark]
            case Discs():
                pen = Pen("discs", mark.fill, mark.edge, mark.width, mark.radius)
                return [self._number(pen, *_grains(chain(*mark.centres)))]
            case Lines():
                pen = Pen("lines", None, mark.ink, mark.width, dash=mark.dash, overshoots=mark.overshoots)
                return [self._number(pen, *_grains(chain(*mark.segments)))]
            case Boxes():
                return [self._number(Pen("boxes", mark.fill, opacity=mark.opacity), *_grains(chain(*mark.boxes)))]
            case Shapes():
                counted = ([len(corners), *_grains(chain(*corners))] for corners in mark.corners)
                return [self._number(Pen("shapes", mark.fill, mark.edge, mark.width), *chain(*counted))]

    def _text_numbers(self, text: Text) -> list[int]:
        back = self._numbers(Boxes(text.meaning, [text.box], text.back, 1)) if text.back else []
        x, y = text.box.centre
        place = _grains((x, y + BASELINE * text.pixels, text.box.width))
        return [*back, self._number(Pen("text", text.ink, pixels=text.pixels, bold=text.bold), *place, text.text)]
