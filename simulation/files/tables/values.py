"""Whole columns as numbers. A bad cell is refused with its place."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import product

import numpy as np

from simulation.core.errand import reporting
from simulation.core.numerals import count, decimal, outcome
from simulation.core.tree import Floats
from simulation.files.tables.table import Column, Table

_SUMMARY = re.compile(
    r"\W*(((grand|sub|overall)\W?)?totals?(\s.*)?|all\s\w+s|sum|mean|average|avg|median|max|min|overall|all|gesamt|summe)\W*(\(.*\))?",
    re.IGNORECASE,
)


def _read(table: Table, cells: Sequence[str], read: Callable[[str], float | None], what: str, kind: str) -> Floats:
    numbers = [read(cell) for cell in reporting(cells, len(cells), 0.6, 0.95)]
    if None in numbers:
        at = numbers.index(None)
        raise table.error(f"'{cells[at]:.40}' is not {kind}" if cells[at] else f"the {what} is missing", at)
    return np.array(numbers, float)


def chances(table: Table, column: Column, percent: bool, what: str) -> Floats:
    read = (lambda cell: decimal(cell, percent=True)) if percent else decimal
    numbers = _read(table, column.cells, read, what, "a number")
    for at in np.flatnonzero((numbers < 0) | (numbers > 1))[:1]:
        cell = column.cells[at]
        if percent or "%" in cell:
            raise table.error(f"{cell:.40} is not from 0% to 100%", at)
        advice = ". For a percentage, add %" if 1 < numbers[at] <= 100 else ""
        raise table.error(f"{cell:.40} is not from 0 to 1{advice}", at)
    return numbers + 0.0  # no negative zero


def outcomes(table: Table, cells: Sequence[str]) -> Floats:
    return _read(table, cells, cache(outcome), "outcome", "0 or 1")


def counts(table: Table, trials: Column, successes: Column) -> tuple[Floats, Floats]:
    """Trials and successes, where just one meaning of numbers such as 12.000 is possible."""
    pairs = list(
        product(_meanings(table, trials, "number of trials"), _meanings(table, successes, "number of successes"))
    )
    possible = [(tried, won) for tried, won in pairs if (won <= tried).all()]
    if not possible:
        tried, won = pairs[0]
        at = int(np.argmax(won > tried))
        raise table.error(f"{won[at]:,.0f} is more than the {tried[at]:,.0f} trials", at)
    tried, won = possible[0]
    for other_tried, other_won in possible[1:]:
        if (won * other_tried != other_won * tried).any():
            cell = (successes if (tried == other_tried).all() else trials).cells[0]
            raise table.error(f"'{cell}' may mean {decimal(cell):.0f} or {count(cell):.0f}. Write it plainly", 0)
    return tried, won


def whole_numbers(table: Table, column: Column, what: str) -> Floats:
    return _read(table, column.cells, count, what, "a whole number from 0 up")


def _meanings(table: Table, column: Column, what: str) -> list[Floats]:
    with_thousands = whole_numbers(table, column, what)
    if not all(re.fullmatch(r"\d+[.,]000", cell) for cell in column.cells):
        return [with_thousands]
    with_decimals = _read(table, column.cells, decimal, what, "a number")
    return [with_thousands, with_decimals] if (with_thousands == 1000 * with_decimals).all() else [with_decimals]


def refuse_summaries(table: Table, names: Column | None, actions: Collection[str]) -> None:
    """`actions` are names that are known to be those of actions."""
    for column in filter(None, dict.fromkeys((table.columns[0], names))):
        for at, cell in enumerate(column.cells):
            if not cell[:1].isdigit() and _SUMMARY.fullmatch(cell) and cell not in actions:
                raise table.error(f"'{cell}' looks like a summary, not an action. Remove it, or rename it", at)
    labels = names or table.index
    if labels and labels.cells.count("") == 1 and not labels.cells[-1] and "" not in actions:
        raise table.error("it alone has no name, and looks like a summary. Remove it, or name it", -1)


def refuse_sums(table: Table, trials: Floats, successes: Floats) -> None:
    for at in (-1, 0):
        if len(trials) > 2 and all(0 < 2 * each[at] == each.sum() for each in (trials, successes)):
            advice = "Remove it, or name the columns to keep it"
            raise table.error(f"it is the sum of the others, and looks like a summary. {advice}", at)


def refuse_possible_heading(table: Table, column: Column) -> None:
    """pandas heads a column that has no name 0, beside whatever the index is called."""
    first, *rest = column.cells
    has_long_label = table.names and len(table.names.cells[0]) > 1
    if has_long_label and not table.headings and first == "0" and not any(map(str.isdigit, rest)):
        raise table.error("the 0 may be a heading or a reward. Write 'reward' or 0.0 in its place", 0)
