"""A lesson's words, as high as they need to be."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QTextOption
from PySide6.QtWidgets import QTextBrowser

from gui.theme.look import Look
from simulation.teaching.prose import Prose

PIXELS = 13


class ProseView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.prose = Prose()
        self._look = Look()
        self._is_muted = False
        self.setAccessibleName(name)
        self.setOpenExternalLinks(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setStyleSheet("QTextBrowser { background: transparent; }")
        self.document().setDocumentMargin(0)
        self.hide()

    def show_prose(self, prose: Prose, *, is_muted: bool = False) -> None:
        if (prose, is_muted) != (self.prose, self._is_muted):
            self.prose = prose
            self._is_muted = is_muted
            self._write()

    def set_look(self, look: Look) -> None:
        self._look = look
        self._write()

    def _write(self) -> None:
        theme = self._look.theme
        gap = round(8 * self._look.scale)
        self.document().setDefaultFont(self._look.font(PIXELS))
        self.document().setIndentWidth(20 * self._look.scale)
        self.document().setDefaultStyleSheet(
            f"body {{ color: {theme.muted if self._is_muted else theme.ink}; }}"
            f"p, ul, ol {{ margin-top: 0; margin-bottom: {gap}px; }} li {{ margin-bottom: {gap // 3}px; }}"
            "h1, h2, h3, h4 { font-size: medium; } img { max-width: 100%; } pre { white-space: pre-wrap; }"
            f"td, th {{ padding: 2px {gap}px 2px 0; }}"
            ".term { text-underline-style: dotted; }"
        )
        self.setHtml(f"<body>{self.prose.html}</body>")
        self.setVisible(bool(self.prose))
        self._fit()

    def _fit(self) -> None:
        self.document().setTextWidth(self.viewport().width())
        self.setFixedHeight(round(self.document().size().height()) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()
