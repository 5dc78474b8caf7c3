"""The selected node's values and history, and the steps around now."""

from html import escape

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gui import widgets
from gui.panels.differences import differences_as_html
from gui.panels.field_list import FieldList
from gui.panels.notation_label import NotationLabel, typeset
from gui.plots.series import thinned
from gui.plots.themed import ThemedPlot
from gui.stage.facts import node_facts, node_title, own_value_name
from gui.state.view_state import ViewState
from gui.theme.look import Look, font
from gui.widgets.text import breakable
from simulation.core.key_names import native
from simulation.debugger import narration
from simulation.debugger.snapshot import Frame, Snapshot

STEPS_BEHIND = 5
STEPS_AHEAD = 3
MOMENT = Qt.ItemDataRole.UserRole


class Inspector(QWidget):
    picked = Signal("qint64")  # type: ignore[arg-type]
    facts_menu_asked = Signal(QPoint)

    def __init__(self, state: ViewState) -> None:
        super().__init__()
        self.look = Look()
        self._state = state
        self.facts = NotationLabel("Selected node")
        self.facts.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.facts.customContextMenuRequested.connect(lambda at: self.facts_menu_asked.emit(self.facts.mapToGlobal(at)))
        self.fields = FieldList()
        self.history = ThemedPlot("History of the selected node")
        self.history.setFixedHeight(120)
        self.steps = widgets.named(QListWidget(), "Steps around now")
        self.steps.setFont(font(11))
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.addItems([""] * (STEPS_BEHIND + 1 + STEPS_AHEAD))
        self.steps.setFixedHeight(self.steps.sizeHintForRow(0) * self.steps.count() + 8)
        self.steps.itemClicked.connect(self._pick)
        self.steps.itemActivated.connect(self._pick)
        heading = widgets.label("Steps around now", "heading")
        self.setLayout(widgets.column(self.facts, self.history, heading, self.steps, self.fields, None, margin=10))

    def set_look(self, look: Look) -> None:
        self.look = look
        self.history.set_look(Look(look.theme))
        self.fields.set_look(Look(look.theme))

    def _pick(self, item: QListWidgetItem) -> None:
        if item.data(MOMENT):
            self.picked.emit(int(item.data(MOMENT)))

    def show_frame(self, frame: Frame) -> None:
        lane = frame.lane
        node = self._state.selection if lane.at(self._state.selection) else 0
        self.facts.setText(
            self._describe(lane, node) + differences_as_html(frame, node, self.look.theme)
            if node
            else native("Click a node, or move with Ctrl+arrows, to see its values.")
        )
        self.history.setVisible(bool(node and lane.node_history))
        if node and lane.node_history:
            x, y = thinned(*lane.node_history, 160)
            self.history.set_heading(own_value_name(lane).capitalize(), [])
            self.history.set_axis("bottom", 0, max(frame.now, 1), whole=True)
            self.history.set_axis("left", 0, min(float(f"{max(y.max(), 1e-6) * 1.25:.1g}") * 1.2, 1))
            self.history.curve("value", x, y, self.look.theme.weight)
            self.history.finish()
        self._list_steps(frame)
        self.fields.show_frame(frame)

    def _describe(self, lane: Snapshot, node: int) -> str:
        theme = self.look.theme
        before = node_facts(lane, node, before=True) if lane.before else {}
        glossary = lane.scenario.problem.glossary
        rows = []
        for name, value in node_facts(lane, node).items():
            shown = f"{before[name]} → <b>{escape(value)}</b>" if before.get(name, value) != value else escape(value)
            rows.append(
                f'<tr><td style="color:{theme.muted}">{typeset(name, theme.muted, glossary)}</td>'
                f'<td align="right" style="white-space:nowrap">{shown}</td></tr>'
            )
        table = f'<table width="100%" cellspacing="0" cellpadding="1" style="margin-top:4px">{"".join(rows)}</table>'
        return f"<b>{typeset(breakable(node_title(lane, node)), theme.ink, {})}</b>{table}"

    def _list_steps(self, frame: Frame) -> None:
        lane = frame.lane
        known = {int(row["step"]): row for row in np.append(lane.recent[-STEPS_BEHIND - 1 :], lane.upcoming)}
        first = max(lane.step - STEPS_BEHIND, 1)
        for at in range(self.steps.count()):
            step = first + at
            item = self.steps.item(at)
            row = known.get(step)
            is_unfinished = step == lane.step and step not in lane.recent["step"][-1:]
            outline = "…" if row is None or is_unfinished else narration.outline(lane, row)
            if row is not None:
                moment = int(row[frame.clock])
            elif frame.clock == "step" and step <= frame.frontier:
                moment = step
            else:
                moment = 0
            item.setText(f"{step:,}   {outline}" if moment else "")
            item.setData(MOMENT, str(moment) if moment else "")
        self.steps.setCurrentRow(lane.step - first)
