"""One message with its buttons. Its height does not follow the user's text size: what does not fit scrolls."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from gui import widgets
from gui.theme.look import Look, font
from gui.theme.palette import blend
from gui.widgets.term_label import TermLabel
from gui.widgets.text import breakable

Offer = tuple[str, Callable[[], object]]
PLAIN = "plain"
NEWS = "news"
TROUBLE = "trouble"
TITLE_PIXELS = 14
TEXT_PIXELS = 12
PADDING = 4
LARGEST_SHARE = 0.2
"""Of the window's height."""


class Message(NamedTuple):
    title: str
    text: str = ""
    offers: Sequence[Offer] = ()
    tone: str = NEWS


class MessageStrip(QFrame):
    fitted = Signal()
    """Its height may have changed."""

    def __init__(self, name: str, least_height: int) -> None:
        super().__init__()
        self.look = Look()
        self.message = Message("", tone=PLAIN)
        self.title = widgets.label()
        self.text = TermLabel()
        self.buttons: list[QPushButton] = []
        self._least_height = least_height
        self._room_scale = 1.0
        self._offers = widgets.row()
        self.area = widgets.scrolling(widgets.holder(widgets.column(None, self.title, self.text, None, spacing=0)))
        self.area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = widgets.row(self.area, self._offers, spacing=10)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, PADDING, 10, PADDING)
        self.setLayout(layout)
        self.setObjectName("strip")
        self.setAccessibleName(name)

    def set_look(self, look: Look, room_scale: float) -> None:
        """It takes the room that its text would need at `room_scale`."""
        self.look = look
        self._room_scale = room_scale
        self._restyle()
        self._fit()

    def _restyle(self) -> None:
        theme = self.look.theme
        tint = {
            PLAIN: theme.paper,
            NEWS: blend(theme.paper, theme.weight, 0.13),
            TROUBLE: blend(theme.paper, theme.wrong, 0.16),
        }[self.message.tone]
        self.setStyleSheet(
            f"#strip, QScrollArea, QScrollArea > QWidget > .QWidget {{ background: {tint}; }}"
            f"QPushButton {{ font-size: {round(TEXT_PIXELS * self._room_scale**0.5)}px; }}"
        )
        self.title.setStyleSheet(f"font-size: {round(TITLE_PIXELS * self.look.scale)}px; font-weight: bold;")
        self.text.setStyleSheet(f"font-size: {round(TEXT_PIXELS * self.look.scale)}px;")

    def show_message(self, message: Message) -> None:
        old = self.message
        self.message = message
        widgets.show_text(self.title, message.title)
        widgets.show_text(self.text, message.text)
        for button in self.buttons:
            widgets.discard(button)
        self.buttons = [widgets.button(name, action) for name, action in message.offers]
        for button in self.buttons:
            self._offers.addWidget(button)
            button.show()
        if message.tone != old.tone:
            self._restyle()
        if message.text != old.text:
            self.area.verticalScrollBar().setValue(0)
        self._fit()

    def _fit(self) -> None:
        if layout := self.layout():
            layout.activate()
        bounds = QRect(0, 0, self.area.width(), 0)
        needed = 2 * PADDING
        for text, pixels, bold in ((self.message.title, TITLE_PIXELS, True), (self.message.text, TEXT_PIXELS, False)):
            if text:
                metrics = QFontMetrics(font(round(pixels * self._room_scale), bold))
                needed += metrics.boundingRect(bounds, Qt.TextFlag.TextWordWrap, breakable(text)).height() + 1
        least = round(self._least_height * self._room_scale)
        most = round(LARGEST_SHARE * self.window().height())
        self.setFixedHeight(max(min(needed, most), least))
        self.fitted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()
