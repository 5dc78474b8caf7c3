"""Which panels show and how large they are: remembered between runs, and cleared away for presenting."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from gui.controls.commands import Commands
from gui.panels.workbench import Workbench
from gui.state.modes import Mode
from gui.state.view_state import ViewState
from gui.theme.look import Look

ROOMY = QSize(1680, 960)
TEXT_STEP = 1.12
PRESENTED_HEIGHT = 640
"""On a screen this high, presenting starts at the usual text size."""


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
        toolbar: QWidget,
        settings: QSettings,
    ) -> None:
        super().__init__(window)
        self._window = window
        self.state = state
        self.bench = bench
        self._body = body
        self._toolbar = toolbar
        self._settings = settings
        self._splitters = {"body": body, "across": bench.across, "down": bench.down}
        self._plot = 0
        self._text_size = 1.0
        self._before: tuple[Qt.WindowState, dict[str, QByteArray]] | None = None
        commands.separate("Teach")
        commands.add_mode("Teach", "present", "Present", Mode.PRESENTING, "F5")
        self._end = commands.add("Teach", "end_presenting", "Stop presenting", self._stop_presenting, "Esc")
        self._end.setEnabled(False)
        commands.add("Teach", "next_plot", "Present the next plot", lambda: self.choose_plot(self._plot + 1), "C")
        hide = commands.add_switch("Teach", "hide_truth", "Hide the truth", state.set_hides_truth, "T")
        commands.separate("View")
        commands.add("View", "larger", "Larger text", lambda: self._resize_text(TEXT_STEP), "Ctrl++", "Ctrl+=")
        commands.add("View", "smaller", "Smaller text", lambda: self._resize_text(1 / TEXT_STEP), "Ctrl+-")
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

    def _stop_presenting(self) -> None:
        self.state.set_mode(Mode.PRESENTING, False)

    def restyle(self, look: Look) -> Look:
        look = replace(look, scale=round(self._text_size, 2))
        if not self.state.is_in(Mode.PRESENTING):
            return look
        return look.for_projector(
            round(self._text_size * max(self._window.screen().size().height() / PRESENTED_HEIGHT, 1.3), 2)
        )

    def choose_plot(self, index: int) -> None:
        self._plot = index
        self._update()

    def _resize_text(self, factor: float) -> None:
        self._text_size = min(max(self._text_size * factor, 0.7), 2.0)
        self._update()

    def _update(self) -> None:
        presenting = self.state.is_in(Mode.PRESENTING)
        setup, side, plots = (action.isChecked() for action in self._panels)
        self._body.widget(0).setVisible(setup and not presenting and not self.state.hides_truth)  # type: ignore[union-attr]
        self.bench.side.setVisible(side and not presenting)
        self.bench.plots.setVisible(plots)
        self.bench.plots.show_only(self._plot if presenting else None)
        self.bench.caption.setVisible(presenting)
        for part in (self._window.menuBar(), self._toolbar, self.bench.foot):
            part.setVisible(not presenting)
        self._end.setEnabled(presenting)
        self.changed.emit()
        self.bench.refresh()

    def _switched(self, mode: Mode, on: bool) -> None:
        if mode is not Mode.PRESENTING:
            return
        if on:
            self._before = (self._window.windowState(), self._sizes())
            self._window.setWindowState(Qt.WindowState.WindowFullScreen)
            self._update()
            self.bench.down.setSizes([10_000, round(0.24 * self._window.screen().size().height())])
        elif self._before:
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
        screen = self._window.screen().availableSize()
        self._window.resize(screen.boundedTo(ROOMY))
        self.reset()
        if isinstance(geometry := self._settings.value("layout/window"), QByteArray):
            self._window.restoreGeometry(geometry)
        for name, splitter in self._splitters.items():
            if isinstance(sizes := self._settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(sizes)
        for index, action in enumerate(self._panels):
            action.setChecked(bool(self._settings.value(f"layout/panel{index}", True, bool)))

    def remember(self) -> None:
        self._stop_presenting()
        panels = {f"panel{index}": action.isChecked() for index, action in enumerate(self._panels)}
        for name, value in {"window": self._window.saveGeometry(), **self._sizes(), **panels}.items():
            self._settings.setValue(f"layout/{name}", value)
