"""treewalk [FILE]"""

import signal
from argparse import Namespace

from PySide6.QtCore import QSettings, QTimer

from gui.application import application
from gui.catalogue import OPENING
from gui.window import Window
from resources import bundled
from simulation.debugger.recording import load_recording


def command(arguments: Namespace) -> int:
    name = arguments.file or bundled("scenarios")[OPENING]
    load_recording(name)  # bad input is reported where it was typed
    app = application()
    window = Window(QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Treewalk", "Treewalk"))
    app.aboutToQuit.connect(window.simulator.shut_down)
    signal.signal(signal.SIGINT, lambda *_: app.exit(130))
    heartbeat = QTimer(app, interval=200)  # Python sees a signal only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    window.opening.open(name)
    window.show()
    return app.exec()
