"""Shows a table and how it would be read, before anything changes."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHeaderView,
    QListWidget,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gui import widgets
from gui.tables.picker import ColumnPicker
from gui.tables.reader import PASTED, Findings, Reader, Source
from simulation.problems import Actions

MOST_ROWS = 200
MOST_COLUMNS = 40


class TablePreview(QDialog):
    def __init__(self, parent: QWidget, source: Source) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Rewards from {source.name}" if isinstance(source, Path) else PASTED)
        self.findings = Findings()
        self.reader = Reader(self, source)
        self.cells = _grid("Cells")
        self.result_grid = _grid("Actions and rewards")
        self.readings = widgets.named(QListWidget(), "Readings")
        self.picker = ColumnPicker()
        self.across = QCheckBox("The table runs across, with its headings on the left")
        self.words = widgets.label()
        self.progress = widgets.named(QProgressBar(), "Progress")
        self.error = widgets.label(role="error")
        self.use = widgets.button("Use these rewards", self.accept, primary=True)
        self._cells_heading = widgets.label("Cells", "heading")
        self._result_heading = widgets.label("Actions", "heading")
        self._lay_out()
        self.reader.finished.connect(self._show)
        self.reader.progressed.connect(self._show_progress)
        self.finished.connect(self.reader.cancel)
        self.readings.itemSelectionChanged.connect(self._reading_chosen)
        self.picker.edited.connect(self._read_as_picked)
        self.across.clicked.connect(lambda across: self._read(across, {}))
        self._read(None, {})

    def _lay_out(self) -> None:
        self.result_grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.readings.setMaximumHeight(110)
        self.readings.setWordWrap(True)
        self.readings.setSpacing(3)
        self.readings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.readings.hide()
        self.progress.hide()
        self.use.setDefault(True)
        grids = widgets.row(
            widgets.column(self._cells_heading, self.cells),
            widgets.column(self._result_heading, self.result_grid),
            spacing=12,
        )
        grids.setStretch(0, 2)
        grids.setStretch(1, 1)
        buttons = widgets.row(self.across, None, widgets.button("Cancel", self.reject), self.use)
        layout = widgets.column(
            grids, self.words, self.progress, self.error, self.readings, self.picker, buttons, margin=14, spacing=10
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        widgets.resize_within_screen(self, 860, 540)

    def _read(self, across: bool | None, columns: dict[str, object]) -> None:
        self.use.setEnabled(False)
        self.picker.setEnabled(self.findings.table is not None)
        widgets.show_text(self.words, "Reading…")
        widgets.show_text(self.error, "")
        self.reader.start(across, columns)

    def _read_as_picked(self) -> None:
        self._read(self.across.isChecked(), self.picker.columns())

    def _reading_chosen(self) -> None:
        for index in self.readings.selectedIndexes():
            _, columns = self.findings.offers[index.row()]
            self.picker.show_columns(columns)
            self._read(self.across.isChecked(), columns)

    def _show_progress(self, done: float) -> None:
        self.progress.setValue(round(100 * done))
        self.progress.show()

    def _show(self, found: Findings) -> None:
        self.progress.hide()
        old = self.findings
        self.findings = found
        if found.cells and not old.cells:
            self._show_cells(found.cells.rows)
        self.readings.blockSignals(True)
        offered = [columns for _, columns in found.offers]
        if found.table is not old.table:
            self.readings.clear()
            self.readings.addItems([words for words, _ in found.offers])
            self.picker.offer(found.table, offered)
        if found.table:
            self.across.setChecked(found.table.across)
        taken = found.reading.columns if found.reading else None
        self.readings.setCurrentRow(offered.index(taken) if taken in offered else -1)
        self.readings.blockSignals(False)
        if found.reading:
            self.picker.show_columns(found.reading.columns)
        if len(offered) > 1 or (offered and not found.reading):
            self.readings.show()
        self.picker.setEnabled(found.table is not None)
        widgets.show_text(self.words, found.reading.words if found.reading else "")
        widgets.show_text(self.error, found.problem)
        self._show_actions(found.actions)
        self.use.setEnabled(found.actions is not None)
        if found.actions and not old.cells:
            self.use.setFocus()

    def _show_cells(self, rows: Sequence[Sequence[str]]) -> None:
        shown = [row[:MOST_COLUMNS] for row in rows[:MOST_ROWS]]
        _fill(self.cells, shown)
        self.cells.resizeColumnsToContents()
        if len(rows) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in rows[:MOST_ROWS]):
            self._cells_heading.setText("The first cells")

    def _show_actions(self, actions: Actions | None) -> None:
        rewards = actions.rewards[0, :MOST_ROWS] if actions else ()
        names = actions.names if actions else ()
        _fill(self.result_grid, [(names[at] if names else "", f"{reward:.6g}") for at, reward in enumerate(rewards)])
        self.result_grid.setHorizontalHeaderLabels(["Name", "Reward"])
        self.result_grid.setColumnHidden(0, not names)
        part = f"The first {MOST_ROWS} of " if actions and actions.count > MOST_ROWS else ""
        self._result_heading.setText(f"{part}{actions.count:,} actions" if actions else "Actions")

    def accept(self) -> None:
        if self.use.isEnabled():
            super().accept()


def _grid(name: str) -> QTableWidget:
    grid = widgets.named(QTableWidget(), name)
    grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    grid.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
    grid.setTabKeyNavigation(False)
    grid.verticalHeader().setDefaultSectionSize(22)
    grid.horizontalHeader().setMaximumSectionSize(260)
    return grid


def _fill(grid: QTableWidget, rows: Sequence[Sequence[str]]) -> None:
    grid.clear()
    grid.setRowCount(len(rows))
    grid.setColumnCount(max(map(len, rows), default=0))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            grid.setItem(row, column, QTableWidgetItem(cell[:200]))
