"""A button that holds a picture and lines of text, which wrap."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy


class Card(QPushButton):
    def __init__(self, name: str, content: QLayout, clicked: Callable[[], object], role: str = "card") -> None:
        super().__init__()
        self._content = content
        self.setLayout(content)
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setAutoDefault(True)  # Enter presses it, since Space plays
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: clicked())

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()
