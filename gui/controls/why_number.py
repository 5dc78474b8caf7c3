"""Why this number? Goes back to what last changed it, and says so."""

import math
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.transport import Transport
from gui.panels.workbench import Workbench
from gui.stage.facts import Fact, facts_of
from gui.state.view_state import ViewState
from gui.thread.worker import Task
from simulation.core.key_names import native
from simulation.debugger import narration
from simulation.debugger.fields import Field, value_text
from simulation.debugger.why import Cause, Number, Origin, go_to_cause


class WhyNumber(QObject):
    def __init__(self, state: ViewState, commands: Commands, transport: Transport, bench: Workbench) -> None:
        super().__init__(bench)
        self._state = state
        self._simulator = transport.simulator
        self._bench = bench
        self._fields = bench.side.inspector.fields
        commands.add("Debug", "why_number", "Why this number?", self._ask_by_key, "Shift+W")
        self._fields.why_asked.connect(self._ask_about_field)
        bench.side.inspector.facts_menu_asked.connect(self._show_menu)

    def _facts(self, lane: int, node: int) -> list[Fact]:
        return facts_of(self._state.frame.lanes[lane], node) if self._state.frame and node else []

    def add_items(self, menu: QMenu, lane: int, node: int) -> None:
        for fact in self._facts(lane, node):
            widgets.add_item(menu, f"Why {fact.text}? ({fact.name})", self._ask_about_fact, node, fact)

    def _show_menu(self, at: QPoint) -> None:
        if self._state.selection:
            menu = QMenu(self._bench)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.add_items(menu, self._state.focus, self._state.selection)
            menu.popup(at)

    def _ask_by_key(self) -> None:
        if self._fields.rows.hasFocus() and self._fields.current:
            self._ask_about_field(self._fields.current)
        elif facts := self._facts(self._state.focus, self._state.selection):
            self._ask_about_fact(self._state.selection, facts[0])
        else:
            self._bench.banner.announce(native("Select a node first: click it, or move with Ctrl+arrows."))

    def _ask_about_field(self, field: Field | None) -> None:
        if field:
            self._ask(str(field), field)

    def _ask_about_fact(self, node: int, fact: Fact) -> None:
        if not self._state.frame:
            return
        scenario = self._state.frame.lane.scenario
        if fact.reading:
            self._ask(f"“{fact.name}” at {scenario.problem.short_name(node, scenario.depth)}", fact.reading)
        else:
            self._bench.banner.announce(
                f"{fact.text} is the crowd's number, which no phase of this run makes.",
                "It is about all the walkers that might have been. Press 2 for this walker's own share of time.",
            )

    def _ask(self, name: str, number: Number) -> None:
        self._bench.banner.dismiss()
        self._simulator.do(Task(partial(go_to_cause, number=number), "Searching", partial(self._say, name)))

    def _say(self, name: str, cause: Cause) -> None:
        frame = self._state.frame
        if not frame:
            return
        lane = frame.lane
        announce = self._bench.banner.announce
        after = value_text(cause.after)
        change = f"to {after}" if math.isnan(cause.before) else f"from {value_text(cause.before)} to {after}"
        if cause.origin is Origin.START:
            announce(f"Nothing has changed {name} since the start.", f"It has always been {after}.")
        elif cause.origin is Origin.SWITCH:
            announce(f"The environment changed {name} at step {lane.step:,}, {change}.")
        elif cause.origin is Origin.WHAT_IF:
            made = "; ".join(each.describe(lane.scenario.problem) for each in cause.what_ifs)
            title = f"A What if at {frame.unit} {cause.moment:,} changed {name} {change}."
            announce(title, made if frame.has_truth else "")
        else:
            where = f"Phase {len(lane.shown)} of step {lane.step:,}"
            announce(f"{where} changed {name} {change}.", " ".join(narration.gist(lane)))
