"""treewalk [FILE]"""

import signal
from argparse import Namespace

from PySide6.QtCore import QSettings, QTimer

from gui.app.application import application
from gui.app.window import Window
from gui.controls.file_menu import is_table_file, start_reading
from gui.panels.catalogue import OPENING
from gui.thread.idle_compiler import IdleCompiler
from gui.thread.stuck import exit_if_stuck
from resources import bundled
from simulation.documents import load_document
from simulation.user_files import all_loaded

ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")
"""Each ends the program in good order, with unsaved work kept for recovery."""


def command(arguments: Namespace) -> int:
    is_table = bool(arguments.file) and is_table_file(arguments.file)  # its preview opens over the usual first run
    reading = start_reading(arguments.file) if arguments.file and not is_table else None
    is_long = reading is not None and not reading.wait_if_short()  # then its progress does too
    # Bad input is reported where it was typed.
    opened = reading.future.result() if reading and not is_long else load_document(bundled("scenarios")[OPENING])
    app = application()
    window = Window(QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Treewalk", "Treewalk"))
    app.aboutToQuit.connect(window.shut_down)
    app.aboutToQuit.connect(IdleCompiler(window.simulator).stop)
    for number in signal.valid_signals() & {getattr(signal, name, None) for name in ENDING_SIGNALS}:
        signal.signal(number, lambda received, frame: app.exit(128 + received))
    heartbeat = QTimer(app, interval=200)  # Python sees a signal only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    window.panel_layout.suit_screen(window.screen().availableSize())
    window.file_menu.show(*opened)
    if arguments.plugin and not arguments.file:
        for loaded in all_loaded():
            window.setup.use_loaded(loaded)
    if (arguments.file or arguments.plugin) and not window.left.has_guests:
        window.left.setCurrentWidget(window.setup)
    if not (arguments.file or arguments.plugin):
        window.beginning.offer()
    window.show()
    if is_table:
        window.file_menu.open(arguments.file)

    def finish_opening() -> None:
        if reading and is_long:
            window.file_menu.open_when_read(arguments.file, reading)
        window.recovery.offer()

    QTimer.singleShot(0, window, finish_opening)  # within the loop, which a signal can end
    code = app.exec()
    window.settings.sync()
    exit_if_stuck(code)
    return code
