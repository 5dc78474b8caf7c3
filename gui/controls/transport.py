"""Moving through a run: the toolbar, its keys, and what is said when the run comes to rest."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QProgressBar, QSizePolicy, QToolBar

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.speed import SpeedControl
from gui.state.view_state import ViewState
from gui.theme.icons import icon
from gui.theme.look import Look
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from gui.widgets.banner import NEWS, TROUBLE, Banner, Offer
from simulation import InputError
from simulation.core.parameters import count
from simulation.core.typed_numbers import typed_number
from simulation.debugger import narration
from simulation.debugger.session import Halt, Reason, Session
from simulation.debugger.snapshot import Frame

MOMENT = count("step", "Step", None, "Where to go.", low=0)
BUTTONS = ("start", "back", "phase_back", "play", "phase", "step", "end")


class Transport(QToolBar):
    def __init__(self, state: ViewState, simulator: Simulator, commands: Commands, banner: Banner) -> None:
        super().__init__("Transport", movable=False, iconSize=QSize(18, 18))
        self.state = state
        self.simulator = simulator
        self.commands = commands
        self.banner = banner
        self.look = Look()
        self.takes_play: Callable[[], bool] = lambda: False
        """Something that may act on the play command in the run's place, and then returns True."""
        self.speed = SpeedControl(state)
        self.counter = widgets.label(wrap=False)
        self.counter.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.counter.setMinimumWidth(110)
        self.progress = widgets.named(QProgressBar(maximum=1000), "Progress")
        self.progress.setMaximumWidth(170)
        self._busy = widgets.holder(widgets.row(self.progress, widgets.button("Cancel", simulator.cancel)))
        self._declare()
        state.frame_changed.connect(self._show_frame)
        simulator.direction_changed.connect(self._direction_changed)
        simulator.halted.connect(self.report)
        simulator.progressed.connect(self._show_progress)

    def _declare(self) -> None:
        add = self.commands.add
        simulator = self.simulator
        add("Run", "play", "Play or pause", self._play_or_pause, "Space")
        add("Run", "reverse", "Play backwards", lambda: simulator.play(-int(simulator.direction >= 0)), "Shift+Space")
        add("Run", "faster", "Faster", self.speed.faster, "+", "=")
        add("Run", "slower", "Slower", self.speed.slower, "-")
        self.commands.separate("Run")
        add("Run", "step", "Step", lambda: self.go(lambda session: session.step(1), asks=True), "Right")
        add("Run", "back", "Step back", lambda: self.go(lambda session: session.step(-1)), "Left")
        add(
            "Run",
            "phase",
            "Next phase of the step",
            lambda: self.go(lambda session: session.step_phase(1), asks=True),
            "Shift+Right",
        )
        add(
            "Run", "phase_back", "Previous phase", lambda: self.go(lambda session: session.step_phase(-1)), "Shift+Left"
        )
        self.commands.separate("Run")
        add("Run", "start", "Replay this seed from the start", lambda: self.seek(0), "Home")
        add(
            "Run",
            "end",
            "Go to the furthest step so far",
            lambda: self.go(lambda session: session.seek(session.frontier)),
            "End",
        )
        add("Run", "go_to", "Go to step…", self._ask_moment, "G")

    def _play_or_pause(self) -> None:
        if not self.takes_play():
            self.simulator.play(int(not self.simulator.direction))

    def lay_out(self, *, before: list[widgets.Part], after: list[QAction]) -> None:
        buttons = [widgets.tool_button(self.commands[name]) for name in BUTTONS]
        layout = widgets.row(*before, widgets.row(*buttons, spacing=0), self.speed, self.counter, self._busy, spacing=6)
        layout.setStretchFactor(self.counter, 2)
        layout.setStretchFactor(self.speed, 1)
        controls = widgets.holder(layout)
        controls.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(controls)
        self.addActions(after)  # each by itself, so that those without room go into the toolbar's own menu
        for action in after:
            self.widgetForAction(action).setAccessibleName(action.text())
        self._busy.hide()

    def set_look(self, look: Look) -> None:
        self.look = look
        for name in BUTTONS:
            self.commands[name].setIcon(
                icon("pause" if name == "play" and self.simulator.direction else name, look.theme.ink)
            )
            self.commands[name].setIconVisibleInMenu(False)

    def _show_frame(self, frame: Frame) -> None:
        lane = frame.lane
        parts = [f"{frame.unit} {frame.now:,}", f"seed {frame.scenario.seed}"]
        if lane.scenario.problem.has_longer_steps and not frame.scenario.is_race:
            parts.insert(1, f"{lane.queries:,} queries")
        wordings = ["  ·  ".join(parts[:count]) for count in range(len(parts), 0, -1)]
        width_of = self.counter.fontMetrics().horizontalAdvance
        fitting = (each for each in wordings if width_of(each) <= self.counter.width())
        self.counter.setText(next(fitting, wordings[-1]))

    def go(
        self, action: Callable[[Session], Any], label: str = "Replaying", supersedes: str = "", *, asks: bool = False
    ) -> None:
        """Do something that moves through the run. If it ends in a Halt, that is reported."""
        self.banner.dismiss()
        self.simulator.do(Task(action, label, self.report, supersedes=supersedes, asks=asks))

    def seek(self, moment: int) -> None:
        self.go(lambda session: session.seek(moment), supersedes="seek")

    def _ask_moment(self) -> None:
        unit = self.simulator.frame.unit if self.simulator.frame else "step"
        text, agreed = QInputDialog.getText(self, "Go to", f"Go to {unit}:")
        try:
            if agreed:
                moment = MOMENT.check(typed_number(text, MOMENT))
                self.go(lambda session: session.seek(moment), supersedes="seek", asks=True)
        except InputError as error:
            self.banner.complain(str(error))

    def _direction_changed(self, direction: int) -> None:
        self.set_look(self.look)
        if direction:
            self.banner.dismiss()

    def _show_progress(self, label: str, fraction: float) -> None:
        self._busy.setVisible(bool(label))
        self.progress.setFormat(f"{label} %p%")
        self.progress.setValue(round(1000 * fraction))

    def _report_race(self, frame: Frame, keep_going: list[Offer]) -> None:
        def ask_why(lane: int) -> None:
            self.state.select(lane, 0)
            self.commands["why"].trigger()

        wrong = [at for at, lane in enumerate(frame.lanes) if lane.convergence and lane.convergence.is_right is False]
        labels = frame.scenario.labels()
        said = " ".join(f"{labels[lane]} is wrong." for lane in wrong)
        why: list[Offer] = [("Why?", partial(ask_why, wrong[0]))] if wrong else []
        self.banner.announce(f"All have converged by query {frame.now:,}.", said, why + keep_going)

    def report(self, halt: Halt | None) -> None:
        frame = self.state.frame
        if not halt or not frame or halt.reason is Reason.GOAL:
            return
        keep_going: list[Offer] = [("Keep going", lambda: self.simulator.play(1))]
        if halt.reason is Reason.CONVERGED and frame.scenario.is_race:
            self._report_race(frame, keep_going)
        elif halt.reason is Reason.CONVERGED and frame.other:
            self.banner.announce(f"Both have converged by step {frame.now:,}.", "", keep_going)
        elif halt.reason is Reason.CONVERGED and (done := frame.lane.convergence):
            claim = frame.scenario.learner.claim
            tone = TROUBLE if done.is_right is False else NEWS
            why: list[Offer] = [("Why?", self.commands["why"].trigger)] if done.is_right is False else []
            promise = claim(frame.lane.values) if claim else ""
            self.banner.announce(narration.verdict(frame.lane), promise, why + keep_going, tone)
        elif halt.reason is Reason.LIMIT:
            standing = narration.standing(frame.lane) if len(frame.lanes) == 1 else ""
            self.banner.announce(
                f"Paused at {frame.unit} {frame.now:,}, the scenario's limit. {standing}".rstrip(),
                frame.scenario.about if frame.has_truth else "",
                keep_going,
            )
        else:
            self.banner.announce(halt.text)
