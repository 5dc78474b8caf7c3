"""What a rule writes down as it works. Phases, narration and animation are all read from these notes."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from simulation.core.rules import Record, rule

CAPACITY = 512
TRACE = np.dtype((np.record, [("on", np.int64), ("length", np.int64), ("rows", np.float64, (CAPACITY, 5))]))
ANSWER = 0
"""The engine's own note: node = the query's number, a = the question, b = the answer, c = 1 for a lie."""


@rule
def note(trace: Record, kind: int, node: int, a: float = 0.0, b: float = 0.0, c: float = 0.0) -> None:
    """Record one phase of the step, with up to three numbers for its sentence."""
    if trace.on and trace.length < CAPACITY:
        rows, at = trace.rows, trace.length
        rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4] = kind, node, a, b, c
        trace.length += 1


class Note(NamedTuple):
    kind: int
    node: int
    a: float
    b: float
    c: float


def read_notes(trace: Record) -> tuple[Note, ...]:
    rows = trace["rows"][: trace["length"]].tolist()
    return tuple(Note(int(kind), int(node), a, b, c) for kind, node, a, b, c in rows)


class Role(Enum):
    """How the views draw a note."""

    PLAIN = auto()
    SAMPLE = auto()  # the sampled path has reached `node`
    UPDATE = auto()  # a value at `node` changed
    CARRY = auto()  # values changed from `node` up to the root
    PURSUE = auto()  # the pursued path has reached `node`
    DECIDE = auto()  # the learner settles where to go
    TABLE = auto()  # row `a` of the decision table applies
    MOVE = auto()  # the walker went from node `a` to `node`


PROBABILITIES = ("value", "weight", "branch")
"""The readings that change together when a probability, or a share of time, does."""


@dataclass(frozen=True)
class Phase:
    """The meaning of one kind of note."""

    line: int
    """The line of pseudo-code to light, counted from 1."""
    say: Callable[[Note], str]
    role: Role = Role.PLAIN
    reveals: tuple[str, ...] = ()
    """Readings that keep their old values on screen until this phase."""


def change(before: float, after: float) -> str:
    """'0.6100 → 0.6111', with as many digits as it takes to see the difference."""
    digits = next((d for d in range(4, 13) if f"{before:.{d}f}" != f"{after:.{d}f}"), 4)
    if digits > 4:
        digits += 1
    return f"{before:.{digits}f} → {after:.{digits}f}"
