"""The strip above the stage that says what to watch, or what has just happened, with what can be done about it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from gui import widgets
from gui.theme.look import Look, blend

Offer = tuple[str, Callable[[], object]]
PLAIN = "plain"
NEWS = "news"
TROUBLE = "trouble"


class Banner(QFrame):
    """Its own message is the scenario's story. Others lie on top of that until they are dismissed."""

    complained = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.look = Look()
        self.title = widgets.label()
        self.text = widgets.label()
        self.buttons: list[QPushButton] = []
        self.tone = PLAIN
        self._story: tuple[str, str, Sequence[Offer]] = ("", "", ())
        self.speaker: object = None
        """Who made the announcement that shows, if they said."""
        self._offers = widgets.row()
        layout = widgets.row(widgets.column(self.title, self.text, spacing=1), self._offers, spacing=10)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 6, 10, 6)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setAccessibleName("Caption")

    def set_look(self, look: Look) -> None:
        hid_truth = self.look.hide_truth
        self.look = look
        theme = look.theme
        if hid_truth != look.hide_truth:  # whatever was said may give the truth away
            if self.speaker:
                self.text.hide()
            else:
                self._show(*self._story, PLAIN)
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

    def tell_story(self, title: str, text: str, offers: Sequence[Offer] = ()) -> None:
        self._story = (title, text, offers)
        self._show(*self._story, PLAIN)

    def announce(
        self, title: str, text: str = "", offers: Sequence[Offer] = (), tone: str = NEWS, speaker: object = None
    ) -> None:
        self._show(title, text, offers, tone)
        self.speaker = speaker

    def complain(self, title: str, text: str = "", offers: Sequence[Offer] = ()) -> None:
        self._show(title, text, [*offers, ("Dismiss", self.dismiss)], TROUBLE)
        self.complained.emit()

    def dismiss(self) -> None:
        if self.tone != PLAIN:
            self._show(*self._story, PLAIN)

    def _show(self, title: str, text: str, offers: Sequence[Offer], tone: str) -> None:
        self.speaker = None
        widgets.show_text(self.title, title)
        widgets.show_text(
            self.text, "The truth is hidden. T reveals it." if self.look.hide_truth and tone == PLAIN else text
        )
        for old in self.buttons:
            widgets.discard(old)
        self.buttons = [widgets.button(name, action) for name, action in offers]
        for made in self.buttons:
            self._offers.addWidget(made)
        if tone != self.tone:
            self.tone = tone
            self.set_look(self.look)
