"""Ties the view state to the simulation thread. Nothing else tells the session the focus, or the worker the speed."""

from PySide6.QtCore import QObject

from gui.state.modes import Event
from gui.state.view_state import ViewState
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from simulation.debugger.recording import Recording
from simulation.debugger.snapshot import Frame


class StateLink(QObject):
    """Make it before anything else observes the simulator, so that others find the state up to date."""

    def __init__(self, state: ViewState, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._state = state
        self._simulator = simulator
        state.selection_changed.connect(self._tell_selection)
        state.speed_changed.connect(self._tell_speed)
        state.nodes_changed.connect(self._tell_nodes)
        simulator.opening.connect(self._start_run)
        simulator.framed.connect(self._pass_frame)
        simulator.direction_changed.connect(self._notice_play)
        simulator.refused.connect(lambda: state.notice(Event.REFUSAL))

    def _start_run(self, recording: Recording) -> None:
        self._state.start_run(recording.focus, not recording.scenario.is_study)
        self._tell_speed()  # the worker may be a new one
        self._tell_nodes()

    def _pass_frame(self, frame: Frame) -> None:
        if frame.focus != self._state.focus:  # the task may have been dropped along with one that was cancelled
            self._tell_selection()
        self._state.show_frame(frame)

    def _notice_play(self, direction: int) -> None:
        if direction:
            self._state.notice(Event.PLAY)

    def _tell_selection(self) -> None:
        lane = self._state.focus
        node = self._state.selection
        self._simulator.do(Task(lambda session: session.select(lane, node), pauses=False))

    def _tell_nodes(self) -> None:
        self._simulator.show_on_nodes(self._state.nodes)

    def _tell_speed(self) -> None:
        self._simulator.set_speed(self._state.speed)
