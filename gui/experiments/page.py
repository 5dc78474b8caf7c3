"""The page itself: the choice of experiment, Run and Cancel, progress, and export."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QProgressBar, QStackedWidget, QTabBar, QTextEdit, QWidget

from gui import widgets
from gui.experiments.chart_plot import ChartPlot
from gui.experiments.ensemble_tab import EnsembleTab
from gui.experiments.exact_tab import ExactTab
from gui.experiments.guarantees_tab import GuaranteesTab
from gui.experiments.reproduce_tab import ReproduceTab
from gui.experiments.runner import Runner
from gui.experiments.sweep_tab import SweepTab
from gui.experiments.tab import ExperimentTab
from gui.experiments.tune_tab import TuneTab
from gui.export.clipboard import copy_picture
from gui.theme.look import Look
from gui.thread.compiler import Compiler
from gui.thread.stuck import STUCK_SECONDS, abandon
from gui.widgets.failures import explain
from gui.widgets.file_dialogs import ask_where_to_save
from gui.widgets.sideways_area import SidewaysArea
from simulation import InputError, Scenario
from simulation.core.work import Work
from simulation.engine.linking import Pairing
from simulation.experiments.chart import Chart
from simulation.experiments.figures import write_figure
from simulation.experiments.results import writing_runs
from simulation.experiments.tables import write_table
from simulation.learners import LEARNERS
from simulation.reproduce import LEARNERS_USED

BUSY = "Nothing can be exported until this has finished or is cancelled."
TABLE_FILTERS = "LaTeX table (*.tex);;Markdown table (*.md);;CSV table (*.csv)"
FIGURE_FILTERS = "PDF figure (*.pdf);;SVG figure (*.svg);;PNG picture (*.png)"


def _in_one_slice(write: Callable[[], None]) -> Work[None]:
    yield 0.0
    write()


class ExperimentsPage(QWidget):
    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.scenario: Scenario | None = None
        self.tabs: list[ExperimentTab] = [
            EnsembleTab(),
            ExactTab(),
            SweepTab(),
            TuneTab(),
            ReproduceTab(),
            GuaranteesTab(),
        ]
        self.working: ExperimentTab | None = None
        self.runner = Runner(self)
        self.compiler = Compiler(self, "experiments")
        self.tab_bar = widgets.named(QTabBar(expanding=False, drawBase=False), "Kind of experiment")
        self._results = QStackedWidget()
        self.scheduler = widgets.named(
            QLineEdit(placeholderText="Dask scheduler (optional)"), "Dask scheduler's address"
        )
        self.go = widgets.button("Run", self.run_or_cancel, primary=True)
        self.export = widgets.button("Export runs…", self.ask_export)
        self.export_table = widgets.button("Table…", self.ask_export_table)
        self.export_figure = widgets.button("Figure…", lambda: self.ask_export_figure())
        self.export_table.setToolTip("Export the means and differences as LaTeX, Markdown or CSV")
        self.export_figure.setToolTip("Export the plots as PDF, SVG or PNG. For one alone, right-click it")
        self.progress = widgets.named(QProgressBar(maximum=1000), "Progress")
        self.status = widgets.label(role="note")
        self.complaint = widgets.label(role="error")
        self._empty = widgets.label(role="note")
        self.staleness = widgets.label(role="error")
        self._lay_out()
        self.tab_bar.currentChanged.connect(self._refresh)
        self.runner.progressed.connect(self._show_progress)
        self.runner.reported.connect(self._show_result)
        self.runner.ended.connect(self._end)
        self.compiler.waiting.connect(self._show_compiling)
        self.compiler.failed.connect(lambda message, details: self._end(f"{message}\n{details[-600:]}", True))
        self._refresh()

    def _lay_out(self) -> None:
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setMargin(40)
        self._results.addWidget(self._empty)
        self._results.setObjectName("results")
        self.scheduler.setFixedWidth(180)
        self.progress.setFixedWidth(180)
        self.go.setMinimumWidth(80)
        for tab in self.tabs:
            self.tab_bar.addTab(tab.title)
            self._results.addWidget(tab)
            tab.opened.connect(self.opened)
            for plot in tab.findChildren(ChartPlot):
                plot.export_asked.connect(self.ask_export_figure)
        exports = (self.export, self.export_table, self.export_figure)
        controls = SidewaysArea(widgets.row(self.go, *(tab.form for tab in self.tabs), None, spacing=12))
        line = widgets.row(self.progress, self.status)
        line.setStretch(1, 1)
        bar = widgets.column(
            SidewaysArea(widgets.row(self.tab_bar, None, self.scheduler, *exports)),
            controls,
            line,
            self.complaint,
            self.staleness,
            margin=8,
        )
        layout = widgets.column(bar, self._results, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.complaint.hide()

    @property
    def tab(self) -> ExperimentTab:
        return self.tabs[self.tab_bar.currentIndex()]

    def adopt(self, scenario: Scenario) -> None:
        self.scenario = scenario
        for tab in self.tabs:
            tab.adopt(scenario)
        self._refresh()

    def set_look(self, look: Look) -> None:
        for tab in self.tabs:
            tab.set_look(look)
        self._results.setStyleSheet(f"QLabel, QTableWidget, QHeaderView {{ font-size: {round(12 * look.scale)}px; }}")

    def _refresh(self) -> None:
        for tab in self.tabs:
            tab.form.setVisible(tab is self.tab)
        self._empty.setText(self.tab.about)
        self._results.setCurrentWidget(self._empty if self.tab.result is None else self.tab)
        self.go.setText("Cancel" if self.working else "Run")
        self.go.setEnabled(self.tab.can_run or bool(self.working))
        self.progress.setVisible(bool(self.working))
        self.export.setEnabled(bool(self.tab.ensembles) and not self.working)
        is_at_rest = self.tab.result is not None and not self.working
        self.export_table.setEnabled(is_at_rest and bool(self.tab.grid))
        self.export_figure.setEnabled(is_at_rest and bool(self.tab.charts()))
        if not self.working:
            self.status.setText("" if self.tab.result is None else self.tab.about)
        source = self.tab.source if self.tab.result is not None else None
        is_stale = source and self.scenario and not source.gives_same_runs(self.scenario)
        widgets.show_text(
            self.staleness,
            f"These results are for an earlier setup ({source.heading}). Run again." if source and is_stale else "",
        )

    def run_or_cancel(self) -> None:
        if self.working:
            self.cancel()
            return
        tab = self.tab
        scenario = self.scenario
        assert scenario
        try:
            job = tab.job(scenario)
        except InputError as error:
            widgets.show_text(self.complaint, str(error))
            return
        if job:
            is_own = not isinstance(tab, ReproduceTab)
            tab.source = scenario if is_own else None
            tab.result = None
            tab.ensembles = ()
            tab.grid = None
            pairings = tab.pairings(scenario) if is_own else [Pairing.named(LEARNERS[name]) for name in LEARNERS_USED]
            self._start(tab)
            self.compiler.prepare(pairings, lambda: self.runner.begin(job, self.scheduler.text().strip() or None))

    def _start(self, tab: ExperimentTab) -> None:
        self.working = tab
        widgets.show_text(self.complaint, "")
        self._show_progress(0, "")
        self._refresh()

    def cancel(self) -> None:
        self.runner.cancel()
        if not self.runner.isRunning():
            self.compiler.stop()
            self._end("", False)

    def shut_down(self) -> None:
        self.cancel()
        if not self.runner.wait(1000 * STUCK_SECONDS):
            abandon(self.runner)

    def _show_compiling(self, title: str) -> None:
        self.status.setText(f"Compiling {title}, the first time only…" if title else "")

    def _show_progress(self, fraction: float, text: str) -> None:
        self.progress.setValue(round(1000 * fraction))
        self.status.setText(text)

    def _show_result(self, result: object) -> None:
        if self.working and result is not None:
            if self.working is self.tab:
                self._results.setCurrentWidget(self.tab)
            self.working.show_result(result)

    def _end(self, message: str, is_complaint: bool) -> None:
        self.runner.wait()
        self.working = None
        self._refresh()
        widgets.show_text(self.complaint, message if is_complaint else "")
        if message and not is_complaint:
            self.status.setText(message)

    def ask_export(self) -> None:
        if self.working:
            widgets.show_text(self.complaint, BUSY)
        elif not self.tab.ensembles:
            widgets.show_text(self.complaint, f"The {self.tab.title} tab has no runs to export.")
        elif path := ask_where_to_save(self, "Export a row for each run", "runs.csv", "CSV table (*.csv)"):
            self._start(self.tab)
            self.runner.begin_export(writing_runs(path, self.tab.ensembles), path.name)

    def ask_export_table(self) -> None:
        grid = self.tab.grid
        if grid and (path := ask_where_to_save(self, "Export the table", "table", TABLE_FILTERS)):
            self._export(path, partial(write_table, path, grid, grid.usual_measures()))

    def ask_export_figure(self, chart: Chart | None = None) -> None:
        """Of one chart, or of all that the tab shows."""
        source = self.tab.grid.scenario if self.tab.grid else self.tab.source
        if self.working:
            widgets.show_text(self.complaint, BUSY)
        elif source and (path := ask_where_to_save(self, "Export the figure", "figure", FIGURE_FILTERS)):
            charts = [chart] if chart else self.tab.charts()
            self._export(path, partial(write_figure, path, charts, source.as_document()))

    def _export(self, path: Path, write: Callable[[], None]) -> None:
        self._start(self.tab)
        self.runner.begin_export(_in_one_slice(write), path.name)

    def copy(self) -> None:
        """The results as a picture, or the text that is selected in them."""
        focus = self.tab.focusWidget()
        if isinstance(focus, QTextEdit) and focus.textCursor().hasSelection():
            focus.copy()
            return
        if self.tab.result is None:
            widgets.show_text(self.complaint, f"The {self.tab.title} tab has no results to copy.")
            return
        source = self.tab.source.as_document() if self.tab.source else {}
        try:
            remark = copy_picture(self, self._results.grab().toImage(), source)
        except CancelledError:
            return
        except Exception as error:
            widgets.show_text(self.complaint, f"Not copied. {explain(error)}")
        else:
            widgets.show_text(self.complaint, "")
            self.status.setText(f"Copied to the clipboard. {remark}".strip())
