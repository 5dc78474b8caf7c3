"""Runs one experiment or export at a time, on a thread of its own."""

import time
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from PySide6.QtCore import QObject, QThread, Signal

from gui.widgets.failures import explain
from simulation import InputError
from simulation.core.notation import duration
from simulation.core.work import Work
from simulation.experiments.lab import Cancelled, Lab, Progress

REPORT_SECONDS = 0.2
Job = Callable[[Lab, "Runner"], object]


class Runner(QThread):
    progressed = Signal(float, str)
    reported = Signal(object)
    """What there is to show so far. It is made in the runner's thread, and never changed."""
    ended = Signal(str, bool)
    """A message, and whether it is a complaint."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.subject = ""
        self.digest: Callable[[Progress], object] | None = None
        """Set by a job that can show its ensembles as they fill."""
        self._lab = Lab()
        self._due = 0.0

    def begin(self, job: Job, scheduler: str | None) -> None:
        self._task = partial(self._experiment, job)
        self._lab = Lab(on_progress=self._progress, scheduler=scheduler)
        self.subject = ""
        self.digest = None
        self._due = 0.0
        self.start()

    def begin_export(self, work: Work[None], name: str) -> None:
        self._task = partial(self._export, work, name)
        self.start()

    def cancel(self) -> None:
        self._lab.cancel()
        self.requestInterruption()

    def run(self) -> None:
        self._task()

    def _export(self, work: Work[None], name: str) -> None:
        try:
            with closing(work):
                for fraction in work:
                    if self.isInterruptionRequested():
                        raise Cancelled
                    self.progressed.emit(fraction, f"Exporting {name}…")
        except Cancelled:
            self.ended.emit("Cancelled. Nothing was exported.", False)
        except BaseException as error:
            self.ended.emit(f"Not exported. {explain(error)}", True)
        else:
            self.ended.emit(f"Exported {name}.", False)

    def _experiment(self, job: Job) -> None:
        try:
            with suppress(Cancelled):
                with self._lab as lab:
                    self.reported.emit(job(lab, self))
                self.ended.emit("", False)
                return
            self.ended.emit("Cancelled. The finished runs are kept: Run goes on from there.", False)
        except InputError as error:
            self.ended.emit(str(error), True)
        except Exception:
            self.ended.emit(traceback.format_exc(limit=-2), True)

    def _progress(self, progress: Progress) -> None:
        if (began := time.monotonic()) < self._due:
            return
        left = "" if progress.seconds_left is None else f"about {duration(progress.seconds_left)} left"
        self.progressed.emit(progress.fraction, ", ".join(filter(None, (self.subject, left))))
        if self.digest:
            self.reported.emit(self.digest(progress))
        self._due = time.monotonic() + max(REPORT_SECONDS, 10 * (time.monotonic() - began))
