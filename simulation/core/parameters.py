"""A setting declared once: forms, validation, `treewalk list` and sweeps all read it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from simulation.core.difficulty import Difficulty
from simulation.core.errors import InputError, refuse_unknown_keys

TYPE_NAMES = {int: "a whole number", float: "a number"}
Values = dict[str, Any]
DefaultRule = Callable[[Values], Any]
SuitingRule = Callable[[Difficulty, Values], Any]
MAX_COUNT = 2**62
MAX_DEPTH = 20


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    default: Any
    help: str
    kind: type = float
    low: float = 0
    high: float = 1
    above_low: bool = False
    below_high: bool = False
    odd: bool = False
    choices: tuple[str, ...] = ()
    symbol: str = ""
    is_rate: bool = False
    """A learning rate: it can be tuned, and changed in the middle of a run."""
    default_from: DefaultRule | None = None
    """A default that depends on the parameters declared before this one, or on the number of `actions`."""
    suited: SuitingRule | None = None
    """A learning rate for rewards of a given difficulty. It takes the default's place where the rewards are known."""
    required: bool = False
    """A file must give it. The default is then only where a form starts."""
    changeable: bool = False
    """Of an environment: it can be changed in the middle of a run."""
    reads_tables: ClassVar[bool] = False
    """Whether the name of a table's file may stand for its value."""

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if self.kind in (bool, str):
            return "true or false" if self.kind is bool else "text"
        noun = "an odd number" if self.odd else TYPE_NAMES[self.kind]
        high = "2^62" if self.high == MAX_COUNT else f"{self.high:,}"
        if self.above_low:
            return f"{noun} above {self.low:,} and {'below' if self.below_high else 'at most'} {high}"
        return f"{noun} from {self.low:,} to {'below ' if self.below_high else ''}{high}"

    @property
    def stored_kind(self) -> type:
        return float if self.kind is float and not self.choices else int

    def stored(self, value: Any) -> Any:
        """As a field of a run's memory holds it: a choice is its index."""
        return self.choices.index(value) if self.choices else value

    def given(self, stored: Any) -> Any:
        """The reverse of `stored`."""
        return self.choices[stored] if self.choices else self.kind(stored)

    def resolved(self, value: object, folder: Path) -> object:
        """With the contents in place of a file's name."""
        return value

    def check(self, value: object, where: str = "") -> Any:
        """The value in this parameter's type, or an error that says what is allowed."""
        value = value.item() if isinstance(value, np.generic) else value
        if not self.accepts(value):
            key = f"{where}.{self.name}" if where else self.name
            raise InputError(f"{key} must be {self.allowed}, not {value!r:.60}.", self.name)
        return value if self.choices else self.kind(value)

    def accepts(self, value: Any) -> bool:
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if self.kind in (bool, str):
            return isinstance(value, self.kind)
        if isinstance(value, bool) or not isinstance(value, Real):
            return False
        number: Any = value
        if not self.low <= number <= self.high:
            return False
        on_open_end = (self.above_low and number == self.low) or (self.below_high and number == self.high)
        is_whole = number == math.floor(number)
        return not on_open_end and (is_whole or self.kind is float) and (not self.odd or number % 2 == 1)


def check_table(
    table: object, parameters: Sequence[Parameter], where: str, others: Collection[str] = (), actions: int = 0
) -> Values:
    """Every parameter's checked value or default. `others` are keys that the caller reads itself."""
    if not isinstance(table, Mapping):
        raise InputError(f"{where} must be a table, written [{where}].", where)
    refuse_unknown_keys(table, [*others, *(parameter.name for parameter in parameters)], where or "the file")
    values: Values = {}
    for parameter in parameters:
        if parameter.name in table:
            values[parameter.name] = parameter.check(table[parameter.name], where)
        elif parameter.required:
            what = f"{parameter.help} It must be {parameter.allowed}.".lstrip()
            raise InputError(f"{where}.{parameter.name} is missing. {what}".lstrip("."), parameter.name)
        elif parameter.default_from:
            values[parameter.name] = parameter.default_from({"actions": actions, **values})
        else:
            values[parameter.name] = parameter.default
    return values


def rate(name: str, symbol: str, default: float, help: str) -> Parameter:
    return Parameter(name, "Learning rate", default, help, above_low=True, symbol=symbol, is_rate=True)


def suited_rate(name: str, symbol: str, help: str, suited: SuitingRule, cautious: float, up_to: int) -> Parameter:
    """Where the rewards are unknown, it is `cautious` for up to so many actions, and falls in proportion beyond."""

    def default_from(values: Values) -> float:
        return float(f"{cautious * up_to / max(values['actions'], up_to):.2g}")

    return replace(rate(name, symbol, cautious, help), default_from=default_from, suited=suited)


def threshold(default: float, help: str) -> Parameter:
    return Parameter("threshold", "Threshold", default, help, low=0.5, above_low=True, symbol="T")


def count(name: str, label: str, default: int | None, help: str, low: int = 1, high: int = MAX_COUNT) -> Parameter:
    return Parameter(name, label, default, help, int, low, high)


def depth(default: int) -> Parameter:
    help = "Levels below the root. The line is cut into 2^depth leaves."
    return Parameter("depth", "Depth", default, help, int, 1, MAX_DEPTH, symbol="D")
