"""Keeps unsaved work in a file, and offers it again after a crash, a kill or a logout."""

import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from gui.controls.commands import Commands
from gui.controls.document import Document
from gui.controls.lesson_editor import LessonEditor
from gui.widgets.waiting import wait_for
from simulation import InputError
from simulation.core.errand import Errand
from simulation.debugger.recording import Recording, load_recording
from simulation.teaching.drafting.saved import KeptDraft

LOOK_MS = 1000
LESSON_ENDING = ".lesson.toml"


def _lock_for(path: Path) -> QLockFile:
    """Held by the window that owns the file. It goes stale when that process ends, and only then."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


Work = Recording | KeptDraft


class _Keeper:
    """Keeps one kind of work in one file."""

    def __init__(self, path: Path, unsaved: Callable[[], Work | None]) -> None:
        self.unsaved = unsaved
        self.kept: Work | None = None
        self.writing: Errand[None] | None = None
        self.lock = _lock_for(path)
        self.path = path

    def start_storing(self, work: Work | None) -> None:
        """In the background, since a million rewards take seconds to write."""
        self.stop_storing()
        self.kept = work
        self.writing = Errand(partial(self.store, work))

    def stop_storing(self) -> None:
        if self.writing:
            self.writing.cancel()
            self.writing.wait()
        self.writing = None

    def take_over(self, path: Path, work: Work) -> None:
        """Another window's file, which holds this work already."""
        self.stop_storing()
        self._claim()
        path.replace(self.path)
        self.kept = work

    def _claim(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.lock.isLocked():
            self.lock.tryLock(0)

    def store(self, work: Work | None) -> None:
        if work is None:
            self.path.unlink(missing_ok=True)
            return
        self._claim()
        work.save(self.path)


class Recovery(QObject):
    """A run's recovery file is an ordinary recording. A lesson that is being edited has a file of its own."""

    def __init__(
        self, window: QWidget, commands: Commands, document: Document, editor: LessonEditor, folder: Path
    ) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._editor = editor
        self._folder = folder
        name = secrets.token_hex(6)
        self.run = _Keeper(folder / f"{name}.toml", lambda: document.recording if document.is_unsaved else None)
        self.lesson = _Keeper(folder / f"{name}{LESSON_ENDING}", lambda: editor.unsaved)
        self._timer = QTimer(self, interval=LOOK_MS)
        self._timer.timeout.connect(self._keep_up)
        self._timer.start()
        self._command = commands.add("File", "recover", "Recover unsaved work…", self.offer)
        self._command.setEnabled(bool(self.orphans()))

    def _keep_up(self) -> None:
        for keeper in (self.run, self.lesson):
            if keeper.writing and not keeper.writing.future.done():
                continue
            if keeper.writing and (error := keeper.writing.future.exception()):
                self._document.banner.complain("Unsaved work cannot be kept safe from a crash. Save it.", str(error))
            keeper.writing = None
            unsaved = keeper.unsaved()
            if not _is_same_work(unsaved, keeper.kept):
                keeper.start_storing(unsaved)

    def stop(self, *, keep: bool) -> None:
        """`keep` is for an end at which the user was not asked about saving. Only the first call counts."""
        if not self._timer.isActive():
            return
        self._timer.stop()
        for keeper in (self.run, self.lesson):
            keeper.stop_storing()
            with suppress(InputError, OSError):  # there is nobody left to tell
                keeper.store(keeper.unsaved() if keep else None)
            keeper.lock.unlock()

    def orphans(self) -> list[Path]:
        """The files of windows that are gone, the newest first."""
        found = []
        for path in self._folder.glob("[!.]*.toml"):
            lock = _lock_for(path)
            if lock.tryLock(0):
                lock.unlock()
                found.append(path)
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def offer(self) -> None:
        orphans = self.orphans()
        self._command.setEnabled(bool(orphans))
        if not orphans:
            return
        newest = orphans[0]
        when = datetime.fromtimestamp(newest.stat().st_mtime)
        what = "a lesson" if _is_of_a_lesson(newest) else "work"
        text = f"Treewalk ended with {what} that was not saved, on {when:%Y-%m-%d at %H:%M}."
        box = QMessageBox(QMessageBox.Icon.Question, "Treewalk", text, parent=self._window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setInformativeText("If you leave it for later, File > Recover unsaved work brings it back.")
        recover = box.addButton("Recover", QMessageBox.ButtonRole.AcceptRole)
        discard = box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton("Later", QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(recover)
        # Queued, so that the box has closed before another question can come up.
        recover.clicked.connect(lambda: QTimer.singleShot(0, self, lambda: self._recover(newest)))
        discard.clicked.connect(lambda: QTimer.singleShot(0, self, lambda: self._discard(newest)))
        box.open()

    def _recover(self, path: Path) -> None:
        try:
            reading: Errand[Work] = Errand(partial(KeptDraft.load if _is_of_a_lesson(path) else load_recording, path))
            work = wait_for(reading, self._window, "Recovering…")
            keeper = self.lesson if _is_of_a_lesson(path) else self.run
            if not (self._editor.recover(work) if isinstance(work, KeptDraft) else self._document.recover(work)):
                return
            keeper.take_over(path, work)
        except CancelledError:
            return
        except (InputError, OSError) as error:
            self._document.banner.complain("The work cannot be recovered yet.", f"{error} It is kept in {path}.")
            return
        orphans = self.orphans()
        self._command.setEnabled(bool(orphans))
        if orphans and _window_of(orphans[0]) == _window_of(path):  # it had both a run and a lesson
            self.offer()

    def _discard(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self.offer()


def _is_of_a_lesson(path: Path) -> bool:
    return path.name.endswith(LESSON_ENDING)


def _window_of(path: Path) -> str:
    return path.name.partition(".")[0]


def _is_same_work(one: Work | None, other: Work | None) -> bool:
    """The moment alone is not worth writing again for."""
    if not (isinstance(one, Recording) and isinstance(other, Recording)):
        return one == other
    return one.scenario is other.scenario and one.marks == other.marks
