"""The start page: lessons, scenarios and recent files."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from gui import widgets
from gui.panels.catalogue import lessons, scenario_groups
from gui.theme.look import font

PATH = Qt.ItemDataRole.UserRole


class StartPage(QListWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Start page")
        self.setObjectName("start")
        self.setWordWrap(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(lambda item: self._choose(item) if self.hasFocus() else None)
        self._recent: list[Path] | None = None

    def fill(self, recent: list[Path]) -> None:
        if recent == self._recent:
            return
        self._recent = recent
        self.clear()
        self._add_group(
            "Lessons", ((path, f"{number}. {title}") for number, (path, title) in enumerate(lessons().items(), 1))
        )
        if recent:
            self._add_group("Recent files", ((path, path.name) for path in recent))
        for group, titles in reversed(scenario_groups().items()):
            self._add_group(group, titles.items())

    def _add_group(self, title: str, entries: Iterable[tuple[Path, str]]) -> None:
        heading = QListWidgetItem(title, self)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFont(font(12, True))
        heading.setSizeHint(QSize(0, 30))
        heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        for path, text in entries:
            item = QListWidgetItem(text, self)
            item.setData(PATH, str(path))
            item.setToolTip(widgets.plain_tip(str(path)))

    def _choose(self, item: QListWidgetItem) -> None:
        self.clearSelection()
        if item.data(PATH):
            self.chosen.emit(Path(item.data(PATH)))
