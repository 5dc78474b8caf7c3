"""A long call in a thread of its own, for work that cannot be cut into slices, such as a library reading a file."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from simulation.core.work import Result, Work

Item = TypeVar("Item")
MANY = 10_000
"""So many items take some hundredths of a second."""
SLICE_SECONDS = 0.005
_current: ContextVar["Errand[Any] | None"] = ContextVar("errand", default=None)


class Errand(Generic[Result]):
    """The function must touch no widget, so that a cancelled one can be left to end by itself."""

    def __init__(self, function: Callable[[], Result]) -> None:
        self.progress = 0.0
        self.future: Future[Result] = Future()
        self.is_cancelled = False
        self._is_long_or_done = threading.Event()
        threading.Thread(target=self._run, args=(function,), daemon=True).start()

    def _run(self, function: Callable[[], Result]) -> None:
        _current.set(self)
        try:
            self.future.set_result(function())
        except BaseException as error:
            self.future.set_exception(error)
        finally:
            _current.set(None)
            self._is_long_or_done.set()

    def wait(self, seconds: float | None = None) -> bool:
        """Returns whether it has ended."""
        return bool(wait([self.future], seconds).done)

    def wait_if_short(self, seconds: float | None = None) -> bool:
        """As `wait`, but only until it reports progress, which short work never does."""
        self._is_long_or_done.wait(seconds)
        return self.future.done()

    def cancel(self) -> None:
        """It ends with CancelledError when it next reports, unless it finishes first."""
        self.is_cancelled = True

    def note_progress(self, done: float) -> None:
        self.progress = max(self.progress, min(done, 1))
        self._is_long_or_done.set()


def stop_if_cancelled() -> None:
    if (errand := _current.get()) and errand.is_cancelled:
        raise CancelledError


def report(done: float) -> None:
    """From anywhere within an errand that has turned out long. Outside one it does nothing."""
    stop_if_cancelled()
    if errand := _current.get():
        errand.note_progress(done)


def reporting(items: Iterable[Item], count: int, start: float, end: float) -> Iterable[Item]:
    """The same items, of which there are about `count`. If they are many, progress goes from `start` to `end`."""

    def batches(left: Iterator[Item]) -> Iterator[list[Item]]:
        taken = 0
        while batch := list(islice(left, MANY)):
            report(start + (end - start) * min(taken / count, 1))
            taken += len(batch)
            yield batch

    return chain.from_iterable(batches(iter(items))) if count > MANY else items


def as_errand(function: Callable[[], Result]) -> Work[Result]:
    """Closing it waits for the function to stop, so that whatever that has half made can be taken away."""
    errand = Errand(function)
    try:
        while not errand.wait(SLICE_SECONDS):
            yield errand.progress
    finally:
        errand.cancel()
        errand.wait()
    return errand.future.result()
