"""Text that may be of any length, and must never widen what holds it."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel

BREAK = "\N{ZERO WIDTH SPACE}"
LONG_WORD = re.compile(r"[^ \n]{20,}")
BEFORE_A_CHARACTER = re.compile(r"(?<=.)(?=[\w!-~])")
"""Not before an accent, which belongs to the letter that it follows."""


def breakable(text: str) -> str:
    """Qt wraps between words only, which leaves a path or a long name on one line."""
    return LONG_WORD.sub(lambda word: BEFORE_A_CHARACTER.sub(BREAK, word[0]), text)


class WrappingLabel(QLabel):
    def __init__(self, text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setText(text)

    def setText(self, text: str) -> None:
        self._text = text
        super().setText(breakable(text))

    def text(self) -> str:
        return self._text

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())
