"""The field's terms, and where they occur in a text."""

import re
from functools import cache

from resources import ROOT
from simulation.files.toml import read_toml


@cache
def _entries() -> dict[str, dict]:
    return read_toml(ROOT / "glossary.toml")


def meanings() -> dict[str, str]:
    """By term, in the order of the alphabet."""
    return {term: _entries()[term]["meaning"] for term in sorted(_entries(), key=str.casefold)}


@cache
def _spellings() -> list[tuple[str, str]]:
    """Each with its meaning. The longest come first, so that a phrase wins over a word in it."""
    pairs = [
        (spelling, entry["meaning"])
        for term, entry in _entries().items()
        for spelling in (term, *entry.get("also", ()))
    ]
    return sorted(pairs, key=lambda pair: -len(pair[0]))


@cache
def _pattern() -> re.Pattern[str]:
    """It has a group for each spelling."""
    groups = []
    for spelling, _ in _spellings():
        words = r"\s+".join(re.escape(word) for word in spelling.split())
        groups.append(f"((?i:{words}))" if spelling.islower() else f"({words})")
    return re.compile(rf"(?<![\w-])(?:{'|'.join(groups)})(?![\w-])")


def terms_in(text: str) -> list[tuple[int, int, str]]:
    """The start, the end and the meaning of each term in a plain text, in order. Only its first use counts."""
    found: dict[str, tuple[int, int, str]] = {}
    for match in _pattern().finditer(text):
        assert match.lastindex
        meaning = _spellings()[match.lastindex - 1][1]
        found.setdefault(meaning, (match.start(), match.end(), meaning))
    return list(found.values())
