"""The plots that go with a problem, or the one that a lecturer has picked."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import widgets
from gui.plots.run_plot import RunPlot
from gui.plots.series import KINDS, Kind
from gui.theme.look import Look
from simulation.debugger.snapshot import Frame


class PlotRow(QWidget):
    picked = Signal("qint64")  # type: ignore[arg-type]

    def __init__(self) -> None:
        super().__init__()
        self.plots: list[RunPlot] = []
        self.whole_run = True
        self._look = Look()
        self._only: int | None = None
        self._hides_truth = False
        self._row = widgets.row(spacing=0)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def start(self, names: Sequence[str]) -> None:
        """Plots are used again where they can be, since making one is slow."""
        kinds = [KINDS[name] for name in names]
        while len(self.plots) > len(kinds):
            widgets.discard(self.plots.pop())
        for kind in kinds[len(self.plots) :]:
            self._add(kind)
        for plot, kind in zip(self.plots, kinds, strict=True):
            plot.kind = kind
            plot.show_frame(None)
        self.show_only(self._only)

    def _add(self, kind: Kind) -> None:
        plot = RunPlot(kind)
        plot.whole_run = self.whole_run
        plot.set_look(self._look)
        plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)  # so that they share evenly
        plot.picked.connect(self.picked)
        self._row.addWidget(plot)
        self.plots.append(plot)

    def show_only(self, index: int | None) -> None:
        """Counting goes round, so any index will do. None shows all. A plot of a hidden truth is passed over."""
        self._only = index
        shown = self.plots if index is None else self._from(index)[:1]
        for plot in self.plots:
            plot.setVisible(plot in shown and self._may_show(plot))

    def after(self, index: int) -> int:
        """The index of the plot that follows the one which `index` shows."""
        following = self._from(index)[:2]
        return self.plots.index(following[-1]) if following else index

    def _from(self, index: int) -> list[RunPlot]:
        first = index % max(len(self.plots), 1)
        return [plot for plot in self.plots[first:] + self.plots[:first] if self._may_show(plot)]

    def _may_show(self, plot: RunPlot) -> bool:
        return not (self._hides_truth and plot.kind.needs_truth)

    def set_hides_truth(self, hides: bool) -> None:
        self._hides_truth = hides
        self.show_only(self._only)

    def set_ghost(self, ghost: Frame | None) -> None:
        for plot in self.plots:
            plot.ghost = ghost
            plot.show_frame(plot.frame)

    def set_whole_run(self, whole_run: bool) -> None:
        self.whole_run = whole_run
        for plot in self.plots:
            plot.whole_run = whole_run
            plot.show_frame(plot.frame)

    def set_look(self, look: Look) -> None:
        self._look = look
        for plot in self.plots:
            plot.set_look(look)
