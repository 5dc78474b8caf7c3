"""What the editor's fields and buttons do to the draft."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFileDialog

from gui.controls.editor_stage import ANOTHER_RUN, EditorStage, Outcome
from gui.editor.panel import EditorPanel
from simulation import InputError
from simulation.core.parameters import Values
from simulation.teaching.course import Course
from simulation.teaching.drafting import capture
from simulation.teaching.drafting.attachments import picture_markdown
from simulation.teaching.drafting.checking import Checked, check
from simulation.teaching.drafting.draft import Changes, Draft
from simulation.teaching.drafting.source import Keys
from simulation.teaching.experiment import RUNS
from simulation.teaching.prose import Prose

PAUSE_MS = 350
"""Typing is checked once it has paused for so long."""
REST_MS = 2000
"""After so long without a key, typing begins another step to undo."""
PICTURES = "Pictures (*.png *.jpg *.jpeg *.gif *.webp);;All files (*)"
WORDS = ("title", "text", "then", "say")


class PageEditing(QObject):
    changed = Signal()

    def __init__(self, draft: Draft, panel: EditorPanel, stage: EditorStage) -> None:
        super().__init__(panel)
        self.draft = draft
        self.panel = panel
        self.checks: list[Checked] = []
        self._stage = stage
        self._outcomes: dict[str, Outcome] = {}
        """Of the pages that have been played, by `_course_key`."""
        self._picking: Keys | None = None
        self._is_open = True
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._check_typing)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._end_typing)
        self._requests: dict[str, Callable[[], None]] = {
            "up": lambda: self.draft.move(self.draft.index - 1),
            "down": lambda: self.draft.move(self.draft.index + 1),
            "duplicate": draft.duplicate,
            "delete": self._delete,
            "show": self.show_run,
            "add_text": lambda: self._add({"title": "A new page"}),
            "add_experiment": self._add_experiment,
        }
        self._connect()
        self.refresh()

    def _connect(self) -> None:
        panel = self.panel
        panel.header.changed.connect(self._change_header)
        for form in panel.page_forms:
            form.changed.connect(self._change)
            form.pick_asked.connect(self._pick)
        for rows in (panel.run, panel.experiment):
            rows.moment_asked.connect(self._use_moment)
        panel.asked.connect(lambda name: self.do(self._requests[name]))
        panel.picture_asked.connect(self._ask_for_picture)
        panel.pages.chosen.connect(self.go_to)
        panel.pages.dragged.connect(lambda to: self.do(lambda: self.draft.move(to)))
        panel.pages.delete_asked.connect(lambda: self.do(self._delete))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._end_typing)

    def stop(self) -> None:
        self._pause.stop()
        self._is_open = False

    def _end_typing(self) -> None:
        self.draft.end_typing()

    @property
    def checked(self) -> Checked:
        self._catch_up()
        return self.checks[self.draft.index]

    def _catch_up(self) -> None:
        if self._pause.isActive():
            self.refresh(keeps_typing=True)

    def _course_key(self, index: int) -> str:
        table = {key: value for key, value in self.draft.tables[index].items() if key not in (*WORDS, "scenario")}
        return repr((table, self.draft.runs[index]))

    def refresh(self, *, keeps_typing: bool = False) -> None:
        self._pause.stop()
        self.checks = [self._check(index) for index in range(len(self.draft.tables))]
        self.panel.show_draft(self.draft, self.checks, keeps_typing=keeps_typing)
        self.changed.emit()

    def _check(self, index: int) -> Checked:
        checked = check(self.draft, index)
        outcome = self._outcomes.get(self._course_key(index))
        return checked._replace(mistake=outcome) if checked.page and isinstance(outcome, InputError) else checked

    def _note_outcome(self, key: str, outcome: Outcome) -> None:
        self._outcomes[key] = outcome
        if isinstance(outcome, InputError) and self._is_open:
            self.refresh(keeps_typing=True)

    def _try_out(self) -> None:
        key = self._course_key(self.draft.index)
        if key not in self._outcomes:
            self._stage.try_out(self.checked, partial(self._note_outcome, key))

    def _check_typing(self) -> None:
        self.refresh(keeps_typing=True)
        self._try_out()

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.panel.say(str(error))

    def do(self, edit: Callable[[], object]) -> None:
        self._catch_up()
        self._stop_picking()
        self.panel.say("")
        with self._complaining():
            edit()
        self.refresh()
        self._try_out()

    def _change(self, changes: Changes, is_typing: bool) -> None:
        if not is_typing:
            self.do(lambda: self.draft.change(changes))
            return
        with self._complaining():
            self.draft.change(changes, is_typing=True)
        self._note_typing()

    def _change_header(self, changes: Changes) -> None:
        for (key,), text in changes.items():
            self.draft.set_header(key, text)
        self._note_typing()

    def _note_typing(self) -> None:
        self._pause.start()
        self._rest.start()
        self.changed.emit()

    def go_to(self, index: int) -> None:
        self._stop_picking()
        self.draft.go_to(index)
        self.refresh()
        self.show_run()

    def show_run(self) -> None:
        self._stage.show(self.checked, partial(self._note_outcome, self._course_key(self.draft.index)))

    def travel(self, step: Callable[[], None]) -> None:
        """Undo or redo."""
        index = self.draft.index
        self.do(step)
        if self.draft.index != index:
            self.show_run()

    def show_first_mistake(self) -> bool:
        self._catch_up()
        wrong = [at for at, each in enumerate(self.checks) if each.mistake]
        if wrong and self.draft.index not in wrong:
            self.go_to(wrong[0])
        if wrong:
            self.panel.blame(self.checked.mistake, scrolls=True)
        return bool(wrong)

    def _delete(self) -> None:
        self.draft.delete()
        self.refresh()
        self.show_run()

    def _add(self, table: Values) -> None:
        self.draft.insert(table)
        self._begin_writing()

    def _begin_writing(self) -> None:
        self.refresh()
        self.panel.begin_writing()

    def add_moment(self) -> None:
        """It raises InputError for what cannot be a page."""
        before = self.checked
        outcome = self._outcomes.get(self._course_key(self.draft.index))
        table = new_page(self._stage, before, outcome if isinstance(outcome, Course) else None)
        run = self._stage.run(self.draft, self.checks)
        self.do(lambda: self.draft.insert(table, run))
        self._stage.use_up_selection()
        self._stage.note_kept()

    def _add_experiment(self) -> None:
        run = self._stage.run(self.draft, self.checks, is_experiment=True)
        self.draft.insert({"title": "An experiment", "experiment": {"runs": RUNS.default}}, run)
        self._begin_writing()

    def _use_moment(self, key: str) -> None:
        try:
            changes = self._changes_for(key)
            is_experiment = "experiment" in self.draft.page
            run = self._stage.run(self.draft, self.checks, is_experiment=is_experiment) if key == "scenario" else None
        except InputError as error:
            self.panel.blame(InputError(str(error), key), scrolls=True)
            return
        self.do(lambda: self.draft.change({(name,): value for name, value in changes.items()}, run=run))
        if "interventions" in changes:
            self._stage.note_kept()

    def _changes_for(self, key: str) -> Values:
        frame = self._stage.frame
        checked = self.checked
        table = self.draft.page
        start = table.get("start", 0)
        keys = capture.end_keys(frame, start if isinstance(start, int) else 0)
        if key == "scenario":
            focus = frame.focus + 1 if frame.focus else None
            return {} if "experiment" in table else {"interventions": keys["interventions"], "focus": focus}
        if not self._stage.shows_run_of(checked):
            raise InputError(ANOTHER_RUN)
        if key == "until":
            return keys
        is_overtaken = isinstance(table.get("until"), int) and table["until"] <= frame.now
        return {"start": frame.now or None, **({"until": None, "phase": None} if is_overtaken else {})}

    def _pick(self, keys: Keys) -> None:
        if not self._stage.shows_run_of(self.checked):
            self.show_run()
        self._picking = keys
        self.panel.say("Click a node of the tree.", [("Cancel", self._stop_picking)])

    def _stop_picking(self) -> None:
        if self._picking:
            self._picking = None
            self.panel.say("")

    def take_click(self, lane: int, node: int) -> None:
        keys = self._picking
        if not (keys and node):
            return
        if not self._stage.shows_run_of(self.checked):
            self._stop_picking()
            self.panel.say(ANOTHER_RUN)
            return
        self._change({keys: capture.node_as_list(node), ("focus",): lane + 1 if lane else None}, False)
        self._stage.use_up_selection()
        if keys == ("point",):
            self.panel.reveal(self.panel.run.fields["say"])
            self.panel.run.fields["say"].setFocus()

    def _ask_for_picture(self, key: str) -> None:
        name, _ = QFileDialog.getOpenFileName(self.panel, "Insert a picture", str(self.draft.folder or ""), PICTURES)
        if not name:
            return
        field = self.panel.words.fields[key]
        try:
            Prose.of_markdown(picture_markdown(Path(name)), Path())  # before anything is copied
            markdown = self.draft.picture_markdown(Path(name))
        except InputError as error:
            self.panel.blame(InputError(str(error), key), scrolls=True)
            return
        field.setFocus()
        self.draft.end_typing()
        field.insertPlainText(f"\n\n{markdown}\n\n" if field.textCursor().position() else f"{markdown}\n\n")


def new_page(stage: EditorStage, before: Checked | None = None, course: Course | None = None) -> Values:
    keys = {key: value for key, value in stage.page_keys(before, course).items() if value is not None}
    frame = stage.frame
    return {"title": f"{'Query' if frame.scenario.is_race else 'Step'} {frame.now:,}", **keys}
