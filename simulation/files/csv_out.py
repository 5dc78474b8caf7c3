"""CSV files for spreadsheets and scripts."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from simulation.core.parameters import Values
from simulation.files.disk import replacing

LONGEST_CELL = 32_767
"""Excel's limit. It counts in UTF-16, where a character takes one place or two."""


def fits_a_cell(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= LONGEST_CELL


def shortened(text: str) -> str:
    """For a name or a title, which the scenario holds in full."""
    return text if fits_a_cell(text) else text[: LONGEST_CELL // 2] + "…"


def as_text_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the user's text as a formula."""
    return shortened(f"'{text}" if text.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n")) else text)


def as_json_cell(document: Values) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def csv_writer(path: Path) -> Iterator[Any]:
    """The byte-order mark is what makes Excel read the file as UTF-8."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        yield csv.writer(file)


def write_csv(path: Path, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with csv_writer(path) as writer:
        writer.writerow(heading)
        writer.writerows(rows)
