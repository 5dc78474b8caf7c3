"""Being the environment: the learner asks, and the user answers."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from gui.controls.commands import Commands
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from gui.widgets.banner import Banner
from simulation.core.notes import ANSWER, Note
from simulation.debugger import narration
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Frame

OUTCOME_MS = 700
"""How long the outcome of a step shows before the next question."""


class AnswerMode(QObject):
    def __init__(self, simulator: Simulator, commands: Commands, banner: Banner) -> None:
        super().__init__(banner)
        self.simulator = simulator
        self.banner = banner
        self.switch = commands.add_switch("Debug", "answering", "Be the environment", self._switched, "E")
        # Each key points to the side on which its button stands. On many keyboards the second is the first unshifted.
        self._answers = (
            commands.add("Debug", "answer_left", "Answer Left, or Penalty", lambda: self.answer(0), "<", ","),
            commands.add("Debug", "answer_right", "Answer Right, or Reward", lambda: self.answer(1), ">", "."),
        )
        self._next = QTimer(self, singleShot=True, interval=OUTCOME_MS)
        self._next.timeout.connect(self._pose)
        self._switched(False)
        simulator.opening.connect(self._give_up)
        simulator.direction_changed.connect(lambda direction: self._give_up() if direction else None)
        simulator.refused.connect(self._give_up)
        simulator.framed.connect(self._show)

    def _give_up(self) -> None:
        self.switch.setChecked(False)

    def _switched(self, on: bool) -> None:
        self._next.stop()
        for action in self._answers:
            action.setEnabled(on)
        if on:
            self._pose()
        elif self.banner.speaker is self:
            self.banner.dismiss()

    def _pose(self) -> None:
        self.simulator.do(Task(Session.pose_question))

    def answer(self, answer: int) -> None:
        """With no question on show, either key brings up the next."""
        if self.simulator.frame and _question(self.simulator.frame):
            self._next.stop()
            self.simulator.do(Task(lambda session: session.answer(answer), then=lambda _: self._next.start()))
        else:
            self._pose()

    def _show(self, frame: Frame) -> None:
        if not self.switch.isChecked() or frame.scenario.is_race:
            return
        lane = frame.lane
        stop = ("Stop", self.switch.toggle)
        problem = lane.scenario.problem
        question = _question(frame)
        if not question:
            said = " ".join(text for _, text in narration.story(lane, self.banner.look.hide_truth)[-2:])
            self.banner.announce("You are the environment.", said, [("Next question", self._pose), stop], speaker=self)
            return
        asked = problem.say_question(question, lane.scenario.depth)
        offers = [
            (f"{word} ({self._answers[answer].shortcut().toString()})", partial(self.answer, answer))
            for answer, word in enumerate(problem.answer_words)
        ]
        self.banner.announce(asked, "You are the environment.", [*offers, stop], speaker=self)


def _question(frame: Frame) -> Note | None:
    """The answer that the next phase would show, if it is still the simulated one."""
    lane = frame.lane
    coming = lane.notes[lane.phase + 1 :] if lane.phase is not None else ()
    given = {each.index for each in frame.interventions if each.is_answer}
    return coming[0] if coming and coming[0].kind == ANSWER and coming[0].node not in given else None
