"""Lines of pseudo-code, source or a decision table, with a gutter for breakpoints."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QTextDocument, QTextTable
from PySide6.QtWidgets import QMenu, QScrollArea

from gui import widgets
from gui.panels.notation_label import NotationLabel
from gui.theme.look import Look
from gui.theme.palette import blend
from gui.widgets.keys import asks_for_menu
from simulation.core.key_names import native
from simulation.debugger.breakpoints import Breakpoint

SHIFT = Qt.KeyboardModifier.ShiftModifier
COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
ARROWS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
TOGGLING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F9)


class Row(NamedTuple):
    mark: str
    text: str
    """This and the mark are markup."""
    target: Breakpoint | None = None
    indent: int = 0


class CodeView(NotationLabel):
    toggled = Signal(object)
    searched = Signal(int, object)
    escaped = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rows: list[Row] = []
        self.chosen = 0
        """The row that the keys act on."""
        self._look = Look()
        self._lit: int | None = None
        self._dots: dict[Breakpoint | None, str] = {}

    def show_rows(self, rows: list[Row], lit: int | None, breakpoints: tuple[Breakpoint, ...], look: Look) -> None:
        self.rows = rows
        self._lit = lit
        self._look = look
        self._dots = {replace(each, enabled=True): "●" if each.enabled else "○" for each in breakpoints}
        if self.chosen not in self._targets():
            self.chosen = min(self._targets(), default=0)
        self._draw()

    def _targets(self) -> list[int]:
        return [at for at, row in enumerate(self.rows) if row.target]

    def _draw(self) -> None:
        theme = self._look.theme
        cells = []
        for at, row in enumerate(self.rows):
            light = f' bgcolor="{blend(theme.panel, theme.active, 0.3)}"' if at == self._lit else ""
            is_chosen = at == self.chosen and self.hasFocus()
            cursor = f' bgcolor="{blend(theme.panel, theme.weight, 0.4)}"' if is_chosen else ""
            ink = theme.wrong if row.target in self._dots else theme.faint
            dot = self._dots.get(row.target, "•") if row.target else ""
            cells.append(
                f'<tr{light}><td{cursor} width="{round(14 * self._look.scale)}" style="color:{ink}">{dot}</td>'
                f'<td{cursor} style="color:{theme.muted}; white-space:nowrap">{row.mark}</td>'
                f'<td width="100%" style="padding-left:{row.indent + 4}px">{row.text}</td></tr>'
            )
        self.setText(f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(cells)}</table>')

    def place(self, row: int) -> QPoint:
        """A point in the first line of a row."""
        self.heightForWidth(self.width())  # lays the text out
        document = self.findChild(QTextDocument)
        assert document
        document.setTextWidth(self.contentsRect().width())
        table = document.rootFrame().childFrames()[0]
        assert isinstance(table, QTextTable)
        block = table.cellAt(row, 2).firstCursorPosition().block()
        return document.documentLayout().blockBoundingRect(block).topLeft().toPoint() + QPoint(2, 2)

    def _row_at(self, point: QPoint) -> int:
        return max((at for at in range(len(self.rows)) if self.place(at).y() - 4 <= point.y()), default=0)

    def scroll_to(self, row: int) -> None:
        holder = self.parentWidget()
        while holder and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        if isinstance(holder, QScrollArea) and (content := holder.widget()):
            holder.ensureVisible(0, self.mapTo(content, self.place(row)).y(), 0, 70)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint())
        if is_click and self.rows and (target := self.rows[self._row_at(event.position().toPoint())].target):
            self.toggled.emit(target)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.rows:
            self._show_menu(self._row_at(event.pos()), event.globalPos())

    def _show_menu(self, row: int, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if target := self.rows[row].target:
            text = "Remove the breakpoint" if target in self._dots else "Break here"
            widgets.add_item(menu, native(f"{text}\tEnter"), self.toggled.emit, target)
            widgets.add_item(menu, native("Run on to here\tShift+↓"), self.searched.emit, 1, target)
            widgets.add_item(menu, native("Run back to here\tShift+↑"), self.searched.emit, -1, target)
        else:
            menu.addAction("No phase lights this line, so a run cannot rest on it").setEnabled(False)
        menu.popup(at)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._takes(event):
            event.accept()  # or the window's own commands would get it
            return True
        return super().event(event)

    def _takes(self, event: QKeyEvent) -> bool:
        is_ours = event.key() in (*ARROWS, *TOGGLING_KEYS, Qt.Key.Key_Escape) and not event.modifiers() & COMMANDING
        return (is_ours or asks_for_menu(event)) and bool(self._targets())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            event.ignore()
            return
        key = Qt.Key(event.key())
        target = self.rows[self.chosen].target
        if key in ARROWS and event.modifiers() & SHIFT:
            self.searched.emit(ARROWS[key], target)
        elif key in ARROWS:
            targets = self._targets()
            self.chosen = targets[(targets.index(self.chosen) + ARROWS[key]) % len(targets)]
            self._draw()
            self.scroll_to(self.chosen)
        elif asks_for_menu(event):
            self._show_menu(self.chosen, self.mapToGlobal(self.place(self.chosen)))
        elif key in TOGGLING_KEYS:
            self.toggled.emit(target)
        else:
            self.escaped.emit()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """A label would step through its links, which here lead nowhere."""
        parent = self.parentWidget()
        return bool(parent and parent.focusNextPrevChild(forwards))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._draw()
        if self.rows:
            self.scroll_to(self.chosen)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._draw()
