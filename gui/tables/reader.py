"""Reads a table off the window's thread."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from simulation import InputError
from simulation.core.errand import Errand, stop_if_cancelled
from simulation.core.parameters import Values
from simulation.files.tables import AmbiguousTable, Reading
from simulation.files.tables.cells import Cells, file_cells, text_cells
from simulation.files.tables.layout import lay_out
from simulation.files.tables.reading import offers, read_table
from simulation.files.tables.table import Table
from simulation.problems import Actions

PASTED = "The pasted table"
POLL_MS = 20
Source = Path | str
"""A file, or pasted text."""


@dataclass
class Findings:
    """As far as the reading got. It has either actions or a problem."""

    cells: Cells | None = None
    table: Table | None = None
    offers: tuple[tuple[str, Values], ...] = ()
    """The likely readings, in words and as `columns`."""
    reading: Reading | None = None
    actions: Actions | None = None
    problem: str = ""


def _find(source: Source, earlier: Findings, across: bool | None, columns: Values) -> Findings:
    found = Findings()
    try:
        found.cells = earlier.cells or (file_cells(source) if isinstance(source, Path) else text_cells(source, PASTED))
        stop_if_cancelled()
        if earlier.table and earlier.table.across == across:
            found.table = earlier.table
            found.offers = earlier.offers
        else:
            found.table = lay_out(found.cells, across)
            found.offers = offers(found.table)
        stop_if_cancelled()
        found.reading = read_table(found.table, columns)
        found.actions = Actions.of(found.reading)
    except AmbiguousTable as error:
        found.problem = f"{error.reason} Choose a reading, or pick the columns."
    except InputError as error:
        found.problem = str(error)
    return found


class Reader(QObject):
    finished = Signal(object)
    progressed = Signal(float)
    """Only for a long table."""

    def __init__(self, parent: QObject, source: Source) -> None:
        super().__init__(parent)
        self._source = source
        self._latest = Findings()
        self._errand: Errand[Findings] | None = None
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._collect)

    @property
    def is_busy(self) -> bool:
        return self._poll.isActive()

    def start(self, across: bool | None, columns: Values) -> None:
        self.cancel()
        self._errand = Errand(partial(_find, self._source, self._latest, across, columns))
        self._poll.start()

    def cancel(self) -> None:
        if self._errand:
            self._errand.cancel()
        self._poll.stop()

    def _collect(self) -> None:
        assert self._errand
        future = self._errand.future
        if future.done():
            self._poll.stop()
            error = future.exception()
            self._latest = Findings(problem=f"The table could not be read: {error!r}") if error else future.result()
            self.finished.emit(self._latest)
        elif self._errand.progress:
            self.progressed.emit(self._errand.progress)
