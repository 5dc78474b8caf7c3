"""Marking a folder of answer files in the window. What does the work is imported on first use."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.sliced_work import SlicedWork
from gui.widgets.banner import Banner
from gui.widgets.file_dialogs import ask_where_to_save, may_replace
from simulation import InputError
from simulation.scenario import pairings_of
from simulation.teaching.lesson import Lesson, load_lesson

if TYPE_CHECKING:
    from simulation.teaching.marking import Marks


class HomeworkMarker(QObject):
    def __init__(
        self, window: QWidget, commands: Commands, banner: Banner, open_lesson: Callable[[], Lesson | None]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._banner = banner
        self._open_lesson = open_lesson
        self.work = SlicedWork(window, banner, "Marking…", "Not marked.", "window")
        self.report: QDialog | None = None
        commands.add("Teach", "mark", "Mark homework…", self._ask_folder)

    def _ask_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "The folder of answer files"):
            self.mark(Path(name))

    def mark(self, folder: Path) -> None:
        """Against the lesson that is open, if any of the files answers it. Else the user is asked for the lesson."""
        from simulation.teaching.marking import is_answered_in, mark

        try:
            lesson = self._open_lesson()
            if not (lesson and is_answered_in(lesson, folder)):
                lesson = self._ask_lesson(folder)
        except InputError as error:
            self._banner.complain("Not marked.", str(error))
            return
        if lesson:
            self.work.start(
                mark(lesson, folder), lambda marks: self._save(marks, folder), pairings_of(lesson.scenarios)
            )

    def _ask_lesson(self, folder: Path) -> Lesson | None:
        title = "The lesson that this homework was made from"
        name, _ = QFileDialog.getOpenFileName(self._window, title, str(folder.parent), "Lessons (*.toml)")
        return load_lesson(name) if name else None

    def _save(self, marks: "Marks", folder: Path) -> None:
        from simulation.teaching.mark_sheets import files_for, write_marks

        suggestion = str(folder.parent / f"{folder.name}-marks.csv")
        path = ask_where_to_save(self._window, "Save the marks", suggestion, "CSV (*.csv)") if marks.marked else None
        written = "Nothing was saved."
        saved = None
        try:
            if path and self._may_write_summary(path, files_for(path)[1]):
                write_marks(marks, path)
                saved = path
                written = f"Saved {' and '.join(each.name for each in files_for(path))}."
        except InputError as error:
            written = f"Not saved. {error}"
        self._show(marks, written, saved)

    def _may_write_summary(self, path: Path, summary: Path) -> bool:
        """Replacing earlier marks has been agreed to, and that covers their summary."""
        return path.exists() or not summary.exists() or may_replace(self._window, "Save the marks", summary)

    def _show(self, marks: "Marks", written: str, saved: Path | None) -> None:
        from simulation.experiments.tables import as_html
        from simulation.teaching.mark_sheets import question_table, remarks, student_table

        listed = "".join(f"<li>{escape(remark)}</li>" for remark in remarks(marks))
        notes = f"<h3>Files that need a look</h3><ul>{listed}</ul>" if listed else ""
        students = f"<h3>Students</h3>{as_html(student_table(marks))}" if marks.marked else ""
        html = f"<h3>{escape(written)}</h3>{as_html(question_table(marks))}{students}{notes}"
        self.report = widgets.show_html(self._window, "Marks", html, 900, 600)
        if saved and (layout := self.report.layout()):
            address = QUrl.fromLocalFile(saved.resolve())
            button = widgets.button("Open the CSV", lambda: QDesktopServices.openUrl(address))
            layout.addWidget(widgets.holder(widgets.row(None, button)))
