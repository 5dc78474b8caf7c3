"""The File menu, and every way that a file gets into the window."""

import os
import secrets
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.document import Document
from gui.controls.lesson_editor import LessonEditor
from gui.panels.actions_form import TABLE_PATTERNS
from gui.panels.catalogue import lessons as bundled_lessons
from gui.panels.catalogue import scenario_groups
from gui.tables.importer import TableImporter
from gui.widgets.file_dialogs import ask_what_to_open
from gui.widgets.waiting import wait_for
from resources import ROOT
from simulation import InputError
from simulation.core.errand import Errand
from simulation.debugger.recording import Recording
from simulation.documents import load_document
from simulation.files.disk import stamp_of
from simulation.files.tables import TABLE_SUFFIXES
from simulation.problems import Actions
from simulation.scenario import document_for_table
from simulation.teaching.lesson import Lesson

SEED_RANGE = 10_000
OPEN_FILTER = f"Treewalk files and tables (*.toml {TABLE_PATTERNS});;All files (*)"
Reading = Errand[tuple[Recording | Lesson, Path]]


def start_reading(name: str | Path) -> Reading:
    return Errand(partial(load_document, name))


def is_table_file(name: str | Path) -> bool:
    return Path(name).suffix.lower() in TABLE_SUFFIXES and os.path.lexists(name)


class FileMenu(QObject):
    def __init__(self, window: QWidget, document: Document, commands: Commands, editor: LessonEditor) -> None:
        super().__init__(window)
        self._window = window
        self.document = document
        self._editor = editor
        self.tables = TableImporter(window)
        self.scenario_menu = QMenu("Scenarios", window)
        self._recent_menu = QMenu("Open recent", window)
        self.scenario_menu.aboutToShow.connect(self._fill_scenarios)
        self._recent_menu.aboutToShow.connect(self._fill_recent)
        commands.add("File", "open", "Open…", self.ask, "Ctrl+O")
        commands.menus["File"].addMenu(self._recent_menu)
        commands.menus["File"].addMenu(self.scenario_menu)
        commands.separate("File")
        commands.add("File", "save", "Save this moment", document.save, "Ctrl+S")
        commands.add("File", "save_as", "Save this moment as…", document.save_as, "Ctrl+Shift+S")
        commands.add("File", "save_scenario", "Save the scenario alone…", document.save_scenario)
        lesson_menu = commands.menus["Teach"].addMenu("Lessons")
        for path, (title, _) in bundled_lessons().items():
            widgets.add_item(lesson_menu, title, self.open, path)
        commands.separate("Run")
        commands.add("Run", "new_seed", "New seed", self._new_seed, "R")

    def ask(self) -> None:
        if path := ask_what_to_open(self._window, "Open", OPEN_FILTER):
            self.open(path)

    def open(self, name: str | Path) -> bool:
        """A path or a bundled name. If it cannot be opened, the run that is open stays. A table is previewed first."""
        if is_table_file(name):
            self.tables.ask(Path(name), lambda actions: self._show_table(actions, Path(name)))
            return True
        return self.open_when_read(name, start_reading(name))

    def open_when_read(self, name: str | Path, reading: Reading) -> bool:
        try:
            found, path = wait_for(reading, self._window, f"Opening {Path(name).name}…")
        except CancelledError:
            return False
        except InputError as error:
            self.document.banner.complain(f"Cannot open {Path(name).name}.", str(error), self._editor.offers_for(name))
            return False
        return self.show(found, path)

    def _show_table(self, actions: Actions, path: Path) -> None:
        self.show(Recording.parse(document_for_table(path, actions), path.parent), path)

    def show(self, found: Recording | Lesson, path: Path) -> bool:
        own_path = None if path.is_relative_to(ROOT) else path
        if isinstance(found, Recording):
            if self.document.is_unsaved:
                before = stamp_of(path)
                if not self.document.may_discard():
                    return False
                if stamp_of(path) != before:  # it has just been saved to, so what was read is out of date
                    return self.open(path)
                self.document.count_as_saved()
            # Save must never write a recording over a scenario or a table that somebody wrote by hand.
            is_open = self.document.open(found, own_path if found.fingerprint or found.agent else None)
        else:
            is_open = self._editor.make_way_for(found, path)
        if is_open:
            self.document.remember(own_path)
        return is_open

    def _new_seed(self) -> None:
        scenario = self.document.scenario
        was_playing = self.document.simulator.direction > 0
        seed = (scenario.seed + 1 + secrets.randbelow(SEED_RANGE - 1)) % SEED_RANGE
        if self.document.restart(scenario.with_seed(seed), is_edit=False) and was_playing:
            self.document.simulator.play(1)

    def _fill_scenarios(self) -> None:
        self.scenario_menu.clear()
        for group, titles in scenario_groups().items():
            self.scenario_menu.addSeparator()
            heading = self.scenario_menu.addAction(group)
            heading.setEnabled(False)
            for path, (title, _) in titles.items():
                widgets.add_item(self.scenario_menu, f"   {title}", self.open, path)

    def _fill_recent(self) -> None:
        self._recent_menu.clear()
        for path in self.document.recent():
            widgets.add_item(self._recent_menu, path.name, self.open, path)
