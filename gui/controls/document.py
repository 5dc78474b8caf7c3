"""The run that is open: where it came from, saving it, and not dropping unsaved work."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from gui.state.modes import Event, Mode
from gui.state.view_state import ViewState
from gui.thread.simulator import Simulator
from gui.widgets.banner import Banner
from gui.widgets.file_dialogs import ask_where_to_save
from gui.widgets.waiting import wait_for
from simulation import InputError, Scenario
from simulation.core.errand import Errand
from simulation.debugger.ledger import Changes
from simulation.debugger.recording import Recording
from simulation.debugger.snapshot import Frame
from simulation.debugger.study import ONLY_WHAT_HAPPENED
from simulation.files.disk import replacing

FILTER = "Treewalk files (*.toml);;All files (*)"
MOST_RECENT = 8
Button = QMessageBox.StandardButton


def _say_what_is_saved(recording: Recording) -> str:
    if recording.agent:
        return "It is an agent's file, which simulation.Agent.load goes on from."
    if not recording.other:
        return ""
    if recording.other.has_old_code:
        return "It holds the real run only, since the code from before the reload is in no file."
    return "It holds both runs, and opens with them side by side."


class Document(QObject):
    changed = Signal()

    def __init__(
        self, window: QWidget, state: ViewState, simulator: Simulator, banner: Banner, settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window = window
        self.state = state
        self.simulator = simulator
        self.banner = banner
        self.settings = settings
        self.path: Path | None = None
        self.ghost: Frame | None = None
        """The run before the last edit, to draw faintly behind this one."""
        self.before_edit: Scenario | None = None
        """The scenario before the last edit or reload, to compare with."""
        self.opened: Recording | None = None
        self._saved_answers = 0
        self._saved_marks: tuple[object, ...] = ()
        self._is_edited = False
        self._is_replaying = False
        simulator.framed.connect(self._check_arrival)

    def _check_arrival(self, frame: Frame) -> None:
        """After a cancelled replay, Save must not write the start over the moment that the file holds."""
        was_replaying = self._is_replaying
        self._is_replaying = False
        if was_replaying and self.opened and frame.now != self.opened.at:
            self.path = None
            self.changed.emit()

    @property
    def recording(self) -> Recording:
        """Made from the last frame, so that it is there even when the simulation has failed."""
        frame = self.simulator.frame
        assert self.opened
        return Recording.of(frame) if frame else self.opened

    @property
    def scenario(self) -> Scenario:
        return self.recording.scenario

    @property
    def is_unsaved(self) -> bool:
        if not self.opened:
            return False
        recording = self.recording
        if self.state.is_in(Mode.LESSON):  # trying things out is part of reading it
            return self._is_edited or (
                bool(recording.bookmarks or recording.answers) and recording.marks != self._saved_marks
            )
        return self._is_edited or (recording.is_marked and recording.marks != self._saved_marks)

    def count_as_saved(self) -> None:
        """For when the run has been given up, or put into something else that will be saved, such as a lesson."""
        self._is_edited = False
        self._note_saved(self.recording)
        self.changed.emit()

    def open(self, recording: Recording, path: Path | None = None, *, in_lesson: bool = False) -> bool:
        if not self.may_discard():
            return False
        if not in_lesson:
            self.state.notice(Event.OPEN)
        self.path = path
        self.ghost = None
        self.before_edit = None
        self._is_edited = False
        self._note_saved(recording)
        self._start(recording)
        return True

    def _note_saved(self, recording: Recording) -> None:
        self._saved_marks = recording.marks
        self._saved_answers = len(recording.agent.answered) if recording.agent else 0

    def recover(self, recording: Recording) -> bool:
        """Open work that was never saved, and so still is not."""
        if not self.open(recording):
            return False
        self._is_edited = True
        self.changed.emit()
        return True

    def restart(
        self, scenario: Scenario, *, is_edit: bool, at: int = 0, focus: int = 0, interventions: Changes = ()
    ) -> bool:
        """Start again on a changed scenario. Breakpoints that still make sense stay."""
        old = self.recording
        if old.agent:
            self.banner.complain(ONLY_WHAT_HAPPENED, "Open a scenario first.")
            return False
        frame = self.simulator.frame
        kept = tuple(each for each in old.breakpoints if each.can_happen(scenario))
        keeps_log = scenario.shares_answers_with(old.scenario)
        answers = old.answers if keeps_log else ()
        drops_marks = (
            old.interventions or old.bookmarks or old.other or (kept, answers) != (old.breakpoints, old.answers)
        )
        if drops_marks and not self.may_discard():
            return False
        if scenario.problem.count != old.scenario.problem.count:
            self.ghost = None
        elif frame and frame.frontier:
            self.ghost = replace(frame, focus=0) if frame.other else frame
        if scenario.seed != old.scenario.seed:
            self.before_edit = None
        elif not scenario.is_same_case(old.scenario):  # a new limit is nothing to compare
            self.before_edit = old.scenario
        self._is_edited |= is_edit
        if drops_marks:
            self.path = None  # saving must not write over the recording that holds them
        recording = Recording(scenario, at, focus=focus, interventions=interventions, breakpoints=kept, answers=answers)
        self._start(recording, keeps_log=keeps_log)
        return True

    def _start(self, recording: Recording, *, keeps_log: bool = False) -> None:
        self.opened = recording
        self._is_replaying = True
        self.simulator.open(recording, keeps_log=keeps_log)
        self.changed.emit()

    def may_discard(self) -> bool:
        if not self.is_unsaved:
            return True
        self.simulator.play(0)
        what = "answers from outside, or changes," if self.recording.answers else "changes"
        question = f"This run has {what} that are not saved. Save them?"
        choice = QMessageBox.question(
            self._window, "Treewalk", question, Button.Save | Button.Discard | Button.Cancel, Button.Save
        )
        if choice == Button.Save:
            return self.save() and self.may_discard()  # it may have changed during a long save
        return choice == Button.Discard

    def save(self) -> bool:
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = ask_where_to_save(self._window, "Save this moment", str(self.path or "run.toml"), FILTER)
        return bool(path and self.save_to(path))

    def save_to(self, path: Path) -> bool:
        """At the start and with nothing marked, a run is saved as a plain scenario."""
        opened = self.opened
        recording = self.recording
        scenario = replace(recording.scenario, speed=min(self.state.speed, 1e12))
        other = recording.other
        if other and other.scenario is recording.scenario:
            other = replace(other, scenario=scenario)
        recording = replace(recording, scenario=scenario, other=other)

        def write(path: Path) -> None:
            if recording.agent and self.path and path.resolve() == self.path.resolve():
                recording.agent.require_nothing_lost(path, self._saved_answers)
            (recording if recording.at or recording.is_marked or other else scenario).save(path)

        if not self._write(write, path):
            return False
        if self.opened is opened:  # or another run has started meanwhile, which the file does not hold
            self.path = path
            self._is_edited = False
            self._note_saved(recording)
        self.remember(path)
        self.banner.announce(f"Saved {path.name}.", _say_what_is_saved(recording))
        return True

    def save_scenario(self) -> None:
        path = ask_where_to_save(self._window, "Save the scenario alone", "scenario.toml", FILTER)
        opened = self.opened
        if path and self._write(self.scenario.save, path):
            if self.opened is opened:
                self._is_edited = False
            self.remember(path)

    def save_earlier(self, recording: Recording) -> None:
        """A run that is no longer the open one."""
        path = ask_where_to_save(self._window, "Save that run", "run.toml", FILTER)
        if path and self._write(recording.save, path):
            self.remember(path)
            self.banner.announce(f"Saved {path.name}.")

    def save_copy(self, original: Path, title: str, filters: str) -> Path | None:
        """Of a bundled file, for the user to edit."""

        def copy(path: Path) -> None:
            with replacing(path) as scratch:
                scratch.write_bytes(original.read_bytes())

        path = ask_where_to_save(self._window, title, original.name, filters)
        return path if path and self._write(copy, path, "Not copied.") else None

    def _write(self, write: Callable[[Path], None], path: Path, complaint: str = "Not saved.") -> bool:
        try:
            wait_for(Errand(partial(write, path)), self._window, f"Saving {path.name}…", writes=True)
        except CancelledError:
            self.banner.announce(complaint, f"It was cancelled, and nothing was written to {path.name}.")
            return False
        except InputError as error:
            self.banner.complain(complaint, str(error))
            return False
        return True

    def recent(self) -> list[Path]:
        names: list[str] = self.settings.value("recent", [], list)  # type: ignore[assignment]
        return [Path(name) for name in names]

    def remember(self, path: Path | None) -> None:
        if path:
            paths = dict.fromkeys([path.resolve(), *self.recent()])
            self.settings.setValue("recent", [str(each) for each in paths][:MOST_RECENT])
            self.changed.emit()
