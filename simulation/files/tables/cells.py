"""A file or pasted text as rows of cells: from a workbook, JSON, or text with whatever separator people used."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, zip_longest
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

from simulation.core.errand import reporting
from simulation.core.errors import InputError
from simulation.core.numerals import is_chance, is_value, number
from simulation.files.disk import read_bytes, read_text, with_plain_line_ends
from simulation.files.tables.headings import Role, is_heading, role_of, says_percent

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".json", *WORKBOOKS)
MAX_ROWS = 5_000_000
LINES_LOOKED_AT = 60
BLOCK_LENGTH = 2**18
Row = Sequence[str]
_COMMENT = re.compile(r'^(?:# |"?sep=).*', re.MULTILINE)
_MARKDOWN = re.compile(r"^[ |+:]*[-=]{3}[-= |+:]*$|^```\w*$", re.MULTILINE)
_PRINTED_LIST = re.compile(r"(?:[\w.]+\()?\[([^\[\]]*)\]\)?|c\(([^()]*)\)")
_R_POSITION = re.compile(r"^ *\[\d+\] ", re.MULTILINE)
_COMMA_NUMBER = re.compile(r"[-+]?(\d+),\d+(?:[eE][-+]?\d+)?%?")
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True, eq=False)
class Cells:
    source: str
    """What messages call the table."""
    rows: Sequence[Row]
    """Tuples, since the garbage collector would go through a million lists again and again."""
    comments: Sequence[str] = ()
    is_workbook: bool = False


def file_cells(path: Path) -> Cells:
    if path.suffix.lower() in WORKBOOKS:
        return Cells(path.name, _workbook_rows(path), is_workbook=True)
    if path.suffix.lower() == ".json":
        return Cells(path.name, _json_rows(read_text(path), path.name))
    return text_cells(read_text(path), path.name)


def text_cells(text: str, source: str) -> Cells:
    text = with_plain_line_ends(text).lstrip("\ufeff").rstrip("\x1a")
    if (length := text.count("\n")) > MAX_ROWS:
        raise InputError(f"{source} has {length:,} rows, but a table can have at most {MAX_ROWS:,}.", "rewards")
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return Cells(source, _json_rows(text, source))
    comments = [comment for block in _blocks(text) for comment in _COMMENT.findall(block)]
    text = _as_one_line("".join(_MARKDOWN.sub("", _COMMENT.sub("", block)) for block in _blocks(text)))
    lines = text.split("\n")
    separator = _separator([line[:2000] for line in islice(filter(str.strip, lines), LINES_LOOKED_AT)], source)
    rows = _spaced_rows(lines) if separator == " " else _separated_rows(text, separator, source)
    return Cells(source, _unwrapped(rows), comments)


def _blocks(text: str) -> Iterator[str]:
    """Of whole lines. A search holds the interpreter's lock, so one through a long text would stop the window."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK_LENGTH) + 1 or len(text)
        yield text[start:end]
        start = end


def _workbook_rows(path: Path) -> list[Row]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False, preserve_errors=True)
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(f"{path.name} is not a workbook that can be read: {error}", "rewards") from error
    texts = {name: _sheet_text(rows) for name, rows in sheets.items()}
    numeric = [name for name, rows in texts.items() if any(is_value(cell) for row in rows for cell in row)]
    if len(numeric) > 1:
        raise InputError(f"{path.name} has numbers on several sheets ({', '.join(numeric)}). Keep one.", "rewards")
    return texts[numeric[0]] if numeric else []


def _sheet_text(rows: Sequence[Sequence[object]]) -> list[Row]:
    return [tuple(map(_workbook_text, row)) for row in reporting(rows, len(rows), 0, 0.3)]


def _workbook_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return str(cell)


def _json_rows(text: str, source: str) -> list[Row]:
    """A list of numbers, of rows or of records; or an object of numbers, of columns or of records."""
    try:
        found = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON: {error}.", "rewards") from error
    entries = list(found.values()) if isinstance(found, dict) else found
    if not isinstance(entries, list):
        raise InputError(f"{source} must hold a list, such as [0.2, 0.8].", "rewards")
    rows: list[Sequence[object]]
    if all(isinstance(entry, dict) for entry in entries):
        keys = list(dict.fromkeys(key for entry in entries for key in entry))
        rows = [keys, *([entry.get(key, "") for key in keys] for entry in entries)]
        if isinstance(found, dict):
            rows = [(name, *row) for name, row in zip(["", *found], rows, strict=True)]
    elif all(isinstance(entry, list) for entry in entries):
        rows = [list(found), *zip_longest(*entries, fillvalue="")] if isinstance(found, dict) else entries
    else:
        rows = [("name", "reward"), *found.items()] if isinstance(found, dict) else [("reward", *entries)]
    return [tuple(cell if isinstance(cell, str) else json.dumps(cell) for cell in row) for row in rows]


def _as_one_line(text: str) -> str:
    """A list as Python, numpy or R prints it is one list, wherever its lines break."""
    if match := _PRINTED_LIST.fullmatch(text.strip()):
        return (match[1] or match[2] or "").replace("\n", " ")
    return _R_POSITION.sub("", text).replace("\n", " ") if _R_POSITION.match(text) else text


def _unwrapped(rows: list[Row]) -> list[Row]:
    """Lines of equally many chances, and then a shorter one, are one list that was wrapped."""
    first = next(filter(any, rows), ())
    if len(first) < 2 or not is_chance(first[0]):
        return rows
    filled = list(filter(any, rows))
    *full, last = filled
    if len({len(row) for row in full}) != 1 or len(last) >= len(full[0]):
        return rows
    cells = [cell.strip() for row in filled for cell in (row if row[-1] else row[:-1])]
    are_outcomes = set(cells) <= {"0", "1"}
    return [tuple(cells)] if all(map(is_chance, cells)) and not are_outcomes else rows


def _separated_rows(text: str, separator: str, source: str) -> list[Row]:
    try:
        rows = csv.reader(
            reporting(io.StringIO(text), text.count("\n"), 0, 0.3), delimiter=separator, skipinitialspace=True
        )
        return [tuple(row) for row in rows]
    except csv.Error as error:
        raise InputError(f"{source} is not a table: {error}.", "rewards") from error


def _spaced_rows(lines: list[str]) -> list[Row]:
    """Spaces separate numbers, but not the words of a name, unless there is a heading for each word."""
    top = [_words(line) for line in lines[:LINES_LOOKED_AT]]
    first = next((at for at, words in enumerate(top) if _is_record(words, top[at + 1 :])), 0)
    above: list[Row] = [(line.strip(),) for line in lines[:first]]
    if first > 1 and lines[first - 1] == '""' and len(top[first - 2]) > 1 and not is_heading(lines[first - 2]):
        above[-1] = ()  # the empty row under a title
    elif first and _are_headings(top[first - 1]):
        if {len(words) for words in top[first - 1 :] if words} == {len(top[first - 1])}:
            return [*above[:-1], *map(_words, lines[first - 1 :])]
        width = len(_phrases(top[first]))
        # R and pandas write no heading above their row numbers.
        widths = (width, width - 1) if top[first][0] in ("0", "1") else (width,)
        aligned = tuple(re.split(r"\s{2,}", lines[first - 1].strip()))
        above[-1] = next((cells for cells in (top[first - 1], aligned) if len(cells) in widths), above[-1])
    records = reporting(lines[first:], len(lines), 0, 0.3)
    # A lone "" is how CSV writers tell a missing value from an empty row.
    return above + [(line,) if _is_one_cell(line) else _phrases(_words(line)) for line in records]


def _is_one_cell(line: str) -> bool:
    return line == '""' or (line[:1].isdigit() and len(line.split()) == 1 and line[-1] != ",")


def _is_record(words: Row, below: list[Row]) -> bool:
    """A title may hold a number too, such as a year, but then an empty line follows it."""
    if not words or not (is_value(words[-1]) or any(number(word) is not None for word in words)):
        return False
    is_set_apart = len(below) > 1 and not below[0] and not is_value(words[0])
    following = next(filter(None, below), ())
    is_like_the_next = len(words) == len(following) and is_value(following[-1])
    return not is_set_apart or any(map(is_chance, words)) or is_like_the_next


def _are_headings(words: Row) -> bool:
    """As opposed to one heading of several words, such as 'Reward probabilities'."""
    has_own_roles = any(role_of(word) in (Role.NAME, Role.TRIALS) for word in words)
    return len(words) > 1 and (has_own_roles or not all(map(is_heading, words)))


def _words(line: str) -> Row:
    words = re.findall(r'"[^"]*"|\S+(?:\s+%(?!\S))?', line)
    return tuple(word.rstrip(",").strip('"') for word in words)


def _phrases(words: Row) -> Row:
    cells: list[str] = []
    for is_numeric, run in groupby(words, lambda word: bool(re.match(r"[-+−.,]*\d", word)) or is_value(word)):
        alike = list(run)
        cells += alike if is_numeric else [" ".join(alike)]
    return tuple(cells)


def _separator(lines: list[str], source: str) -> str:
    for separator in ("\t", ";", "|"):
        split = [line.split(separator) for line in lines if separator in _QUOTED.sub("", line)]
        with_values = [cells for cells in split if any(is_value(cell.strip(' "')) for cell in cells)]
        others = [line for line in lines if separator not in line and re.search(r"\d\W*$", line)]
        if sum(map(len, with_values)) > len(others):
            return separator
    bare = [_QUOTED.sub("q", line) for line in lines]
    first = next((at for at, line in enumerate(lines) if re.search(r'(^|[\s,"])[-.]?\d[\d.,%\s"]*$', line)), 0)
    has_commas = any("," in line for line in bare[first:][-LINES_LOOKED_AT // 2 :] if not _is_prose(line))
    return "," if has_commas and not _commas_are_decimal(bare, source) else " "


def _is_prose(line: str) -> bool:
    return bool(re.fullmatch(r"[^,]*[^\W\d], [^\W\d][^,]*", line))


def _commas_are_decimal(lines: list[str], source: str) -> bool:
    """'0,39' is one number; '1,0' above '2,1' is an index and a reward."""
    words = [word.rstrip(",") for line in lines for word in line.split()]
    matches = [_COMMA_NUMBER.fullmatch(word) for word in words if "," in word]
    if not matches or not all(matches) or words in (["0,1"], ["1,0"], ["0,0"], ["1,1"]):
        return False
    wholes = [int(match[1][:9]) for match in matches if match]
    commas = [at for at, line in enumerate(lines) if "," in line]
    is_one_a_line = len(commas) == len(wholes) == len(lines) - commas[0] > 1
    is_index = is_one_a_line and wholes in (list(range(len(wholes))), list(range(1, len(wholes) + 1)))
    is_headed = commas[0] > 0 and says_percent(lines[commas[0] - 1])
    if not is_index or is_headed or any(re.search(r",0\d", word) for word in words):
        return True
    if words[-1].endswith("%"):
        raise InputError(
            f"{source}: '{words[-1]}' may be one number, or an index and a reward. "
            "Write decimals with a point, or put a space after a comma that separates.",
            "rewards",
        )
    return wholes[-1] < 2
