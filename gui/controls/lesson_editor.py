"""The lesson editor's commands: starting a draft, previewing it, saving it, and never losing it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.document import FILTER, Document
from gui.controls.editor_keys import EditorKeys
from gui.controls.editor_stage import EditorStage
from gui.controls.file_watch import FileWatch
from gui.controls.lesson_mode import LessonMode
from gui.controls.lesson_reload import LessonReload
from gui.panels.left_column import LeftColumn
from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.widgets.file_dialogs import ask_where_to_save
from gui.widgets.message_strip import Offer
from simulation import InputError
from simulation.files.disk import stamp_of
from simulation.teaching.drafting.draft import ChangedOnDisk, Draft
from simulation.teaching.drafting.saved import KeptDraft
from simulation.teaching.lesson import Lesson, load_lesson

if TYPE_CHECKING:
    from gui.controls.page_editing import PageEditing

Button = QMessageBox.StandardButton


class LessonEditor(QObject):
    shown = Signal(bool)
    """Its tab has come, or gone."""

    def __init__(
        self, state: ViewState, commands: Commands, document: Document, left: LeftColumn, lesson_mode: LessonMode
    ) -> None:
        super().__init__(left)
        self.editing: PageEditing | None = None
        self._state = state
        self._commands = commands
        self._document = document
        self._left = left
        self._mode = lesson_mode
        self._stage = EditorStage(state, document)
        self._previewed: Lesson | None = None
        self.reload = LessonReload(lesson_mode, lambda: self.is_previewing)
        self.watch = FileWatch(self)
        self._declare()
        self._keys = EditorKeys(state, commands)
        self.watch.changed.connect(self._notice_change_on_disk)
        lesson_mode.turned.connect(self._enable)
        left.tabBarClicked.connect(self._notice_tab)
        self._enable()

    def _declare(self) -> None:
        add = self._commands.add
        self._commands.separate("Teach")
        add("Teach", "new_lesson", "New lesson", self.new)
        add("Teach", "edit_lesson", "Edit this lesson", self._edit_or_preview, "F6")
        add("Teach", "add_page", "Add this moment as a page", self.add_moment, "Ctrl+Shift+A")
        add("Teach", "undo_edit", "Undo in the lesson", lambda: self._travel(Draft.undo))
        add("Teach", "redo_edit", "Redo in the lesson", lambda: self._travel(Draft.redo), "Ctrl+Shift+Z", "Ctrl+Y")
        add("Teach", "save_lesson", "Save the lesson", self.save)
        add("Teach", "save_lesson_as", "Save the lesson as…", self.save_as)
        add("Teach", "close_editor", "Close the editor", self.close)
        self._commands.separate("Teach")

    @property
    def draft(self) -> Draft | None:
        return self.editing.draft if self.editing else None

    @property
    def path(self) -> Path | None:
        return self.draft.path if self.draft else None

    def current_lesson(self) -> Lesson | None:
        """It raises InputError if the draft has a mistake."""
        return self.draft.lesson() if self.draft else None

    @property
    def unsaved(self) -> KeptDraft | None:
        return self.draft.kept if self.draft and self.draft.is_unsaved else None

    @property
    def is_previewing(self) -> bool:
        return bool(self._previewed) and self._mode.lesson is self._previewed

    def _enable(self) -> None:
        draft = self.draft
        commands = self._commands
        is_writing = bool(draft and not self._mode.lesson)
        edit = "Back to the editor" if self.is_previewing else "Edit this lesson"
        commands["edit_lesson"].setText("Preview the page" if is_writing else edit)
        commands["edit_lesson"].setEnabled(is_writing or self.is_previewing or bool(self._mode.path))
        commands["undo_edit"].setEnabled(bool(draft and draft.can_undo))
        commands["redo_edit"].setEnabled(bool(draft and draft.can_redo))
        for name in ("save_lesson", "save_lesson_as", "close_editor"):
            commands[name].setEnabled(bool(draft))
        if self.editing and draft:
            name = draft.path.name if draft.path else "This lesson"
            is_saved = draft.path and not draft.is_unsaved
            self.editing.panel.status.setText(f"{name} is saved." if is_saved else f"{name} is not saved.")

    def _begin(self, draft: Draft) -> "PageEditing":
        from gui.controls.page_editing import PageEditing  # the window starts sooner without the editor
        from gui.editor.panel import EditorPanel

        self.end()
        self._state.set_mode(Mode.PRESENTING, False)
        self._state.set_mode(Mode.LESSON, False)
        panel = EditorPanel(self._commands.all)
        self.editing = PageEditing(draft, panel, self._stage)
        self.editing.changed.connect(self._enable)
        self._left.add_guest(panel, "Editor")
        self._keys.serve(panel)
        self.watch.watch(draft.path)
        self._enable()
        self.shown.emit(True)
        return self.editing

    def end(self) -> None:
        """Without a question."""
        if not self.editing:
            return
        if self.is_previewing:
            self._state.set_mode(Mode.LESSON, False)
        panel = self.editing.panel
        self.editing.stop()
        self.editing = None
        self._previewed = None
        self._keys.serve(None)
        self.watch.watch(None)
        self._left.remove_guest(panel)
        widgets.discard(panel)
        self._enable()
        self.shown.emit(False)

    def may_discard(self) -> bool:
        if not self.unsaved:
            return True
        question = "The lesson has changes that are not saved. Save them?"
        choice = QMessageBox.question(
            self._left, "Treewalk", question, Button.Save | Button.Discard | Button.Cancel, Button.Save
        )
        return self.save() if choice == Button.Save else choice == Button.Discard

    def close(self) -> bool:
        if not self.may_discard():
            return False
        self.end()
        return True

    def make_way_for(self, lesson: Lesson, path: Path) -> bool:
        """Open a lesson to be read. Scenarios are opened beside a draft, but another lesson takes its place."""
        before = stamp_of(path)
        if not self.close():
            return False
        is_open = self._mode.open(lesson, path=path)
        if is_open and stamp_of(path) != before:  # closing has saved it
            self.reload.read_again()
        return is_open

    def offers_for(self, name: str | Path) -> list[Offer]:
        """For a file that cannot be opened, if it is a lesson with a mistake."""
        try:
            Draft.open(Path(name))
        except InputError:
            return []
        return [("Mend it in the editor", lambda: self.edit(Path(name)))]

    def new(self) -> None:
        if self.may_discard():
            panel = self._begin(Draft.new({"title": "Introduction"})).panel
            panel.header.fields["title"].setFocus()
            panel.header.fields["title"].selectAll()

    def edit(self, path: Path, index: int = 0) -> None:
        if not self.may_discard():
            return
        try:
            draft = Draft.open(path)
        except InputError as error:
            self._document.banner.complain(f"Cannot edit {path.name}.", str(error))
            return
        self._document.banner.dismiss()
        editing = self._begin(draft)
        editing.go_to(index)
        editing.show_first_mistake()

    def recover(self, kept: KeptDraft) -> bool:
        if not self.may_discard():
            return False
        self._begin(Draft(kept)).go_to(0)
        self._notice_change_on_disk()
        return True

    def add_moment(self) -> None:
        from gui.controls.page_editing import new_page

        try:
            if self.editing:
                if self.is_previewing:
                    self.editing.draft.go_to(self._mode.index)
                self.editing.add_moment()
                if self.is_previewing:
                    self._state.set_mode(Mode.LESSON, False)
                self._come_forward()
                self.editing.panel.begin_writing()
            else:
                draft = Draft.new(new_page(self._stage), self._stage.run(None, ()))
                self._stage.note_kept()
                self._stage.use_up_selection()
                self._begin(draft).panel.begin_writing()
        except InputError as error:
            self._document.banner.complain("This moment cannot be a page.", str(error))
        self._document.simulator.play(0)

    def _come_forward(self) -> None:
        """A preview ends, and the editor is then on the page that it had reached."""
        assert self.editing
        if self.is_previewing:
            self.editing.draft.go_to(self._mode.index)
            self._state.set_mode(Mode.LESSON, False)
            self.editing.refresh()
        self._state.set_mode(Mode.PRESENTING, False)
        self._left.setCurrentWidget(self.editing.panel)

    def _notice_tab(self, index: int) -> None:
        if self.editing and self.is_previewing and self._left.widget(index) is self.editing.panel:
            QTimer.singleShot(0, self, self._edit_or_preview)  # once the click is done with the tabs

    def _edit_or_preview(self) -> None:
        if self.editing and self.is_previewing:
            self._come_forward()
            self.editing.show_run()
        elif self._mode.path:
            self.edit(self._mode.path, self._mode.index)
        elif self.editing:
            self._preview(self.editing)

    def _preview(self, editing: "PageEditing") -> None:
        self._left.setCurrentWidget(editing.panel)
        if editing.show_first_mistake():
            editing.panel.say("Mend this mistake before the preview.")
            return
        try:
            self._previewed = editing.draft.lesson()
        except InputError as error:
            editing.panel.say(str(error))
            return
        editing.panel.say("")
        self._mode.open(self._previewed, editing.draft.index, editing.draft.path)

    def _travel(self, step: Callable[[Draft], None]) -> None:
        if editing := self.editing:
            self._come_forward()
            editing.travel(lambda: step(editing.draft))

    def take_click(self, lane: int, node: int) -> None:
        if self.editing:
            self.editing.take_click(lane, node)

    def save(self) -> bool:
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        if not self.draft:
            return False
        name = "-".join(re.findall(r"\w+", str(self.draft.header.get("title", "")).lower())[:8]) or "lesson"
        path = ask_where_to_save(self._left, "Save the lesson", str(self.path or f"{name}.toml"), FILTER)
        return bool(path and self.save_to(path))

    def save_to(self, path: Path) -> bool:
        editing = self.editing
        assert editing
        folder = editing.draft.folder
        try:
            try:
                editing.draft.save(path)
            except ChangedOnDisk as error:
                if not self._may_write_over(error):
                    return False
                editing.draft.save(path, over_newer=True)
        except InputError as error:
            self._come_forward()
            editing.panel.say(f"Not saved. {error}", [("Save as…", self.save_as)])
            return False
        self.watch.watch(editing.draft.path)
        self._document.remember(path)
        editing.refresh(keeps_typing=folder == editing.draft.folder)
        has_mistake = any(each.mistake for each in editing.checks)
        editing.panel.say("Students cannot use it until its mistakes are mended." if has_mistake else "")
        return True

    def _may_write_over(self, change: ChangedOnDisk) -> bool:
        question = widgets.plain_tip(f"{change} Replace it with what is in the editor?")
        return QMessageBox.question(self._left, "Treewalk", question, Button.Yes | Button.No, Button.No) == Button.Yes

    def _notice_change_on_disk(self) -> None:
        editing = self.editing
        if not (editing and self.path):
            return
        try:
            if not editing.draft.is_changed_on_disk:
                editing.panel.say("")
                return
            load_lesson(self.path)
        except InputError as error:
            self._tell(f"{self.path.name} has changed on disk, but cannot be opened. {error}")
            return
        if editing.draft.is_unsaved:
            offers = [("Load the file", self._load_again), ("Keep my changes", lambda: editing.panel.say(""))]
            self._tell(f"{self.path.name} has changed on disk, and you have changes that are not saved.", offers)
        else:
            self._load_again()

    def _tell(self, trouble: str, offers: Sequence[Offer] = ()) -> None:
        assert self.editing
        self.editing.panel.say(trouble, offers)
        if not self.editing.panel.isVisible():
            self._document.banner.complain(trouble)

    def _load_again(self) -> None:
        editing = self.editing
        assert editing
        if self.is_previewing:
            editing.draft.go_to(self._mode.index)
        editing.do(editing.draft.reload)
        if self.is_previewing:
            self._preview(editing)
