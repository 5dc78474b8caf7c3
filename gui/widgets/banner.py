"""What to watch, in a strip above the stage; and what has just happened, in a strip of its own below it."""

from collections.abc import Sequence
from enum import IntEnum, auto

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLabel, QPushButton

from gui.state.view_state import ViewState
from gui.theme.look import Look
from gui.widgets.message_strip import NEWS, PLAIN, TROUBLE, Message, MessageStrip, Offer

__all__ = ["NEWS", "PLAIN", "TROUBLE", "Banner", "Message", "Offer", "Source"]


class Source(IntEnum):
    """Who can have a message in the banner, from the bottom to the top."""

    STORY = auto()
    AGENT = auto()
    LESSON = auto()
    COMPARING = auto()
    PREDICT = auto()
    ANSWERING = auto()
    WAITING = auto()
    COMPILING = auto()
    NOTICE = auto()


class Banner(QObject):
    """Each source sets and clears its own message, and the topmost shows as the heading.

    A notice shows as well as that, until it is dismissed or anything new is said.
    """

    complained = Signal()
    notice_changed = Signal()

    def __init__(self, state: ViewState) -> None:
        super().__init__(state)
        self.heading = MessageStrip("Caption", least_height=44)
        self.notice = MessageStrip("Notice", least_height=34)
        self.has_notice = False
        self._messages = {Source.STORY: Message("", tone=PLAIN)}
        state.truth_changed.connect(self.dismiss)  # it may give the truth away

    @property
    def _latest(self) -> MessageStrip:
        return self.notice if self.has_notice else self.heading

    @property
    def title(self) -> QLabel:
        """Like `text` and `buttons`: of the notice if there is one, and else of the heading."""
        return self._latest.title

    @property
    def text(self) -> QLabel:
        return self._latest.text

    @property
    def buttons(self) -> list[QPushButton]:
        return self._latest.buttons

    @property
    def tone(self) -> str:
        return self._latest.message.tone

    def set_look(self, look: Look, room_scale: float) -> None:
        for strip in (self.heading, self.notice):
            strip.set_look(look, room_scale)

    def say(self, source: Source, message: Message, *, keeps_notice: bool = False) -> None:
        if source is Source.NOTICE:
            self.notice.show_message(message._replace(offers=[*message.offers, ("Dismiss", self.dismiss)]))
            self.has_notice = True
            self.notice_changed.emit()
        else:
            if not keeps_notice:
                self.dismiss()
            self._messages[source] = message
            self._show_topmost()

    def clear(self, source: Source) -> None:
        if source is Source.NOTICE:
            self.dismiss()
        elif self._messages.pop(source, None):
            self._show_topmost()

    def announce(self, title: str, text: str = "", offers: Sequence[Offer] = (), tone: str = NEWS) -> None:
        self.say(Source.NOTICE, Message(title, text, offers, tone))

    def complain(self, title: str, text: str = "", offers: Sequence[Offer] = ()) -> None:
        self.announce(title, text, offers, TROUBLE)
        self.complained.emit()

    def dismiss(self) -> None:
        if self.has_notice:
            self.has_notice = False
            self.notice_changed.emit()

    def _show_topmost(self) -> None:
        self.heading.show_message(self._messages[max(self._messages)])
