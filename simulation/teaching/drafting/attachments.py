"""The files that a lesson names: its pictures, scenarios and reward tables."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from simulation.core.errors import InputError
from simulation.files.disk import read_bytes, replacing
from simulation.files.markdown import markdown_text
from simulation.teaching.drafting.plain_text import MARKDOWN, is_format_1
from simulation.teaching.drafting.source import Keys, Source, value_at, values_of, with_value

_ADDRESS = re.compile(r"(\]\(\s*|^ {0,3}\[[^\]]+\]:\s*)(<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))+)", re.MULTILINE)


def picture_markdown(picture: Path) -> str:
    return f"![{markdown_text(picture.stem).replace(']', '')}]({_address(picture)})"


def _address(picture: Path) -> str:
    return quote(picture.as_posix(), safe="/:")


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  (pathlib raises for a name that is too long)


def copy_beside(file: Path, folder: Path, name: Path | None = None) -> Path:
    """Returns the copy's path from `folder`. It replaces no other file."""
    if file.resolve().is_relative_to(folder.resolve()):
        return file.resolve().relative_to(folder.resolve())
    name = name or Path(file.name)
    data = read_bytes(file)
    names = (name.with_stem(f"{name.stem}-{number}") if number > 1 else name for number in count(1))
    free = next(each for each in names if not (folder / each).exists() or _holds(folder / each, data))
    if not (folder / free).exists():
        try:
            (folder / free).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write {folder / free}: {error.strerror}.") from error
        with replacing(folder / free) as scratch:
            scratch.write_bytes(data)
    return free


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and read_bytes(path) == data


def moved(source: Source, old: Path | None, new: Path) -> Source:
    """For a lesson that goes to another folder. Pictures are copied along; other files are named where they are."""
    folder = old or Path()
    pages = []
    for page in source.pages:
        table = values_of(page)
        for keys in () if is_format_1(source) else MARKDOWN:
            if isinstance(text := value_at(table, keys), str):
                page = with_value(page, keys, _ADDRESS.sub(lambda match: _moved_picture(match, folder, new), text))
        for keys in _places_of_files(table.get("scenario")) if old else ():
            page = with_value(page, keys, _moved_files(value_at(table, keys), folder, new))
        pages.append(page)
    return source._replace(pages=tuple(pages))


def _moved_picture(match: re.Match[str], old: Path, new: Path) -> str:
    name = Path(unquote(re.sub(r"\\([^\w\s])", r"\1", match[2].strip("<>"))))
    if not _is_file(old / name):
        return match[0]
    is_inside = not name.is_absolute() and ".." not in name.parts
    copy = copy_beside(old / name, new, name if is_inside else None)
    return match[0] if copy == name else match[1] + _address(copy)


def _places_of_files(scenario: Any) -> Iterator[Keys]:
    if isinstance(scenario, str):
        yield ("scenario",)
    elif isinstance(environment := value_at(scenario, ("environment",)), dict):
        yield from (("scenario", "environment", key) for key in environment if key not in ("kind", "model", "names"))


def _moved_files(value: Any, old: Path, new: Path) -> Any:
    if isinstance(value, list):
        return [_moved_files(each, old, new) for each in value]
    if not isinstance(value, str) or Path(value).is_absolute() or not _is_file(old / value):
        return value
    file = (old / value).resolve()
    is_same_drive = file.anchor == new.resolve().anchor
    return (Path(os.path.relpath(file, new.resolve())) if is_same_drive else file).as_posix()
