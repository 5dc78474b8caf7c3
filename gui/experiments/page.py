"""The page itself: the choice of experiment, Run and Cancel, progress, and export."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QProgressBar, QStackedWidget, QTabBar, QTextEdit, QWidget

from gui import widgets
from gui.experiments.ensembles import Ensembles
from gui.experiments.mode import Mode
from gui.experiments.reproducing import Reproducing
from gui.experiments.runner import Runner
from gui.experiments.solving import Solving
from gui.experiments.sweeping import Sweeping
from gui.experiments.tuning import Tuning
from gui.export.clipboard import copy_picture
from gui.theme.look import Look
from gui.thread.compiler import Compiler
from gui.thread.stuck import STUCK_SECONDS, abandon
from gui.widgets.failures import explain
from gui.widgets.save_dialog import ask_where_to_save
from simulation import InputError, Scenario
from simulation.engine.linking import Pairing
from simulation.experiments.results import writing_runs
from simulation.learners import LEARNERS
from simulation.reproduce import LEARNERS_USED


class ExperimentsPage(QWidget):
    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.scenario: Scenario | None = None
        self.modes: list[Mode] = [Ensembles(), Solving(), Sweeping(), Tuning(), Reproducing()]
        self.working: Mode | None = None
        self.runner, self.compiler = Runner(self), Compiler(self, "experiments")
        self.tabs = widgets.named(QTabBar(expanding=False, drawBase=False), "Kind of experiment")
        self._results = QStackedWidget()
        self.scheduler = widgets.named(
            QLineEdit(placeholderText="Dask scheduler (optional)"), "Dask scheduler's address"
        )
        self.go = widgets.button("Run", self.run_or_cancel, primary=True)
        self.export = widgets.button("Export CSV…", self.ask_export)
        self.progress = widgets.named(QProgressBar(maximum=1000), "Progress")
        self.status = widgets.label(role="note")
        self.complaint = widgets.label(role="error")
        self._empty = widgets.label(role="note")
        self.staleness = widgets.label(role="error")
        self._lay_out()
        self.tabs.currentChanged.connect(self._refresh)
        self.runner.progressed.connect(self._show_progress)
        self.runner.reported.connect(self._show_result)
        self.runner.ended.connect(self._end)
        self.compiler.waiting.connect(
            lambda title: self.status.setText(f"Compiling {title}, the first time only…" * bool(title))
        )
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
        for mode in self.modes:
            self.tabs.addTab(mode.title)
            self._results.addWidget(mode)
            mode.opened.connect(self.opened)
        controls = widgets.row(self.go, *(mode.form for mode in self.modes), None, spacing=12)
        line = widgets.row(self.progress, self.status)
        line.setStretch(1, 1)
        bar = widgets.column(
            widgets.row(self.tabs, None, self.scheduler, self.export),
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
    def mode(self) -> Mode:
        return self.modes[self.tabs.currentIndex()]

    def adopt(self, scenario: Scenario) -> None:
        self.scenario = scenario
        for mode in self.modes:
            mode.adopt(scenario)
        self._refresh()

    def set_look(self, look: Look) -> None:
        for mode in self.modes:
            mode.set_look(Look(look.theme))

    def _refresh(self) -> None:
        for mode in self.modes:
            mode.form.setVisible(mode is self.mode)
        self._empty.setText(self.mode.about)
        self._results.setCurrentWidget(self._empty if self.mode.result is None else self.mode)
        self.go.setText("Cancel" if self.working else "Run")
        self.progress.setVisible(bool(self.working))
        self.export.setEnabled(bool(self.mode.ensembles) and not self.working)
        if not self.working:
            self.status.setText("" if self.mode.result is None else self.mode.about)
        source = self.mode.source if self.mode.result is not None else None
        is_stale = source and self.scenario and not source.gives_same_runs(self.scenario)
        widgets.show_text(
            self.staleness,
            f"These results are for an earlier setup ({source.heading}). Run again." if source and is_stale else "",
        )

    def run_or_cancel(self) -> None:
        if self.working:
            self.cancel()
            return
        mode = self.mode
        scenario = self.scenario
        assert scenario
        try:
            job = mode.job(scenario)
        except InputError as error:
            widgets.show_text(self.complaint, str(error))
            return
        if job:
            is_own = not isinstance(mode, Reproducing)
            mode.source = scenario if is_own else None
            mode.result = None
            mode.ensembles = ()
            pairings = (
                [solo.pairing for solo in scenario.solos()]
                if is_own
                else [Pairing.named(LEARNERS[name]) for name in LEARNERS_USED]
            )
            self._start(mode)
            self.compiler.prepare(pairings, lambda: self.runner.begin(job, self.scheduler.text().strip() or None))

    def _start(self, mode: Mode) -> None:
        self.working = mode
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

    def _show_progress(self, fraction: float, text: str) -> None:
        self.progress.setValue(round(1000 * fraction))
        self.status.setText(text)

    def _show_result(self, result: object) -> None:
        if self.working and result is not None:
            if self.working is self.mode:
                self._results.setCurrentWidget(self.mode)
            self.working.show_result(result)

    def _end(self, message: str, is_complaint: bool) -> None:
        self.runner.wait()
        self.working = None
        self._refresh()
        widgets.show_text(self.complaint, message * is_complaint)
        if message and not is_complaint:
            self.status.setText(message)

    def ask_export(self) -> None:
        if self.working:
            widgets.show_text(self.complaint, "Nothing can be exported until this has finished or is cancelled.")
        elif not self.mode.ensembles:
            widgets.show_text(self.complaint, f"The {self.mode.title} tab has no runs to export.")
        elif path := ask_where_to_save(self, "Export a row for each run", "runs.csv", "CSV table (*.csv)"):
            self._start(self.mode)
            self.runner.begin_export(writing_runs(path, self.mode.ensembles), path.name)

    def copy(self) -> None:
        """The results as a picture, or the text that is selected in them."""
        focus = self.mode.focusWidget()
        if isinstance(focus, QTextEdit) and focus.textCursor().hasSelection():
            focus.copy()
            return
        if self.mode.result is None:
            widgets.show_text(self.complaint, f"The {self.mode.title} tab has no results to copy.")
            return
        source = self.mode.source.as_document() if self.mode.source else {}
        try:
            remark = copy_picture(self._results.grab().toImage(), source)
        except Exception as error:
            widgets.show_text(self.complaint, f"Not copied. {explain(error)}")
        else:
            widgets.show_text(self.complaint, "")
            self.status.setText(f"Copied to the clipboard. {remark}".strip())
