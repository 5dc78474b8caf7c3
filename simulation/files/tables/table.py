"""A table as columns under headings, and what kind of cells each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from simulation.core.errors import InputError
from simulation.core.numerals import count, is_chance, is_value, number, outcome
from simulation.files.tables.cells import Cells, Row
from simulation.files.tables.headings import Role, role_of, says_name

CELLS_LOOKED_AT = 200


@dataclass(frozen=True, eq=False)
class Column:
    """Its kind is that of most of its cells, so that a bad cell is refused and does not change the reading."""

    heading: str
    place: int
    """Its number in the file, from 1."""
    cells: Sequence[str]

    @cached_property
    def role(self) -> Role:
        return role_of(self.heading)

    @cached_property
    def sample(self) -> list[str]:
        filled = list(filter(None, self.cells))
        return filled[:: len(filled) // CELLS_LOOKED_AT + 1]

    @cached_property
    def distinct(self) -> set[str]:
        return {cell for cell in self.cells if cell}  # unlike set(), it lets other threads run meanwhile

    @cached_property
    def has_values(self) -> bool:
        return 2 * sum(map(is_value, self.sample)) >= len(self.sample) > 0

    @cached_property
    def has_chances(self) -> bool:
        numbers = [cell for cell in self.sample if number(cell) is not None]
        return self.has_values and 2 * sum(map(is_chance, numbers)) >= len(numbers) > 0

    @cached_property
    def has_counts(self) -> bool:
        uneven = filterfalse(str.isdigit, self.cells)
        return self.has_values and not any(count(cell) is None and number(cell) is not None for cell in uneven)

    @cached_property
    def has_outcomes(self) -> bool:
        def fit(cells: Sequence[str] | set[str]) -> bool:
            return not any(outcome(cell) is None and is_value(cell) for cell in cells)

        return self.has_values and fit(self.sample) and fit(self.distinct)

    @cached_property
    def has_dates(self) -> bool:
        return bool(self.sample) and all(re.match(r"\d+[-/.:]\w+[-/.:]\d", cell) for cell in self.sample)

    @cached_property
    def counts_up(self) -> bool:
        numbers = [count(cell) for cell in self.cells[:CELLS_LOOKED_AT]]
        return len(numbers) > 1 and numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))

    @cached_property
    def repeats(self) -> bool:
        return len(self.distinct) < len(self.cells) - self.cells.count("")


@dataclass(frozen=True, eq=False)
class Table:
    """Where the file runs across, its rows are the columns here. Messages speak of the file as it is."""

    cells: Cells
    across: bool
    titles: Sequence[str]
    headings: Row
    records: Sequence[Row]
    places: Sequence[int]
    """Each record's number in the file, from 1."""
    column_places: Sequence[int]

    @property
    def record_word(self) -> str:
        return "column" if self.across else "row"

    @property
    def column_word(self) -> str:
        return "row" if self.across else "column"

    def error(self, text: str, record: int | None = None) -> InputError:
        source = self.cells.source
        where = source if record is None else f"{source}, {self.record_word} {self.places[record]}:"
        return InputError(f"{where} {text}.", "rewards")

    @cached_property
    def columns(self) -> list[Column]:
        columns = []
        for at, place in enumerate(self.column_places):
            cells = [record[at].strip() if at < len(record) else "" for record in self.records]
            column = Column(self.headings[at] if at < len(self.headings) else "", place, cells)
            if any(cells) or column.role in (Role.SUCCESS, Role.CHANCE, Role.PENALTY):
                columns.append(column)
        return columns

    @cached_property
    def index(self) -> Column | None:
        """The column that only numbers the records. A lone 0, 1 is rewards."""
        numeric = [column for column in self.columns if column.has_values]
        for column in numeric:
            is_zero_one = column.has_outcomes and (column is not numeric[0] or len(numeric) == 1)
            # Over the first of several columns of numbers, a heading about rewards may be a title.
            may_be_titled = column is self.columns[0] and len(numeric) > 1 and not any(self.headings[1:])
            is_data = column.role in (Role.SUCCESS, Role.CHANCE, Role.TRIALS) and not may_be_titled
            if column.counts_up and not is_zero_one and not is_data:
                return column
        return None

    @cached_property
    def values(self) -> list[Column]:
        """The columns that rewards could come from."""
        return [
            column
            for column in self.columns
            if column.has_values and column is not self.index and column.role is not Role.NAME
        ]

    @cached_property
    def names(self) -> Column | None:
        """The column that names the records, if one does."""
        headed = [column for column in self.columns if column.role is Role.NAME]
        for column in headed:
            if says_name(column.heading):
                return column
        headed = [column for column in headed if column is not self.index]
        texts = [
            column
            for column in self.columns
            if not column.has_values and not column.has_dates and 2 * len(column.distinct) > len(column.cells)
        ]
        unique = [column for column in (*headed, *texts) if not column.repeats]
        if unique or (self.index and self.index.role is Role.NAME):
            return min(unique, key=lambda column: column.has_values, default=None)
        return next(iter((*headed, *texts)), None)

    @cached_property
    def groups(self) -> list[Column]:
        """The columns that could say which action a record is about, with several records for an action."""
        return [
            column
            for column in self.columns
            if column is not self.index
            and (column.role is Role.NAME or (column.role is Role.UNKNOWN and not column.has_dates))
            and (column.role is Role.NAME or not column.has_values or column.has_counts)
            and column.repeats
            and len(column.distinct) > 1
        ]

    def key(self, column: Column) -> str | int:
        """What `columns` calls it: its heading, or its number if that would not tell it from another."""
        return column.heading if column.heading and self.headings.count(column.heading) == 1 else column.place

    def label(self, column: Column) -> str:
        key = self.key(column)
        return f"“{key}”" if isinstance(key, str) else f"{self.column_word} {key}"
