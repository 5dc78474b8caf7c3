"""A picture as plain data. Painters know these marks and nothing else. Like marks come in batches, for speed."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

Point = tuple[float, float]
Segment = tuple[float, float, float, float]
Dash = tuple[float, ...]
"""The lengths of a dash and of a gap, in widths of the line."""
SOLID: Dash = ()
DASHED: Dash = (4, 2)
DOTTED: Dash = (1, 2)
LANE_DASHES = (SOLID, DASHED, DOTTED, (4, 2, 1, 2))
BASELINE = 0.36
"""How far the baseline lies below the middle of the digits, in font sizes."""


class Meaning(StrEnum):
    """What a mark stands for. The legend explains each that does not explain itself."""

    TREE = auto()
    SCALE = auto()
    WORDS = auto()
    POINTER = auto()
    VALUE = auto()
    WEIGHT = auto()
    CLOSED = auto()
    CLOSE_UP = auto()
    WALKER = auto()
    TRAIL = auto()
    JUMP = auto()
    MOVE = auto()
    POSSIBLE_JUMP = auto()
    AUTOMATA = auto()
    ANSWER = auto()
    LIE = auto()
    RULED_OUT = auto()
    STRETCH = auto()
    TARGET = auto()
    OLD_TARGET = auto()
    RESPONSE = auto()
    BAR = auto()
    MEMORY = auto()
    BRANCH = auto()
    SAMPLED = auto()
    PURSUED = auto()
    UPDATED = auto()
    REWARD = auto()
    PENALTY = auto()
    ESTIMATE = auto()
    TRUE_REWARD = auto()
    PADDING = auto()
    DIFFERENCE = auto()


SELF_EXPLAINING = {Meaning.TREE, Meaning.SCALE, Meaning.WORDS, Meaning.POINTER}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, half_width: float, half_height: float) -> "Box":
        x, y = centre
        return cls(x - half_width, y - half_height, x + half_width, y + half_height)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def moved_into(self, outer: "Box") -> "Box":
        across = max(outer.left - self.left, min(outer.right - self.right, 0))
        down = max(outer.top - self.top, min(outer.bottom - self.bottom, 0))
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def nearest_to(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


class Discs(NamedTuple):
    meaning: Meaning
    centres: Sequence[Point]
    radius: float
    fill: str | None
    edge: str | None
    width: float
    keys: Sequence[str] = ()
    """For nodes, a name for each that is the same in every frame."""


class Lines(NamedTuple):
    meaning: Meaning
    segments: Sequence[Segment]
    ink: str
    width: float
    dash: Dash
    overshoots: bool
    """By half its width at each end, which closes the gaps in a bend."""


class Boxes(NamedTuple):
    meaning: Meaning
    boxes: Sequence[Box]
    fill: str
    opacity: float


class Shapes(NamedTuple):
    meaning: Meaning
    corners: Sequence[Sequence[Point]]
    """Of each convex polygon."""
    fill: str
    edge: str | None
    width: float
    is_faint: bool
    """So close to the paper's colour that its sides need no smoothing, which is slow."""


class Text(NamedTuple):
    meaning: Meaning
    box: Box
    """The text stands in its middle."""
    text: str
    ink: str
    pixels: int
    bold: bool
    back: str | None
    """A fill for its box."""


Mark = Discs | Lines | Boxes | Shapes | Text
