"""Files, folders and spreadsheet cells that are dropped on the window, or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from gui.controls.commands import Commands
from gui.controls.file_menu import FileMenu
from gui.panels.setup import SetupPanel
from gui.tables.reader import Source
from simulation.files.tables import TABLE_SUFFIXES
from simulation.problems import Actions


class DropTarget(QObject):
    rewards_taken = Signal()
    folder_dropped = Signal(object)

    def __init__(self, window: QWidget, commands: Commands, file_menu: FileMenu, setup: SetupPanel) -> None:
        super().__init__(window)
        self._file_menu = file_menu
        self._setup = setup
        setup.actions_form.table_offered.connect(self._preview)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        commands.add(
            "File", "paste", "Paste rewards", lambda: self.take(QGuiApplication.clipboard().mimeData()), "Ctrl+V"
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (event.mimeData().hasUrls() or event.mimeData().hasText()):
            return False
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.take(event.mimeData())
        return True

    def take(self, data: QMimeData | None) -> None:
        """After the drop has ended, since this may ask a question. A dropped plugin is not run."""
        if not data:
            return
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        found = paths[0] if paths else data.text().strip("\r\n")
        if found:
            QTimer.singleShot(0, self, lambda: self._use(found))

    def _use(self, found: Source) -> None:
        if isinstance(found, Path) and found.is_dir():
            self.folder_dropped.emit(found)
        elif isinstance(found, Path) and found.suffix.lower() not in TABLE_SUFFIXES:
            self._file_menu.open(found)
        else:
            self._preview(found)

    def _preview(self, source: Source) -> None:
        self._file_menu.tables.ask(source, self._replace_rewards)

    def _replace_rewards(self, actions: Actions) -> None:
        self._setup.use_rewards(actions)
        self.rewards_taken.emit()
