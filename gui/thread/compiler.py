"""Has a child process compile learners that numba has not cached yet, so that the window stays alive and closable."""

from collections.abc import Callable, Iterable
from itertools import product

from PySide6.QtCore import QObject, Signal

from gui.thread.child import ChildProcess
from simulation import warmup
from simulation.engine.linking import Pairing

FOR_PICTURES = ("window", "crowd")


class Compiler(QObject):
    waiting = Signal(str)
    """What is being compiled, or '' once nothing is."""
    failed = Signal(str, str)

    def __init__(self, parent: QObject, *purposes: str) -> None:
        super().__init__(parent)
        self._purposes = purposes
        self._child = ChildProcess(self)
        self._child.ended.connect(self._finished)
        self._compiling: tuple[Pairing, str] | None = None
        self._needed: list[tuple[Pairing, str]] = []
        self._then: Callable[[], None] | None = None

    def prepare(self, pairings: Iterable[Pairing], then: Callable[[], None]) -> None:
        """Call `then` once these are compiled, unless this is called again first."""
        self._needed = list(product(pairings, self._purposes))
        self._then = then
        if self._compiling not in self._needed:
            self._kill()
            self._next()

    def stop(self) -> None:
        self._then = None
        self._kill()
        self.waiting.emit("")

    def _kill(self) -> None:
        self._compiling = None
        self._child.stop()

    def _next(self) -> None:
        self._compiling = next((each for each in self._needed if not warmup.is_warm(*each)), None)
        self.waiting.emit(self._compiling[0].learner.title if self._compiling else "")
        if self._compiling:
            self._child.start(warmup.command(*self._compiling))
        elif then := self._then:
            self._then = None
            then()

    def _finished(self, went_well: bool, errors: str) -> None:
        if not self._compiling:
            return
        pairing, purpose = self._compiling
        if warmup.is_warm(pairing, purpose):
            self._next()
        else:
            self.stop()
            self.failed.emit(f"{pairing.learner.title} could not be compiled.", errors)
