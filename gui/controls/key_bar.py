"""The bar that names a lecturer's keys while presenting."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolBar, QToolButton

from gui.controls.commands import Commands, key_name
from gui.state.modes import Mode
from gui.state.view_state import ViewState

ON_THE_BAR = {
    "present_rules": "Pseudo-code",
    "present_sliders": "Sliders",
    "experiments": "Experiments",
    "next_plot": "Next plot",
    "show_plots": "Plot",
    "keys": "All keys",
    "end_presenting": "Leave",
}


class KeyBar(QToolBar):
    """Make it once every command is declared."""

    def __init__(self, state: ViewState, commands: Commands) -> None:
        super().__init__("Keys for presenting", movable=False)
        for name, word in ON_THE_BAR.items():
            self._add(commands[name], word)
        self.setStyleSheet("QToolBar { padding: 0 6px; } QToolButton { padding: 1px 4px; }")
        self.hide()
        state.mode_changed.connect(lambda: self.setVisible(state.is_in(Mode.PRESENTING)))

    def _add(self, command: QAction, word: str) -> None:
        button = QToolButton()
        button.setText(f"{word} ({key_name(command)})")
        button.setCheckable(command.isCheckable())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAccessibleName(command.text())
        button.setChecked(command.isChecked())
        button.clicked.connect(command.trigger)
        command.toggled.connect(button.setChecked)
        self.addWidget(button)
