"""The pseudo-code with its current line lit, the decision table, and the step in words."""

from html import escape

from PySide6.QtCore import Qt

from gui.panels.notation_label import NotationLabel, typeset
from gui.theme.look import Look
from gui.theme.palette import blend
from simulation.core.notes import ANSWER, Role
from simulation.debugger import narration
from simulation.debugger.snapshot import Frame, Snapshot


class ThisStep(NotationLabel):
    def __init__(self) -> None:
        super().__init__("This step")
        self.setMargin(10)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.look = Look()

    def show_frame(self, frame: Frame) -> None:
        lane = frame.lane
        self.setText(self._pseudocode(lane) + self._table(lane) + self._story(lane))

    def _heading(self, text: str, gap: int = 12) -> str:
        ink = self.look.theme.muted
        return f'<p style="color:{ink}; margin:{gap}px 0 4px 0"><b>{typeset(text, ink, {})}</b></p>'

    def _rows(self, lane: Snapshot, rows: list[tuple[str, str]], lit: int | None, dim: set[int]) -> str:
        theme = self.look.theme
        glossary = narration.glossary(lane)
        cells = []
        for at, (first, second) in enumerate(rows):
            light = f' bgcolor="{blend(theme.panel, theme.active, 0.3)}"' if at == lit else ""
            indent = 3 * (len(second) - len(second.lstrip()))
            mark = escape(first)
            ink = theme.muted if at in dim else theme.ink
            text = typeset(second.strip(), ink, glossary)
            cells.append(
                f'<tr{light}><td style="color:{theme.muted}; white-space:nowrap">{mark}</td>'
                f'<td width="100%" style="padding-left:{indent + 4}px; color:{ink}">{text}</td></tr>'
            )
        return f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(cells)}</table>'

    def _pseudocode(self, lane: Snapshot) -> str:
        learner = lane.scenario.learner
        lines = [narration.line_of(lane, note) - 1 for note in lane.shown]
        lit = lines[-1] if lines and lane.phase is not None else None
        skipped = set(range(len(learner.pseudocode))) - set(lines) if lines and lane.phase is None else set()
        rows = [(str(number), line) for number, line in enumerate(learner.pseudocode, 1)]
        if lit is not None:
            rows[lit] = ("▸", learner.pseudocode[lit])
        return self._heading(f"{learner.title}, each step", 0) + self._rows(lane, rows, lit, skipped)

    def _table(self, lane: Snapshot) -> str:
        table = lane.scenario.learner.table
        decision = lane.last(Role.TABLE)
        if not table:
            return ""
        return self._heading("Decision table") + self._rows(
            lane, list(table), decision.row if decision else None, set()
        )

    def _story(self, lane: Snapshot) -> str:
        if not lane.step:
            return self._heading("Not started") + "Space plays. → takes one step, and Shift+→ one phase of a step."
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
