"""A lesson that is being read follows its file."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from gui.controls.file_watch import FileWatch
from gui.controls.lesson_mode import LessonMode
from simulation import InputError
from simulation.teaching.drafting.draft import same_page
from simulation.teaching.lesson import Lesson, load_lesson


class LessonReload(QObject):
    def __init__(self, lesson_mode: LessonMode, is_preview: Callable[[], bool]) -> None:
        super().__init__(lesson_mode)
        self._mode = lesson_mode
        self._is_preview = is_preview
        self._watched: Lesson | None = None
        self.watch = FileWatch(self)
        self.watch.changed.connect(self.read_again)
        lesson_mode.turned.connect(self._follow)

    def _follow(self) -> None:
        if self._mode.lesson is not self._watched:
            self._watched = self._mode.lesson
            self.watch.watch(None if self._is_preview() else self._mode.path)

    def read_again(self) -> None:
        mode = self._mode
        if not (mode.lesson and mode.path):
            return
        try:
            lesson = load_lesson(mode.path)
        except InputError as error:
            mode.document.banner.complain(f"{mode.path.name} has changed, but cannot be opened.", str(error))
            return
        old, new = ([page.title for page in each.pages] for each in (mode.lesson, lesson))
        mode.open(lesson, same_page(old, new, mode.index), mode.path)
