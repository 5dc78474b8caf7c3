"""Stand-ins for the keys that a Mac laptop lacks, or gives to brightness and sound."""

from collections.abc import Sequence

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from simulation.core import key_names

STAND_INS = {
    "Home": "Alt+Left",
    "End": "Alt+Right",
    "PgUp": "Alt+Up",
    "PgDown": "Alt+Down",
    "Menu": "Alt+Return",
    "Del": "Backspace",
    "F1": "Ctrl+/",
    "F2": "Ctrl+1",
    "F3": "Ctrl+2",
    "F4": "Ctrl+3",
    "F5": "Ctrl+Shift+P",
    "F6": "Ctrl+Shift+L",
}
"""On a Mac, Qt's Ctrl is ⌘ and its Alt is ⌥."""
MENU_KEYS = ("Menu", "Shift+F10")


def with_stand_ins(keys: Sequence[str]) -> list[str]:
    """They come first, since menus and tips show a command's first key."""
    stand_ins = [STAND_INS[key] for key in keys if key in STAND_INS] if key_names.IS_MAC else []
    return [*stand_ins, *keys]


def modifiers_but(event: QKeyEvent, ignored: Qt.KeyboardModifier) -> Qt.KeyboardModifier:
    """On Windows, PySide's ~ of a modifier loses all those above it."""
    return (event.modifiers() | ignored) ^ ignored


def is_one_of(event: QKeyEvent, *keys: str) -> bool:
    modifiers = modifiers_but(event, Qt.KeyboardModifier.KeypadModifier)
    pressed = QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key())))
    return any(pressed == QKeySequence(key) for key in with_stand_ins(keys))


def asks_for_menu(event: QKeyEvent) -> bool:
    return is_one_of(event, *MENU_KEYS)
