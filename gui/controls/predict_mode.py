"""Predict: the student says what the learner will do, and is then shown."""

from PySide6.QtCore import QObject

from gui.controls.commands import Commands
from gui.panels.workbench import Workbench
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from gui.widgets.banner import NEWS, TROUBLE
from simulation.debugger import narration
from simulation.debugger.snapshot import Frame, Snapshot
from simulation.teaching import predict


class PredictMode(QObject):
    def __init__(self, simulator: Simulator, commands: Commands, bench: Workbench) -> None:
        super().__init__(bench)
        self.simulator = simulator
        self.bench = bench
        self.right = self.asked = 0
        self._question: Snapshot | None = None
        self._answered_at: int | None = None
        self.switch = commands.add_switch("Teach", "predict", "Predict", self._switched, "Q")
        self._confirm = commands.add(
            "Teach", "confirm", "Guess the selected node, or go on", self._confirm_selection, "Return", "Enter"
        )
        self._confirm.setEnabled(False)
        simulator.opening.connect(self._stop)
        simulator.direction_changed.connect(lambda direction: self._stop() if direction else None)
        simulator.refused.connect(self._stop)
        simulator.framed.connect(self._follow)

    def _stop(self) -> None:
        self.switch.setChecked(False)

    def _switched(self, on: bool) -> None:
        self._confirm.setEnabled(on)
        self._clear()
        if on:
            self.right = self.asked = 0
            self.next()
        elif self.bench.banner.speaker is self:
            self.bench.banner.dismiss()

    def _clear(self) -> None:
        self._question = self._answered_at = None
        for view in self.bench.stage.views:
            view.choices = ()
            view.callout = None
            view.update()

    def next(self) -> None:
        self._clear()
        self.simulator.do(Task(predict.pose, then=lambda _: self._ask()))

    def _score(self) -> str:
        return f"Score: {self.right} of {self.asked}."

    def _ask(self) -> None:
        frame = self.simulator.frame
        view = self.bench.stage.view
        if not frame or not view.scene or not self.switch.isChecked():
            return
        if not predict.is_posed(frame.lane):  # the user moved on while it was being posed
            self._offer_next()
            return
        self._question = lane = frame.lane
        layout = view.scene.layout
        view.choices = tuple(lane.moves or layout.ids[layout.is_end & ~view.scene.is_padding].tolist())
        view.update()
        said = " ".join(
            narration.say(lane, note, view.look.hide_truth) for note in lane.shown if lane.role(note) is None
        )
        text = (said if len(said) < 200 else "") + f" {self._score()}" * bool(self.asked)
        self.bench.banner.announce(
            lane.scenario.problem.prediction_question, text.strip(), [("Stop", self._stop)], speaker=self
        )

    def _follow(self, frame: Frame) -> None:
        """Moving elsewhere in the run withdraws the question."""
        posed = self._question
        lane = frame.lane
        if posed and (posed.step, posed.phase, posed.scenario) == (lane.step, lane.phase, lane.scenario):
            self._question = lane
        elif posed or self._answered_at not in (None, lane.step):
            self._clear()
            self._offer_next()

    def _offer_next(self) -> None:
        offers = [("Next (Enter)", self.next), ("Stop", self._stop)]
        self.bench.banner.announce("Predict", self._score(), offers, speaker=self)

    def _confirm_selection(self) -> None:
        view = self.bench.stage.view
        if self._question:
            self.guess(view.index, view.selected)
        else:
            self.next()

    def guess(self, lane: int, node: int) -> bool:
        """Returns whether the click was taken as a guess."""
        question = self._question
        view = self.bench.stage.view
        if not question or lane != view.index or node not in view.choices:
            return False
        verdict = predict.judge(question, node)
        self.right = self.right + verdict.is_right
        self.asked = self.asked + 1
        self._clear()
        self._answered_at = question.step
        view.callout = (verdict.node, "as you said" if verdict.node == node else "here")
        self.simulator.do(Task(lambda session: session.step(1)))
        title = f"{'Right.' if verdict.is_right else 'Not quite.'} {self._score()}"
        offers = [("Next (Enter)", self.next), ("Stop", self._stop)]
        self.bench.banner.announce(title, verdict.reason, offers, NEWS if verdict.is_right else TROUBLE, self)
        return True
