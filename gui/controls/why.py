"""The outlook's commands, and the tour of its turning points."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QInputDialog

from gui.controls.commands import Commands
from gui.controls.transport import Transport
from gui.plots.timeline import Timeline
from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.thread.surveyor import Surveyor
from gui.thread.worker import Task
from gui.widgets.banner import Offer
from simulation import InputError
from simulation.core.typed_numbers import typed_number
from simulation.debugger.outlook.aim import HORIZON, Aim
from simulation.debugger.outlook.results import Outlook, TurningPoint
from simulation.debugger.recording import Recording

WAITING = "Trying other futures…"


class Why(QObject):
    wants_timeline = Signal(bool)
    """While presenting, which hides it."""

    def __init__(
        self, state: ViewState, commands: Commands, transport: Transport, timeline: Timeline, settings: QSettings
    ) -> None:
        super().__init__(timeline)
        self._state = state
        self._transport = transport
        self._simulator = transport.simulator
        self._banner = transport.banner
        self._timeline = timeline
        self._settings = settings
        self._awaited = 0  # the way to go once the outlook is ready
        self._is_set_by_a_page = False
        self.surveyor = Surveyor(state, self._simulator)
        commands.separate("Debug")
        self._switch = commands.add_switch("Debug", "outlook", "Show the outlook", self._switched, "O")
        commands.add("Debug", "why", "Why? The next turning point", partial(self.go, 1), "Y")
        commands.add("Debug", "why_back", "The previous turning point", partial(self.go, -1), "Shift+Y")
        commands.add("Debug", "horizon", "The outlook's horizon…", self._ask_horizon)
        self._switch.setChecked(self._is_usually_on)
        timeline.seen.connect(self.surveyor.set_seen)
        timeline.turning_point_picked.connect(self._visit)
        state.outlook_changed.connect(self._outlook_changed)
        self._banner.notice_changed.connect(self._stop_waiting)

    def _switched(self, on: bool) -> None:
        if self._state.is_in(Mode.PRESENTING) and not self._is_set_by_a_page:
            if not on and not self._timeline.isVisible():  # the key is meant to bring it up
                self._switch.setChecked(True)
                return
            self.wants_timeline.emit(on)
        if not self._state.is_in(Mode.LESSON):
            self._settings.setValue("outlook", on)
        self.surveyor.switch(on)
        self._timeline.set_has_outlook(on)
        if self._awaited and not on:
            self._banner.dismiss()

    def show_for_a_page(self, is_wanted: bool) -> None:
        """In a lesson it shows only where a page explains it. Afterwards it is as the user had it."""
        in_lesson = self._state.is_in(Mode.LESSON)
        self._is_set_by_a_page = True
        self._switch.setChecked(is_wanted if in_lesson else self._is_usually_on)
        self._is_set_by_a_page = False
        self.wants_timeline.emit(is_wanted)

    @property
    def _is_usually_on(self) -> bool:
        return bool(self._settings.value("outlook", True, bool))

    def _outlook_changed(self) -> None:
        self._timeline.show_outlook(self._state.outlook, self._state.hides_truth)
        if self._awaited and self._ready():
            self._tour(self._awaited)

    def _stop_waiting(self) -> None:
        """Whatever the user does next dismisses the notice, or replaces it."""
        self._awaited = 0

    def _ready(self) -> Outlook | None:
        outlook = self._state.outlook
        frame = self._simulator.frame
        return outlook if outlook and frame and (outlook.obstacle or outlook.complete_to == frame.frontier) else None

    def go(self, direction: int) -> None:
        """To the next turning point, or from the last one round to the first."""
        if self._state.hides_truth:
            self._banner.announce("The outlook would give the truth away.", "T reveals it.")
            return
        self._switch.setChecked(True)
        self._state.show_run()
        if self._state.is_in(Mode.PRESENTING):
            self.wants_timeline.emit(True)
        self._simulator.do(Task(lambda session: None, then=lambda _: self._tour(direction)))  # which pauses

    def _tour(self, direction: int) -> None:
        outlook = self._ready()
        frame = self._simulator.frame
        if not outlook or not frame:
            self._banner.announce(WAITING, "The tour starts as soon as the outlook is complete.")
            self._awaited = direction
        elif outlook.obstacle:
            self._banner.announce(outlook.obstacle)
        elif not outlook.turning_points:
            self._banner.announce(outlook.say_no_turning_point(), _explained(outlook))
        else:
            stops = sorted(outlook.turning_points)[::direction]
            stop = next((each for each in stops if (each.step - frame.lane.step) * direction > 0), stops[0])
            self._visit(stop)

    def _visit(self, stop: TurningPoint) -> None:
        if outlook := self._state.outlook:
            self._banner.dismiss()
            self._simulator.do(
                Task(lambda session: session.seek(stop.moment), "Replaying", lambda _: self._tell(outlook, stop))
            )

    def _tell(self, outlook: Outlook, stop: TurningPoint) -> None:
        if self._state.hides_truth:
            return
        number = sorted(outlook.turning_points).index(stop) + 1
        count = len(outlook.turning_points)
        offers: list[Offer] = []
        if number > 1:
            offers.append(("Previous", partial(self.go, -1)))
        if number < count:
            offers.append(("Next", partial(self.go, 1)))
        else:
            offers.append(("To the end", partial(self._transport.seek, outlook.points[-1].moment)))
        self._state.select(self._state.focus, stop.node, follow=True)
        self._banner.announce(stop.text, f"Turning point {number} of {count}. {_explained(outlook)}", offers)

    def _ask_horizon(self) -> None:
        if not (frame := self._simulator.frame):
            return
        subject = Recording.of(frame).in_focus()
        try:
            aim = Aim.of(subject.scenario, subject.focus, self.surveyor.horizon)
            aim.require_horizon()
            question = "How many queries should the outlook look ahead?\nLeave it empty for what suits each run."
            text, agreed = QInputDialog.getText(self._timeline, "Horizon", question, text=str(aim.horizon))
            if agreed:
                self.surveyor.set_horizon(HORIZON.check(typed_number(text, HORIZON)) if text.strip() else None)
                self._switch.setChecked(True)
        except InputError as error:
            self._banner.complain(str(error))


def _explained(outlook: Outlook) -> str:
    return f"The outlook is the chance that the run {outlook.aim.words}, if it goes on from there with fresh luck."
