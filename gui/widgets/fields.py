"""Form fields made from declared parameters. They only read what was typed; the scenario judges it."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from gui import widgets
from simulation.core.parameters import Parameter, Values
from simulation.core.typed_numbers import number_text, typed_number

APPLIES_AT_ONCE = "applies_at_once"
"""A property of a field whose every key counts: Esc keeps its text, and Enter starts a line if it has several."""


def mark_wrong(widget: QWidget, wrong: bool) -> None:
    if bool(widget.property("wrong")) != wrong:
        widget.setProperty("wrong", wrong)
        widget.style().polish(widget)


def caption(parameter: Parameter) -> str:
    return f"{parameter.label} {parameter.symbol}".strip()


def _width_in_a_row(parameter: Parameter) -> int:
    if parameter.kind is str:
        return 130
    return 100 if parameter.choices else 80


class Form(QWidget):
    edited = Signal()

    def __init__(
        self, parameters: Iterable[Parameter] = (), values: Values | None = None, across: bool = False
    ) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self._parameters: dict[str, Parameter] = {}
        self._hidden: set[str] = set()
        self._row = widgets.row() if across else None
        self._layout = QFormLayout()
        self.setLayout(self._layout if self._row is None else self._row)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(4)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for parameter in parameters:
            self._add(parameter)
        self.set_values(values or {})

    def _add(self, parameter: Parameter) -> None:
        field: QWidget
        if parameter.choices:
            field = box = widgets.combo(parameter.label, {choice: choice for choice in parameter.choices})
            box.activated.connect(self.edited)
        elif parameter.kind is bool:
            field = check = QCheckBox()
            check.clicked.connect(self.edited)
        else:
            field = line = QLineEdit(placeholderText="" if parameter.default is None else "default")
            line.setMinimumWidth(50)
            line.editingFinished.connect(lambda: self._finished(line))
        field.setAccessibleName(parameter.label)
        field.setToolTip(f"{parameter.help}\nAllowed: {parameter.allowed}.")
        self.fields[parameter.name] = field
        self._parameters[parameter.name] = parameter
        name = widgets.label(caption(parameter), wrap=False)
        if self._row is not None:
            field.setFixedWidth(_width_in_a_row(parameter))
            self._row.addWidget(name)
            self._row.addWidget(field)
        else:
            name.setMinimumWidth(104)
            self._layout.addRow(name, field)

    def _finished(self, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self.edited.emit()

    def set_values(self, values: Values) -> None:
        for name, field in self.fields.items():
            parameter = self._parameters[name]
            value = values.get(name, None if parameter.default_from or parameter.is_rate else parameter.default)
            if isinstance(field, QComboBox):
                widgets.choose(field, value)
            elif isinstance(field, QCheckBox):
                field.setChecked(bool(value))
            elif isinstance(field, QLineEdit):
                field.setText("" if value is None else number_text(value))
                field.setCursorPosition(0)

    def values(self) -> Values:
        """Empty and hidden fields are left out."""
        values: dict[str, Any] = {}
        for name, field in self.fields.items():
            parameter = self._parameters[name]
            if name in self._hidden:
                continue
            if isinstance(field, QComboBox):
                values[name] = field.currentData()
            elif isinstance(field, QCheckBox):
                values[name] = field.isChecked()
            elif isinstance(field, QLineEdit) and field.text().strip():
                values[name] = field.text() if parameter.kind is str else typed_number(field.text(), parameter)
        return values

    def clear_rates(self) -> None:
        for name, field in self.fields.items():
            if self._parameters[name].is_rate and isinstance(field, QLineEdit):
                field.clear()

    def show_defaults(self, values: Values) -> None:
        """What an empty field stands for."""
        for name, field in self.fields.items():
            if isinstance(field, QLineEdit) and not field.text():
                field.setPlaceholderText(str(values[name]))

    def show_field(self, name: str, visible: bool) -> None:
        self._hidden = self._hidden - {name} if visible else self._hidden | {name}
        self._layout.setRowVisible(self.fields[name], visible)

    def blame(self, name: str) -> None:
        for own, field in self.fields.items():
            mark_wrong(field, own == name)
