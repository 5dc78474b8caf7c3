"""File > Share: a hand-out of the lesson or the run. What makes one is imported on first use."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gui.controls.commands import Commands
from gui.controls.document import Document
from gui.controls.lesson_editor import LessonEditor
from gui.controls.lesson_mode import LessonMode
from gui.controls.sliced_work import SlicedWork
from gui.widgets.file_dialogs import ask_where_to_save
from simulation import InputError
from simulation.scenario import pairings_of
from simulation.teaching.lesson import Lesson
from simulation.warmup import PURPOSES


class Sharing(QObject):
    def __init__(
        self, window: QWidget, commands: Commands, document: Document, editor: LessonEditor, lesson_mode: LessonMode
    ) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._editor = editor
        self._lesson_mode = lesson_mode
        self.work = SlicedWork(window, document.banner, "Making the hand-out…", "Not shared.", *PURPOSES)
        commands.add("File", "share", "Share as a web page…", self.ask, "Ctrl+Shift+E")

    def open_lesson(self) -> Lesson | None:
        """The one that is being written, or else read. It raises InputError if a draft has a mistake."""
        return self._editor.current_lesson() or self._lesson_mode.lesson

    def ask(self) -> None:
        from gui.export.share_dialog import ShareDialog
        from gui.handout.writing import write_handout

        document = self._document
        document.simulator.play(0)
        mistake = ""
        try:
            lesson = self.open_lesson()
        except InputError as error:
            lesson = None
            mistake = f"The lesson cannot be shared until this is mended. {error}"
        dialog = ShareDialog(
            self._window,
            has_lesson=bool(lesson),
            has_questions=bool(lesson and any(page.question for page in lesson.pages)),
            hides_truth=document.state.hides_truth,
        )
        dialog.error.setText(mistake)
        dialog.exec()
        wish = dialog.wish
        dialog.deleteLater()
        if not wish or (wish.variants and self._editor.draft and not self._editor.save()):  # marking needs the file
            return
        source = (self._editor.path or self._lesson_mode.path) if wish.is_lesson else document.path
        name = (source.stem if source else "hand-out") + ("-homework.html" if wish.variants else ".html")
        if path := ask_where_to_save(self._window, "Share", name, "Web page (*.html)"):
            shared = lesson if lesson and wish.is_lesson else document.recording
            scenarios = shared.scenarios if isinstance(shared, Lesson) else [shared.scenario]
            work = write_handout(shared, path, wish.variants, wish.hides_truth)
            self.work.start(work, partial(self._announce, path), pairings_of(scenarios))

    def _announce(self, path: Path, remark: str) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.resolve()))
        self._document.banner.announce(f"Wrote {path.name}.", remark, [("Open in the browser", show)])
