"""The window's handle on the simulation thread. Commands are queued to it; at most one frame is on its way back."""

import threading
import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal, Slot

from gui.thread.compiler import Compiler
from gui.thread.stuck import STUCK_SECONDS, abandon
from gui.thread.worker import Task, Worker
from simulation.core.tree import Ids
from simulation.debugger.close_look import Request
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.recording import Recording
from simulation.debugger.snapshot import Frame
from simulation.engine.kernels import Policy, start_numba
from simulation.engine.linking import Pairing
from simulation.scenario import pairings_of

UNSEEN_FRAME_MS = 50
"""A window that is hidden draws nothing, and takes frames this far apart."""
FIRST_FRAME_MS = 500
"""If it takes longer than this, as a long replay does, compiled code is fetched without waiting for it."""
Command = Callable[[Worker], object]


class Simulator(QObject):
    opening = Signal(object)
    """A recording is about to replace the run."""
    framed = Signal(object)
    direction_changed = Signal(int)
    halted = Signal(object)
    warned = Signal(str)
    progressed = Signal(str, float)
    refused = Signal(str)
    crashed = Signal(str, str)
    awaiting = Signal(str, bool)
    unanswered = Signal(str)
    crowd_compiled = Signal()
    _commanded = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        """Whole, as saving needs it. What is shown is the view state's frame."""
        self.direction = 0
        self.compiler = Compiler(self, "window")
        self._crowd_compiler = Compiler(self, "crowd")
        self._crowd_compiler.failed.connect(lambda message, details: self.refused.emit(f"No crowd is shown. {message}"))
        self._serial = 0
        self._play_requests = 0
        self._held: list[Command] | None = None  # commands given while a plugin compiles
        self._pairings: list[Pairing] = []
        self._has_crowd = False
        self._is_first_frame = False
        self._numba_starter = threading.Thread(target=start_numba, name="numba")
        self._first_frame_due = QTimer(self, singleShot=True, interval=FIRST_FRAME_MS)
        self._first_frame_due.timeout.connect(self._compile)
        self.compiler.failed.connect(self._do_without_the_compiler)
        self._undrawn = QTimer(self, singleShot=True)
        self._undrawn.timeout.connect(self._release)
        self._watchdog = QTimer(self, interval=500)
        self._watchdog.timeout.connect(self._check_progress)
        self.crashed.connect(self._stopped)
        self._start_worker()

    def _start_worker(self) -> None:
        self._thread = QThread(self)
        self.worker = Worker()
        self.worker.moveToThread(self._thread)
        self._commanded.connect(self.worker.execute)
        self.worker.framed.connect(self._receive)
        self.worker.halted.connect(self._pass_halt)
        self.worker.progressed.connect(self.progressed)
        self.worker.refused.connect(self.refused)
        self.worker.crashed.connect(self.crashed)
        self.worker.awaiting.connect(self.awaiting)
        self.worker.unanswered.connect(self.unanswered)

    def _check_progress(self) -> None:
        if time.monotonic() - self.worker.busy_since > STUCK_SECONDS:
            self._abandon()
            self.crashed.emit("A step of your learner or environment does not end. Is there an endless loop?", "")

    def _abandon(self) -> None:
        self._commanded.disconnect(self.worker.execute)
        self.worker.blockSignals(True)
        self.progressed.emit("", 1.0)
        abandon(self._thread, self.worker)
        self._start_worker()

    def open(self, recording: Recording, *, keeps_log: bool = False) -> None:
        self._thread.start()
        if recording.scenario.plugins:
            self._watchdog.start()
        self._serial = serial = self._serial + 1
        self.frame = None
        self._is_first_frame = False
        keeps_log = keeps_log and self._held is None  # or the worker still has the log of the run before
        self._held = []
        self._play_requests = 0
        self._stopped()
        self._commanded.emit(Worker.close)
        self._set_policy(Policy.ELSEWHERE)
        self._crowd_compiler.stop()
        self.opening.emit(recording)

        def start() -> None:
            held = self._held or []
            self._held = None
            self._send(lambda worker: worker.open(serial, recording, self._warn, keeps_log))
            for command in held:
                self._send(command)

        scenarios = [recording.scenario, *([recording.other.scenario] if recording.other else [])]
        self._pairings = pairings_of(scenarios)
        self._has_crowd = not recording.agent
        self.compiler.stop()
        if any(scenario.plugins for scenario in scenarios):  # a user's rule always runs compiled
            self.compiler.prepare(self._pairings, start)
        else:
            start()
            self._first_frame_due.start()

    def _compile(self) -> None:
        """After the first frame, which need not wait for it. The run changes over by itself."""
        self._first_frame_due.stop()
        serial = self._serial
        if not self._numba_starter.ident:
            self._numba_starter.start()

        def compile_crowd() -> None:
            self._set_policy(Policy.THRIFTY)  # for what else may come, such as an other future's learner
            if self._has_crowd:
                self._crowd_compiler.prepare(self._pairings, lambda: self._start_background(serial))

        self._send(lambda worker: worker.start_background(serial, is_compiled=False))
        self.compiler.prepare(self._pairings, compile_crowd)

    def _set_policy(self, policy: Policy) -> None:
        self._commanded.emit(lambda worker: setattr(worker, "policy", policy))

    def _do_without_the_compiler(self, message: str, details: str) -> None:
        if self._held is None:
            cause = "".join(details.strip().splitlines()[-1:])
            self._set_policy(Policy.THRIFTY)
            self.refused.emit(f"{message} There is no crowd and no outlook. {cause}")
        else:
            self.crashed.emit(message, details)

    @property
    def is_waiting_for_the_compiler(self) -> bool:
        return self._held is not None

    def do(self, task: Task) -> None:
        self._send(lambda worker: worker.add(task))

    def play(self, direction: int) -> None:
        """1 forwards, -1 backwards, 0 to pause."""
        self._set_direction(direction)
        self._play_requests = play_requests = self._play_requests + 1
        self._send(lambda worker: worker.set_direction(direction, play_requests))

    def look_closely(self, request: Request) -> None:
        self._send(lambda worker: worker.look_closely(request))

    def set_speed(self, speed: float) -> None:
        self._send(lambda worker: setattr(worker, "speed", speed))

    def want(self, wanted: tuple[Ids, ...], with_before: bool) -> None:
        self._send(lambda worker: worker.want(wanted, with_before))

    def show_on_nodes(self, nodes: Nodes) -> None:
        self._send(lambda worker: worker.show_on_nodes(nodes))

    def try_again(self) -> None:
        """After an answer from outside has failed."""
        self._send(Worker.try_again)

    def cancel(self) -> None:
        self._send(Worker.cancel)

    def shut_down(self) -> None:
        self._first_frame_due.stop()
        if self._numba_starter.is_alive():
            self._numba_starter.join()
        self.compiler.stop()
        self._crowd_compiler.stop()
        if self._thread.isRunning():
            self._serial += 1
            self._commanded.emit(Worker.close)
            self._commanded.emit(lambda worker: self._thread.quit())
            if not self._thread.wait(1000 * STUCK_SECONDS):
                self._abandon()

    def _send(self, command: Command) -> None:
        if self._held is None:
            self._commanded.emit(command)
        else:
            self._held.append(command)

    def _warn(self, warning: str) -> None:
        if warning:
            self.warned.emit(warning)

    def _set_direction(self, direction: int) -> None:
        if direction != self.direction:
            self.direction = direction
            self.direction_changed.emit(direction)

    @Slot()
    def _stopped(self) -> None:
        self._set_direction(0)

    @Slot(int, object, int, int, object)
    def _receive(
        self,
        serial: int,
        frame: Frame,
        direction: int,
        play_requests: int,
        results: list[tuple[Callable[..., None], Any]],
    ) -> None:
        self._undrawn.start(UNSEEN_FRAME_MS)
        if serial != self._serial:
            return
        is_first = self.frame is None
        self.frame = frame
        self._is_first_frame |= is_first
        # A frame that set out before the last request has a stale direction.
        if play_requests == self._play_requests:
            self._set_direction(direction)
        self.framed.emit(frame)
        for then, result in results:
            then(result)

    def _start_background(self, serial: int) -> None:
        self._send(lambda worker: worker.start_background(serial, is_compiled=True))
        self.crowd_compiled.emit()

    def frame_drawn(self) -> None:
        if self._undrawn.isActive():
            self._undrawn.stop()
            self._release()

    def _release(self) -> None:
        if self._is_first_frame:
            self._is_first_frame = False
            self._compile()
        self.worker.drawn.set()
        self._commanded.emit(lambda worker: None)  # wakes a worker that was holding a frame back

    @Slot(int, object)
    def _pass_halt(self, serial: int, halt: object) -> None:
        if serial == self._serial:
            self.halted.emit(halt)
