"""The main window: it puts the parts together, and holds no behaviour of its own."""

from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget, QToolButton

from gui import widgets
from gui.controls.agent_file import AgentFile
from gui.controls.answer_mode import AnswerMode
from gui.controls.beginning import Beginning
from gui.controls.commands import Commands
from gui.controls.debug_menu import DebugMenu
from gui.controls.document import Document
from gui.controls.drop_target import DropTarget
from gui.controls.exporter import Exporter
from gui.controls.field_keys import FieldKeys
from gui.controls.file_menu import FileMenu
from gui.controls.help_menu import add_help
from gui.controls.homework_marker import HomeworkMarker
from gui.controls.key_bar import KeyBar
from gui.controls.lesson_editor import LessonEditor
from gui.controls.lesson_mode import LessonMode
from gui.controls.manual import Manual
from gui.controls.nodes_menu import add_node_choices
from gui.controls.other_future import OtherFuture
from gui.controls.outside_status import OutsideStatus
from gui.controls.page_switch import PageSwitch
from gui.controls.panel_layout import PanelLayout
from gui.controls.plugin_loader import PluginLoader
from gui.controls.predict_mode import PredictMode
from gui.controls.recovery import Recovery
from gui.controls.sharing import Sharing
from gui.controls.transport import Transport
from gui.controls.view_menu import ViewMenu
from gui.controls.why import Why
from gui.panels.caption import PAUSED_SECONDS
from gui.panels.left_column import LeftColumn
from gui.panels.setup import SetupPanel
from gui.panels.start import StartPage
from gui.panels.workbench import Workbench, splitter
from gui.state.view_state import ViewState
from gui.theme.chrome import apply_theme
from gui.thread.link import StateLink
from gui.thread.simulator import Simulator
from gui.widgets.banner import PLAIN, Message, Source
from gui.widgets.waiting import give_up_waiting
from simulation import Scenario
from simulation.debugger.recording import Recording
from simulation.debugger.snapshot import Frame

RACE_STORY = "One environment, and the same number of queries for each."
CLOSE_AGAIN_MS = 20
SMALLEST = QSize(640, 440)
TOOLS = ("new_seed", "follow", "fit", "predict", "present", "experiments")


class Window(QMainWindow):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.settings = settings
        self.state = state = ViewState(self)
        self.simulator = Simulator(self)
        self._link = StateLink(state, self.simulator)
        self.commands = Commands(self, state)
        self.bench = Workbench(state)
        self.start_page = StartPage()
        self.setup = SetupPanel()
        self.left = LeftColumn(self.start_page, self.setup)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.bench)
        self.body = splitter(Qt.Orientation.Horizontal, 1, self.left, self.pages)
        self.banner = self.bench.banner
        self.transport = Transport(state, self.simulator, self.commands, self.banner)
        self.document = Document(self, state, self.simulator, self.banner, settings)
        self.lesson_mode = LessonMode(state, self.commands, self.document, self.left, self.pages)
        self.lesson_editor = LessonEditor(state, self.commands, self.document, self.left, self.lesson_mode)
        self.file_menu = FileMenu(self, self.document, self.commands, self.lesson_editor)
        self.recovery = Recovery(
            self, self.commands, self.document, self.lesson_editor, Path(settings.fileName()).parent / "recovery"
        )
        self.page_switch = PageSwitch(state, self.commands, self.document, self.pages)
        self.exporter = Exporter(
            state,
            self.commands,
            self.document,
            bench=self.bench,
            page_switch=self.page_switch,
            lesson_mode=self.lesson_mode,
        )
        self.sharing = Sharing(self, self.commands, self.document, self.lesson_editor, self.lesson_mode)
        self.homework_marker = HomeworkMarker(self, self.commands, self.banner, self.sharing.open_lesson)
        self.drop_target = DropTarget(self, self.commands, self.file_menu, self.setup)
        self.plugin_loader = PluginLoader(self.commands, self.document)
        self._outside_status = OutsideStatus(self.simulator, self.banner)
        self.debug_menu = DebugMenu(state, self.commands, self.transport, self.bench)
        self.why = Why(state, self.commands, self.transport, self.bench.timeline, settings)
        self.answer_mode = AnswerMode(state, self.simulator, self.commands, self.banner)
        self.agent_file = AgentFile(state, self.simulator, self.commands, self.banner)
        self.other_future = OtherFuture(self.commands, self.document, self.transport, self.bench.side.what_if)
        self.predict_mode = PredictMode(state, self.simulator, self.commands, self.bench)
        self.view_menu = ViewMenu(self.commands, self.bench, settings)
        add_node_choices(self.commands, state)
        self.panel_layout = PanelLayout(
            self,
            state,
            self.commands,
            bench=self.bench,
            body=self.body,
            left=self.left,
            toolbar=self.transport,
            settings=settings,
        )
        self.beginning = Beginning(self, self.commands, self.file_menu, self.view_menu, settings)
        self.manual = Manual(self, self.commands, self.view_menu, self.banner)
        add_help(self, self.commands)
        self.commands.separate("File")
        self.commands.add("File", "quit", "Quit", self.close, "Ctrl+Q")
        self.key_bar = KeyBar(state, self.commands)
        self._field_keys = FieldKeys(self, home=self.bench.stage)
        self._apply_look()
        self._lay_out()
        self._connect()
        self.panel_layout.restore()

    def _lay_out(self) -> None:
        scenarios = widgets.named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), "Scenarios")
        scenarios.setText("Scenarios ▾")
        scenarios.setMenu(self.file_menu.scenario_menu)
        self.transport.lay_out(before=[scenarios], after=[self.commands[name] for name in TOOLS])
        self.addToolBar(self.transport)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.key_bar)
        self.setMinimumSize(SMALLEST)  # or whatever is in it could make it larger
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.bench.side.what_if.add_buttons(widgets.action_button(self.answer_mode.switch))
        self.setCentralWidget(self.body)

    def _connect(self) -> None:
        simulator = self.simulator
        simulator.opening.connect(self._start)
        self.state.frame_changed.connect(self._show_frame)
        self.state.truth_changed.connect(self._show_ghost)
        simulator.warned.connect(
            lambda warning: self.banner.complain("This may not be the run that was saved.", warning)
        )
        simulator.refused.connect(self.banner.complain)
        simulator.crashed.connect(self._show_failure)
        simulator.compiler.waiting.connect(self._show_compiling)
        self.plugin_loader.loaded.connect(self.setup.use_loaded)
        self.drop_target.rewards_taken.connect(lambda: self.left.setCurrentWidget(self.setup))
        self.drop_target.folder_dropped.connect(self.homework_marker.mark)
        self.setup.edited.connect(self._restart)
        self.document.changed.connect(self._name_window)
        self.view_menu.changed.connect(self._apply_look)
        self.bench.stage.painted.connect(simulator.frame_drawn, Qt.ConnectionType.QueuedConnection)
        self.bench.stage.clicked.connect(self._take_click)
        self.panel_layout.changed.connect(self._apply_look)
        self.lesson_editor.shown.connect(self.panel_layout.make_room_for_editor)
        self.why.wants_timeline.connect(self.panel_layout.present_timeline)
        self.lesson_mode.plot_chosen.connect(self.panel_layout.choose_plot)
        self.lesson_mode.outlook_wanted.connect(self.why.show_for_a_page)
        self.lesson_mode.panel.sliders.asked.connect(self.bench.sliders.asked)
        self.transport.takes_play = self.lesson_mode.take_play
        self.lesson_mode.wanted.connect(self.file_menu.open)
        self.start_page.chosen.connect(self.file_menu.open)
        self.start_page.commanded.connect(lambda name: self.commands[name].trigger())
        self.start_page.manual_wanted.connect(self.manual.open)
        self.pages.currentChanged.connect(self._turn_page)
        self.banner.complained.connect(self.state.show_run)
        self.document.changed.connect(lambda: self.start_page.fill(self.document.recent()))

    def _turn_page(self, index: int) -> None:
        if not index:
            self.bench.refresh()
        elif not self.left.has_guests:
            self.left.setCurrentWidget(self.setup)

    def _take_click(self, lane: int, node: int) -> None:
        if not (self.predict_mode.guess(lane, node) or self.lesson_mode.run.take_click(lane, node)):
            self.debug_menu.select(lane, node)
            self.lesson_editor.take_click(lane, node)

    def _apply_look(self) -> None:
        apply_theme(self.view_menu.look.theme)
        look = self.panel_layout.restyle(self.view_menu.look)
        self.transport.set_look(look)
        self.start_page.set_look(look)
        self.bench.set_look(look, self.panel_layout.room_scale)
        self.page_switch.set_look(look)
        self.lesson_mode.set_look(look)

    def _restart(self, scenario: Scenario) -> None:
        if not self.document.restart(scenario, is_edit=True):
            self.setup.load(self.document.scenario)  # or the next edit would bring the declined one with it

    def _start(self, recording: Recording) -> None:
        scenario = recording.scenario
        self.bench.start(scenario)
        self._show_ghost()
        self.commands["follow"].setChecked(True)
        if scenario is not self.setup.scenario:
            self.bench.stage.setFocus()
        self.setup.load(scenario)
        story = scenario.about or (RACE_STORY if scenario.is_race else scenario.learner.summary)
        self.banner.say(Source.STORY, Message(scenario.heading, story, tone=PLAIN))
        self.transport.speed.set_units(("query", "queries") if scenario.is_race else ("step", "steps"))
        if not self.document.ghost:
            self.state.set_speed(scenario.speed)

    def _show_ghost(self) -> None:
        ghost = self.document.ghost
        self.bench.plots.set_ghost(self.state.as_shown(ghost) if ghost else None)

    def _show_frame(self, frame: Frame) -> None:
        step_seconds = 1 / self.state.speed if self.simulator.direction else PAUSED_SECONDS
        self.bench.show_frame(frame, step_seconds)
        self.setWindowModified(self.document.is_unsaved)

    def _name_window(self) -> None:
        path = self.document.path
        self.setWindowTitle(f"{path.name}[*] – Treewalk" if path else "Treewalk[*]")
        self.setWindowModified(self.document.is_unsaved)

    def _show_compiling(self, title: str) -> None:
        is_waiting = title and self.simulator.is_waiting_for_the_compiler
        notice = f"Compiling {title}. This takes a few seconds, the first time only." if is_waiting else ""
        self.bench.stage.set_notice(notice)
        if notice:
            self.banner.say(Source.COMPILING, Message(notice))
        else:
            self.banner.clear(Source.COMPILING)

    def _show_failure(self, message: str, details: str) -> None:
        def show_details() -> None:
            box = QMessageBox(
                QMessageBox.Icon.Warning, "Treewalk", message, parent=self, textFormat=Qt.TextFormat.PlainText
            )
            box.setDetailedText(details)
            box.open()

        offers = [("Save this moment…", self.document.save_as), ("Details", show_details)]
        self.banner.complain("The simulation has stopped.", message, offers)

    def shut_down(self) -> None:
        self.recovery.stop(keep=True)
        self.file_menu.tables.cancel()
        self.exporter.cancel()
        self.sharing.work.cancel()
        self.homework_marker.work.cancel()
        self.plugin_loader.stop()
        self.page_switch.shut_down()
        self.lesson_mode.shut_down()
        self.why.surveyor.shut_down()
        self.simulator.shut_down()

    def closeEvent(self, event: QCloseEvent) -> None:
        if give_up_waiting(self):  # what waited must first learn how it ended
            event.ignore()
            QTimer.singleShot(CLOSE_AGAIN_MS, self, self.close)
        elif self.lesson_editor.may_discard() and self.document.may_discard():
            self.lesson_editor.end()
            self.panel_layout.remember()
            self.recovery.stop(keep=False)
            self.shut_down()
        else:
            event.ignore()
