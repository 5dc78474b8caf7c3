"""What the kinds of experiment have in common."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.experiments.chart_plot import ChartPlot
from gui.experiments.runner import Job
from gui.plots.themed import ThemedPlot
from gui.theme.look import Look
from gui.widgets.fields import Form
from simulation import Ensemble, Scenario
from simulation.core.parameters import Parameter, Values, check_table
from simulation.engine.linking import Pairing
from simulation.experiments.chart import Chart
from simulation.experiments.sweep import Sweep


class ExperimentTab(QWidget):
    """Its form goes in the page's bar; the widget itself shows the result."""

    title = about = ""
    opened = Signal(object)
    """A recording for the debugger."""

    def __init__(self, *parameters: Parameter) -> None:
        super().__init__()
        self.look = Look()
        self.result: Any = None
        self.ensembles: Sequence[Ensemble] = ()
        """What Export writes."""
        self.grid: Sweep | None = None
        """What the table is of."""
        self.source: Scenario | None = None
        """What the result is of, since Setup may have changed since."""
        self.can_run = True
        """If not, `about` says why."""
        self._parameters = parameters
        self.form = Form(parameters, across=True)

    def values(self) -> Values:
        return check_table(self.form.values(), self._parameters, "")

    def adopt(self, scenario: Scenario) -> None:
        """The scenario in Setup has changed."""

    def pairings(self, scenario: Scenario) -> list[Pairing]:
        """What must be compiled for the job."""
        return [solo.pairing for solo in scenario.solos()]

    def job(self, scenario: Scenario) -> Job | None:
        """None if the user backs out."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def charts(self) -> list[Chart]:
        """What the figure holds."""
        return [plot.chart for plot in self.findChildren(ChartPlot) if plot.chart and plot.isVisibleTo(self)]

    def show_result(self, result: object) -> None:
        self.result = result
        self.draw()

    def set_look(self, look: Look) -> None:
        self.look = look
        for plot in self.findChildren(ThemedPlot):
            plot.set_look(look)
        if self.result is not None:
            self.draw()
