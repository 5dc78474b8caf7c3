"""Which panels show and how large they are: remembered between runs, and cleared away for presenting."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from gui.controls.commands import Commands
from gui.controls.first_layout import first_layout
from gui.panels.left_column import LeftColumn
from gui.panels.workbench import Workbench
from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.theme.look import Look
from simulation.debugger.snapshot import Frame

TEXT_STEP = 1.12
LESSON_WIDTH = 350
EDITOR_WIDTH = 440
LESSON_SHARE = 0.27
"""Of the window's width, at most."""
PRESENTED_HEIGHT = 640
"""On a screen this high, presenting starts at the usual text size."""
HEADROOM = 1.25
"""While presenting, the heading has room for text this much larger before it scrolls."""


class PanelLayout(QObject):
    changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        state: ViewState,
        commands: Commands,
        *,
        bench: Workbench,
        body: QSplitter,
        left: LeftColumn,
        toolbar: QWidget,
        settings: QSettings,
    ) -> None:
        super().__init__(window)
        self._window = window
        self.state = state
        self.bench = bench
        self._body = body
        self._left = left
        self._width_before_lesson = 0
        self._width_before_editor = 0
        self._toolbar = toolbar
        self._settings = settings
        self._splitters = {"body": body, "across": bench.across, "down": bench.down}
        self._plot = 0
        self._presents_timeline = False
        self._text_size = 1.0
        self._before: tuple[Qt.WindowState, dict[str, QByteArray]] | None = None
        self._end_comparison = commands["end_comparison"]
        commands.separate("Teach")
        commands.add_mode("Teach", "present", "Present", Mode.PRESENTING, "F5")
        self._escape = commands.add(
            "Teach", "end_presenting", "Dismiss, or stop comparing or presenting", self._back_out, "Esc"
        )
        commands.add("Teach", "next_plot", "Present the next plot", self._next_plot, "C")
        self._rules = commands.add_switch("Teach", "present_rules", "Present the pseudo-code", self._bring_up, "A")
        self._sliders = commands.add_switch("Teach", "present_sliders", "Present sliders", self._bring_up, "S")
        hide = commands.add_switch("Teach", "hide_truth", "Hide the truth", state.set_hides_truth, "T")
        commands.separate("View")
        commands.add("View", "larger", "Larger text", lambda: self._resize_text(TEXT_STEP), "Ctrl++", "Ctrl+=")
        commands.add("View", "smaller", "Smaller text", lambda: self._resize_text(1 / TEXT_STEP), "Ctrl+-")
        self._has_truth = True
        self._panels = [
            commands.add_switch("View", name, text, self._update, key, on=True)
            for name, text, key in (
                ("show_setup", "Start and Setup", "F2"),
                ("show_side", "Debugger", "F3"),
                ("show_plots", "Plots", "F4"),
            )
        ]
        commands.add("View", "reset_layout", "Reset the layout", self.reset)
        state.mode_changed.connect(self._switched)
        state.truth_changed.connect(lambda: hide.setChecked(state.hides_truth))
        state.truth_changed.connect(self._update)
        state.frame_changed.connect(self._follow_truth)
        bench.banner.notice_changed.connect(self._enable_escape)
        self._end_comparison.enabledChanged.connect(self._enable_escape)

    def _follow_truth(self, frame: Frame) -> None:
        if self._has_truth != frame.scenario.environment.has_truth:
            self._has_truth = not self._has_truth
            self._update()

    def _enable_escape(self) -> None:
        can_leave = self._end_comparison.isEnabled() or self.state.is_in(Mode.PRESENTING)
        self._escape.setEnabled(self.bench.banner.has_notice or can_leave)

    def _back_out(self) -> None:
        if self.bench.banner.notice.isVisible():
            self.bench.banner.dismiss()
        elif self._end_comparison.isEnabled():
            self._end_comparison.trigger()
        else:
            self._stop_presenting()

    def _bring_up(self, on: bool) -> None:
        self.state.show_run()
        self._update()
        if self._sliders.isChecked():
            self.bench.sliders.take_focus()
        else:
            self.bench.stage.setFocus()

    def _stop_presenting(self) -> None:
        self.state.set_mode(Mode.PRESENTING, False)

    def restyle(self, look: Look) -> Look:
        look = replace(look, scale=round(self._text_size, 2))
        if not self.state.is_in(Mode.PRESENTING):
            return look
        return look.for_projector(round(self._text_size * self._projector_scale, 2))

    @property
    def _projector_scale(self) -> float:
        screen = self._window.screen()
        return max(screen.size().height() / PRESENTED_HEIGHT, 1.3 / screen.devicePixelRatio(), 1)

    @property
    def room_scale(self) -> float:
        """The text size that the strips around the stage have room for."""
        return self._projector_scale * HEADROOM if self.state.is_in(Mode.PRESENTING) else 1.0

    def _next_plot(self) -> None:
        self.choose_plot(self.bench.plots.after(self._plot))

    def choose_plot(self, index: int) -> None:
        self._plot = index
        self._update()

    def present_timeline(self, shown: bool) -> None:
        """While presenting, it shows only for the sake of the outlook."""
        self._presents_timeline = shown
        self._update()

    def _resize_text(self, factor: float) -> None:
        self._text_size = min(max(self._text_size * factor, 0.7), 2.0)
        self._update()

    def _update(self) -> None:
        presenting = self.state.is_in(Mode.PRESENTING)
        setup, side, plots = (action.isChecked() for action in self._panels)
        self._left.show_tabs(usual=setup and not presenting and not self.state.hides_truth, bar=not presenting)
        self.bench.side.setVisible(side and not presenting)
        self.bench.rules_area.setVisible(presenting and self._rules.isChecked())
        self.bench.shelf.show_parts(plots=plots, sliders=presenting and self._sliders.isChecked())
        self.bench.plots.set_hides_truth(self.state.hides_truth or not self._has_truth)
        self.bench.plots.show_only(self._plot if presenting else None)
        self.bench.caption.setVisible(presenting)
        for part in (self._window.menuBar(), self._toolbar):
            part.setVisible(not presenting)
        self.bench.foot.setVisible(self._presents_timeline or not presenting)
        self._rules.setEnabled(presenting)
        self._sliders.setEnabled(presenting)
        self._enable_escape()
        self.changed.emit()
        self.bench.refresh()

    def _switched(self, mode: Mode, on: bool) -> None:
        if mode is Mode.LESSON:
            self._update()
            self._make_room_for_lesson(on)
        elif mode is Mode.PRESENTING:
            self._present(on)

    def make_room_for_editor(self, on: bool) -> None:
        self._update()
        width = self._width_before_editor
        if on:
            self._width_before_editor = self._body.sizes()[0]
            width = max(LESSON_WIDTH, min(EDITOR_WIDTH, round(LESSON_SHARE * self._window.width())))
        self._body.setSizes([max(width, 1), max(self._window.width() - width, 1)])

    def _make_room_for_lesson(self, on: bool) -> None:
        width = self._width_before_lesson
        if on:
            self._width_before_lesson = self._body.sizes()[0]
            width = round(min(LESSON_WIDTH * self.room_scale, LESSON_SHARE * self._window.width()))
        self._body.setSizes([max(width, 1), max(self._window.width() - width, 1)])

    def _present(self, on: bool) -> None:
        if on:
            self._before = (self._window.windowState(), self._sizes())
            self._window.setWindowState(Qt.WindowState.WindowFullScreen)
            self._update()
            self.bench.down.setSizes([10_000, round(0.22 * self._window.screen().size().height())])
            screen = self._window.screen().size().width()
            self._body.setSizes([round(LESSON_SHARE * screen), round((1 - LESSON_SHARE) * screen)])
        elif self._before:
            self._presents_timeline = False
            window_state, sizes = self._before
            self._before = None
            self._update()
            self._window.setWindowState(window_state)
            for name, splitter in self._splitters.items():
                splitter.restoreState(sizes[name])
        self.bench.stage.setFocus()

    def _sizes(self) -> dict[str, QByteArray]:
        return {name: splitter.saveState() for name, splitter in self._splitters.items()}

    def reset(self) -> None:
        self._stop_presenting()
        self._text_size = 1.0
        for action in self._panels:
            action.setChecked(True)
        self._update()
        self._body.setSizes([1, 10_000])
        self.bench.reset_layout(self._window.height())

    def restore(self) -> None:
        self._window.resize(first_layout(self._window.screen().availableSize()).size)
        self.reset()
        if isinstance(geometry := self._settings.value("layout/window"), QByteArray):
            self._window.restoreGeometry(geometry)
        for name, splitter in self._splitters.items():
            if isinstance(sizes := self._settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(sizes)
        for index, action in enumerate(self._panels):
            action.setChecked(bool(self._settings.value(f"layout/panel{index}", True, bool)))

    def suit_screen(self, screen: QSize) -> None:
        """At the first launch, a small screen's room goes to the stage."""
        if self._settings.contains("layout/window"):
            return
        first = first_layout(screen)
        _, debugger, plots = self._panels
        debugger.setChecked(first.shows_debugger)
        plots.setChecked(first.shows_plots)
        self._window.resize(first.size)
        self.bench.reset_layout(first.size.height())
        if first.is_maximized:
            self._window.setWindowState(Qt.WindowState.WindowMaximized)

    def remember(self) -> None:
        self._stop_presenting()
        self.state.set_mode(Mode.LESSON, False)
        panels = {f"panel{index}": action.isChecked() for index, action in enumerate(self._panels)}
        for name, value in {"window": self._window.saveGeometry(), **self._sizes(), **panels}.items():
            self._settings.setValue(f"layout/{name}", value)
