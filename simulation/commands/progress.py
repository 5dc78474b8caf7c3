"""Messages and progress on standard error."""

import sys
import time
from contextlib import closing

from simulation.commands import interrupts
from simulation.core.notation import duration
from simulation.core.work import Result, Work, finish
from simulation.experiments.lab import Progress


def remark(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


class Meter:
    """One line that rewrites itself on a terminal; a line every ten seconds in a log. Quick jobs print nothing."""

    def __init__(self) -> None:
        self.subject = ""
        self._is_live = sys.stderr.isatty()
        self._due = 0.0

    def __call__(self, progress: Progress) -> None:
        left = "" if progress.seconds_left is None else f", about {duration(progress.seconds_left)} left"
        self.show(f"{self.subject}{progress.fraction:.0%} done{left}")

    def show(self, text: str) -> None:
        self._due = self._due or time.monotonic() + 2
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + (0.2 if self._is_live else 10)
            print(f"{text:<70}" if self._is_live else text, end="\r" if self._is_live else "\n", file=sys.stderr)


def work_through(work: Work[Result]) -> Result:
    """With progress shown. Ctrl-C closes the work, so that it tidies up after itself."""
    meter = Meter()

    def between_slices(fraction: float) -> None:
        interrupts.check()
        meter.show(f"{fraction:.0%} done")

    with closing(work):
        return finish(work, between_slices)
