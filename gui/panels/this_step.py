"""The pseudo-code with its current line lit, the decision table, and the step in words."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gui.theme.look import Look
from gui.theme.palette import blend
from simulation.core.notes import Role
from simulation.debugger import narration
from simulation.debugger.snapshot import Frame, Snapshot


class ThisStep(QLabel):
    def __init__(self) -> None:
        super().__init__(
            textFormat=Qt.TextFormat.RichText, wordWrap=True, margin=10, alignment=Qt.AlignmentFlag.AlignTop
        )
        self.look = Look()
        self.setAccessibleName("This step")

    def show_frame(self, frame: Frame) -> None:
        lane = frame.lane
        self.setText(self._pseudocode(lane) + self._table(lane) + self._story(lane))

    def _heading(self, text: str, gap: int = 12) -> str:
        return f'<p style="color:{self.look.theme.muted}; margin:{gap}px 0 4px 0"><b>{escape(text)}</b></p>'

    def _rows(self, rows: list[tuple[str, str]], lit: int | None, dim: set[int]) -> str:
        theme = self.look.theme
        cells = []
        for at, (first, second) in enumerate(rows):
            light = f' bgcolor="{blend(theme.panel, theme.active, 0.3)}"' if at == lit else ""
            indent = 3 * (len(second) - len(second.lstrip()))
            mark = escape(first)
            ink = theme.muted if at in dim else theme.ink
            cells.append(
                f'<tr{light}><td style="color:{theme.muted}; white-space:nowrap">{mark}</td>'
                f'<td width="100%" style="padding-left:{indent + 4}px; color:{ink}">{escape(second.strip())}</td></tr>'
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
        return self._heading(f"{learner.title}, each step", 0) + self._rows(rows, lit, skipped)

    def _table(self, lane: Snapshot) -> str:
        table = lane.scenario.learner.table
        decision = lane.last(Role.TABLE)
        if not table:
            return ""
        return self._heading("Decision table") + self._rows(list(table), decision.row if decision else None, set())

    def _story(self, lane: Snapshot) -> str:
        if not lane.step:
            return self._heading("Not started") + "Space plays. → takes one step, and Shift+→ one phase of a step."
        theme = self.look.theme
        sentences = narration.story(lane)
        heading = f"Step {lane.step:,}"
        if lane.phase is not None and lane.phase >= 0:
            heading += f", phase {lane.phase + 1} of {len(lane.notes)}"
        said = "".join(
            f'<p style="margin:0 0 5px 0; color:{theme.ink if lane.phase in (None, phase) else theme.muted}">'
            f"{escape(text)}</p>"
            for phase, text in sentences
        )
        return self._heading(heading) + said
