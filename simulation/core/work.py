"""Work that may take long is a generator of its progress, so that callers can show it and give up."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[float, None, Result]


def finish(work: Work[Result], on_progress: Callable[[float], object] = float) -> Result:
    """Do the work in one go."""
    while True:
        try:
            on_progress(next(work))
        except StopIteration as done:
            return done.value


def between(work: Work[Result], start: float, end: float) -> Work[Result]:
    """As one part of a larger work, whose progress goes from `start` to `end` meanwhile."""
    with closing(work):
        while True:
            try:
                done = next(work)
            except StopIteration as finished:
                return finished.value
            yield start + (end - start) * min(done, 1)


def at_progress(work: Work[Result], done: float) -> Work[Result]:
    """Its slices, while the larger work's progress stands still."""
    return between(work, done, done)


def share_of(work: Work[Result], done: int, parts: int) -> Work[Result]:
    """As the next of several equal parts of a larger job, of which so many are done."""
    return between(work, done / parts, (done + 1) / parts)
