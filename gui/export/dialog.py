"""Asks what to export."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from gui import widgets
from gui.export.figure import parts_of
from gui.export.films import WRITERS as FILMS
from gui.export.films import require_writer
from gui.export.job import RANGES, ExportJob, parse_size
from gui.export.preview import Preview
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
DENSITIES = {"1": "Exactly these pixels", "2": "Twice the pixels each way"}
FIELDS = (
    Parameter("size", "Size", "1280x720", "Width and height, in pixels.", kind=str),
    count("from", "From", 0, "The step at which to start; in a race, the query.", low=0),
    count("to", "To", 1, "The step at which to end; in a race, the query."),
    replace(SPEED, label="Steps a second"),
)


def part_names(job: ExportJob) -> dict[str, str]:
    named = {"view": "The whole view", "tree": "The tree"}
    return {part: named.get(part) or f"Plot: {KINDS[part].title}" for part in parts_of(job.recording.scenario)}


def summary(job: ExportJob) -> str:
    unit = "query" if job.recording.scenario.is_race else "step"
    if job.step is None:
        size = job.size * job.density
        return f"{size.width()} × {size.height()} pixels, at {unit} {job.recording.at:,}."
    span = f"From {unit} {job.start:,} to {job.step:,}."
    return f"{span} This is the last picture." if job.path.suffix in FILMS else span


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
        self.density = widgets.combo("Pixel density", DENSITIES)
        self.preview = Preview()
        self.summary = widgets.label()
        self.error = widgets.label(role="error")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        choices = widgets.holder(
            widgets.column(self.format, self.part, self.form, self.density, self.error, None, buttons)
        )
        choices.setMinimumWidth(260)
        self.setLayout(widgets.row(widgets.column(self.preview, self.summary, None), choices, margin=14, spacing=14))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.format.currentIndexChanged.connect(self._format_chosen)
        self.part.currentIndexChanged.connect(self._update_preview)
        self.density.currentIndexChanged.connect(self._update_preview)
        self.form.edited.connect(self._update_preview)
        self.finished.connect(self.preview.stop)
        self._format_chosen()

    def _format_chosen(self) -> None:
        suffix = self.format.currentData()
        self.part.setVisible(suffix != ".csv")
        self.density.setVisible(suffix == ".png")
        shown = {"size": suffix != ".csv", "from": suffix in RANGES, "to": suffix in RANGES, "speed": suffix in FILMS}
        for name, visible in shown.items():
            self.form.show_field(name, visible)
        self._update_preview()

    def _update_preview(self) -> None:
        job = self._chosen_job()
        self.summary.setText(summary(job) if job else "")
        if not job:
            self.preview.show_words("")
        elif job.path.suffix == ".csv":
            self.preview.show_words("A table of numbers, with no picture.")
        else:
            self.preview.show_job(job)

    def _chosen_job(self) -> ExportJob | None:
        """None if a field is wrong, which it then shows."""
        suffix = self.format.currentData()
        try:
            require_writer(suffix)
            values = check_table(self.form.values(), FIELDS, "")
            size = parse_size(values["size"])
        except InputError as error:
            self.error.setText(str(error))
            self.form.blame(error.field)
            return None
        self.error.clear()
        self.form.blame("")
        return replace(
            self.job,
            path=Path(f"treewalk{suffix}"),
            part=self.part.currentData(),
            size=size,
            density=int(self.density.currentData()) if suffix == ".png" else 1,
            start=values["from"],
            step=values["to"] if suffix in RANGES else None,
            speed=values["speed"],
        )

    def accept(self) -> None:
        if job := self._chosen_job():
            self.job = job
            super().accept()
