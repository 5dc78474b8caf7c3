"""A table as rows of text, from a workbook or from text with whatever separator people used."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from simulation.errors import InputError
from simulation.files import read_bytes, read_text
from simulation.parameters import MAX_DEPTH

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
LINES_LOOKED_AT = 60
Rows = Sequence[Sequence[str]]
_COMMA_NUMBER = re.compile(r'"?(\d+),\d+(?:[eE]-?\d+)?%?"?')


def file_rows(path: Path) -> Rows:
    if path.suffix.lower() not in WORKBOOKS:
        return text_rows(read_text(path), path.name)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(f"{path.name} is not a workbook that can be read: {error}", "rewards") from error
    numeric = [name for name, rows in sheets.items() if any(isinstance(cell, float) for row in rows for cell in row)]
    if len(numeric) > 1:
        raise InputError(f"{path.name} has numbers on several sheets ({', '.join(numeric)}). Keep one.", "rewards")
    rows = sheets[numeric[0]] if numeric else max(sheets.values(), key=len)
    return [[str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def text_rows(text: str, name: str) -> Rows:
    lines = text.splitlines()
    if len(lines) - lines.count("") > 2**MAX_DEPTH + LINES_LOOKED_AT:
        raise InputError(
            f"{name} has {len(lines):,} rows, but there can be at most {2**MAX_DEPTH:,} actions.", "rewards"
        )
    separator = _separator([line for line in lines[:LINES_LOOKED_AT] if re.search(r"\d", line)], lines)
    if separator == " ":
        return [_words(line) for line in lines]
    if text.strip()[:1] + text.strip()[-1:] == "[]":  # a list as Python or TOML writes it
        text = text.strip()[1:-1]
    try:
        # Tuples, since the garbage collector would go through a million lists again and again.
        return list(map(tuple, csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)))
    except csv.Error as error:
        raise InputError(f"{name} is not a table: {error}.", "rewards") from error


def _words(line: str) -> list[str]:
    """Spaces separate numbers, but not the words of a name."""
    words = [word.rstrip(",") for word in re.sub(r"\s+%", "%", line.strip(" []")).split()]
    runs = groupby(words, lambda word: bool(re.match(r"[-+−.,]*\d", word)))
    return [cell for is_numeric, run in runs for cell in (list(run) if is_numeric else [" ".join(run)])]


def _separator(numeric: list[str], lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', "q", line) for line in numeric]
    for separator in ("\t", ";", "|"):
        if 2 * sum(separator in line for line in unquoted) > len(unquoted):
            return separator
    if any(line.lstrip().startswith('"') for line in numeric):
        return ","
    with_commas = [line for line in numeric if "," in line]
    return "," if with_commas and not _commas_are_decimal(with_commas, lines) else " "


def _commas_are_decimal(numeric: list[str], lines: list[str]) -> bool:
    """'0,39' is one number; '1,0' above '2,1' is an index and a reward."""
    words = [word for line in numeric[len(numeric) > 2 :] for word in line.split() if "," in word]
    matches = [_COMMA_NUMBER.fullmatch(word.rstrip(",")) for word in words]
    if not all(matches) or any(re.fullmatch(r"[^\d,]+,[^\d, ][^\d,]*", line) for line in lines[:3]):
        return False
    wholes = [int(match[1]) for match in matches if match]
    counts_up = len(wholes) == len(numeric[len(numeric) > 2 :]) and wholes == list(
        range(wholes[0], wholes[0] + len(wholes))
    )
    return len(wholes) > 1 and not (counts_up and wholes[-1] > 1)
