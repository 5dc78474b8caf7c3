"""The one QApplication."""

import ctypes
import sys

from PySide6.QtWidgets import QApplication

from gui.theme.app_icon import app_icon

# Between two chunks of compiled work, the simulation thread waits this long at most for the window's Python to yield.
SWITCH_SECONDS = 0.0005


def application() -> QApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    app = QApplication.instance() or QApplication(["treewalk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Treewalk")
    if app.windowIcon().isNull():
        _set_icon(app)
    return app


def _set_icon(app: QApplication) -> None:
    if sys.platform == "win32":  # or the task bar would show Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Treewalk")
    app.setWindowIcon(app_icon())
