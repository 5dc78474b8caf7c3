"""What an export says about the scenario that it was made from.

A short scenario is embedded whole. A long one would keep the usual readers from opening the export, so it goes into a
TOML file beside it, and the export names that file.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from pathlib import Path

import tomli_w

from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.files.csv_out import LONGEST_CELL, as_json_cell, fits_a_cell
from simulation.files.disk import read_bytes
from simulation.files.held import KeptBesideError
from simulation.files.toml import as_toml, write_toml_bytes

FILE_KEY = "scenario_file"


class Provenance:
    def __init__(self, export: Path) -> None:
        self._export = export
        self._files: dict[Path, Values] = {}
        self.created: list[Path] = []

    def embed(self, document: Values) -> Values:
        """The scenario or recording itself, or else the name of its file and any keys that replace that file's.

        The limit is a spreadsheet's, which is the tightest of all readers'. It holds for every format alike.
        """
        for path, saved in self._files.items():  # so that the cells of a sweep share a file
            changes = {key: value for key, value in document.items() if saved.get(key) != value}
            reference = {FILE_KEY: path.name, **changes}
            if saved.keys() <= document.keys() and "environment" not in changes and _is_short(reference):
                return reference
        if _is_short(document):
            return document
        path = self._save(document)
        self._files[path] = document
        return {FILE_KEY: path.name}

    def embed_as_toml(self, document: Values) -> str:
        return tomli_w.dumps(self.embed(document))

    def _save(self, document: Values) -> Path:
        """Never over another file. One that holds the same already is used again."""
        text = as_toml(document).encode()
        digest = hashlib.sha256(text).hexdigest()[:8]
        stem = re.sub(r"[^\w.-]+", "-", self._export.stem)[:50].lstrip("-")
        endings = chain([""], (f"-{number}" for number in count(2)))
        paths = (self._export.parent / f"{stem}.scenario-{digest}{ending}.toml" for ending in endings)
        path = next(each for each in paths if not os.path.lexists(each) or _holds(each, text))
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)  # the clipboard's folder is made when first needed
            write_toml_bytes(path, text)
            self.created.append(path)
        return path


def _is_short(document: Values) -> bool:
    """A long one is found out by its number of pieces, without being written out whole."""
    pieces = json.JSONEncoder().iterencode(document)
    return not any(islice(pieces, LONGEST_CELL, None)) and fits_a_cell(as_json_cell(document))


def _holds(path: Path, text: bytes) -> bool:
    try:
        return read_bytes(path) == text
    except InputError:
        return False


@contextmanager
def provenance_of(export: Path) -> Iterator[Provenance]:
    """Around the writing of the export. If that fails or is cancelled, files made for it are taken away again."""
    provenance = Provenance(export)
    try:
        yield provenance
    except KeptBesideError:
        raise
    except BaseException:
        for path in provenance.created:
            with suppress(OSError):
                path.unlink()
        raise
