"""While a lesson is being edited, the keys for saving and for undoing are lent to it."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from gui.controls.commands import Commands
from gui.state.view_state import ViewState
from simulation.debugger.ledger import Changes
from simulation.debugger.snapshot import Frame


class EditorKeys(QObject):
    """Undo is the run's only after a What if, and until the user goes back to the editor."""

    def __init__(self, state: ViewState, commands: Commands) -> None:
        super().__init__(state)
        self._commands = commands
        self._panel: QWidget | None = None
        self._changes: Changes = ()
        self._is_runs_turn = False
        state.frame_changed.connect(self._notice_what_if)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._notice_focus)

    def serve(self, panel: QWidget | None) -> None:
        """None gives the keys back."""
        self._panel = panel
        self._lend("save", "save_lesson", bool(panel))
        self._lend("save_as", "save_lesson_as", bool(panel))
        self.give_turn(to_run=False)

    def give_turn(self, *, to_run: bool) -> None:
        self._is_runs_turn = to_run
        self._lend("undo", "undo_edit", bool(self._panel) and not to_run)

    def _notice_what_if(self, frame: Frame) -> None:
        if self._panel and (frame.interventions != self._changes or (self._is_runs_turn and not frame.can_undo)):
            self._changes = frame.interventions
            self.give_turn(to_run=frame.can_undo)

    def _notice_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._panel and new and self._panel.isAncestorOf(new):
            self.give_turn(to_run=False)

    def _lend(self, owner: str, borrower: str, is_lent: bool) -> None:
        giver = self._commands[owner if is_lent else borrower]
        if keys := giver.shortcuts():
            giver.setShortcuts([])
            self._commands[borrower if is_lent else owner].setShortcuts(keys)
