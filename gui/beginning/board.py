"""What the two boards share. A board turns a game into the stage's marks, without Qt."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from gui.stage.marks import Box, Mark, Meaning, Point
from gui.stage.sheet import Label, Sheet, Style
from simulation.core.tree import level, point_in
from simulation.teaching.games.game import Game

MARGIN = 36
LEGEND_HEIGHT = 22


class Phase(Enum):
    ASKING = auto()
    CHOOSING = auto()
    RESULT = auto()
    MACHINE = auto()
    SCORES = auto()


YOUR_MOVE = (Phase.ASKING, Phase.CHOOSING)
"""The truth is hidden, and the board takes clicks."""


class Showing(NamedTuple):
    phase: Phase
    step: int = 0
    """Of the machine."""
    cursor: float | None = None
    """The question that Enter or a click would ask."""


class Board(ABC):
    first_cursor: float
    has_numbered_places = False

    def __init__(self, game: Game) -> None:
        self.game = game

    def marks(self, style: Style, box: Box, showing: Showing) -> list[Mark]:
        sheet = Sheet(style, box)
        self._draw(sheet, inside(box), showing)
        legend = Label(
            Meaning.WORDS, sheet.elide(self._legend(showing.phase), box.width - 8, 12), style.theme.muted, 12
        )
        sheet.write(legend, box.centre[0], box.bottom - LEGEND_HEIGHT / 2)
        return sheet.marks

    def question_at(self, box: Box, x: float) -> float:
        room = inside(box)
        return self._question_for(min(max((x - room.left) / room.width, 0), 1))

    @abstractmethod
    def moved(self, cursor: float, way: int, is_fine: bool) -> float:
        """The cursor after an arrow key."""

    @abstractmethod
    def _question_for(self, share: float) -> float:
        """At that share of the board's width."""

    @abstractmethod
    def _draw(self, sheet: Sheet, room: Box, showing: Showing) -> None: ...

    @abstractmethod
    def _legend(self, phase: Phase) -> str: ...


def inside(box: Box) -> Box:
    return Box(box.left + MARGIN, box.top + 12, box.right - MARGIN, box.bottom - LEGEND_HEIGHT)


def across(room: Box, share: float) -> float:
    return room.left + share * room.width


def tree_places(room: Box, depth: int) -> dict[int, Point]:
    """Each node stands over the middle of what it stands for."""
    return {
        node: (across(room, point_in(node, 0.5)), room.top + room.height * level(node) / depth)
        for node in range(1, 2 << depth)
    }


def draw_edges(sheet: Sheet, places: dict[int, Point], nodes: Sequence[int], ink: str, width: float) -> None:
    """From each of these nodes to its parent."""
    sheet.lines(Meaning.TREE, [(*places[node >> 1], *places[node]) for node in nodes], ink, width)
