"""Notices that a file has changed on disk."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from simulation.files.disk import stamp_of

LOOK_MS = 300


class FileWatch(QObject):
    """It looks by name, since many editors save by renaming, and waits until the file has stopped changing."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._known: tuple[int, ...] | None = None
        self._last_seen: tuple[int, ...] | None = None
        self._timer = QTimer(self, interval=LOOK_MS)
        self._timer.timeout.connect(self.look)

    def watch(self, path: Path | None) -> None:
        self._path = path
        self._known = stamp_of(path) if path else None
        if path:
            self._timer.start()
        else:
            self._timer.stop()

    def look(self) -> None:
        stamp = stamp_of(self._path) if self._path else None
        is_steady = stamp == self._last_seen
        self._last_seen = stamp
        if stamp and is_steady and stamp != self._known:
            self._known = stamp
            self.changed.emit()
