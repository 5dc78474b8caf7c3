"""A form whose rows are each about one key of a lesson, and have room under them for a mistake."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from gui import widgets
from gui.widgets.fields import APPLIES_AT_ONCE, mark_wrong
from gui.widgets.keys import modifiers_but
from simulation.core.parameters import Parameter
from simulation.core.typed_numbers import number_text, typed_number
from simulation.teaching.drafting.source import Keys

CAPTION_WIDTH = 74


def read_node(text: str) -> object:
    """What is no node stays text, for the check to refuse."""
    numbers = re.fullmatch(r"[\s\[(]*(\d{1,9})[\s,;]+(\d{1,9})[\s\])]*", text)
    return [int(each) for each in numbers.groups()] if numbers else text


def number_reader(parameter: Parameter) -> Callable[[str], object]:
    return lambda text: typed_number(text, parameter) if text.strip() else None


def as_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(number_text, value))
    return "" if value is None else number_text(value)


class TextBox(QPlainTextEdit):
    """It asks for so many lines, and takes more where there is room."""

    def __init__(self, lines: int, hint: str) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True, undoRedoEnabled=False)
        self.setMinimumHeight(lines * self.fontMetrics().lineSpacing() + 16)

    def sizeHint(self) -> QSize:
        return self.minimumSize()


class Ticks(QWidget):
    """Any of some names."""

    chosen = Signal(object)

    def __init__(self, form: "Rows") -> None:
        super().__init__()
        self.boxes: dict[str, QCheckBox] = {}
        self._form = form
        self._column = widgets.column(spacing=2)
        self.setLayout(self._column)

    def offer(self, labels: dict[str, str], given: object) -> None:
        """A name that does not fit is offered too, so that it can be taken away."""
        names = [str(each) for each in (given if isinstance(given, list) else [given] if given else [])]
        labels = labels | {name: name for name in names if name not in labels}
        if list(labels) != list(self.boxes):
            for box in self.boxes.values():
                widgets.discard(box)
            self.boxes = {name: QCheckBox(widgets.literal(text)) for name, text in labels.items()}
            before: QWidget = self
            for box in self.boxes.values():
                box.clicked.connect(self._tell)
                box.installEventFilter(self._form)
                self._column.addWidget(box)
                QWidget.setTabOrder(before, box)
                before = box
        for name, box in self.boxes.items():
            box.setChecked(name in names)

    def _tell(self) -> None:
        self.chosen.emit([name for name, box in self.boxes.items() if box.isChecked()] or None)


class Rows(QWidget):
    changed = Signal(object, bool)
    """Values by their keys, and whether they are being typed."""
    pick_asked = Signal(object)
    """The keys that are to take the next node that is clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, Any] = {}
        self.buttons: dict[str, QPushButton] = {}
        self.errors: dict[str, QLabel] = {}
        self.keeps_typing = False
        """Whether the field that has the focus is left as it is."""
        self._rows: dict[str, list[int]] = {}
        self._is_filling = False
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(4)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, name: str, caption: str, field: QWidget, button: QPushButton | None = None, tip: str = "") -> None:
        first = self._layout.rowCount()
        label = widgets.label(caption, wrap=False)
        label.setMinimumWidth(CAPTION_WIDTH)
        beside = [button] if button else []
        if isinstance(field, QPlainTextEdit):
            self._layout.addRow(widgets.holder(widgets.row(label, None, *beside)))
            self._layout.addRow(field)
        else:
            row = widgets.row(field, *beside)
            row.setStretch(0, 1)
            self._layout.addRow(label, widgets.holder(row))
        self._rows[name] = list(range(first, self._layout.rowCount()))
        self.errors[name] = widgets.label(role="error")
        self._layout.addRow(self.errors[name])
        self._layout.setRowVisible(self.errors[name], False)
        self.fields[name] = field
        if button:
            self.buttons[name] = button
        field.setAccessibleName(caption or name)
        field.setToolTip(tip)
        field.setProperty(APPLIES_AT_ONCE, True)
        field.installEventFilter(self)

    def line(self, typed: Callable[[str], object], hint: str = "") -> QLineEdit:
        made = QLineEdit(placeholderText=hint)
        made.setMinimumWidth(50)
        made.textChanged.connect(lambda text: self._is_filling or typed(text))
        return made

    def box(self, typed: Callable[[str], object], lines: int, hint: str = "") -> QPlainTextEdit:
        made = TextBox(lines, hint)
        # Unlike toPlainText, this keeps a space that does not break.
        raw = made.document().toRawText
        made.textChanged.connect(lambda: self._is_filling or typed(re.sub("[\u2028\u2029]", "\n", raw())))
        return made

    def menu(self, chosen: Callable[[str], object]) -> QComboBox:
        made = widgets.combo("")
        made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        made.activated.connect(lambda: chosen(made.currentData()))
        return made

    def tick(self, text: str, keys: Keys) -> QCheckBox:
        made = QCheckBox(text)
        made.clicked.connect(lambda on: self.changed.emit({keys: on or None}, False))
        return made

    def picker(self, keys: Keys) -> QPushButton:
        return widgets.button("Click a node", lambda: self.pick_asked.emit(keys))

    def typing(self, keys: Keys, read: Callable[[str], object] = lambda text: text or None) -> Callable[[str], None]:
        return lambda text: self.changed.emit({keys: read(text)}, True)

    def choosing(self, keys: Keys, usual: object = "") -> Callable[[object], None]:
        return lambda value: self.changed.emit({keys: None if value == usual else value}, False)

    def put(self, name: str, value: object, choices: dict[str, str] | None = None, *, is_shown: bool = True) -> None:
        field = self.fields[name]
        self.show_row(name, is_shown)
        self._is_filling = True
        if isinstance(field, QComboBox):
            self._put_choices(field, str(value), choices or {})
        elif isinstance(field, Ticks):
            field.offer(choices or {}, value)
            self.show_row(name, is_shown and bool(field.boxes))
        elif isinstance(field, QCheckBox):
            field.setChecked(bool(value))
        elif not (self.keeps_typing and field.hasFocus()):
            _put_text(field, as_text(value))
        self._is_filling = False

    def _put_choices(self, box: QComboBox, value: str, choices: dict[str, str]) -> None:
        """A value that does not fit is listed too, or the menu would show what the page does not say."""
        choices = choices | ({} if value in choices else {value: value})
        if list(choices.items()) != [(box.itemData(at), box.itemText(at)) for at in range(box.count())]:
            widgets.fill(box, choices)
        widgets.choose(box, value)

    def show_row(self, name: str, is_shown: bool) -> None:
        for row in self._rows[name]:
            self._layout.setRowVisible(row, is_shown)

    def has_row(self, name: str) -> bool:
        return name in self._rows and not self.isHidden() and self._layout.isRowVisible(self._rows[name][0])

    def blame(self, name: str, cause: str) -> None:
        for own, label in self.errors.items():
            label.setText(cause if own == name else "")
            self._layout.setRowVisible(label, own == name)
            mark_wrong(self.fields[own], own == name)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(field, QComboBox):
            event.ignore()  # scrolling the form must not change it
            return True
        if not isinstance(event, QKeyEvent):
            return False
        if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
            event.ignore()  # the draft has one history, which the window's commands go through
            return True
        is_its_own = event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.Key.Key_Down) or event.text().isalnum()
        is_plain = not modifiers_but(event, Qt.KeyboardModifier.ShiftModifier)
        if event.type() == QEvent.Type.ShortcutOverride and is_its_own and is_plain:
            event.accept()
            return True
        return False


def _put_text(field: QLineEdit | QPlainTextEdit, text: str) -> None:
    if isinstance(field, QLineEdit):
        if field.text() != text:
            field.setText(text)
            field.setCursorPosition(len(text) if field.hasFocus() else 0)
    elif field.toPlainText() != text:
        field.setPlainText(text)
        if field.hasFocus():
            field.moveCursor(field.textCursor().MoveOperation.End)
