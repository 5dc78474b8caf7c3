"""Keeps unsaved work in a file, and offers it again after a crash, a kill or a logout."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from gui.controls.commands import Commands
from gui.controls.document import Document
from simulation import InputError
from simulation.debugger.recording import Recording, load_recording

LOOK_MS = 1000


def _lock_for(path: Path) -> QLockFile:
    """Held by the window that owns the file. It goes stale when that process ends, and only then."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class Recovery(QObject):
    """A recovery file is an ordinary recording."""

    def __init__(self, window: QWidget, commands: Commands, document: Document, folder: Path) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._folder = folder
        self._path = folder / f"{secrets.token_hex(6)}.toml"
        self._lock = _lock_for(self._path)
        self._kept: Recording | None = None
        self._writer = ThreadPoolExecutor(1)  # a million rewards take seconds to write
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, interval=LOOK_MS)
        self._timer.timeout.connect(self._keep_up)
        self._timer.start()
        self._command = commands.add("File", "recover", "Recover unsaved work…", self.offer)
        self._command.setEnabled(bool(self.orphans()))

    def _keep_up(self) -> None:
        if self._writing and not self._writing.done():
            return
        if self._writing and (error := self._writing.exception()):
            self._document.banner.complain("Unsaved work cannot be kept safe from a crash. Save it.", str(error))
        self._writing = None
        unsaved = self._unsaved()
        if not _is_same_work(unsaved, self._kept):
            self._kept = unsaved
            self._writing = self._writer.submit(self._store, unsaved)

    def _unsaved(self) -> Recording | None:
        return self._document.recording if self._document.is_unsaved else None

    def _store(self, recording: Recording | None) -> None:
        if recording is None:
            self._path.unlink(missing_ok=True)
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        recording.save(self._path)

    def stop(self, *, keep: bool) -> None:
        """`keep` is for an end at which the user was not asked about saving. Only the first call counts."""
        if not self._timer.isActive():
            return
        self._timer.stop()
        self._writer.shutdown()
        with suppress(InputError, OSError):  # there is nobody left to tell
            self._store(self._unsaved() if keep else None)
        self._lock.unlock()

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
        text = f"Treewalk ended with work that was not saved, on {when:%Y-%m-%d at %H:%M}."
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
            recording = load_recording(path)
            if not self._document.recover(recording):
                return
            self._writer.submit(self._store, recording).result()  # the old file goes only once there is a new one
        except (InputError, OSError) as error:
            self._document.banner.complain("The work cannot be recovered yet.", f"{error} It is kept in {path}.")
            return
        self._kept = recording
        path.unlink(missing_ok=True)
        self._command.setEnabled(bool(self.orphans()))

    def _discard(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self.offer()


def _is_same_work(one: Recording | None, other: Recording | None) -> bool:
    """The moment alone is not worth writing again for."""
    if one is None or other is None:
        return one is other
    return one.scenario is other.scenario and one.marks == other.marks
