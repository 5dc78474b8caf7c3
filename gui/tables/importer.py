"""Opens the preview of a table, and hands on what the user accepts."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.tables.preview import TablePreview
from gui.tables.reader import Source
from simulation.problems import Actions


class TableImporter:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.preview: TablePreview | None = None

    def ask(self, source: Source, use: Callable[[Actions], object]) -> None:
        self.cancel()
        preview = self.preview = TablePreview(self._window, source)

        def finish(is_accepted: int) -> None:
            self.preview = None
            preview.deleteLater()
            if is_accepted and preview.findings.actions:
                use(preview.findings.actions)

        preview.finished.connect(finish)
        preview.open()

    def cancel(self) -> None:
        if self.preview:
            self.preview.reject()
