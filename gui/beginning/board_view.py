"""Paints a board, and turns the mouse and the keys into questions."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.beginning.board import YOUR_MOVE, Board, Phase, Showing
from gui.beginning.channel_board import COUNT
from gui.stage.marks import Box, Mark
from gui.stage.qt_painter import paint, style_of
from gui.theme.look import Look

WAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
PICKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class BoardView(QWidget):
    picked = Signal(object)
    """A point or an action, while it is the user's move."""
    stepped = Signal(int)
    """An arrow key, in the machine's turn."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self.board: Board | None = None
        self._phase = Phase.ASKING
        self._step = 0
        self._cursor: float = 0
        self.setAccessibleName("Board")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_board(self, board: Board) -> None:
        self.board = board
        self._cursor = board.first_cursor

    def show_phase(self, phase: Phase, step: int) -> None:
        self._phase = phase
        self._step = step
        self.setCursor(Qt.CursorShape.PointingHandCursor if phase in YOUR_MOVE else Qt.CursorShape.ArrowCursor)
        self.update()

    @property
    def _box(self) -> Box:
        return Box(0, 0, self.width(), self.height())

    def marks(self) -> list[Mark]:
        showing = Showing(self._phase, self._step, self._cursor if self._phase in YOUR_MOVE else None)
        return self.board.marks(style_of(self.look), self._box, showing) if self.board else []

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint(painter, self.marks())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.board:
            self._cursor = self.board.question_at(self._box, event.position().x())
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self._phase in YOUR_MOVE:
            self.picked.emit(self._cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in WAYS and self._phase is Phase.MACHINE:
            self.stepped.emit(WAYS[key])
        elif not self.board or self._phase not in YOUR_MOVE:
            event.ignore()
        elif key in WAYS:
            is_fine = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._cursor = self.board.moved(self._cursor, WAYS[key], is_fine)
            self.update()
        elif self.board.has_numbered_places and 0 <= key - Qt.Key.Key_1 < COUNT:
            self._cursor = key - Qt.Key.Key_1
            self._pick_by(event)
        elif key in PICKING_KEYS:
            self._pick_by(event)
        else:
            event.ignore()

    def _pick_by(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():  # or a key that is held would use up the round
            self.picked.emit(self._cursor)
