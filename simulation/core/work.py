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


def share_of(work: Work[Result], done: int, parts: int) -> Work[Result]:
    """As the next of several equal parts of a larger job, of which so many are done."""
    with closing(work):
        while True:
            try:
                yield (done + next(work)) / parts
            except StopIteration as end:
                return end.value
