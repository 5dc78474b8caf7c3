"""Predict: the student says what the learner will do, and is then shown."""

from PySide6.QtCore import QObject

from gui.controls.commands import Commands
from gui.panels.workbench import Workbench
from gui.state.modes import Mode
from gui.state.view_state import NO_CHOICES, Callout, Choices, ViewState
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from gui.widgets.banner import NEWS, TROUBLE, Message, Source
from simulation.core.key_names import native
from simulation.debugger import narration
from simulation.debugger.snapshot import Frame, Snapshot
from simulation.teaching import predict

LONGEST_RECAP = 200
"""Answers that take more characters than this to tell are left to the stage."""


class PredictMode(QObject):
    def __init__(self, state: ViewState, simulator: Simulator, commands: Commands, bench: Workbench) -> None:
        super().__init__(bench)
        self.state = state
        self.simulator = simulator
        self.bench = bench
        self.right = 0
        self.asked = 0
        self._question: Snapshot | None = None
        self._answered_at: int | None = None
        commands.add_mode("Teach", "predict", "Predict", Mode.PREDICT, "Q")
        self._confirm = commands.add(
            "Teach", "confirm", "Guess the selected node, or go on", self._confirm_selection, "Return", "Enter"
        )
        self._confirm.setEnabled(False)
        state.mode_changed.connect(self._switched)
        state.frame_changed.connect(self._follow)
        state.truth_changed.connect(self._say_question)
        bench.stage.wants_changed.connect(self._offer_choices)

    def _stop(self) -> None:
        self.state.set_mode(Mode.PREDICT, False)

    def _switched(self, mode: Mode, on: bool) -> None:
        if mode is not Mode.PREDICT:
            return
        self._confirm.setEnabled(on)
        if on:
            self.right = 0
            self.asked = 0
            self.next()
        else:
            self._withdraw()
            self.bench.banner.clear(Source.PREDICT)

    def _withdraw(self) -> None:
        self._question = None
        self._answered_at = None
        self.state.set_choices(NO_CHOICES)
        self.state.set_callout(Mode.PREDICT, None)

    def next(self) -> None:
        self._withdraw()
        self.simulator.do(Task(predict.pose, then=lambda _: self._ask()))

    def _score(self) -> str:
        return f"Score: {self.right} of {self.asked}."

    def _ask(self) -> None:
        frame = self.state.frame
        if not frame or not self.state.is_in(Mode.PREDICT):
            return
        if not predict.is_posed(frame.lane):  # the user moved on while it was being posed
            self._offer_next()
            return
        self._question = frame.lane
        self._offer_choices()
        self._say_question()

    def _offer_choices(self) -> None:
        """A walker's moves. Among actions, the leaves and closed subtrees that show, which change with the map."""
        scene = self.bench.stage.scene
        if self._question and scene:
            ends = scene.layout.ids[scene.layout.is_end & ~scene.is_padding].tolist()
            self.state.set_choices(Choices(self.state.focus, tuple(self._question.moves or ends)))

    def _say_question(self) -> None:
        lane = self._question
        if not lane:
            return
        recap = " ".join(narration.say(lane, note) for note in lane.shown if lane.role(note) is None)
        text = recap if len(recap) < LONGEST_RECAP else ""
        if self.asked:
            text = f"{text} {self._score()}".strip()
        message = Message(f"{lane.scenario.problem.prediction_question} Click the node.", text, [("Stop", self._stop)])
        self.bench.banner.say(Source.PREDICT, message)

    def _follow(self, frame: Frame) -> None:
        """Moving elsewhere in the run withdraws the question."""
        posed = self._question
        lane = frame.lane
        if posed and (posed.step, posed.phase, posed.scenario) == (lane.step, lane.phase, lane.scenario):
            self._question = lane
        elif posed or self._answered_at not in (None, lane.step):
            self._withdraw()
            self._offer_next()

    def _offer_next(self) -> None:
        self._say_between_questions("Predict", self._score() + native(" Enter brings the next question."), NEWS)

    def _say_between_questions(self, title: str, text: str, tone: str) -> None:
        offers = [(native("Next (Enter)"), self.next), ("Stop", self._stop)]
        self.bench.banner.say(Source.PREDICT, Message(title, text, offers, tone))

    def _confirm_selection(self) -> None:
        if self._question:
            self.guess(self.state.focus, self.state.selection)
        else:
            self.next()

    def guess(self, lane: int, node: int) -> bool:
        """Returns whether the click was taken as a guess."""
        question = self._question
        choices = self.state.choices
        if not question or lane != choices.lane or node not in choices.nodes:
            return False
        verdict = predict.judge(question, node)
        self.asked += 1
        if verdict.is_right:
            self.right += 1
        self._withdraw()
        self._answered_at = question.step
        remark = "as you said" if verdict.node == node else "here"
        self.state.set_callout(Mode.PREDICT, Callout(lane, verdict.node, remark))
        self.simulator.do(Task(lambda session: session.step(1)))
        if verdict.is_right:
            self._say_between_questions(f"Correct. {self._score()}", verdict.reason, NEWS)
        else:
            self._say_between_questions(f"Not quite. {self._score()}", verdict.reason, TROUBLE)
        return True
