"""Finds the rewards, and their names, in a table as people lay one out. Where it would have to guess, it asks."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np

from simulation.cells import Rows, file_rows, text_rows
from simulation.errors import InputError
from simulation.tree import Floats

Rewards = tuple[Floats, tuple[str, ...]]
ROWS_LOOKED_AT = 200
_NUMBER = re.compile(r"([-+−]?(?:\d+[.,]?\d*|[.,]\d+))(?:[eE]([-+]?\d{1,3}))?\s*(%?)")
_REWARD_HEADING = re.compile(r"reward|prob|chance|success|^[pd](_?i)?$", re.IGNORECASE)
_OTHER_HEADING = re.compile(r"^(value|mean|rate|score|percent|%)", re.IGNORECASE)
_FAILED_NUMBER = re.compile(r"[-+.,#?<>~]|\d|(nan|n/?a|null|none|inf|true|false)$", re.IGNORECASE)
_SUMMARY = re.compile(r"(sum|total|mean|average|max|min)\W*", re.IGNORECASE)


def read_reward_file(path: Path) -> Rewards:
    return _Table(file_rows(path), path.name).rewards()


def read_reward_text(text: str, name: str) -> Rewards:
    return _Table(text_rows(text, name), name).rewards()


def _number(cell: str, percent: bool = False) -> float | None:
    """Percentages move the exponent, so that 39.34% is the very same float as 0.3934."""
    if not percent and cell.replace(".", "", 1).isdecimal():  # the usual case, ten times quicker
        return float(cell)
    if not (match := _NUMBER.fullmatch(cell)):
        return None
    exponent = int(match[2] or 0) - 2 * (percent or bool(match[3]))
    return float(f"{match[1].replace(',', '.').replace('−', '-')}e{exponent}")


def _numbers(cells: Sequence[str]) -> list[float]:
    return [number for cell in cells[:ROWS_LOOKED_AT] if (number := _number(cell)) is not None]


def _counts_up(numbers: list[float]) -> bool:
    return len(numbers) > 1 and numbers[0] in (0, 1) and numbers == [numbers[0] + at for at in range(len(numbers))]


class _Table:
    def __init__(self, rows: Rows, name: str) -> None:
        tidy = [tuple(map(str.strip, row)) for row in rows]
        self.name, self.across = name, "row"
        self.places = [
            number for number, row in enumerate(tidy, 1) if any(row) and not row[0].startswith(("# ", "sep="))
        ]
        self.rows = [tidy[number - 1] for number in self.places]
        numeric = [numbers for row in self.rows[:ROWS_LOOKED_AT] if (numbers := _numbers(row))]
        if not numeric:
            raise self._error("has no numbers. Give each action's chance of a reward, from 0 to 1")
        widest = max(map(len, numeric))
        if widest > len(numeric) or (widest == len(numeric) and _counts_up(numeric[0])):
            self.rows = list(zip_longest(*self.rows, fillvalue=""))
            self.across, self.places = "column", list(range(1, len(self.rows) + 1))

    def _error(self, text: str, at: int | None = None) -> InputError:
        where = self.name if at is None else f"{self.name}, {self.across} {self.places[at]}:"
        return InputError(f"{where} {text}.", "rewards")

    def rewards(self) -> Rewards:
        columns = list(zip_longest(*self.rows, fillvalue=""))
        least = min(2, max(len(self.rows) - 1, 1))
        numeric = [at for at, cells in enumerate(columns) if len(_numbers(cells)) >= least]
        if not numeric:
            raise self._error("needs at least two actions")
        start = min(self._start(columns[at]) for at in numeric)
        cells = columns[self._choose(columns, numeric, start)]
        headed = [
            column for column in columns if start and re.fullmatch("name|label", column[start - 1], re.IGNORECASE)
        ]
        names = next(iter(headed or (column for column in columns if _holds_names(column[start:]))), None)
        if start and (_is_bad_first_cell(cells[:start]) or self._is_name_without_reward(names, cells, start - 1)):
            start -= 1
        in_percent = bool(start and re.search("%|percent", cells[start - 1], re.IGNORECASE))
        top = max(start - 1, 0)
        width = 1 + max(at for at, column in enumerate(columns) if column is cells or any(column[top : start + 1]))
        kept = [at for at in range(start, len(cells)) if any(self.rows[at])]
        for at in kept:
            row = self.rows[at]
            if row[0][:1].isalpha() and _SUMMARY.fullmatch(row[0]):
                raise self._error(f"'{row[0]}' looks like a summary, not an action. Remove it", at)
            if len(row) > width and _numbers(row[width:]):
                raise self._error(f"has more numbers than the {self.across}s before it", at)
        rewards = np.array([self._reward(cells[at], in_percent, at) for at in kept])
        return rewards, tuple(names[at] for at in kept) if names else ()

    def _is_name_without_reward(self, names: Sequence[str] | None, cells: Sequence[str], at: int) -> bool:
        return bool(names and names[at] and not cells[at] and self.places[at] + 1 == self.places[at + 1])

    def _start(self, cells: Sequence[str]) -> int:
        """The first row of numbers. A lone number in a title does not count."""
        found = [at for at, cell in enumerate(cells[:ROWS_LOOKED_AT]) if _number(cell) is not None]
        headings = [
            at for at, cell in enumerate(cells[: found[min(1, len(found) - 1)]]) if _REWARD_HEADING.search(cell)
        ]
        return next((at for at in found if at > max(headings, default=-1)), found[0])

    def _choose(self, columns: list[tuple[str, ...]], numeric: list[int], start: int) -> int:
        def heading(at: int) -> str:
            return columns[at][start - 1] if start else ""

        headed = [at for at in numeric if _REWARD_HEADING.search(heading(at))]
        candidates = [at for at in headed or numeric if not _is_tally(columns[at][start:])]
        if not candidates and _counts_up(last := _numbers(columns[numeric[-1]][start:])) and max(last) > 1:
            raise self._error("only counts the actions, and gives no rewards")
        candidates = candidates or (headed or numeric)[-1:]
        if len(candidates) > 1:
            other = "column" if self.across == "row" else "row"
            listed = ", ".join(heading(at) or str(at + 1) for at in candidates[:6])
            raise self._error(
                f"has several {other}s that could be the rewards ({listed}). Keep one, or head it 'reward'"
            )
        return candidates[0]

    def _reward(self, cell: str, percent: bool, at: int) -> float:
        reward = _number(cell, percent)
        if reward is None:
            raise self._error(f"'{cell:.40}' is not a number" if cell else "the reward is missing", at)
        if not 0 <= reward <= 1:
            raise self._error(
                f"{cell} is not from 0 to 1" + ". For a percentage, add %" * (1 < reward <= 100 and "%" not in cell), at
            )
        return reward


def _is_bad_first_cell(above: Sequence[str]) -> bool:
    """Whether the cell just above the first number is a mistyped reward rather than a heading."""
    if _REWARD_HEADING.search(above[-1]) or _OTHER_HEADING.search(above[-1]):
        return False
    return bool(_FAILED_NUMBER.match(above[-1]) or (len(above) > 1 and _REWARD_HEADING.search(above[-2])))


def _is_tally(cells: Sequence[str]) -> bool:
    """An index, an identifier or a count."""
    numbers = _numbers(cells)
    is_whole = all(cell.isdigit() or not cell for cell in cells[:ROWS_LOOKED_AT])
    return _counts_up(numbers) or (is_whole and max(numbers, default=0) > 1)


def _holds_names(cells: Sequence[str]) -> bool:
    looked_at = cells[:ROWS_LOOKED_AT]
    return 2 * len({cell for cell in looked_at if cell and _number(cell) is None}) > len(looked_at)
