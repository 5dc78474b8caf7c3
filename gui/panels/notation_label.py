"""A label that sets the publications' notation, and explains it under the pointer."""

from collections.abc import Mapping
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QToolTip

from gui import widgets
from gui.panels.notation_markup import marked_up


def typeset(text: str, ink: str, glossary: Mapping[str, str]) -> str:
    """Plain text as markup. Whatever the text holds stays text."""

    def as_link(shown: str, meaning: str) -> str:
        return f'<a href="{quote(meaning)}" style="color:{ink}; text-decoration:none">{shown}</a>'

    return marked_up(text, glossary, as_link)


class NotationLabel(QLabel):
    """For markup from `typeset`, whose links lead nowhere: each holds its own explanation."""

    def __init__(self, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setAccessibleName(name)
        self.linkHovered.connect(self._explain)

    def _explain(self, link: str) -> None:
        if link:
            QToolTip.showText(QCursor.pos(), widgets.plain_tip(unquote(link)), self)
        else:
            QToolTip.hideText()
