"""Asks what to export."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from gui import widgets
from gui.export.figure import parts_of
from gui.export.films import WRITERS as FILMS
from gui.export.job import RANGES, ExportJob, parse_size
from gui.plots.series import KINDS
from gui.widgets.fields import Form
from simulation import InputError
from simulation.core.parameters import Parameter, check_table, count
from simulation.scenario import SPEED

FORMAT_NAMES = {
    ".png": "PNG picture",
    ".svg": "SVG drawing",
    ".pdf": "PDF drawing",
    ".gif": "GIF animation",
    ".mp4": "MP4 video",
    ".csv": "CSV trace",
}
FIELDS = (
    Parameter("size", "Size", "1280x720", "Width and height. A PNG gets twice as many pixels each way.", kind=str),
    count("from", "From", 0, "The step at which to start; in a race, the query.", low=0),
    count("to", "To", 1, "The step at which to end; in a race, the query."),
    replace(SPEED, label="Steps a second"),
)


def part_names(job: ExportJob) -> dict[str, str]:
    named = {"view": "The whole view", "tree": "The tree"}
    return {part: named.get(part) or f"Plot: {KINDS[part].title}" for part in parts_of(job.recording.scenario)}


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, job: ExportJob) -> None:
        """`job` describes the view as it stands, and is filled in on accepting."""
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.job = job
        now = job.recording.at
        speed = min(job.speed or 1, 1e9)
        start = max(now - round(10 * speed), 0)
        self.format = widgets.combo("Format", FORMAT_NAMES)
        self.part = widgets.combo("What to export", part_names(job))
        self.form = Form(FIELDS, {"from": start, "to": now or round(10 * speed), "speed": speed})
        self.error = widgets.label(role="error")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self.setLayout(widgets.column(self.format, self.part, self.form, self.error, None, buttons, margin=14))
        self.setMinimumSize(320, 250)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.format.currentIndexChanged.connect(self._format_chosen)
        self._format_chosen()

    def _format_chosen(self) -> None:
        suffix = self.format.currentData()
        self.part.setVisible(suffix != ".csv")
        shown = {"size": suffix != ".csv", "from": suffix in RANGES, "to": suffix in RANGES, "speed": suffix in FILMS}
        for name, visible in shown.items():
            self.form.show_field(name, visible)

    def accept(self) -> None:
        suffix = self.format.currentData()
        try:
            values = check_table(self.form.values(), FIELDS, "")
            size = parse_size(values["size"])
        except InputError as error:
            self.error.setText(str(error))
            self.form.blame(error.field)
            return
        path = Path(f"treewalk{suffix}")
        part = self.part.currentData()
        self.job = replace(
            self.job,
            path=path,
            part=part,
            size=size,
            start=values["from"],
            step=values["to"] if suffix in RANGES else None,
            speed=values["speed"],
        )
        super().accept()
