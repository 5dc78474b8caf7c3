"""What a page asks, as the teacher wrote it; and that question once it has been put to a run."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.numerals import decimal, grouped
from simulation.teaching.prose import Prose


class Kind(StrEnum):
    NODE = auto()
    CHOICE = auto()
    NUMBER = auto()


@dataclass(frozen=True)
class Question:
    subject: str
    """A key of `SUBJECTS`, or '' for the teacher's own choices."""
    ask: Prose
    """If it is empty, the subject's own words are used."""
    within: float | None = None
    node: int = 0
    choices: tuple[str, ...] = ()
    right: int = 0
    """Of the teacher's own choices, counted from 1."""
    reason: str = ""


class Option(NamedTuple):
    value: int
    """A node, or a choice's number from 1."""
    label: str


class Asked(NamedTuple):
    """All that a student may see before answering."""

    kind: Kind
    text: Prose
    hint: str = ""
    options: tuple[Option, ...] = ()

    def label_of(self, value: float) -> str:
        return next((option.label for option in self.options if option.value == value), f"{value:g}")


class Key(NamedTuple):
    accepted: tuple[tuple[float, float], ...]
    """The right answers, as ranges that include both their ends."""
    answer: str
    reason: str
    node: int = 0
    """Where to point."""
    is_fair: bool = True
    """False if what the student saw favours a wrong answer, or leaves it open."""

    def accepts(self, value: float) -> bool:
        return any(low <= value <= high for low, high in self.accepted)


def read_number(text: str) -> float:
    """A student's: with a decimal point or comma, as a percentage, or as a fraction of whole numbers."""
    if fraction := re.fullmatch(r"\s*(\d{1,15})\s*/\s*([1-9]\d{0,14})\s*", text):
        return int(fraction[1]) / int(fraction[2])
    small = decimal(text.strip())
    large = grouped(text.strip())
    if small is not None and large is not None:
        raise InputError(f"'{text}' may mean {small:g} or {large:.0f}. Add a 0, or leave out the mark.")
    number = large if small is None else small
    if number is None:
        raise InputError(f"'{text:.40}' is not a number.")
    return number
