"""A label that sets the publications' notation, and explains it under the pointer."""

import re
from collections.abc import Mapping
from html import escape
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QToolTip

from gui import widgets
from simulation.core.notation import NODE_SYMBOL, explain_node, plain_digits

_SCHEME = r"L_(?:RI|RP|RεP)"
_WORD = re.compile(rf"(?<![\w'])(?:(?P<node>{NODE_SYMBOL})|(?P<scheme>{_SCHEME})|P\(R\)|\w+)|←")
_ARTICLE = "a"
_BEFORE_A_SYMBOL = ("+ ", "− ")


def typeset(text: str, ink: str, glossary: Mapping[str, str]) -> str:
    """Plain text as markup. Whatever the text holds stays text."""
    parts = []
    end = 0
    for found in _WORD.finditer(text):
        word = found[0]
        shown = escape(word)
        meaning = glossary.get(word, "")
        if found["node"]:
            shown = f"{word[0]}<sub>{plain_digits(word[1:])}</sub>"
            meaning = explain_node(word)
        elif found["scheme"]:
            shown = f"L<sub>{word[2:]}</sub>"
        elif word == _ARTICLE and not text.endswith(_BEFORE_A_SYMBOL, 0, found.start()):
            meaning = ""
        if meaning:
            shown = f'<a href="{quote(meaning)}" style="color:{ink}; text-decoration:none">{shown}</a>'
        parts += [escape(text[end : found.start()]), shown]
        end = found.end()
    return "".join([*parts, escape(text[end:])])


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
