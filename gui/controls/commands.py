"""Every command of the window, declared once: menus, toolbar and the list of keys are all made from these."""

from collections.abc import Callable
from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.widgets.keys import with_stand_ins

MENUS = ("File", "Run", "Debug", "Teach", "View", "Help")


class Commands:
    def __init__(self, window: QMainWindow, state: ViewState) -> None:
        self._state = state
        self._window = window
        self.menus: dict[str, QMenu] = {title: window.menuBar().addMenu(f"&{title}") for title in MENUS}
        self.all: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self.all[name]

    def add(self, menu: str, name: str, text: str, run: Callable[[], object], *keys: str) -> QAction:
        action = self._make(menu, name, text, keys)
        action.triggered.connect(lambda: run())
        return action

    def add_switch(
        self, menu: str, name: str, text: str, switched: Callable[..., object], *keys: str, on: bool = False
    ) -> QAction:
        action = self._make(menu, name, text, keys)
        action.setCheckable(True)
        action.setChecked(on)
        action.toggled.connect(switched)
        return action

    def add_mode(self, menu: str, name: str, text: str, mode: Mode, *keys: str) -> QAction:
        """A switch that turns a mode on and off, and shows whether it is on."""
        state = self._state
        action = self.add_switch(menu, name, text, lambda on: state.set_mode(mode, on), *keys)
        state.mode_changed.connect(lambda: action.setChecked(state.is_in(mode)))
        return action

    def separate(self, menu: str) -> None:
        self.menus[menu].addSeparator()

    def _make(self, menu: str, name: str, text: str, keys: tuple[str, ...]) -> QAction:
        self.all[name] = action = QAction(text, self._window)
        action.setShortcuts([QKeySequence(key) for key in with_stand_ins(keys)])
        action.setToolTip(text.rstrip("…") + (f" ({key_name(action)})" if keys else ""))
        if name not in ("quit", "about"):  # or macOS would take an entry with 'Setup' in it for the Preferences
            action.setMenuRole(QAction.MenuRole.NoRole)
        self.menus[menu].addAction(action)
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        return action

    def keys_as_html(self) -> str:
        columns = []
        for group in (("File", "Run", "Help"), ("Debug",), ("Teach", "View")):
            rows = []
            for title in group:
                keyed = [action for action in self.menus[title].actions() if action.shortcuts()]
                rows.append(f'<tr><td colspan="2" style="padding-top:8px"><b>{title}</b></td></tr>')
                rows += [
                    f"<tr><td width='96'>{escape(key_name(each))}</td><td>{escape(each.text())}</td></tr>"
                    for each in keyed
                ]
            columns.append(f'<td width="33%"><table>{"".join(rows)}</table></td>')
        return f'<table width="100%"><tr>{"".join(columns)}</tr></table>'


def key_name(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
