"""What a rule writes down as it works. Phases, narration and animation are all read from these notes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

import numpy as np

from simulation.core.records import record_type
from simulation.core.rules import Record, rule

CAPACITY = 512
TRACE = record_type(("on", np.int64), ("length", np.int64), ("rows", np.float64, (CAPACITY, 5)))
ANSWER = 0
"""The engine's own note. Its `node` is the query's number."""
ANSWER_NUMBERS = ("question", "answer", "is_lie")


@rule
def note(trace: Record, kind: int, node: int, a: float = 0.0, b: float = 0.0, c: float = 0.0) -> None:
    """Record one phase of the step, with up to three numbers for its sentence."""
    if trace is None:
        return
    if trace.on and trace.length < CAPACITY:
        rows = trace.rows
        at = trace.length
        rows[at, 0] = kind
        rows[at, 1] = node
        rows[at, 2] = a
        rows[at, 3] = b
        rows[at, 4] = c
        trace.length += 1


class _Row(NamedTuple):
    kind: int
    node: int
    a: float
    b: float
    c: float


class Note(_Row):
    """Its three numbers also go by the names that its phase gives them."""

    names: ClassVar[tuple[str, ...]] = ()

    def __getattr__(self, name: str) -> float:
        raise AttributeError(f"The note has no '{name}'. Its phase names: {', '.join(self.names) or 'nothing'}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return _named_note, (self.names, *self)

    @property
    def origin(self) -> int:
        """Of a move: the node that the walker left."""
        return int(self.a)

    @property
    def row(self) -> int:
        """Of a look at the decision table: the row that applies."""
        return int(self.a)


@cache
def _note_type(names: tuple[str, ...]) -> type[Note]:
    numbers = {name: property(attrgetter(field)) for name, field in zip(names, "abc", strict=False)}
    if names and names[0] in ("origin", "row"):
        del numbers[names[0]]  # Note has these already, as whole numbers
    return type("Note", (Note,), {**numbers, "names": names})


def _named_note(names: tuple[str, ...], kind: int, node: int, a: float, b: float, c: float) -> Note:
    return _note_type(names)(kind, node, a, b, c)


def read_notes(trace: Record, phases: Mapping[int, "Phase"]) -> tuple[Note, ...]:
    notes = []
    for kind, node, a, b, c in trace["rows"][: trace["length"]].tolist():
        names = ANSWER_NUMBERS if kind == ANSWER else phases[kind].numbers if kind in phases else ()
        notes.append(_named_note(names, int(kind), int(node), a, b, c))
    return tuple(notes)


class Role(Enum):
    """How the views draw a note."""

    PLAIN = auto()
    SAMPLE = auto()  # the sampled path has reached `node`
    UPDATE = auto()  # a value at `node` changed
    CARRY = auto()  # values changed from `node` up to the root
    PURSUE = auto()  # the pursued path has reached `node`
    DECIDE = auto()  # the learner settles where to go
    TABLE = auto()  # a row of the decision table applies: the first number
    MOVE = auto()  # the walker went to `node`, from the node that is the first number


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
    numbers: tuple[str, ...] = ()
    """Names for the note's numbers, in their order, by which `say` can read them."""

    def __post_init__(self) -> None:
        if taken := [name for name in self.numbers if name in (*Note._fields, "names")]:
            raise ValueError(f"A note already has a '{taken[0]}'. Give that number another name.")


def change(before: float, after: float) -> str:
    """'0.6100 → 0.6111', with as many digits as it takes to see the difference."""
    digits = next((d for d in range(4, 13) if f"{before:.{d}f}" != f"{after:.{d}f}"), 4)
    if digits > 4:
        digits += 1
    return f"{before:.{digits}f} → {after:.{digits}f}"
