"""Small pieces that many panels are made of."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QTextBrowser,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gui.widgets.text import WrappingLabel, breakable

LONGEST_MENU_ENTRY = 70
WIDEST_LIST = 640
Part = QWidget | QLayout | None
"""None stands for a stretch."""


Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, name: str) -> Widget:
    """With a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def add_item(menu: QMenu, text: str, run: Callable[..., object], *arguments: object) -> QAction:
    if len(text) > LONGEST_MENU_ENTRY:
        half = LONGEST_MENU_ENTRY // 2
        text = f"{text[:half]}…{text[-half:]}"
    return menu.addAction(literal(text), lambda: run(*arguments))


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """Always plain text, since it may be the user's."""
    made = WrappingLabel(text) if wrap else QLabel(text, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


def show_text(widget: QLabel, text: str) -> None:
    """A label that takes no room while it is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


def literal(text: str) -> str:
    """For menus and buttons, where & marks a shortcut."""
    return text.replace("&", "&&")


def plain_tip(text: str) -> str:
    """For tool tips, which guess whether text is markup."""
    return f"<p>{html.escape(breakable(text))}</p>"


def button(text: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("primary", primary)
    made.setAutoDefault(True)  # Enter presses it, since Space plays
    made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction) -> QPushButton:
    made = button(action.text(), action.trigger)
    made.setToolTip(action.toolTip())
    action.enabledChanged.connect(made.setEnabled)
    return made


def tool_button(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.text().replace("&", ""))
    return made


def combo(name: str, items: dict[str, str] | None = None) -> QComboBox:
    """`items` maps each entry's data to its text."""
    made = QComboBox(minimumContentsLength=6, maxVisibleItems=30)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setAccessibleName(name)
    fill(made, items or {})
    return made


def fill(box: QComboBox, items: dict[str, str]) -> None:
    chosen = box.currentData()
    box.clear()
    for data, text in items.items():
        box.addItem(text, data)
    choose(box, chosen)
    box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 24, WIDEST_LIST))


def choose(box: QComboBox, data: object) -> None:
    box.setCurrentIndex(max(box.findData(data), 0))


def _laid_out(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _laid_out(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _laid_out(QVBoxLayout(), parts, margin, spacing)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def resize_within_screen(dialog: QWidget, width: int, height: int) -> None:
    dialog.resize(QSize(width, height).boundedTo(dialog.screen().availableSize() * 0.9))


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def show_html(parent: QWidget, title: str, html: str, width: int, height: int) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    text = named(QTextBrowser(), title)
    text.document().setDefaultStyleSheet("th, td { padding-right: 10px; }")
    text.setHtml(html)
    dialog.setLayout(column(text, margin=12))
    resize_within_screen(dialog, width, height)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
    return dialog
