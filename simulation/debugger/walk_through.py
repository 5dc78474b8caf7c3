"""The last step once more, as plain Python on a copy: where each note was made, and what the state was then."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from simulation.core.notes import ANSWER, CAPACITY, note
from simulation.core.work import finish
from simulation.debugger.replay import Replay
from simulation.engine.machine import NEVER, Machine
from simulation.engine.stepping import take_steps

Seen = TypeVar("Seen")


class Site(NamedTuple):
    """A line of source."""

    path: str
    line: int


class WalkThrough(Generic[Seen]):
    """A rule may note what it has done, or what it is about to do. So a change belongs to the last note if the function
    that made that note makes or calls for the change, and does not go on to make the next note itself. Otherwise it
    belongs to the next note.
    """

    def __init__(self, lane: Replay, read: Callable[[Machine], Seen]) -> None:
        moment = lane.moment
        finish(lane.seek(lane.previous))
        run = lane.run
        self._read = read
        self._machine = run.machine_apart()
        self._noter: FrameType | None = None
        self._is_answer = False
        self.before = self._at_note = read(self._machine)
        self.after: list[Seen] = []
        """What was read once each phase was done. A What if at the end of the step is not in it."""
        self.sites: dict[int, Site] = {}
        """By phase. The environment's answers have none."""
        try:
            self._step()
        except (ArithmeticError, ValueError):  # Python refuses sums, such as log(0), that compiled code lets pass
            self.after = []
        finish(lane.seek(moment))
        if not self.after:
            self.after = [self.before] * (len(lane.run.notes) - 1) + [read(lane.run.machine)]

    @np.errstate(all="ignore")
    def _step(self) -> None:
        m = self._machine
        m.trace.on = 1
        outer = sys.getprofile()
        sys.setprofile(self._observe)
        try:
            take_steps(m, m.run.step + 1, NEVER, 0, None)
        finally:
            sys.setprofile(outer if callable(outer) else None)  # cProfile's cannot be put back
        self._noter = None
        self._fill(int(m.trace.length))
        self.after[-1] = self._read(m)

    def _fill(self, length: int) -> None:
        """For notes that were made out of sight, in a helper that the user has compiled."""
        self.after += [self._read(self._machine) for _ in range(length - len(self.after))]

    def _observe(self, frame: FrameType, event: str, _: Any) -> None:
        caller = frame.f_back
        if event == "call" and frame.f_code is note.__code__ and caller:
            kind = frame.f_locals["kind"]
            teller = caller.f_back or caller  # an answer counts as noted by the function that tells it to the learner
            self._note(teller if kind == ANSWER else caller, kind)
        elif self._noter and {"call": caller, "return": frame}.get(event) is self._noter:
            self.after[-1] = self._read(self._machine)

    def _note(self, noter: FrameType, kind: int) -> None:
        phase = int(self._machine.trace.length)
        if phase >= CAPACITY:
            return
        if noter is self._noter and not self._is_answer:
            self.after[-1] = self._at_note
        self._noter = noter
        self._is_answer = kind == ANSWER
        self._fill(phase + 1)
        self._at_note = self.after[-1]
        if not self._is_answer:
            self.sites[phase] = Site(noter.f_code.co_filename, noter.f_lineno)

    def changes(self) -> list[tuple[int, Seen, Seen]]:
        """Each phase, with what was read before and after it."""
        return list(zip(range(len(self.after)), [self.before, *self.after], self.after, strict=False))
