"""Plain text in which the glossary's terms are underlined, and explained on hover."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QLabel, QToolTip

from gui.widgets import plain_tip
from gui.widgets.text import WrappingLabel, breakable
from simulation.teaching.glossary import terms_in


class TermLabel(WrappingLabel):
    """It writes its own markup and escapes all that it is given, so the user's text stays text."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.linkHovered.connect(self._explain)

    def setText(self, text: str) -> None:
        self._terms = terms_in(text)
        self.setAccessibleDescription(" ".join(f"{text[start:end]}: {meaning}" for start, end, meaning in self._terms))
        self.setTextFormat(Qt.TextFormat.RichText if self._terms else Qt.TextFormat.PlainText)
        if self._terms:
            self._text = text
            QLabel.setText(self, self._markup())
        else:
            super().setText(text)

    def _markup(self) -> str:
        style = f"color: {self.palette().windowText().color().name()}; text-underline-style: dotted"
        parts = []
        done = 0
        for index, (start, end, _) in enumerate(self._terms):
            parts.append(escape(breakable(self._text[done:start])))
            parts.append(f'<a href="{index}" style="{style}">{escape(self._text[start:end])}</a>')
            done = end
        parts.append(escape(breakable(self._text[done:])))
        return f'<div style="white-space: pre-wrap">{"".join(parts)}</div>'

    def _explain(self, link: str) -> None:
        if link:
            QToolTip.showText(QCursor.pos(), plain_tip(self._terms[int(link)][2]), self)
        else:
            QToolTip.hideText()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:  # a link does not inherit the text's colour
            self.setText(self.text())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # a click is for the button that holds it, if any

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.ignore()
