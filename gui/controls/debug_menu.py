"""The debugger's commands: selecting, searching, marking and intervening."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu

from gui import widgets
from gui.controls.code_controls import CodeControls
from gui.controls.commands import Commands
from gui.controls.transport import Transport
from gui.controls.why_number import WhyNumber
from gui.panels.workbench import Workbench
from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.thread.worker import Task
from gui.widgets.keys import MENU_KEYS
from simulation import InputError
from simulation.core.parameters import Parameter
from simulation.core.typed_numbers import typed_number
from simulation.core.work import Work
from simulation.debugger.breakpoints import KINDS, Breakpoint, possible_kinds
from simulation.debugger.session import Session

BOUND = Parameter("value", "Value", None, "The probability to be crossed.")


class DebugMenu(QObject):
    def __init__(self, state: ViewState, commands: Commands, transport: Transport, bench: Workbench) -> None:
        super().__init__(bench)
        self.state = state
        self.simulator = transport.simulator
        self.commands = commands
        self.transport = transport
        self.bench = bench
        self._declare()
        self.code = CodeControls(state, commands, transport, bench, self.search)
        self.why = WhyNumber(state, commands, transport, bench)
        stage = bench.stage
        side = bench.side
        side.what_if.add_buttons(widgets.action_button(commands["undo"]))
        for view in (bench.plots, bench.timeline, side.inspector, side.breakpoints):
            view.picked.connect(transport.seek)
        stage.wants_changed.connect(self._ask_for_nodes)
        stage.menu_asked.connect(self._show_menu)
        stage.dragged.connect(self.intervene)
        side.what_if.asked.connect(self.intervene)
        bench.sliders.asked.connect(self.intervene)
        side.breakpoints.added.connect(self.add_breakpoint)
        side.breakpoints.changed.connect(
            lambda kept: self._quietly(lambda session: setattr(session, "breakpoints", kept))
        )
        side.breakpoints.searched.connect(self.search)
        self.simulator.direction_changed.connect(self._ask_for_nodes)
        state.selection_changed.connect(self._ask_for_nodes)
        state.frame_changed.connect(lambda frame: commands["undo"].setEnabled(frame.can_undo))

    def _declare(self) -> None:
        add = self.commands.add
        add("Debug", "next_break", "Next breakpoint", lambda: self.search(1), "N")
        add("Debug", "previous_break", "Previous breakpoint", lambda: self.search(-1), "P")
        add("Debug", "next_jump", "Next jump", lambda: self.search(1, Breakpoint("jump")), "]", "J")
        add("Debug", "previous_jump", "Previous jump", lambda: self.search(-1, Breakpoint("jump")), "[", "H")
        add("Debug", "bookmark", "Add or remove a bookmark", lambda: self._quietly(Session.toggle_bookmark), "B")
        add("Debug", "name_bookmark", "Add a named bookmark…", self._name_bookmark, "Shift+B")
        self.commands.separate("Debug")
        for name, text, across, down in (
            ("Up", "parent", 0, -1),
            ("Down", "child", 0, 1),
            ("Left", "node to the left", -1, 0),
            ("Right", "node to the right", 1, 0),
        ):
            add("Debug", f"select_{name.lower()}", f"Select the {text}", self._mover(across, down), f"Ctrl+{name}")
        add("Debug", "node_menu", "The selected node's menu", self._show_menu_by_key, *MENU_KEYS)
        add("Debug", "next_learner", "Focus on the next learner", self._next_lane, "L")
        self.commands.separate("Debug")
        add("Debug", "undo", "Undo the last change", self._undo, "Ctrl+Z")

    def _undo(self) -> None:
        self.transport.go(lambda session: session.undo())

    def _quietly(self, action: Callable[[Session], Any], supersedes: str = "") -> None:
        """Without pausing."""
        self.simulator.do(Task(action, pauses=False, supersedes=supersedes))

    def _ask_for_nodes(self) -> None:
        # Reading the state before a step means going back, which would slow a run that is playing.
        shows_change = bool(self.state.selection) and not self.simulator.direction
        self.simulator.want(self.bench.stage.wanted(), shows_change)

    def _mover(self, across: int, down: int) -> Callable[[], None]:
        def move() -> None:
            self.select(self.state.focus, self.bench.stage.neighbour(across, down), follow=True)

        return move

    def _next_lane(self) -> None:
        if frame := self.simulator.frame:
            self.select((self.state.focus + 1) % len(frame.lanes), 0)

    def select(self, lane: int, node: int, *, follow: bool = False) -> None:
        self.state.select(lane, node, follow=follow)
        side = self.bench.side
        if node and side.currentIndex() == 0:
            side.open_page(side.inspector)

    def search(self, direction: int, wanted: Breakpoint | None = None) -> None:
        self.transport.go(
            lambda session: session.find((wanted,) if wanted else session.breakpoints, direction), "Searching"
        )

    def add_breakpoint(self, breakpoint: Breakpoint) -> None:
        self._quietly(lambda session: session.add_breakpoint(breakpoint))
        self.bench.side.open_page(self.bench.side.breakpoints)

    def intervene(self, what: str, value: float, index: int, continues: bool) -> None:
        is_playing = self.simulator.direction > 0

        def change(session: Session) -> Work[None]:
            phase = session.phase
            yield from session.intervene(what, value, index, continues=continues)
            if is_playing:  # slow play would otherwise skip the rest of the step
                session.phase = phase

        self._quietly(change, f"drag {what} {index}" if continues else "")
        if not continues and not self.state.is_in(Mode.LESSON):  # a lesson's reader needs the step's words
            self.bench.side.open_page(self.bench.side.what_if)

    def _name_bookmark(self) -> None:
        self.simulator.play(0)
        name, agreed = QInputDialog.getText(self.bench, "Bookmark", "Name this moment:")
        if agreed:
            self._quietly(lambda session: session.toggle_bookmark(name))

    def _show_menu_by_key(self) -> None:
        stage = self.bench.stage
        if node := self.state.selection:
            self._show_menu(self.state.focus, node, stage.mapToGlobal(stage.place(node)))

    def _show_menu(self, lane: int, node: int, at: QPoint) -> None:
        if not self.simulator.frame:
            return
        self.select(lane, node)
        scenario = self.simulator.frame.lanes[lane].scenario
        menu = QMenu(self.bench)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for kind in (kind for kind in possible_kinds(scenario) if KINDS[kind].takes_node):
            wanted = Breakpoint(kind, node)
            text = wanted.describe(scenario)
            if KINDS[kind].takes_value:
                name = scenario.problem.short_name(node, scenario.depth)
                unfinished = KINDS[kind].label.format(node=name, value="").rstrip()
                widgets.add_item(menu, f"Break on {unfinished}…", self._ask_value, kind, node)
                continue
            widgets.add_item(menu, f"Go back to {text}", self.search, -1, wanted)
            widgets.add_item(menu, f"Go on to {text}", self.search, 1, wanted)
            widgets.add_item(menu, f"Break on {text}", self.add_breakpoint, wanted)
            menu.addSeparator()
        menu.addSeparator()
        self.why.add_items(menu, lane, node)
        menu.popup(at)

    def _ask_value(self, kind: str, node: int) -> None:
        text, agreed = QInputDialog.getText(self.bench, "Breakpoint", "Stop when it crosses:", text="0.9")
        try:
            if agreed:
                self.add_breakpoint(Breakpoint(kind, node, BOUND.check(typed_number(text, BOUND))))
        except InputError as error:
            self.bench.banner.complain(str(error))
