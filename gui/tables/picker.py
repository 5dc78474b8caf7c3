"""Says which column holds what: the `columns` key of a scenario, as menus."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gui import widgets
from simulation.core.parameters import Values
from simulation.files.tables.choice import WAYS
from simulation.files.tables.table import Table

LABELS = {
    "name": "Names",
    "reward": "Reward",
    "penalty": "Penalty",
    "trials": "Trials",
    "successes": "Successes",
    "failures": "Failures",
    "percent": "A plain 1 means",
}
SCALES = {"as headed": None, "100%": False, "1%": True}
MOST_COLUMNS = 200


class ColumnPicker(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.menus = {key: widgets.combo(label) for key, label in LABELS.items()}
        self._entries: dict[str, list[object]] = {key: [] for key in LABELS}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for at, (key, menu) in enumerate(self.menus.items()):
            grid.addWidget(widgets.label(LABELS[key], "note", wrap=False), 0, at)
            grid.addWidget(menu, 1, at)
            grid.setColumnStretch(at, 3 if key == "percent" else 2)
            menu.activated.connect(lambda _, key=key: self._picked(key))

    def offer(self, table: Table | None, readings: list[Values]) -> None:
        columns = table.columns[:MOST_COLUMNS] if table else []
        entries: dict[str, object] = {"–": None}
        if table:
            entries |= {table.label(column)[:60]: table.key(column) for column in columns}
        extras: dict[str, dict[str, object]] = {"name": {"No names": False}}
        for reading in readings:
            if isinstance(reading.get("reward"), list):
                extras["reward"] = {"One for each action": reading["reward"]}
        for key, menu in self.menus.items():
            offered = SCALES if key == "percent" else entries | extras.get(key, {})
            self._entries[key] = list(offered.values())
            widgets.fill(menu, {text: text for text in offered})
        self.show_columns({})

    def show_columns(self, columns: Values) -> None:
        for key, menu in self.menus.items():
            entries = self._entries[key]
            menu.setCurrentIndex(entries.index(columns[key]) if key in columns and columns[key] in entries else 0)

    def columns(self) -> Values:
        picked = {key: self._entries[key][menu.currentIndex()] for key, menu in self.menus.items()}
        return {key: value for key, value in picked.items() if value is not None}

    def _picked(self, key: str) -> None:
        """The rewards come in one way, so picking one way clears the others."""
        if ways := [way for way in WAYS if key in way]:
            kept = max(ways, key=lambda way: len(way & self.columns().keys()))
            for other in set().union(*WAYS) - kept:
                self.menus[other].setCurrentIndex(0)
        self.edited.emit()
