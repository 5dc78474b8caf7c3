"""The one QApplication."""

import sys

from PySide6.QtWidgets import QApplication

# Between two chunks of compiled work, the simulation thread waits this long at most for the window's Python to yield.
SWITCH_SECONDS = 0.0005


def application() -> QApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    app = QApplication.instance() or QApplication(["treewalk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Treewalk")
    return app
