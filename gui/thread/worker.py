"""What runs in the simulation thread: it owns the session, steps it, and emits frames."""

import math
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from gui.thread.background import Background
from gui.thread.courier import Courier, say_errand
from gui.widgets.failures import explain
from simulation import InputError
from simulation.core.errors import RuleError
from simulation.core.tree import Ids
from simulation.debugger.close_look import Request
from simulation.debugger.comparison import Comparison
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording
from simulation.debugger.session import Halt, Session
from simulation.engine.kernels import Policy, policy
from simulation.environments.outside import AnswerPending

FRAME_SECONDS = 1 / 60
CHUNK_SECONDS = FRAME_SECONDS - 0.001  # leaves time for the snapshot
PHASES_SHOW_BELOW = 1.0
"""Slower than this many steps a second, playing goes through each step's phases."""
HURRIED_ABOVE = 5000
"""Faster than this many steps a second the crowd cannot keep up, so it leaves the processor to the run."""


@dataclass
class Task:
    """Something to do to the session. It may return a generator of its progress, which can then be cancelled.

    If its result is a session, that one takes over.
    """

    action: Callable[[Session], Any]
    label: str = "Working"
    then: Callable[[Any], None] | None = None
    """Called in the window's thread with the result, once the frame that follows is showing."""
    pauses: bool = True
    supersedes: str = ""
    """A newer task with the same word takes this one's place."""
    asks: bool = False
    """Whether it may ask for new answers from outside. It is begun again after each that it had to wait for."""
    is_aside: bool = False
    """It leaves the session's moment alone, and goes on between other tasks and while the run plays. One at a time."""
    work: Generator[float, None, Any] | None = field(default=None, init=False)
    origin: tuple[int, int | None] = field(default=(0, None), init=False)
    """The moment and the phase at which it began."""


class Worker(QObject):
    framed = Signal(int, object, int, int, object)
    """The run's serial number, a frame, the direction of play, `play_requests`, and callbacks with their results."""
    halted = Signal(int, object)
    progressed = Signal(str, float)
    refused = Signal(str)
    crashed = Signal(str, str)
    awaiting = Signal(str, bool)
    """The answer from outside that is under way, or ''; and whether the run will go on when it comes."""
    unanswered = Signal(str)
    _others_advanced = Signal()
    _courier_returned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.speed = 1.0
        self.policy = Policy.THRIFTY
        self.wanted: tuple[Ids, ...] = ()
        self.with_before = False
        self._nodes = Nodes.CROWD
        self._background: Background | None = None
        self._takes_all_jobs = False
        self.play_requests = 0
        """How many times the window has said to play or pause."""
        self.busy_since = math.inf
        self._frame_maker: FrameMaker | None = None
        self._serial = 0
        self._tasks: deque[Task] = deque()
        self.aside: Task | None = None
        self._direction = 0
        self._owed = 0.0
        self._played_at = self._framed_at = 0.0
        self._is_stale = False
        self.drawn = threading.Event()
        """Set by the window. A queued signal would be seen only after the next chunk of steps, a frame too late."""
        self.drawn.set()
        self._results: list[tuple[Callable[[Any], None], Any]] = []
        self._halt: object = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._others_advanced.connect(self._catch_up)
        self._courier = Courier(self._courier_returned.emit)
        self._courier_returned.connect(self._take_answer, Qt.ConnectionType.QueuedConnection)
        self._waiting: Task | None = None
        """What is to be done once the courier is back."""
        self._failed: Task | None = None
        """What was being done when no answer came."""

    @Slot(object)
    def execute(self, command: Callable[["Worker"], None]) -> None:
        self._guarded(lambda: command(self))
        self._arm()

    def close(self) -> None:
        if self._background:
            self._background.close()
        self._background = None
        self._frame_maker = None
        self._direction = 0
        self._halt = None
        self.play_requests = 0
        self._drop_tasks()
        self.aside = None
        self._results.clear()
        self._timer.stop()
        self._failed = None

    def open(self, serial: int, recording: Recording, then: Callable[[str], None], keeps_log: bool = False) -> None:
        """`keeps_log` is for a restart, which an answer that is still under way should reach too."""
        self.close()
        self._serial = serial
        errand = self._courier.errand
        has_old_code = errand and errand[0] is not recording.scenario.environment.model
        if not keeps_log or (has_old_code and self._courier.is_out):  # a reload is the way out of a call that hangs
            self._courier.retire()
            self._courier = Courier(self._courier_returned.emit)
            self._wait_with(None)
        for question, answer in recording.answers:
            self._courier.log.add(question, answer)
        self._change_session(recording.session(self._courier.log))
        self.add(Task(recording.resume, "Replaying", then))

    def start_background(self, serial: int, is_compiled: bool) -> None:
        """Until the loops for other seeds are compiled, it gets only light jobs."""
        if self._frame_maker and serial == self._serial:
            self._background = self._background or Background(self._others_advanced.emit, self._report)
            self._takes_all_jobs = is_compiled
            self._hand_over_jobs()

    def _report(self, error: Exception) -> None:
        self.refused.emit(f"The other seeds could not be run. {explain(error)}")

    def _hand_over_jobs(self) -> None:
        if self._background and self._frame_maker:
            is_hurried = bool(self._direction) and self.speed > HURRIED_ABOVE
            jobs = [job for job in self._frame_maker.others.jobs if self._takes_all_jobs or job.is_light]
            self._background.want(jobs, is_hurried)

    @Slot()
    def _catch_up(self) -> None:
        if self._frame_maker and not self._frame_maker.others.is_complete and not self._is_stale:
            self._is_stale = True
            self._arm()

    def show_on_nodes(self, nodes: Nodes) -> None:
        self._nodes = nodes
        if self._frame_maker:
            self._frame_maker.others.nodes = nodes
            self._is_stale = True

    def look_closely(self, request: Request) -> None:
        if self._frame_maker and self._frame_maker.close_looker.request != request:
            self._frame_maker.close_looker.request = request
            self._is_stale = True

    def add(self, task: Task) -> None:
        if not self._frame_maker:
            return
        if task.is_aside:
            self.aside = task
            return
        if task.pauses:
            self._direction = 0
            self._wait_with(None)
        if task.supersedes and self._tasks and self._tasks[-1].supersedes == task.supersedes:
            self._end(self._tasks.pop())
        self._tasks.append(task)

    def cancel(self) -> None:
        if self._tasks:
            self._drop_tasks()
            self.add(Task(Session.restore, "Going back"))

    def _drop_tasks(self) -> None:
        self._wait_with(None)
        while self._tasks:
            self._end(self._tasks.pop())

    def _end(self, task: Task) -> None:
        """Every task that leaves the queue comes through here, so that its progress does not stay on show."""
        if task.work is not None:
            self.progressed.emit("", 1.0)

    def set_direction(self, direction: int, play_requests: int) -> None:
        self.play_requests = play_requests
        self._set_going(direction)

    def _set_going(self, direction: int) -> None:
        self._wait_with(None)
        self._direction = direction
        self._is_stale = True
        self._owed = 1.0
        self._played_at = time.perf_counter()
        if not direction:
            self.add(Task(lambda session: session.restore(settle=True)))

    def want(self, wanted: tuple[Ids, ...], with_before: bool) -> None:
        self.wanted = wanted
        self.with_before = with_before
        self._is_stale = True

    def _arm(self) -> None:
        if not self._frame_maker:
            return
        if self._tasks or self.aside or (self._is_playing and self._is_behind()):
            self._timer.start(0)
        elif self._is_playing or (self._is_stale and self.drawn.is_set()):
            last = max(self._framed_at, self._played_at) if self._direction else self._framed_at
            self._timer.start(max(math.floor(1000 * (last + FRAME_SECONDS - time.perf_counter())), 0))

    @property
    def _is_playing(self) -> bool:
        return bool(self._direction) and not self._waiting

    def _is_behind(self) -> bool:
        assert self._frame_maker
        return self._direction > 0 and self.speed >= self._frame_maker.session.rate

    def _tick(self) -> None:
        self.busy_since = time.monotonic()
        self._guarded(self._work)
        self.busy_since = math.inf
        self._arm()

    def _guarded(self, action: Callable[[], None]) -> None:
        policy.set(self.policy)  # Qt's thread gets a new context for each call into Python
        try:
            action()
        except AnswerPending:
            self._begin_waiting()
        except RuleError as error:
            self._rule_failed(error)
        except InputError as error:
            self._drop_tasks()
            if self._frame_maker:
                self._frame_maker.session.stay()
            self._is_stale = True
            self.refused.emit(str(error))
        except Exception as error:
            self.close()
            self.crashed.emit(explain(error), traceback.format_exc())

    def _begin_waiting(self) -> None:
        """The task, or the playing, is set aside. Meanwhile the user can look around, or do something else."""
        assert self._frame_maker
        session = self._frame_maker.session
        session.stay()
        self._is_stale = True
        if self._tasks:
            task = self._tasks.popleft()
            session.move_to(task.origin[0])
            session.phase = task.origin[1]
            self._end(task)
            self._wait_with(replace(task))
        else:
            self._owed += 1
            self._wait_with(Task(lambda session: self._set_going(1), pauses=False))

    def _wait_with(self, task: Task | None) -> None:
        self._waiting = task
        errand = self._courier.errand
        if errand and self._courier.is_out:
            self.awaiting.emit(say_errand(*errand), bool(task))
        elif errand:
            self.awaiting.emit("", False)

    @Slot()
    def _take_answer(self) -> None:
        if self._courier.is_out:
            return
        task = self._waiting
        self._wait_with(None)
        self._is_stale = True
        if failure := self._courier.take_failure():
            self._failed = task
            self._direction = 0
            for asking in [each for each in self._tasks if each.asks]:
                self._tasks.remove(asking)
                self._end(asking)
            self.unanswered.emit(str(failure))
        elif task and not self._direction:
            self._tasks.appendleft(task)
        self._arm()

    def try_again(self) -> None:
        """Where the user had paused before the failure, that is one step."""
        self.add(self._failed or Task(lambda session: session.step(1), asks=True))
        self._failed = None

    def _rule_failed(self, error: RuleError) -> None:
        session = self._frame_maker.session if self._frame_maker else None
        if isinstance(session, Comparison):  # the real run is unharmed
            self._drop_tasks()
            self._direction = 0
            self._change_session(session.set_aside())
            self.refused.emit(f"The comparison has ended, since one of its runs fails. {error}")
        else:
            self.close()
            self.crashed.emit(str(error), traceback.format_exc())

    def _change_session(self, session: Session) -> None:
        self._frame_maker = FrameMaker(session, self._nodes, waits=False)
        self._is_stale = True

    def _work(self) -> None:
        if not self._frame_maker:
            return
        session = self._frame_maker.session
        began = time.perf_counter()
        if self.aside and not self._tasks:
            self._continue_aside(session)
        if self._tasks:
            with self._courier.asking() if self._tasks[0].asks else nullcontext():
                if not self._continue(self._tasks[0], session):
                    return
            # Or a stream of tasks, as from a drag, would starve the run.
            if self._direction > 0 and not (self._tasks or self._waiting):
                self._play(self._frame_maker.session)
        elif self._is_playing:
            self._play(session)
        if self._is_stale and self.drawn.is_set():
            frame = self._frame_maker.take(self.wanted, with_before=self.with_before)
            self._hand_over_jobs()
            self._is_stale = False
            self._framed_at = began
            self.drawn.clear()
            results = self._results
            self._results = []
            self.framed.emit(self._serial, frame, self._direction, self.play_requests, results)
            if self._halt:
                self.halted.emit(self._serial, self._halt)
                self._halt = None

    def _continue(self, task: Task, session: Session) -> bool:
        """Do a slice of a task. Returns whether it is finished."""
        if task.work is None:
            task.origin = (session.now, session.phase)
            result = task.action(session)
            task.work = result if isinstance(result, Generator) else None
        if task.work is not None:
            try:
                self.progressed.emit(task.label, next(task.work))
                return False
            except StopIteration as done:
                result = done.value
        self._end(self._tasks.popleft())
        if isinstance(result, Session):
            self._change_session(result)
        self._finish(task, result)
        return True

    def _continue_aside(self, session: Session) -> None:
        assert self.aside
        task = self.aside
        self.aside = None  # so that one that fails is not taken up again
        task.work = task.work or task.action(session)
        try:
            next(task.work)
            self.aside = task
        except StopIteration as done:
            self._finish(task, done.value)

    def _finish(self, task: Task, result: Any) -> None:
        self._is_stale = True
        if task.then:
            self._results.append((task.then, result))

    def _play(self, session: Session) -> None:
        now = time.perf_counter()
        by_phase = self.speed < PHASES_SHOW_BELOW and self._direction > 0 and not session.scenario.is_race
        pace = self.speed * (max(len(session.lane.run.notes), 1) if by_phase else 1)
        # While a frame is held back, short chunks let it go as soon as the window is ready.
        chunk = CHUNK_SECONDS / 4 if self._is_stale else CHUNK_SECONDS
        most = max(session.rate * chunk, 1) if self._direction > 0 else max(session.frontier / 120, 1)
        self._owed = min(self._owed + pace * max(now - self._played_at, 1e-9), most + 0.999)
        self._played_at = now
        ticks = int(self._owed)
        self._owed -= ticks
        if not ticks:
            return
        self._is_stale = True
        if self._direction < 0:
            target = session.now - ticks
            self.add(Task(lambda session: session.seek(target), "Going back", pauses=target <= 0))
            return
        with self._courier.asking():
            halt = session.play_phase() if by_phase else _play_ticks(session, ticks)
        if halt:
            self._halt = halt
            self._set_going(0)


def _play_ticks(session: Session, ticks: int) -> Halt | None:
    """With answers from outside, one at a time: a stride that has to wait is given up whole."""
    if not session.scenario.environment.model.outside:
        return session.play(ticks)
    end = time.perf_counter() + CHUNK_SECONDS
    for _ in range(ticks):
        if (halt := session.play(1)) or time.perf_counter() > end:
            return halt
    return None
