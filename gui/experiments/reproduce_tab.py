"""The publications' tables and figures, beside our own."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QTextBrowser

from gui import widgets
from gui.experiments.runner import Job, Runner
from gui.experiments.tab import ExperimentTab
from simulation import Lab, Scenario
from simulation.core.parameters import Parameter
from simulation.reproduce import EFFORT, NAMES, reproduce
from simulation.reproduce.report import preface_html, table_html


class ReproduceTab(ExperimentTab):
    title = "Reproduce"
    about = "Runs the publications' own cases, whatever Setup says, and writes a report into a folder that you choose."

    def __init__(self) -> None:
        super().__init__(Parameter("name", "What", "all", "", choices=NAMES), EFFORT)
        self.form.fields["name"].setFixedWidth(170)
        self.tables = widgets.named(QTextBrowser(), "Findings")
        self.where = widgets.label()
        top = widgets.row(self.where, widgets.button("Open the report, with its figures", self._open_report))
        top.setStretch(0, 1)
        self.setLayout(widgets.column(top, self.tables, margin=10))

    def job(self, scenario: Scenario) -> Job | None:
        values = self.values()
        folder = QFileDialog.getExistingDirectory(self, "A folder for report.html and report.csv")

        def work(lab: Lab, runner: Runner) -> tuple[str, Path]:
            sections, report = reproduce(
                lab, values["name"], Path(folder), values["effort"], lambda text: setattr(runner, "subject", text)
            )
            return preface_html(values["effort"]) + "".join(map(table_html, sections)), report

        return work if folder else None

    def draw(self) -> None:
        self.tables.setHtml(self.result[0])
        self.where.setText(f"Written to {self.result[1]}")

    def _open_report(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.result[1].resolve())))
