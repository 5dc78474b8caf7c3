"""Starting from a shortcut. Nobody sees the standard streams then, and on Windows they are None."""

import ctypes
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

from platformdirs import user_documents_path

TITLE = "Treewalk"
BAD_INPUT = 2
MOST_CHARACTERS = 2000
_WARNING_ICON = 0x30


class _Tail(io.TextIOBase):
    """Keeps the end of what is written, and passes it all on if there is a stream."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MOST_CHARACTERS:]
        if self._stream:
            self._stream.write(text)
        return len(text)


def leave_the_programs_folder() -> None:
    """A shortcut starts there, and file dialogs would offer it. An upgrade deletes what is saved in it."""
    folder = Path.cwd()
    if folder in (Path(sys.argv[0]).resolve().parent, Path(sys.executable).parent, Path(folder.anchor)):
        with suppress(OSError):
            os.chdir(user_documents_path())


def with_errors_in_a_dialog(start: Callable[[], int]) -> int:
    tail = _Tail(sys.stderr)
    with redirect_stdout(tail), redirect_stderr(tail):
        try:
            code = start()
            has_words = code == BAD_INPUT
        except SystemExit as ending:  # argparse has printed its help, or its complaint
            code = BAD_INPUT if ending.code else 0
            has_words = True
        except Exception:
            traceback.print_exc()
            code = 1
            has_words = True
    if has_words:
        _show(tail.text.strip().removeprefix("treewalk: "))
    return code


def _show(text: str) -> None:
    if sys.platform == "win32":  # this works even if Qt is what failed
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, _WARNING_ICON)
    else:
        _show_with_qt(text)


def _show_with_qt(text: str) -> None:
    from gui.app.system import prepare
    from simulation import InputError

    with suppress(InputError):  # without a display, standard error is all there is
        prepare(needs_display=True)
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        from gui.app.application import application

        application()
        QMessageBox(QMessageBox.Icon.Warning, TITLE, text, textFormat=Qt.TextFormat.PlainText).exec()
