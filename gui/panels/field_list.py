"""The fields that the learner stores, and the history of one of them."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from gui import widgets
from gui.plots.themed import ThemedPlot
from gui.theme.look import Look, font
from gui.widgets.keys import STAND_INS, is_one_of
from simulation.debugger.fields import Field, value_text
from simulation.debugger.snapshot import Frame

ROWS_IN_VIEW = 8


class _Rows(QTreeWidget):
    escaped = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif is_one_of(event, STAND_INS["Menu"]):  # for the Menu key itself, Qt does this
            self.customContextMenuRequested.emit(self.visualRect(self.currentIndex()).center())
        elif is_one_of(event, "Return", "Enter") and (item := self.currentItem()):
            self.itemActivated.emit(item, 0)  # on a Mac, Qt would try to edit the row
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        own_keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Menu, Qt.Key.Key_F10, Qt.Key.Key_Escape)
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in own_keys:
            event.accept()  # or the window's own commands would get it
            return True
        return super().event(event)


class FieldList(QWidget):
    chosen = Signal()
    grew = Signal()
    """The history has appeared under the list."""
    why_asked = Signal(object)
    break_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.listed: list[Field] = []
        self.rows = widgets.named(_Rows(columnCount=2), "Fields")
        self.rows.setHeaderHidden(True)
        self.rows.setRootIsDecorated(False)
        self.rows.setFont(font(11))
        self.rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.rows.setFixedHeight(ROWS_IN_VIEW * (self.rows.fontMetrics().height() + 3))
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.rows.customContextMenuRequested.connect(self._show_menu)
        self.rows.currentItemChanged.connect(lambda: self.chosen.emit())
        self.rows.itemActivated.connect(lambda: self.why_asked.emit(self.current))
        self.history = ThemedPlot("History of the chosen field")
        self.history.setFixedHeight(120)
        self.history.hide()
        self.setLayout(widgets.column(widgets.label("Fields", "heading"), self.rows, self.history))

    @property
    def current(self) -> Field | None:
        row = self.rows.currentIndex().row()
        return self.listed[row] if 0 <= row < len(self.listed) else None

    def set_look(self, look: Look) -> None:
        self.look = look
        self.history.set_look(look)

    def take_keys(self) -> None:
        self.rows.setFocus()

    def show_frame(self, frame: Frame) -> None:
        look = frame.close_look
        if not look.request.fields:
            return
        self._list([field for field, _ in look.fields])
        for at, (_, value) in enumerate(look.fields):
            if item := self.rows.topLevelItem(at):
                item.setText(1, value_text(value))
        if look.history is not None and self.history.isHidden():
            self.grew.emit()
        self.history.setVisible(look.history is not None)
        if look.history is not None:
            x, y = look.history
            is_finite = np.isfinite(y)
            low, high = (y[is_finite].min(), y[is_finite].max()) if is_finite.any() else (0, 1)
            margin = 0.1 * (high - low or abs(high) or 1)
            self.history.set_heading(str(look.request.charted), [])
            self.history.set_axis("bottom", 0, max(frame.now, 1), whole=True)
            self.history.set_axis("left", low - margin, high + margin)
            self.history.curve("value", x[is_finite], y[is_finite], self.look.theme.weight)
            self.history.finish()

    def _list(self, fields: list[Field]) -> None:
        if fields == self.listed:
            return
        current = self.current
        self.listed = fields
        self.rows.clear()
        for field in fields:
            item = QTreeWidgetItem(self.rows, [str(field)])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight)
            if field == current:
                self.rows.setCurrentItem(item)

    def _show_menu(self, at: QPoint) -> None:
        if field := self.current:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            widgets.add_item(menu, f"Why this number? {field}", self.why_asked.emit, field)
            widgets.add_item(menu, f"Break on {field}…", self.break_asked.emit, field)
            menu.popup(self.rows.viewport().mapToGlobal(at))
