"""Long work in the window's own thread, a slice at a time, with progress and Cancel."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.thread.compiler import Compiler
from gui.widgets.banner import Banner
from gui.widgets.failures import explain
from gui.widgets.waiting import progress_dialog, show_progress
from simulation.core.work import Result, Work
from simulation.engine.linking import Pairing


class SlicedWork(QObject):
    def __init__(self, parent: QWidget, banner: Banner, label: str, complaint: str, *purposes: str) -> None:
        """`complaint` heads the notice if the work fails. `purposes` are what its learners must be compiled for."""
        super().__init__(parent)
        self._banner = banner
        self._complaint = complaint
        self._work: Work[Any] | None = None
        self._then: Callable[[Any], object] = id
        self._compiler = Compiler(self, *purposes)
        self._compiler.failed.connect(self._fail)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._continue)
        self._progress = progress_dialog(parent, label)
        self._progress.setWindowModality(Qt.WindowModality.NonModal)
        self._progress.canceled.connect(self.cancel)

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def start(self, work: Work[Result], then: Callable[[Result], object], pairings: Iterable[Pairing] = ()) -> None:
        self.cancel()
        self._work = work
        self._then = then
        self._progress.setValue(0)
        self._compiler.prepare(pairings, self._timer.start)

    def cancel(self) -> None:
        work = self._work
        self._work = None
        self._compiler.stop()
        self._timer.stop()
        self._progress.reset()
        if work:
            work.close()

    def _continue(self) -> None:
        assert self._work
        try:
            show_progress(self._progress, next(self._work))
        except StopIteration as done:
            self.cancel()
            self._then(done.value)
        except BaseException as error:  # if the work were tried again, it would seem to have finished
            self._fail(explain(error))

    def _fail(self, cause: str, *_: object) -> None:
        self.cancel()
        self._banner.complain(self._complaint, cause)
