"""Compiles the other learners while nothing else is going on, so that they are at full speed when they are chosen."""

from PySide6.QtCore import QObject, QTimer

from gui.thread.child import ChildProcess
from gui.thread.simulator import Simulator
from simulation import warmup

IDLE_MS = 3000


class IdleCompiler(QObject):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._simulator = simulator
        self._is_done = False
        self.child = ChildProcess(self)
        self._wait = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._wait.timeout.connect(self._start)
        self.child.ended.connect(self._finish)
        simulator.opening.connect(self.stop)
        simulator.crowd_compiled.connect(self._start_waiting)
        simulator.direction_changed.connect(self._start_waiting)

    def _start_waiting(self, *_: object) -> None:
        self.stop()
        if not self._is_done and not self._simulator.direction:
            self._wait.start()

    def _start(self) -> None:
        self.child.start(warmup.COMMAND)

    def _finish(self, *_: object) -> None:
        """Even if it has failed. Whoever needs such a learner is then told why."""
        self._is_done = True

    def stop(self, *_: object) -> None:
        self._wait.stop()
        self.child.stop()
