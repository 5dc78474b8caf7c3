"""Threads that a user's rule has caught in an endless loop. Compiled code cannot be interrupted, only left behind."""

import os

from PySide6.QtCore import QObject, QThread

STUCK_SECONDS = 8
_abandoned: list[tuple[QThread, tuple[QObject, ...]]] = []


def abandon(thread: QThread, *in_use: QObject) -> None:
    """Qt aborts if a running thread is destroyed, so it is kept for ever."""
    thread.setParent(None)
    thread.quit()
    _abandoned.append((thread, in_use))


def exit_if_stuck(code: int) -> None:
    """Python would wait for such a thread on its way out."""
    if any(thread.isRunning() for thread, _ in _abandoned):
        os._exit(code)
