"""What a lesson's experiment has found: its charts over its table."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QTextBrowser, QWidget

from gui import widgets
from gui.experiments.chart_plot import ChartPlot
from gui.experiments.runner import Runner
from gui.theme.look import Look
from gui.thread.compiler import Compiler
from gui.thread.stuck import STUCK_SECONDS, abandon
from simulation.experiments.tables import as_html
from simulation.teaching.experiment import Experiment, Findings

MOST_CHARTS = 4


class FindingsView(QWidget):
    found = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.findings: Findings | None = None
        self._experiment: Experiment | None = None
        self._runner = self._new_runner()
        self._compiler = Compiler(self, "experiments")
        self.plots = [ChartPlot("Experiment") for _ in range(MOST_CHARTS)]
        self.table = widgets.named(QTextBrowser(), "Results")
        self.progress = widgets.named(QProgressBar(maximum=1000), "Progress")
        for plot in self.plots:
            plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # so that they are alike
        layout = widgets.column(self.progress, widgets.row(*self.plots), self.table, margin=12)
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self._paper = widgets.holder(layout)
        self._paper.setObjectName("results")
        self.setLayout(widgets.column(self._paper))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._compiler.failed.connect(lambda message, _: self._end(message, True))

    def _new_runner(self) -> Runner:
        runner = Runner(self)
        runner.progressed.connect(self._show_progress)
        runner.reported.connect(self._show)
        runner.ended.connect(self._end)
        return runner

    def _show_progress(self, fraction: float, _: str) -> None:
        self.progress.setValue(round(1000 * fraction))

    def set_look(self, look: Look) -> None:
        self.table.setStyleSheet(f"font-size: {round(13 * look.scale)}px;")
        for plot in self.plots:
            plot.set_look(look)
            plot.show_chart(plot.chart)

    def run(self, experiment: Experiment) -> None:
        self.stop()
        self._experiment = experiment
        self.findings = None
        self.table.clear()
        for plot in self.plots:
            plot.hide()
        self.progress.setValue(0)
        self.progress.setFormat(f"Running {experiment.runs:,} seeds… %p%")
        self.progress.show()
        pairings = [solo.pairing for solo in experiment.scenario.solos()]
        self._compiler.prepare(
            pairings, lambda: self._runner.begin(lambda lab, _: (experiment, experiment.run(lab)), None)
        )

    def stop(self) -> None:
        self._experiment = None
        self._compiler.stop()
        self._runner.cancel()
        if not self._runner.wait(1000 * STUCK_SECONDS):
            abandon(self._runner)
            self._runner = self._new_runner()

    def _show(self, report: tuple[Experiment, Findings]) -> None:
        experiment, findings = report
        if experiment is not self._experiment:  # the page was turned while this was on its way
            return
        self.findings = findings
        self.progress.hide()
        for plot, chart in zip(self.plots, findings.charts, strict=False):
            plot.show()
            plot.show_chart(chart)
        self.table.document().setDefaultStyleSheet("td, th { padding: 2px 14px 2px 0; }")
        self.table.setHtml(as_html(findings.table))
        self.found.emit()

    def _end(self, message: str, is_complaint: bool) -> None:
        if is_complaint:
            self.progress.hide()
            self.table.setHtml(f"<p>The experiment could not be run. {escape(message)}</p>")
