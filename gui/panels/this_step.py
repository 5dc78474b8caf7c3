"""The pseudo-code or the source with its current line lit, the decision table, and the step in words."""

from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QWidget

from gui import widgets
from gui.panels.code_view import CodeView, Row
from gui.panels.notation_label import NotationLabel, typeset
from gui.theme.look import Look
from gui.widgets.text import breakable
from simulation.core.key_names import native
from simulation.core.notes import ANSWER, Role
from simulation.debugger import narration
from simulation.debugger.breakpoints import LINE, ROW, Breakpoint
from simulation.debugger.snapshot import Frame, Snapshot
from simulation.debugger.source import listings

LIT = "▸"


def _target(lane: Snapshot, kind: str, number: int) -> Breakpoint | None:
    learner = lane.scenario.learner
    target = Breakpoint(kind, value=number, learner=learner.name)
    return target if target.note_kinds(learner) else None


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


class ThisStep(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("This step")
        self.look = Look()
        self.switch = QCheckBox("Python source (V)")
        self.switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.title = NotationLabel("Learner")
        self.pseudocode = CodeView("Pseudo-code")
        self.source = CodeView("Python source")
        self.table_title = NotationLabel("Heading")
        self.table = CodeView("Decision table")
        self.story = NotationLabel("The step in words")
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.views = (self.pseudocode, self.source, self.table)
        self._source_area = widgets.scrolling(self.source)
        self._source_area.hide()
        self._scrolled_to: int | None = None
        code = (self.title, self.switch, self.pseudocode, self._source_area)
        layout = widgets.column(*code, self.table_title, self.table, self.story, margin=10, spacing=4)
        layout.setStretchFactor(self._source_area, 3)
        layout.setStretchFactor(self.story, 1)
        self.setLayout(layout)

    def text(self) -> str:
        """All that shows, as markup."""
        parts = (self.title, self.pseudocode, self.source, self.table_title, self.table, self.story)
        return "".join(part.text() for part in parts if part.isVisibleTo(self))

    def take_keys(self) -> None:
        """The code gets them, and if it has them already, the decision table."""
        code = self.source if self.switch.isChecked() else self.pseudocode
        (self.table if code.hasFocus() and self.table.isVisibleTo(self) else code).setFocus()

    def show_frame(self, frame: Frame) -> None:
        lane = frame.lane
        learner = lane.scenario.learner
        shows_source = self.switch.isChecked()
        had_keys = self.pseudocode.hasFocus() or self.source.hasFocus()
        self.title.setText(self._heading(f"{learner.title}, each step", 0))
        self.pseudocode.setVisible(not shows_source)
        self._source_area.setVisible(shows_source)
        if shows_source:
            self._show_source(frame)
        else:
            self._show_pseudocode(frame)
        if had_keys:
            (self.source if shows_source else self.pseudocode).setFocus()
        self.table_title.setVisible(bool(learner.table))
        self.table.setVisible(bool(learner.table))
        if learner.table:
            self._show_table(frame)
        self.story.setText(self._story(lane))

    def _heading(self, text: str, gap: int = 8) -> str:
        ink = self.look.theme.muted
        return f'<p style="color:{ink}; margin:{gap}px 0 4px 0"><b>{typeset(text, ink, {})}</b></p>'

    def _words(self, lane: Snapshot, text: str, is_dim: bool = False) -> str:
        ink = self.look.theme.muted if is_dim else self.look.theme.ink
        return f'<span style="color:{ink}">{typeset(text.strip(), ink, narration.glossary(lane))}</span>'

    def _show_pseudocode(self, frame: Frame) -> None:
        lane = frame.lane
        lines = [narration.line_of(lane, note) - 1 for note in lane.shown]
        lit = lines[-1] if lines and lane.phase is not None else None
        rows = []
        for at, line in enumerate(lane.scenario.learner.pseudocode):
            is_skipped = bool(lines) and lane.phase is None and at not in lines
            mark = LIT if at == lit else str(at + 1)
            rows.append(Row(mark, self._words(lane, line, is_skipped), _target(lane, LINE, at + 1), 3 * _depth(line)))
        self.pseudocode.show_rows(rows, lit, frame.breakpoints, self.look)

    def _show_source(self, frame: Frame) -> None:
        """An answer lights the first line of `tell`, where it arrives."""
        lane = frame.lane
        theme = self.look.theme
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        style = f"color:{theme.ink}; font-family:'{family}'; font-size:{round(11 * self.look.scale)}px"
        is_answer = lane.phase is not None and bool(lane.shown) and lane.shown[-1].kind == ANSWER
        rows: list[Row] = []
        lit = None
        for listing in listings(lane.scenario.learner):
            rows.append(Row("", f'<b style="color:{theme.muted}">{escape(listing.file)}</b>'))
            for line in listing.lines:
                if line.site == frame.close_look.site or (is_answer and listing.is_tell and line is listing.lines[0]):
                    lit = len(rows)
                mark = LIT if lit == len(rows) else str(line.site.line)
                text = f'<span style="{style}">{escape(breakable(line.text.strip()))}</span>'
                target = _target(lane, LINE, line.lights) if line.lights else None
                rows.append(Row(mark, text, target, 5 * _depth(line.text)))
        self._source_area.setMinimumHeight(round(260 * self.look.scale))
        self.source.show_rows(rows, lit, frame.breakpoints, self.look)
        if lit != self._scrolled_to and lit is not None:
            QTimer.singleShot(0, self, self._show_lit_line)  # once the new text has its room
        self._scrolled_to = lit

    def _show_lit_line(self) -> None:
        if self._scrolled_to is not None:
            self.source.scroll_to(self._scrolled_to)

    def _show_table(self, frame: Frame) -> None:
        lane = frame.lane
        decision = lane.last(Role.TABLE)
        rows = [
            Row(escape(answers), self._words(lane, outcome), _target(lane, ROW, number))
            for number, (answers, outcome) in enumerate(lane.scenario.learner.table, 1)
        ]
        self.table_title.setText(self._heading("Decision table"))
        self.table.show_rows(rows, decision.row if decision else None, frame.breakpoints, self.look)

    def _story(self, lane: Snapshot) -> str:
        if not lane.step:
            return self._heading("Not started") + native(
                "Space plays. → takes one step, and Shift+→ one phase of a step."
            )
        theme = self.look.theme
        heading = f"Step {lane.step:,}"
        if lane.phase is not None and lane.phase >= 0:
            heading += f", phase {lane.phase + 1} of {len(lane.notes)}"
        glossary = narration.glossary(lane)
        said = []
        for phase, text in narration.story(lane):
            ink = theme.ink if lane.phase in (None, phase) else theme.muted
            has_users_names = lane.notes[phase].kind == ANSWER and lane.scenario.problem.names
            markup = escape(text) if has_users_names else typeset(text, ink, glossary)
            said.append(f'<p style="margin:0 0 5px 0; color:{ink}">{markup}</p>')
        return self._heading(heading) + "".join(said)
