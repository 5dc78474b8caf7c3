"""The Editor tab."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QTabWidget, QWidget

from gui import widgets
from gui.editor.experiment_rows import ExperimentRows
from gui.editor.page_list import PageList
from gui.editor.question_rows import QuestionRows
from gui.editor.rows import Rows, as_text
from gui.editor.run_rows import RunRows
from gui.widgets.message_strip import Offer
from simulation import InputError
from simulation.teaching.drafting.checking import Checked
from simulation.teaching.drafting.draft import Draft

MARKDOWN = (
    "An empty line starts a paragraph. Write **bold**, *emphasis*, x~1~ and 2^6^, and begin a list's lines with -."
)
NO_VALUES = "Type the values to try, with commas between them."
RUN_TAB = 1
ROWS_OF_FIELDS = {"until": ("step", "until"), "point": ("point.node", "point"), "question": ("answer",)}
"""Where a mistake in a key shows, if not in the row of its name: in the first of these that is on show."""


def _without_key(cause: str) -> str:
    """Under its field, a cause need not name the file's key, which the user may never have seen."""
    cause = re.sub(r"^[a-z_.]+ (?=must |is missing)", "This ", cause)
    return re.sub(r"^[a-z_.]+: (.)", lambda match: match[1].upper(), cause)


class EditorPanel(QWidget):
    asked = Signal(str)
    """The name of one of `buttons`, or of what the Add menu holds."""
    picture_asked = Signal(str)

    def __init__(self, commands: Mapping[str, QAction]) -> None:
        super().__init__()
        self.status = widgets.label(role="note")
        self.notice = widgets.label(role="error")
        self.offers: list[QPushButton] = []
        self.pages = PageList()
        self.header = Rows()
        self.words = Rows()
        self.run = RunRows()
        self.experiment = ExperimentRows()
        self.question = QuestionRows()
        self.page_forms = (self.words, self.run, self.experiment, self.question)
        self.mistake = widgets.label(role="error")
        self.tabs = widgets.named(QTabWidget(), "Parts of the page")
        self.buttons: dict[str, QPushButton] = {}
        self._offers = widgets.row()
        self._add_words()
        self._lay_out(commands)
        self.say("")

    def _add_words(self) -> None:
        header = self.header
        header.add("title", "Lesson", header.line(header.typing(("title",), str), "Its title"))
        header.add("about", "About", header.line(header.typing(("about",)), "One line on what it teaches"))
        words = self.words
        words.add("title", "Page title", words.line(words.typing(("title",), str)))
        for key, caption, lines, hint in (
            ("text", "Text", 5, f"What to watch for. {MARKDOWN}"),
            ("then", "Conclusion", 3, "It shows once the run has arrived, and any question has been answered."),
        ):
            picture = widgets.button("Insert a picture…", partial(self.picture_asked.emit, key))
            words.add(key, caption, words.box(words.typing((key,)), lines, hint), picture, MARKDOWN)

    def _button(self, name: str, text: str, tip: str) -> QPushButton:
        self.buttons[name] = button = widgets.named(widgets.button(text, lambda: self.asked.emit(name)), tip)
        button.setToolTip(tip)
        return button

    def _lay_out(self, commands: Mapping[str, QAction]) -> None:
        def command(name: str, text: str) -> QPushButton:
            self.buttons[name] = button = widgets.action_button(commands[name])
            button.setText(text)
            button.setEnabled(commands[name].isEnabled())
            return button

        self.add_menu = QMenu(self)
        widgets.add_item(self.add_menu, "A page of text", self.asked.emit, "add_text")
        widgets.add_item(self.add_menu, "An experiment on this scenario", self.asked.emit, "add_experiment")
        add = QPushButton("Add")
        add.setMenu(self.add_menu)
        adding = widgets.row(command("add_page", "Add this moment as a page"), add, None)
        arranging = widgets.row(
            self._button("up", "▲", "Move the page up"),
            self._button("down", "▼", "Move the page down"),
            self._button("duplicate", "Duplicate", "Duplicate the page"),
            self._button("delete", "Delete", "Delete the page"),
            None,
            self._button("show", "Show", "Show where the page ends"),
            spacing=4,
        )
        top = widgets.column(self.header, self.pages, adding, arranging, self.mistake, margin=8, spacing=4)
        for forms in ((self.words,), (self.run, self.experiment, None), (self.question, None)):
            self.tabs.addTab(widgets.scrolling(widgets.holder(widgets.column(*forms, margin=8))), "")
        preview = command("edit_lesson", "Preview")
        preview.setProperty("primary", True)
        foot = widgets.row(
            preview,
            command("undo_edit", "Undo"),
            command("redo_edit", "Redo"),
            None,
            command("save_lesson", "Save"),
            command("close_editor", "Close"),
            spacing=4,
        )
        bottom = widgets.column(self.notice, self._offers, self.status, foot, margin=8, spacing=4)
        layout = widgets.column(top, self.tabs, bottom, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_draft(self, draft: Draft, checks: Sequence[Checked], *, keeps_typing: bool) -> None:
        for form in (self.header, *self.page_forms):
            form.keeps_typing = keeps_typing
        table = draft.page
        run = draft.runs[draft.index]
        checked = checks[draft.index]
        for key in ("title", "about"):
            self.header.put(key, draft.header.get(key))
        for key in ("title", "text", "then"):
            self.words.put(key, table.get(key))
        is_experiment = "experiment" in table
        self.run.setVisible(bool(run) and not is_experiment)
        self.experiment.setVisible(is_experiment)
        self.tabs.setTabVisible(RUN_TAB, bool(run))
        if run:
            (self.experiment if is_experiment else self.run).show_page(table, run, checked.scenario)
        self.question.show_page(table, None if is_experiment else checked.scenario)
        titles = [as_text(each.get("title")) for each in draft.tables]
        self.pages.show_pages(titles, [bool(each.mistake) for each in checks], draft.index)
        self.buttons["up"].setEnabled(draft.index > 0)
        self.buttons["down"].setEnabled(draft.index + 1 < len(titles))
        self.buttons["delete"].setEnabled(len(titles) > 1)
        self.buttons["show"].setEnabled(bool(run))
        self.blame(checked.mistake)

    def blame(self, mistake: InputError | None, *, scrolls: bool = False) -> None:
        """By its field, or else above them all."""
        field = mistake.field.partition(":")[0] if mistake else ""
        rows = (self.experiment.row_of(field), *ROWS_OF_FIELDS.get(field, (field,)))
        blamed = next(((form, row) for row in rows for form in self.page_forms if form.has_row(row)), None)
        cause = NO_VALUES if field == "vary" and rows[0] else _without_key(str(mistake))
        for form in self.page_forms:
            form.blame(blamed[1] if blamed and blamed[0] is form else "", cause)
        widgets.show_text(self.mistake, str(mistake) if mistake and not blamed else "")
        names = ("Words", "Run" if self.experiment.isHidden() else "Experiment", "Question")
        for at, name in enumerate(names):
            is_wrong = blamed and self._area(at).isAncestorOf(blamed[0])
            self.tabs.setTabText(at, f"{name} (mistake)" if is_wrong else name)
        if scrolls and blamed:
            self.reveal(blamed[0].errors[blamed[1]])

    def _area(self, tab: int) -> QScrollArea:
        area = self.tabs.widget(tab)
        assert isinstance(area, QScrollArea)
        return area

    def reveal(self, field: QWidget) -> None:
        for area in map(self._area, range(self.tabs.count())):
            if area.isAncestorOf(field):
                self.tabs.setCurrentWidget(area)
                QTimer.singleShot(20, self, partial(area.ensureWidgetVisible, field, 0, 60))  # once it is laid out

    def say(self, text: str, offers: Sequence[Offer] = ()) -> None:
        widgets.show_text(self.notice, text)
        for button in self.offers:
            widgets.discard(button)
        self.offers = [widgets.button(name, action) for name, action in offers]
        for button in self.offers:
            self._offers.addWidget(button)

    def begin_writing(self) -> None:
        self.reveal(self.words.fields["title"])
        self.words.fields["title"].setFocus()
        self.words.fields["title"].selectAll()
