"""Asks what a hand-out is to hold."""

from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from gui import widgets
from gui.widgets.fields import Form
from simulation import InputError
from simulation.core.parameters import check_table
from simulation.teaching.homework import VARIANTS

ABOUT = "A hand-out is one web page. It works offline on a phone, a tablet or a laptop, and needs no Treewalk."
ABOUT_HOMEWORK = (
    "Each student's name or number picks a variant, and the page holds no answers. To mark the files that come back, "
    "drop their folder on this window. Until then, leave the lesson's questions and their runs as they are."
)
LESSON = "lesson"
HOMEWORK = "homework"
RUN = "run"


class Wish(NamedTuple):
    is_lesson: bool
    variants: int
    """0 unless it is homework."""
    hides_truth: bool


class ShareDialog(QDialog):
    def __init__(self, parent: QWidget, *, has_lesson: bool, has_questions: bool, hides_truth: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share")
        offered = {LESSON: "The lesson, with its answers"} if has_lesson else {}
        if has_questions:
            offered[HOMEWORK] = "The lesson as homework"
        self.what = widgets.combo("What to share", {**offered, RUN: "The run that is on show"})
        self.form = Form((VARIANTS,))
        self.hides_truth = QCheckBox("Hide the truth everywhere")
        self._is_hidden_now = hides_truth
        self.error = widgets.label(role="error")
        self._about_homework = widgets.label(ABOUT_HOMEWORK, "note")
        self.wish: Wish | None = None
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        parts = (widgets.label(ABOUT), self.what, self.form, self._about_homework, self.hides_truth, self.error)
        self.setLayout(widgets.column(*parts, None, buttons, margin=14, spacing=10))
        self.resize(440, 290)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.what.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _show_fields(self) -> None:
        self.hides_truth.setChecked(self._is_hidden_now and self.what.currentData() == RUN)  # pages hide it themselves
        for part in (self.form, self._about_homework):
            part.setVisible(self.what.currentData() == HOMEWORK)

    def accept(self) -> None:
        what = self.what.currentData()
        try:
            variants = check_table(self.form.values(), (VARIANTS,), "")[VARIANTS.name] if what == HOMEWORK else 0
        except InputError as error:
            self.error.setText(str(error))
            return
        self.wish = Wish(what != RUN, variants, self.hides_truth.isChecked())
        super().accept()
