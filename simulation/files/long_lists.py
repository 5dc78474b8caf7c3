"""Reads TOML whose lists hold up to millions of entries, over which tomllib alone takes seconds and says nothing.

Plain numbers and texts are written alike in TOML and JSON. So the bulk of a long list is read as JSON, a block at a
time, and tomllib reads the rest of the file with a token in its place.
"""

import json
import re
import secrets
import tomllib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from simulation.core.errand import MANY, report
from simulation.core.parameters import Values

BLOCK_ENTRIES = 2000
READING_SHARE = 0.6
"""Of opening a file. The rest goes into checking it."""
_NUMBER = r"-?(?:0|[1-9][0-9]{0,17}+)(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]++)?+"
_TEXT = r'"(?:[^"\\\x00-\x1f\x7f]++|\\["\\])*+"'
_ENTRY = rf"[ \t\n]*+(?:{_NUMBER}|{_TEXT})[ \t\n]*+,"


def parse_toml(text: str) -> Values:
    """As `tomllib.loads`."""
    rest, bulks = _cut_out(text)
    if bulks:
        with suppress(tomllib.TOMLDecodeError):  # it is raised again below, with the right line
            document = _loads(rest)
            _put_back(document, bulks)
            if not bulks:  # or what looked like a list was within a text or a comment
                return document
    return _loads(text)


def _cut_out(text: str) -> tuple[str, dict[str, list[Any]]]:
    """The text with a token as the first entry of each long list, and the entries that each token stands for."""
    blocks = re.compile(f"(?:{_ENTRY}){{{BLOCK_ENTRIES}}}")
    bulks = {}
    kept = []
    kept_from = 0
    at = 0
    while start := text.find("[", at) + 1:
        at = start
        entries = []
        while block := blocks.match(text, at):
            entries += json.loads(f"[{block[0].removesuffix(',')}]")
            at = block.end()
            if len(entries) > MANY:
                report(READING_SHARE * at / len(text))
        if entries:
            token = secrets.token_hex(16)
            bulks[token] = entries
            kept += [text[kept_from:start], f'"{token}",']
            kept_from = at
    return "".join([*kept, text[kept_from:]]), bulks


def _put_back(value: Any, bulks: dict[str, list[Any]]) -> None:
    if isinstance(value, dict | list):
        for entry in value.values() if isinstance(value, dict) else value:
            _put_back(entry, bulks)
    if isinstance(value, list) and value and isinstance(value[0], str) and value[0] in bulks:
        value[:1] = bulks.pop(value[0])


def _loads(text: str) -> Values:
    return tomllib.loads(text, parse_float=_reporting_float(text.count(",") + 1))


def _reporting_float(entries: int) -> Callable[[str], float]:
    """Reading a number is the only moment at which tomllib calls back."""
    counter = count(1)

    def read(text: str) -> float:
        if (done := next(counter)) % MANY == 0:
            report(READING_SHARE * done / entries)
        return float(text)

    return read
