"""Reading and writing TOML. A file with a million rewards takes seconds, so both report their progress."""

import tomllib
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from simulation.core.errand import MANY, report, reporting
from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.files import backslashes
from simulation.files.disk import MAX_BYTES, read_text, replacing, with_plain_line_ends

READING_SHARE = 0.9
"""Of opening a file. The rest goes into checking it."""


def read_toml(path: Path) -> Values:
    text = with_plain_line_ends(read_text(path))
    try:
        return tomllib.loads(text, parse_float=_reporting_float(text.count(",") + 1))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid TOML: {backslashes.explain_syntax(error, text)}") from error


def _reporting_float(entries: int) -> Callable[[str], float]:
    """Reading a number is the only moment at which tomllib calls back."""
    counter = count(1)

    def read(text: str) -> float:
        if (done := next(counter)) % MANY == 0:
            report(READING_SHARE * done / entries)
        return float(text)

    return read


class _ReportingList(list[Any]):
    """Going through a list is the only moment at which tomli_w calls back."""

    span = (0.0, 1.0)

    def __iter__(self) -> Iterator[Any]:
        return iter(reporting(super().__iter__(), len(self), *self.span))


def _with_reporting_lists(value: Any, made: list[_ReportingList]) -> Any:
    if isinstance(value, dict):
        return {key: _with_reporting_lists(entry, made) for key, entry in value.items()}
    if not isinstance(value, list):
        return value
    if len(value) <= MANY:
        return [_with_reporting_lists(entry, made) for entry in value]
    made.append(_ReportingList(value))
    return made[-1]


def as_toml(document: Values, indent: int = 2) -> str:
    """With a deeper indent, the most rewards that a scenario may hold would pass the limit on a file's size."""
    lists: list[_ReportingList] = []
    document = _with_reporting_lists(document, lists)
    for at, each in enumerate(lists):
        each.span = (at / len(lists), (at + 1) / len(lists))
    return tomli_w.dumps(document, indent=indent)


def write_toml(path: Path, document: Values) -> None:
    write_toml_bytes(path, as_toml(document).encode())


def write_toml_bytes(path: Path, text: bytes) -> None:
    if len(text) > MAX_BYTES:
        raise InputError(
            f"{path.name} would be larger than the {MAX_BYTES // 2**20} MB that can be opened again. "
            "Shorten the actions' names, or use fewer actions."
        )
    with replacing(path) as scratch:
        scratch.write_bytes(text)
