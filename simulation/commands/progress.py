"""Messages and progress on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tqdm import tqdm

from simulation.commands import interrupts
from simulation.core.notation import duration
from simulation.core.work import Result, Work, finish
from simulation.experiments.lab import Progress

QUIET_SECONDS = 2
"""A job that is done sooner prints nothing."""


def remark(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[tqdm]:
    """It goes from 0 to 1, and moves only every ten seconds in a log."""
    seconds = 0.2 if sys.stderr.isatty() else 10
    layout = "{desc}{percentage:3.0f}% |{bar}|{postfix}"
    with tqdm(total=1, bar_format=layout, delay=QUIET_SECONDS, mininterval=seconds, miniters=0, leave=False) as bar:
        yield bar


def showing_on(bar: tqdm) -> Callable[[Progress], None]:
    """For a Lab, which knows better than the bar how long its runs will take."""

    def show(progress: Progress) -> None:
        left = "" if progress.seconds_left is None else f"about {duration(progress.seconds_left)} left"
        bar.set_postfix_str(left, refresh=False)
        bar.update(progress.fraction - bar.n)

    return show


def work_through(work: Work[Result]) -> Result:
    """With progress shown. Ctrl-C closes the work, so that it tidies up after itself."""
    with closing(work), progress_bar() as bar:

        def between_slices(fraction: float) -> None:
            interrupts.check()
            bar.update(fraction - bar.n)

        return finish(work, between_slices)
