"""Has a child process compile learners that numba has not cached yet, so that the window stays alive and closable."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Signal

from gui.thread.child import ChildProcess
from simulation import warmup
from simulation.engine.linking import Pairing


class Compiler(QObject):
    waiting = Signal(str)
    """What is being compiled, or '' once nothing is."""
    failed = Signal(str, str)

    def __init__(self, parent: QObject, purpose: str = "window") -> None:
        super().__init__(parent)
        self._purpose = purpose
        self._child = ChildProcess(self)
        self._child.ended.connect(self._finished)
        self._compiling: Pairing | None = None
        self._needed: list[Pairing] = []
        self._then: Callable[[], None] | None = None

    def prepare(self, pairings: Iterable[Pairing], then: Callable[[], None]) -> None:
        """Call `then` once these are compiled, unless this is called again first."""
        self._needed = list(pairings)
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
        self._compiling = next((each for each in self._needed if not warmup.is_warm(each, self._purpose)), None)
        self.waiting.emit(self._compiling.learner.title if self._compiling else "")
        if self._compiling:
            self._child.start(warmup.command(self._compiling, self._purpose))
        elif then := self._then:
            self._then = None
            then()

    def _finished(self, went_well: bool, errors: str) -> None:
        if not (pairing := self._compiling):
            return
        if warmup.is_warm(pairing, self._purpose):
            self._next()
        else:
            self.stop()
            self.failed.emit(f"{pairing.learner.title} could not be compiled.", errors)
