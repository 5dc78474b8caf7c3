"""The manual's window: its pages on the left, and one of them on the right."""

import re
from html import unescape
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QResizeEvent, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from gui import widgets
from gui.manual import pages
from gui.theme.look import font
from gui.theme.palette import Theme
from simulation import InputError

MARGIN = 22
LIST_INDENT = 42
"""A picture may stand in a list."""
SLACK = 3
"""Qt rounds a table's columns up, which would bring a scroll bar for one pixel."""
WIDEST_TEXT = 860
IMAGE = re.compile(r'<img src="([^"]+)"')


class Place(NamedTuple):
    page: str
    scrolled: int


def _style_sheet(theme: Theme) -> str:
    return f"""
        h1 {{ font-size: x-large; }}
        h2 {{ font-size: large; margin-top: 24px; }}
        h3 {{ font-size: medium; margin-top: 18px; }}
        p, li {{ line-height: 125%; }}
        p.picture {{ line-height: 100%; }}
        a {{ color: {theme.weight}; }}
        code, pre {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: 13px; }}
        pre {{ background-color: {theme.panel}; white-space: pre-wrap; }}
        table {{ border-collapse: collapse; margin: 8px 0; }}
        th, td {{ border-bottom: 1px solid {theme.faint}; padding: 5px 8px; }}
        th {{ background-color: {theme.panel}; text-align: left; }}
    """


class PageView(QTextBrowser):
    """Its pictures are as wide as its text, at most."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self.page = pages.README
        self._theme = theme
        self._refit = QTimer(self, interval=120, singleShot=True)
        self._refit.timeout.connect(self._draw_again)
        self._drawn_width = 0
        self.setAccessibleName("Page")
        self.setLineWrapMode(QTextBrowser.LineWrapMode.FixedPixelWidth)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def set_theme(self, theme: Theme) -> None:
        if theme != self._theme:
            self._theme = theme
            self._draw_again()

    def show_page(self, page: str) -> None:
        html = pages.as_html(page)
        self.page = page
        self._drawn_width = self.viewport().width()
        self.setLineWrapColumnOrWidth(self._drawn_width - SLACK)
        document = self.document()
        document.clear()
        document.setDefaultFont(font(14))
        document.setDefaultStyleSheet(_style_sheet(self._theme))
        document.setDocumentMargin(MARGIN)
        for source in IMAGE.findall(html):
            document.addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(source), self._picture(unescape(source))
            )
        self.setHtml(html.replace("<p><img", '<p class="picture"><img'))

    def _picture(self, source: str) -> QImage:
        image = QImage(pages.find(pages.followed(self.page, source)))
        density = self.devicePixelRatio()
        width = min(image.width(), max(self._drawn_width - 2 * MARGIN - LIST_INDENT, 100))
        fitted = image.scaledToWidth(round(width * density), Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(density)
        return fitted

    def _draw_again(self) -> None:
        at_top = self.cursorForPosition(self.viewport().rect().topLeft()).position()
        was_scrolled = self.verticalScrollBar().value() > 0
        self.show_page(self.page)
        if was_scrolled:
            cursor = QTextCursor(self.document())
            cursor.setPosition(at_top)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + self.cursorRect(cursor).top())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._drawn_width and self.viewport().width() != self._drawn_width:
            self._refit.start()


class ManualWindow(QDialog):
    def __init__(self, window: QWidget, theme: Theme) -> None:
        titles = pages.contents()  # first, so that a failure leaves no window behind
        super().__init__(window)
        self.setObjectName("page")
        self._names = list(titles)
        self._history: list[Place] = []
        self.view = PageView(theme)
        self.view.setMaximumWidth(WIDEST_TEXT + 2 * MARGIN)
        self.contents = widgets.named(QListWidget(), "Pages")
        self.contents.setObjectName("contents")
        self.contents.ensurePolished()  # or its rows would be measured without their padding
        self.contents.addItems(list(titles.values()))
        self.search = widgets.named(QLineEdit(placeholderText="Find in the manual"), "Find in the manual")
        self.note = widgets.label(role="error")
        self.note.hide()
        self.back = widgets.button("◀ Back", self.go_back)
        self.back.setAutoDefault(False)  # Enter belongs to the search
        side = widgets.holder(widgets.column(self.search, self.note, self.contents, self.back, margin=10))
        side.setFixedWidth(200)
        layout = widgets.row(side, self.view, spacing=0)
        self.setLayout(layout)
        self.setWindowTitle("Treewalk manual")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setMinimumSize(560, 360)
        widgets.resize_within_screen(self, 1100, 820)
        self.view.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(self._choose_row)
        self.search.returnPressed.connect(self.find_next)
        self.search.textEdited.connect(lambda: self.note.hide())
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._take_search)
        QShortcut(QKeySequence.StandardKey.Back, self).activated.connect(self.go_back)

    def _choose_row(self, row: int) -> None:
        if row >= 0 and self._names[row] != self.view.page:
            self.go_to(self._names[row])

    def _take_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            self.go_to(pages.followed(self.view.page, link.path()), link.fragment())

    def go_to(self, page: str, heading: str = "") -> None:
        before = (
            None if self.view.document().isEmpty() else Place(self.view.page, self.view.verticalScrollBar().value())
        )
        if not self._show(page):
            return
        if heading:
            self.view.scrollToAnchor(heading)
        if before:
            self._history.append(before)
        self.back.setEnabled(bool(self._history))

    def go_back(self) -> None:
        if self._history:
            place = self._history.pop()
            self._show(place.page)
            self.view.verticalScrollBar().setValue(place.scrolled)
            self.back.setEnabled(bool(self._history))

    def _show(self, page: str) -> bool:
        try:
            self.view.show_page(page)
        except InputError as error:
            widgets.show_text(self.note, str(error))
            return False
        self.note.hide()
        self.view.document().size()  # lays it all out, so that the scroll bar has its full range
        self.contents.setCurrentRow(self._names.index(page) if page in self._names else -1)
        return True

    def find_next(self) -> None:
        """On this page, and then on those that follow it."""
        words = self.search.text().strip()
        if not words or self.view.find(words):
            return
        after = self.contents.currentRow() + 1
        for name in self._names[after:] + self._names[:after]:
            document = QTextDocument()
            document.setHtml(IMAGE.sub("<img", pages.as_html(name)))
            if not document.find(words).isNull():
                self.go_to(name)
                self.view.find(words)
                return
        widgets.show_text(self.note, "That is not in the manual.")
