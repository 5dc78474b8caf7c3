"""A draft's file as it was last read or written, and the draft as it is kept for after a crash."""

import base64
import codecs
import re
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.files.disk import decoded
from simulation.files.toml import read_toml, write_toml
from simulation.teaching.drafting.source import Source

_LINE_END = re.compile(r"\r\n|\r|\n")


def source_of(data: bytes) -> Source:
    return Source.of(_LINE_END.sub("\n", decoded(data)))


def written_like(original: bytes, source: Source) -> bytes:
    """Each line keeps its end, and new lines get the usual one. A changed file is UTF-8, as TOML must be."""
    if original and source_of(original) == source:
        return original
    text = decoded(original)
    old_ends = _LINE_END.findall(text)
    usual = Counter(old_ends).most_common(1)[0][0] if old_ends else "\n"
    lines = source.text.split("\n")[:-1]
    ends = [usual] * len(lines)
    if len(set(old_ends)) > 1:
        old_lines = _LINE_END.split(text)[:-1]
        for old, new, size in SequenceMatcher(None, old_lines, lines, autojunk=False).get_matching_blocks():
            ends[new : new + size] = old_ends[old : old + size]
    if text and text[-1] not in "\r\n":
        ends[-1] = ""
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    return mark + "".join(line + end for line, end in zip(lines, ends, strict=True)).encode(errors="replace")


class KeptDraft(NamedTuple):
    source: Source
    folder: Path | None
    path: Path | None
    original: bytes

    def save(self, path: Path) -> None:
        places = {"folder": str(self.folder or ""), "path": str(self.path or "")}
        write_toml(path, {**places, "text": self.source.text, "original": base64.b64encode(self.original).decode()})

    @classmethod
    def load(cls, path: Path) -> "KeptDraft":
        kept = read_toml(path)
        try:
            folder, own_path = (Path(kept[key]) if kept[key] else None for key in ("folder", "path"))
            return cls(Source.of(kept["text"]), folder, own_path, base64.b64decode(kept["original"]))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path.name} is damaged.") from error
