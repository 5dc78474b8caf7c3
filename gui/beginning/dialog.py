"""The three-minute start: a choice of two games, and then a round of one."""

import secrets
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLabel, QStackedLayout, QWidget

from gui import widgets
from gui.beginning.board import Board
from gui.beginning.channel_board import ChannelBoard
from gui.beginning.leak_board import LeakBoard
from gui.beginning.round_page import RoundPage
from gui.panels.thumbnails import thumbnail
from gui.theme.look import Look
from gui.widgets.card import Card
from gui.widgets.term_label import TermLabel
from simulation.teaching.games.channels import ChannelGame
from simulation.teaching.games.game import Game
from simulation.teaching.games.leak import LeakGame

GAMES: dict[str, tuple[type[Game], type[Board]]] = {
    "leak": (LeakGame, LeakBoard),
    "channels": (ChannelGame, ChannelBoard),
}
SEED_RANGE = 10_000
PICTURE_WIDTH = 220
WELCOME = (
    "Many things can be learnt only by trying, from answers that are often wrong: the right dose, a good radio "
    "channel, the place of a leak. A learning automaton is a small rule for doing that. Before you watch one, be the "
    "learner yourself. Then the machine plays the same problem, and you compare scores."
)


def new_seed() -> int:
    return secrets.randbelow(SEED_RANGE)


class BeginningDialog(QDialog):
    wants_run = Signal(object)
    """With the game, as is `wants_lesson`."""
    wants_lesson = Signal(object)

    def __init__(self, window: QWidget, look: Look) -> None:
        super().__init__(window)
        self.setObjectName("page")
        self._look = look
        self.round: RoundPage | None = None
        self.cards = {name: self._card(name) for name in GAMES}
        note = widgets.label(
            "Point at a word with a dotted line to read what it means. All numbers are made up.", "note"
        )
        choice = widgets.column(
            widgets.label("You are the learner", "title"),
            TermLabel(WELCOME, "prose"),
            widgets.row(*self.cards.values(), spacing=16),
            note,
            spacing=16,
        )
        choice.setStretch(2, 1)
        self._pages = QStackedLayout()
        self._pages.addWidget(widgets.scrolling(widgets.holder(choice)))
        self.setLayout(widgets.column(self._pages, margin=20))
        self.setWindowTitle("The three-minute start")
        self.setMinimumSize(600, 400)
        widgets.resize_within_screen(self, 860, 600)
        self.cards["leak"].setFocus()

    def _card(self, name: str) -> Card:
        words = GAMES[name][0].words
        picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        picture.setPixmap(thumbnail(name, self._look.theme, PICTURE_WIDTH, self.devicePixelRatio()))
        lines = (widgets.label(words.title, "title"), widgets.label(words.invitation, "prose"))
        content = widgets.column(None, picture, *lines, None, margin=16, spacing=8)
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return Card(words.title, content, partial(self.begin, name), role="game")

    def begin(self, name: str) -> None:
        game, board = GAMES[name]
        self.round = page = RoundPage(board(game(new_seed())), self._look)
        page.wants_games.connect(self._show_games)
        page.wants_run.connect(self.wants_run)
        page.wants_lesson.connect(self.wants_lesson)
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        page.view.setFocus()

    def _show_games(self) -> None:
        self._pages.setCurrentIndex(0)
        self.cards["leak"].setFocus()
        if self.round:
            self._pages.removeWidget(self.round)
            widgets.discard(self.round)
            self.round = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space goes on as Enter does, unless the key is only being held."""
        if event.isAutoRepeat():
            return
        if event.key() == Qt.Key.Key_Space and self.round and self.round.buttons:
            self.round.buttons[-1].click()
        else:
            super().keyPressEvent(event)
