"""Waiting for an errand while the window goes on drawing."""

from concurrent.futures import CancelledError

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from gui import widgets
from simulation.core.errand import Errand
from simulation.core.work import Result

LOOK_MS = 20
UNNOTICED_SECONDS = 0.05
SILENT_SECONDS = 2.0
"""Work that reports nothing for so long is held up by something else, such as a slow disk."""
FULL = 1000
READING = "reading"
WRITING = "writing"


def progress_dialog(parent: QWidget, text: str) -> QProgressDialog:
    dialog = QProgressDialog("", "Cancel", 0, FULL, parent, minimumDuration=400)
    label = widgets.label()  # plain text, since it may hold a file's name
    label.setText(text)
    dialog.setLabel(label)
    dialog.setWindowTitle("Treewalk")
    dialog.reset()
    return dialog


def show_progress(dialog: QProgressDialog, done: float) -> None:
    """Never quite full, at which the dialog would close itself."""
    dialog.setValue(min(round(FULL * done), FULL - 1))


def wait_for(errand: Errand[Result], parent: QWidget, text: str, *, writes: bool = False) -> Result:
    """Its result. A long one shows progress in a modal dialog, and raises CancelledError on Cancel or on quitting.

    One that `writes` is not stopped by quitting. On Cancel, its result tells whether the file was replaced.
    """
    if not (errand.wait_if_short(SILENT_SECONDS) or errand.wait(UNNOTICED_SECONDS)):
        _watch(errand, parent, text, writes)
    if errand.is_cancelled and not writes:
        raise CancelledError
    return errand.future.result()


def _watch(errand: Errand[Result], parent: QWidget, text: str, writes: bool) -> None:
    dialog = progress_dialog(parent.window(), text)
    dialog.setObjectName(WRITING if writes else READING)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    loop = QEventLoop()
    timer = QTimer(dialog, interval=LOOK_MS)
    timer.timeout.connect(lambda: loop.quit() if errand.future.done() else show_progress(dialog, errand.progress))
    dialog.canceled.connect(errand.cancel)
    dialog.canceled.connect(loop.quit)
    dialog.rejected.connect(dialog.canceled)
    timer.start()
    dialog.show()
    loop.exec()
    timer.stop()
    if not (writes or errand.future.done()):  # the program is ending
        errand.cancel()
    dialog.reset()
    dialog.setObjectName("")
    dialog.deleteLater()


def give_up_waiting(window: QWidget) -> bool:
    """Reading is cancelled, and writing is left to end. Returns whether there is either."""
    readings = window.findChildren(QProgressDialog, READING)
    for dialog in readings:
        dialog.canceled.emit()
    return bool(readings or window.findChildren(QProgressDialog, WRITING))
