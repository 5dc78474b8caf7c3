"""The start page: what the program is for, and a group for each thing that one may want to do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMargins, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from gui import widgets
from gui.panels.catalogue import Entry, Group, Kind, entries_of, start_groups
from gui.panels.thumbnails import thumbnail
from gui.theme.look import Look
from gui.theme.palette import Theme
from gui.widgets.card import Card
from gui.widgets.term_label import TermLabel

PURPOSE = "Watch simple rules learn by trial, from answers that are often wrong."
NAMES = (
    "HSSL, Hierarchical Stochastic Searching on the Line, finds a hidden point.\n"
    "HDPA, the Hierarchical Discrete Pursuit Automaton, finds the best action."
)
PICTURE_WIDTH = 63
FRAME = QMargins(1, 1, 1, 1)
SETTLING_MILLISECONDS = 30
"""Until an opened group has its height."""
RECENT = Group("recent", "Recent files", "", "")


class Section(QWidget):
    """A group's card, and under it its entries, which are made when they are first wanted."""

    def __init__(self, group: Group, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.group = group
        self.entries: list[Card] = []
        self.picture = QLabel()
        self.picture.setProperty("role", "thumbnail")
        self.line = TermLabel(group.line, "note")
        self._sign = widgets.label("" if group.command else "▸", "note", wrap=False)
        top = widgets.row(widgets.label(group.title, "name"), self._sign, spacing=0)
        top.setStretch(0, 1)
        content = widgets.row(self.picture, widgets.column(None, top, self.line, None, spacing=0), margin=4, spacing=8)
        content.setStretch(1, 1)
        self.card = Card(group.title, content, clicked)
        self.card.setAccessibleDescription(group.line)
        self._list = widgets.column(spacing=0)
        self._list.setContentsMargins(8, 0, 0, 6)
        self.details = widgets.holder(self._list)
        self.details.hide()
        self.setLayout(widgets.column(self.card, self.details, spacing=0))

    @property
    def is_open(self) -> bool:
        return not self.details.isHidden()

    def set_open(self, is_open: bool) -> None:
        self.details.setVisible(is_open)
        if not self.group.command:
            self._sign.setText("▾" if is_open else "▸")

    def fill(self, entries: list[Entry], choose: Callable[[Entry], object]) -> None:
        for card in self.entries:
            widgets.discard(card)
        self.entries = [_entry_card(entry, partial(choose, entry)) for entry in entries]
        before = self.card
        for card in self.entries:
            self._list.addWidget(card)
            QWidget.setTabOrder(before, card)
            before = card


def _entry_card(entry: Entry, clicked: Callable[[], object]) -> Card:
    content = widgets.column(widgets.label(entry.title, "link"), margin=3, spacing=0)
    if entry.line:
        content.addWidget(TermLabel(entry.line, "note"))
        content.setContentsMargins(3, 6, 3, 6)
    card = Card(entry.title, content, clicked)
    if entry.tip:
        card.setToolTip(widgets.plain_tip(entry.tip))
    return card


class StartPage(QScrollArea):
    chosen = Signal(object)
    """With a file's path."""
    commanded = Signal(str)
    manual_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Start page")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._theme: Theme | None = None
        self._recent: list[Path] = []
        groups = (RECENT, *start_groups())
        self.sections = {group.name: Section(group, partial(self._take_click, group)) for group in groups}
        self.sections[RECENT.name].picture.hide()
        self.sections[RECENT.name].hide()
        self.names = TermLabel(NAMES, "note")
        introduction = widgets.column(widgets.label(PURPOSE), self.names, margin=4, spacing=4)
        self.setWidget(widgets.holder(widgets.column(introduction, *self.sections.values(), None, margin=4, spacing=2)))

    def set_look(self, look: Look) -> None:
        if self._theme and self._theme.name == look.theme.name:
            return
        self._theme = look.theme
        for group in start_groups():
            picture = thumbnail(group.name, look.theme, PICTURE_WIDTH, self.devicePixelRatio())
            self.sections[group.name].picture.setPixmap(picture)
            self.sections[group.name].picture.setFixedSize(picture.deviceIndependentSize().toSize().grownBy(FRAME))

    def fill(self, recent: list[Path]) -> None:
        if recent == self._recent:
            return
        self._recent = recent
        section = self.sections[RECENT.name]
        section.fill([Entry(Kind.FILE, str(path), path.name, tip=str(path)) for path in recent], self._choose)
        section.line.hide()
        section.setVisible(bool(recent))

    def _take_click(self, group: Group) -> None:
        """Only one group is open at a time, so the page stays short."""
        if group.command:
            self.commanded.emit(group.command)
            return
        section = self.sections[group.name]
        opens = not section.is_open
        if not section.entries:
            section.fill(entries_of(group), self._choose)
        for each in self.sections.values():
            each.set_open(opens and each is section)
        if opens:
            QTimer.singleShot(SETTLING_MILLISECONDS, self, partial(self._bring_into_view, section))

    def _bring_into_view(self, section: Section) -> None:
        self.ensureVisible(0, section.geometry().bottom(), 0, 0)
        self.ensureVisible(0, section.y(), 0, 0)

    def _choose(self, entry: Entry) -> None:
        match entry.kind:
            case Kind.FILE:
                self.chosen.emit(Path(entry.target))
            case Kind.COMMAND:
                self.commanded.emit(entry.target)
            case Kind.MANUAL:
                self.manual_wanted.emit(entry.target)
