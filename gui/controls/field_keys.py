"""Enter and Esc end the editing of a field, so that the window's keys work again."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from gui.widgets.fields import APPLIES_AT_ONCE

FIELDS = (QLineEdit, QPlainTextEdit, QComboBox, QCheckBox)
ENDING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


def _ends_editing(field: QWidget, event: QKeyEvent) -> bool:
    has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    is_prose = field.property(APPLIES_AT_ONCE) and event.key() != Qt.Key.Key_Escape
    starts_a_line = isinstance(field, QPlainTextEdit) and (has_shift or is_prose)
    return event.key() in ENDING_KEYS and not starts_a_line


class FieldKeys(QObject):
    """Enter applies what was typed, and Esc drops it. Either hands the keys to `home`. Dialogs keep their own ways."""

    def __init__(self, window: QWidget, home: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._home = home
        self._untouched = ""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        """A filter on the whole application would run Python for every event."""
        if isinstance(new, FIELDS) and new.window() is self._window:
            new.installEventFilter(self)
            self._remember(new)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not isinstance(field, QWidget):
            return False
        self._remember(field)  # the run may have changed the field since it got the focus
        if not _ends_editing(field, event):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # or Esc would end presenting, and Enter make a guess
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._put_back(field)
        else:
            field.event(event)
        if self._home.isVisible():
            self._home.setFocus()
        else:
            field.clearFocus()
        return True

    def _remember(self, field: QWidget) -> None:
        if isinstance(field, QLineEdit) and not field.isModified():
            self._untouched = field.text()
        elif isinstance(field, QPlainTextEdit) and not field.document().isModified():
            self._untouched = field.toPlainText()

    def _put_back(self, field: QWidget) -> None:
        if field.property(APPLIES_AT_ONCE):
            return
        if isinstance(field, QLineEdit):
            field.setText(self._untouched)
        elif isinstance(field, QPlainTextEdit):
            field.setPlainText(self._untouched)
            field.document().setModified(False)
