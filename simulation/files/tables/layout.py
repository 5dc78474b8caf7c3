"""Finds the table among the cells: its titles, its headings, and whether it runs down or across."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from simulation.core.errand import reporting
from simulation.core.errors import InputError
from simulation.core.numerals import OUTCOME_WORDS, is_chance, is_value, number, outcome
from simulation.files.tables.cells import Cells, Row
from simulation.files.tables.headings import Role, is_heading, role_of
from simulation.files.tables.table import Column, Table

LOOKED_AT = 60
MAX_COLUMNS = 10_000
MAX_CELLS = 50_000_000
_FAILED_NUMBER = re.compile(r"[-+–—.,#?<>~=\"]|\d|\w[.,]\d+$|(nan|n/?a|null|none|inf|true|false)$", re.IGNORECASE)


def lay_out(cells: Cells, across: bool | None = None) -> Table:
    rows = reporting(cells.rows, len(cells.rows), 0.3, 0.45)
    places = [place for place, row in enumerate(rows, 1) if "".join(row).strip()]
    corner = [cells.rows[place - 1][:LOOKED_AT] for place in places[:LOOKED_AT]]
    if not any(is_value(cell.strip()) for row in corner for cell in row):
        raise InputError(
            f"{cells.source} has no numbers. Give each action's chance of a reward, from 0 to 1.", "rewards"
        )
    if across is None:
        down, sideways = (_table(cells, corner, places[:LOOKED_AT], way) for way in (False, True))
        across = _orderliness(sideways) > _orderliness(down)
    table = _table(cells, [cells.rows[place - 1] for place in places], places, across)
    _refuse_stray_numbers(table)
    return table


def _orderliness(table: Table) -> tuple[int, ...]:
    """Higher for the way in which the table was written. Earlier entries count for more."""
    roles = {role_of(heading) for heading in table.headings if len(heading) > 1} - {Role.UNKNOWN}
    return (
        len(roles) > 1,
        len(table.records) > 1,
        -sum(map(_odd_cells, table.columns)),
        len(roles - {Role.NAME}),
        table.index is not None and not all(column.has_outcomes for column in (table.index, *table.values)),
        bool(table.headings) and not table.across and len(table.columns) < LOOKED_AT,
        len(table.records),
    )


def _odd_cells(column: Column) -> int:
    """How many cells are not of the column's commonest kind. A 0 or 1 goes with any numbers."""
    kinds = Counter((is_value(cell), is_chance(cell)) for cell in column.sample if outcome(cell) is None)
    texts = kinds.pop((False, False), 0)
    if 2 * texts > len(column.sample):
        return len(column.sample) - texts
    return texts + kinds.total() - max(kinds.values(), default=0)


def _table(cells: Cells, rows: Sequence[Row], places: Sequence[int], across: bool) -> Table:
    titles = list(cells.comments)
    width = max(map(len, rows))
    if width * len(rows) > MAX_CELLS or (len(rows) if across else width) > MAX_COLUMNS:
        raise InputError(f"{cells.source} is too large, with {len(rows):,} rows of up to {width:,} cells.", "rewards")
    column_places: Sequence[int] = range(1, width + 1)
    if across:
        first = next((at for at, row in enumerate(rows) if not _is_title(row)), 0)
        titles += ["".join(row) for row in rows[:first]]
        column_places = places[first:]
        turned = list(zip_longest(*rows[first:], fillvalue=""))
        places = [place for place, row in enumerate(turned, 1) if "".join(row).strip()]
        rows = [turned[place - 1] for place in places]
    top = [tuple(cell.strip() for cell in row) for row in rows[:LOOKED_AT]]
    start, is_headed = _find_start(top, places)
    headings = _aligned(top[start - 1], top[start:]) if is_headed else ()
    titles += [" ".join(row) for row in top[: start - 1 if headings else start]]
    return Table(cells, across, titles, headings, rows[start:], places[start:], column_places)


def _is_title(row: Row) -> bool:
    filled = [cell.strip() for cell in row[:LOOKED_AT] if cell.strip()]
    return len(filled) == 1 and not is_value(filled[0])


def _find_start(rows: Sequence[Row], places: Sequence[int]) -> tuple[int, bool]:
    """The first record, and whether the row above it holds headings."""
    lower = list(zip_longest(*rows[len(rows) // 2 :], fillvalue=""))
    numeric = [at for at, cells in enumerate(lower) if any(map(is_value, cells))]
    worded = [at for at in numeric if any(cell.lower() in OUTCOME_WORDS for cell in lower[at])]

    def over_values(row: Row) -> list[str]:
        return [row[at] for at in numeric if at < len(row) and row[at]]

    def is_record(row: Row) -> bool:
        has_word = any(row[at].lower() in OUTCOME_WORDS for at in worded if at < len(row))
        has_fraction = any(is_chance(cell) and not cell.isdigit() for cell in row)
        return has_word or has_fraction or any(number(cell) is not None for cell in over_values(row))

    def is_known(row: Row) -> bool:
        return len(over_values(row)) >= len(numeric) - 1 and any(map(is_heading, over_values(row)))

    first = next((at for at, row in enumerate(rows) if is_record(row)), 0)
    if _is_pandas_heading(rows[first], rows[first + 1 :]) and not (first and is_known(rows[first - 1])):
        return first + 1, True
    # Known headings may have notes with numbers above them, such as a year, and bad records below them.
    for at, row in enumerate(rows[:-1]):
        if any(map(is_chance, over_values(row))):
            break
        if not is_record(row) and is_known(row) and _heads(row, rows[at + 1], places[at + 1] - places[at] > 1):
            return at + 1, True
    if not first:
        return 0, False
    above = rows[first - 1]
    if values := over_values(above):
        is_bad_record = all(map(_FAILED_NUMBER.match, values))
    else:
        is_bad_record = places[first] - places[first - 1] == 1 and not any(map(is_heading, above))
    return (first - 1, False) if is_bad_record else (first, bool(values) or _filled(above) > 1)


def _heads(row: Row, below: Row, has_gap: bool) -> bool:
    """Whether a row with a known word in it holds the headings of the row below, and is no title."""
    if any(number(cell) is not None for cell in below):
        return True
    if any(is_heading(cell) and (len(cell) > 1 or len(below) == 1) for cell in below):
        return False
    return _filled(row) >= _filled(below) and (_filled(row) > 1 or not has_gap)


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _is_pandas_heading(row: Row, below: Sequence[Row]) -> bool:
    """pandas heads columns that have no name 0, 1 and so on."""
    if "0" not in row[1:]:
        return False
    labels = row[: row.index("0", 1)]
    numbers = [cell for cell in row[len(labels) :] if cell]
    are_labels = all(cell in ("", "index", "Unnamed: 0") or role_of(cell) is Role.NAME for cell in labels)
    has_labels_below = all("".join(record[: len(labels)]) for record in below)
    return are_labels and has_labels_below and numbers == [str(at) for at in range(len(numbers))]


def _aligned(headings: Row, records: Sequence[Row]) -> Row:
    """R and pandas write no heading above their row numbers. A lone heading of several columns is a title."""
    are_longer = all(len(record) == len(headings) + 1 and record[-1] for record in records)
    is_numbered = Column("", 1, [record[0] for record in records]).counts_up
    has_row_names = len(headings) == 1 and not any(is_value(record[0]) for record in records)
    if are_longer and (is_numbered or has_row_names):
        return ("", *headings)
    is_title = headings[0] and _filled(headings) == 1 and all(_filled(record) > 1 for record in records)
    return () if is_title and len(headings) < len(records[0] if records else ()) else headings


def _refuse_stray_numbers(table: Table) -> None:
    """They are what a decimal comma leaves in a file that commas separate."""
    if not table.records:
        return
    width = len(table.headings) if _filled(table.headings) > 1 else len(table.records[0])
    for at, record in enumerate(table.records):
        if len(record) > width and any(number(cell.strip()) is not None for cell in record[width:]):
            raise table.error(f"has more numbers than the {table.record_word}s before it", at)
