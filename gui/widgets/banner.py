"""The strip above the stage that says what to watch, or what has just happened, with what can be done about it."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from gui import widgets
from gui.state.view_state import ViewState
from gui.theme.look import Look
from gui.theme.palette import blend

Offer = tuple[str, Callable[[], object]]
PLAIN = "plain"
NEWS = "news"
TROUBLE = "trouble"
TRUTH_IS_HIDDEN = "The truth is hidden. T reveals it."


class Source(IntEnum):
    """Who can have a message in the banner, from the bottom to the top."""

    STORY = auto()
    LESSON = auto()
    PREDICT = auto()
    ANSWERING = auto()
    COMPILING = auto()
    NOTICE = auto()


WRITTEN_BY_AUTHORS = (Source.STORY, Source.LESSON)
"""Their text comes from a file, and may tell the truth."""


class Message(NamedTuple):
    title: str
    text: str = ""
    offers: Sequence[Offer] = ()
    tone: str = NEWS


class Banner(QFrame):
    """Each source sets and clears its own message, and the topmost shows. A notice lasts until anything new is said."""

    complained = Signal()

    def __init__(self, state: ViewState) -> None:
        super().__init__()
        self._state = state
        self.setObjectName("banner")
        self.look = Look()
        self.title = widgets.label()
        self.text = widgets.label()
        self.buttons: list[QPushButton] = []
        self.tone = PLAIN
        self._messages = {Source.STORY: Message("", tone=PLAIN)}
        self._offers = widgets.row()
        layout = widgets.row(widgets.column(self.title, self.text, spacing=1), self._offers, spacing=10)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 6, 10, 6)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setAccessibleName("Caption")
        state.truth_changed.connect(self._truth_changed)

    def set_look(self, look: Look) -> None:
        self.look = look
        theme = look.theme
        tint = {
            PLAIN: theme.paper,
            NEWS: blend(theme.paper, theme.weight, 0.13),
            TROUBLE: blend(theme.paper, theme.wrong, 0.16),
        }
        buttons = f"QPushButton {{ font-size: {round(12 * look.scale**0.5)}px; }}"
        self.setStyleSheet(f"#banner {{ background: {tint[self.tone]}; }} {buttons}")
        self.title.setStyleSheet(f"font-size: {round(14 * look.scale)}px; font-weight: bold;")
        self.text.setStyleSheet(f"font-size: {round(12 * look.scale)}px;")
        self.setMinimumHeight(round(48 * look.scale))

    def say(self, source: Source, message: Message) -> None:
        self._messages.pop(Source.NOTICE, None)
        self._messages[source] = message
        self._show_topmost()

    def words_of(self, source: Source) -> str:
        return self._messages[source].text if source in self._messages else ""

    def clear(self, source: Source) -> None:
        if self._messages.pop(source, None):
            self._show_topmost()

    def announce(self, title: str, text: str = "", offers: Sequence[Offer] = (), tone: str = NEWS) -> None:
        self.say(Source.NOTICE, Message(title, text, offers, tone))

    def complain(self, title: str, text: str = "", offers: Sequence[Offer] = ()) -> None:
        self.announce(title, text, [*offers, ("Dismiss", self.dismiss)], TROUBLE)
        self.complained.emit()

    def dismiss(self) -> None:
        self.clear(Source.NOTICE)

    def _truth_changed(self) -> None:
        self._messages.pop(Source.NOTICE, None)  # it may give the truth away
        self._show_topmost()

    def _show_topmost(self) -> None:
        source = max(self._messages)
        message = self._messages[source]
        is_withheld = self._state.hides_truth and source in WRITTEN_BY_AUTHORS
        widgets.show_text(self.title, message.title)
        widgets.show_text(self.text, TRUTH_IS_HIDDEN if is_withheld else message.text)
        for old in self.buttons:
            widgets.discard(old)
        self.buttons = [widgets.button(name, action) for name, action in message.offers]
        for made in self.buttons:
            self._offers.addWidget(made)
        if message.tone != self.tone:
            self.tone = message.tone
            self.set_look(self.look)
