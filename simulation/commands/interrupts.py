"""Ctrl+C, put off until it is safe.

Python raises KeyboardInterrupt wherever it happens to be. If that is in a method that Qt has called, such as a plot's
`boundingRect`, Qt goes on without the result and crashes. In one of Qt's imports it is lost, or becomes an ImportError.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_pending: list[int] = []


@contextmanager
def held() -> Iterator[None]:
    """Within the block, Ctrl+C takes effect only at `check` and at the end."""
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda number, frame: _pending.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        check()


def check() -> None:
    if _pending:
        _pending.clear()
        raise KeyboardInterrupt
