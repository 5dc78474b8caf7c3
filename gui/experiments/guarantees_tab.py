"""What the theory promises for the scenario in Setup, beside what its runs do."""

from contextlib import suppress

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui import widgets
from gui.experiments.chart_plot import ChartPlot
from gui.experiments.runner import Job, Runner
from gui.experiments.tab import ExperimentTab
from simulation import InputError, Lab, Scenario
from simulation.engine.linking import Pairing
from simulation.experiments.chart import Chart
from simulation.guarantees.checking import check
from simulation.guarantees.guarantee import Guarantee
from simulation.guarantees.scope import subjects
from simulation.guarantees.theorems import RUNS, Theorems, affordable_runs

MOST_PANELS = 4
COLUMNS = 2
LEAST_PLOT_HEIGHT = 140
THEOREMS = "Plots the HDPA paper's four theorems for the scenario in Setup. Shading is the 95% interval."
WALKERS = "Solves how truthful the oracle must be for the walkers in Setup. It is exact, and needs no runs."


class _Panel(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.guarantee: Guarantee | None = None
        self.title = widgets.label(role="heading")
        self.statement = widgets.label()
        self.choice = widgets.combo(f"What guarantee {number} shows")
        self.plot = ChartPlot(f"Guarantee {number}")
        self.finding = widgets.label(role="note")
        self.choice.setMinimumWidth(150)
        self.plot.setMinimumHeight(LEAST_PLOT_HEIGHT)
        # Left to its own wishes, a plot would be 480 pixels high, and push the second row out of sight.
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        top = widgets.row(self.title, self.choice)
        top.setStretch(0, 1)
        layout = widgets.column(top, self.statement, self.plot, self.finding, spacing=3)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.choice.activated.connect(lambda: self._draw_chart())

    def show_guarantee(self, guarantee: Guarantee) -> None:
        self.guarantee = guarantee
        self.title.setText(guarantee.title)
        self.statement.setText(guarantee.statement)
        self.finding.setText(guarantee.finding)
        titles = [chart.title for chart in guarantee.charts]
        if titles != [self.choice.itemData(at) for at in range(self.choice.count())]:
            widgets.fill(self.choice, {title: title for title in titles})
        self.choice.setVisible(len(titles) > 1)
        self._draw_chart()

    def _draw_chart(self) -> None:
        charts = self.guarantee.charts if self.guarantee else ()
        self.plot.show_chart(charts[self.choice.currentIndex()] if charts else None)


class GuaranteesTab(ExperimentTab):
    title = "Guarantees"
    about = THEOREMS

    def __init__(self) -> None:
        super().__init__(RUNS)
        self._suggested_runs = RUNS.default
        self.panels = [_Panel(number + 1) for number in range(MOST_PANELS)]
        grid = QGridLayout()
        grid.setContentsMargins(10, 0, 10, 6)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(4)
        for at, panel in enumerate(self.panels):
            grid.addWidget(panel, *divmod(at, COLUMNS))
            grid.setColumnStretch(at % COLUMNS, 1)
        area = widgets.scrolling(widgets.holder(grid))
        area.setFrameShape(area.Shape.NoFrame)
        self.setLayout(widgets.column(area))

    def adopt(self, scenario: Scenario) -> None:
        needs_runs = bool(scenario.problem.count)
        self.form.setEnabled(needs_runs)
        try:
            first, *_ = subjects(scenario)
        except InputError as why_not:
            self.about = str(why_not)
            self.can_run = False
            return
        self.about = THEOREMS if needs_runs else WALKERS
        self.can_run = True
        if needs_runs:
            self._suggest(affordable_runs(first))

    def _suggest(self, runs: int) -> None:
        """A number that the user has typed stays."""
        with suppress(InputError):
            if self.values()["runs"] == self._suggested_runs:
                self.form.set_values({"runs": runs})
                self._suggested_runs = runs

    def pairings(self, scenario: Scenario) -> list[Pairing]:
        return [subject.pairing for subject in subjects(scenario)]

    def job(self, scenario: Scenario) -> Job:
        subjects(scenario)  # refuses before anything is compiled
        runs = self.values()["runs"] if scenario.problem.count else None

        def work(lab: Lab, runner: Runner) -> dict[str, Guarantee]:
            def follow(theorems: Theorems) -> None:
                self.ensembles = theorems.endings
                runner.digest = lambda progress: theorems.guarantees()

            return check(lab, scenario, runs, follow)

        return work

    def charts(self) -> list[Chart]:
        shown = [(panel.guarantee, panel.plot.chart) for panel in self.panels[: len(self.result)]]
        return [
            chart._replace(title=": ".join(filter(None, (guarantee.title, chart.title))))
            for guarantee, chart in shown
            if guarantee and chart
        ]

    def draw(self) -> None:
        for at, panel in enumerate(self.panels):
            panel.setVisible(at < len(self.result))
        for panel, guarantee in zip(self.panels, self.result.values(), strict=False):
            panel.show_guarantee(guarantee)
