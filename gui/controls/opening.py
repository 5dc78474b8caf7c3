"""The File menu, and every way that a file gets into the window."""

import secrets
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from gui import widgets
from gui.catalogue import scenario_groups
from gui.controls.commands import Commands
from gui.controls.document import FILTER, Document
from resources import ROOT
from simulation import InputError
from simulation.debugger.recording import load_recording
from simulation.scenario import locate

SEED_RANGE = 10_000


class Opening(QObject):
    def __init__(self, window: QWidget, document: Document, commands: Commands) -> None:
        super().__init__(window)
        self._window, self.document = window, document
        self.scenario_menu, self._recent_menu = QMenu("Scenarios", window), QMenu("Open recent", window)
        self.scenario_menu.aboutToShow.connect(self._fill_scenarios)
        self._recent_menu.aboutToShow.connect(self._fill_recent)
        commands.add("File", "open", "Open…", self.ask, "Ctrl+O")
        commands.menus["File"].addMenu(self._recent_menu)
        commands.menus["File"].addMenu(self.scenario_menu)
        commands.separate("File")
        commands.add("File", "save", "Save this moment", document.save, "Ctrl+S")
        commands.add("File", "save_as", "Save this moment as…", document.save_as, "Ctrl+Shift+S")
        commands.add("File", "save_scenario", "Save the scenario alone…", document.save_scenario)
        commands.separate("Run")
        commands.add("Run", "new_seed", "New seed", self._new_seed, "R")

    def ask(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", "", FILTER)
        if name:
            self.open(name)

    def open(self, name: str | Path) -> bool:
        """A path or a bundled name. If it cannot be opened, the run that is open stays."""
        try:
            path = locate(name)
            recording = load_recording(path)
        except InputError as error:
            self.document.banner.complain(f"Cannot open {Path(name).name}.", str(error))
            return False
        return self.document.open(recording, None if path.is_relative_to(ROOT) else path)

    def _new_seed(self) -> None:
        scenario, was_playing = self.document.scenario, self.document.simulator.direction > 0
        seed = (scenario.seed + 1 + secrets.randbelow(SEED_RANGE - 1)) % SEED_RANGE
        if self.document.restart(scenario.with_seed(seed), is_edit=False) and was_playing:
            self.document.simulator.play(1)

    def _fill_scenarios(self) -> None:
        self.scenario_menu.clear()
        for group, titles in scenario_groups().items():
            self.scenario_menu.addSeparator()
            heading = self.scenario_menu.addAction(group)
            heading.setEnabled(False)
            for name, title in titles.items():
                widgets.add_item(self.scenario_menu, f"   {title}", self.open, ROOT / "scenarios" / f"{name}.toml")

    def _fill_recent(self) -> None:
        self._recent_menu.clear()
        for path in self.document.recent():
            widgets.add_item(self._recent_menu, path.name, self.open, path)
