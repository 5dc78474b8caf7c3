"""The View menu: theme, motion, zoom, and the plots' span."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication

from gui import widgets
from gui.controls.commands import Commands
from gui.panels.workbench import Workbench
from gui.theme.look import Look
from gui.theme.palette import DARK, LIGHT
from simulation.core.key_names import native


class ViewMenu(QObject):
    changed = Signal()

    def __init__(self, commands: Commands, bench: Workbench, settings: QSettings) -> None:
        super().__init__(bench)
        self.commands = commands
        self.bench = bench
        self._settings = settings
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        follow = commands.add_switch("View", "follow", "Follow", bench.stage.set_follow, "F", on=True)
        follow.setToolTip("Open close-ups where the learner and the truth are (F)")
        commands.add("View", "fit", "Fit", bench.stage.fit, "Ctrl+0").setToolTip(native("Undo all zooming (Ctrl+0)"))
        commands.add("View", "zoom_in", "Zoom in", bench.stage.zoom_in, "Z")
        commands.add("View", "zoom_out", "Zoom out", bench.stage.zoom_out, "Shift+Z")
        whole = commands.add_switch("View", "whole_run", "Whole run", bench.plots.set_whole_run, "W", on=True)
        whole.setToolTip("Plot the whole run, or only the recent steps (W)")
        commands.separate("View")
        self._remembered("dark", "Dark theme", system_is_dark, "Ctrl+Shift+D")
        self._remembered("motion", "Animate moves", True, "M")
        bench.foot_row.addWidget(widgets.tool_button(whole))
        bench.foot_row.setContentsMargins(0, 0, 8, 0)

    def _remembered(self, name: str, text: str, default: bool, key: str) -> None:
        def switched(on: bool) -> None:
            self._settings.setValue(name, on)
            self.changed.emit()

        self.commands.add_switch("View", name, text, switched, key, on=bool(self._settings.value(name, default, bool)))

    @property
    def look(self) -> Look:
        return Look(DARK if self.commands["dark"].isChecked() else LIGHT, motion=self.commands["motion"].isChecked())
