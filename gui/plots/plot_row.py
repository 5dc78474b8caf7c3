"""The three plots that go with a problem, or the one that a lecturer has picked."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import widgets
from gui.plots.run_plot import RunPlot
from gui.theme.look import Look
from simulation.debugger.snapshot import Frame
from simulation.problems import PROBLEMS


class PlotRow(QWidget):
    picked = Signal("qint64")  # type: ignore[arg-type]

    def __init__(self) -> None:
        super().__init__()
        self.whole_run = True
        self.plots = [RunPlot() for _ in range(3)]
        self.setLayout(widgets.row(*self.plots, spacing=0))
        self.setMinimumHeight(110)
        for plot in self.plots:
            plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)  # so that they share evenly
            plot.picked.connect(self.picked)

    def start(self, problem: str, ghost: Frame | None) -> None:
        for plot, kind in zip(self.plots, PROBLEMS[problem].plots, strict=True):
            plot.kind = kind
            plot.ghost = ghost
            plot.show_frame(None)

    def show_only(self, index: int | None) -> None:
        for at, plot in enumerate(self.plots):
            plot.setVisible(index in (None, at))

    def set_whole_run(self, whole_run: bool) -> None:
        self.whole_run = whole_run
        for plot in self.plots:
            plot.whole_run = whole_run
            plot.show_frame(plot.frame)

    def set_look(self, look: Look) -> None:
        for plot in self.plots:
            plot.set_look(look)
