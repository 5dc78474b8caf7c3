"""Being the environment: the learner asks, and the user answers."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from gui.controls.commands import Commands, key_name
from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from gui.widgets.banner import Banner, Message, Source
from simulation.core.notes import ANSWER
from simulation.debugger import narration
from simulation.debugger.snapshot import Frame

ROLE = "You are the environment."
TOO_EARLY = "Your last key came before this question, and so was not taken as its answer."
OUTCOME_MS = 700
"""How long the outcome of a step shows before the next question."""


class AnswerMode(QObject):
    def __init__(self, state: ViewState, simulator: Simulator, commands: Commands, banner: Banner) -> None:
        super().__init__(banner)
        self.state = state
        self.simulator = simulator
        self.banner = banner
        self.switch = commands.add_mode("Debug", "answering", "Be the environment", Mode.ANSWERING, "E")
        # Each key points to the side on which its button stands. On many keyboards the second is the first unshifted.
        self._answers = (
            commands.add("Debug", "answer_left", "Answer Left, or Penalty", lambda: self.answer(0), "<", ","),
            commands.add("Debug", "answer_right", "Answer Right, or Reward", lambda: self.answer(1), ">", "."),
        )
        self._was_early = False
        self._next = QTimer(self, singleShot=True, interval=OUTCOME_MS)
        self._next.timeout.connect(self._pose)
        self._switched(Mode.ANSWERING, False)
        state.mode_changed.connect(self._switched)
        state.frame_changed.connect(self._show)

    def _stop(self) -> None:
        self.state.set_mode(Mode.ANSWERING, False)

    def _switched(self, mode: Mode, on: bool) -> None:
        if mode is not Mode.ANSWERING:
            return
        self._next.stop()
        self._was_early = False
        for action in self._answers:
            action.setEnabled(on)
        if on:
            self._pose()
        else:
            self.banner.clear(Source.ANSWERING)

    def _pose(self) -> None:
        if self.state.is_in(Mode.ANSWERING):  # it may have ended while an answer was on its way
            self.simulator.do(Task(lambda session: session.pose_question()))

    def answer(self, answer: int) -> None:
        """With no question on show, either key brings up the next."""
        self._was_early = not self._question()
        if not self._was_early:
            self._next.stop()
            self.simulator.do(Task(lambda session: session.answer(answer), then=lambda _: self._next.start()))
        else:
            self._pose()

    def _show(self, frame: Frame) -> None:
        if not self.state.is_in(Mode.ANSWERING) or frame.scenario.is_race:
            return
        lane = frame.lane
        stop = ("Stop", self._stop)
        problem = lane.scenario.problem
        question = self._question()
        if not question:
            said = " ".join(text for _, text in narration.story(lane)[-2:])
            self.banner.say(Source.ANSWERING, Message(ROLE, said, [("Next question", self._pose), stop]))
            return
        offers = [
            (f"{word} ({key_name(self._answers[answer])})", partial(self.answer, answer))
            for answer, word in enumerate(problem.answer_words)
        ]
        text = f"{frame.study.standing} {problem.answer_words[1]} is True in Python." if frame.study else ROLE
        self.banner.say(Source.ANSWERING, Message(question, TOO_EARLY if self._was_early else text, [*offers, stop]))

    def _question(self) -> str:
        """An agent's open one, or that of the answer which the next phase would show, if it is still simulated."""
        frame = self.simulator.frame  # the whole one, which lists the answers that were given
        if not frame:
            return ""
        if frame.study:
            return frame.study.question if frame.now == frame.frontier else ""
        lane = frame.lane
        coming = lane.notes[lane.phase + 1 :] if lane.phase is not None else ()
        is_open = coming and coming[0].kind == ANSWER and coming[0].node not in frame.given
        with lane.scenario.axis.in_force():
            return lane.scenario.problem.say_question(coming[0], lane.scenario.depth) if is_open else ""
