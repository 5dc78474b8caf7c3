"""The one QApplication."""

import ctypes
import sys
from functools import cache

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtWidgets import QApplication

from gui.theme.app_icon import app_icon

# Between two chunks of compiled work, the simulation thread waits this long at most for the window's Python to yield.
SWITCH_SECONDS = 0.0005


@cache
def garbage_collector() -> GarbageCollector:
    """It collects from the event loop only. Left to itself, Python may destroy a Qt object in another thread, or while
    Qt holds the very lock that this needs, and the program then hangs.
    """
    return GarbageCollector()


def application() -> QApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    app = QApplication.instance() or QApplication(["treewalk"])
    assert isinstance(app, QApplication)
    garbage_collector()
    app.setApplicationName("Treewalk")
    if app.windowIcon().isNull():
        _set_icon(app)
    return app


def _set_icon(app: QApplication) -> None:
    if sys.platform == "win32":  # or the task bar would show Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Treewalk")
    app.setWindowIcon(app_icon())
