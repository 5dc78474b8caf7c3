"""A lesson that is being edited: its text, every change that can be made to it, and the way back."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from resources import ROOT
from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.files.disk import read_bytes, replacing, stamp_of
from simulation.teaching.drafting import attachments, plain_text
from simulation.teaching.drafting.runs import Run, runs_of, showing
from simulation.teaching.drafting.saved import KeptDraft, source_of, written_like
from simulation.teaching.drafting.source import Keys, Source, page_text, value_at, values_of, with_value
from simulation.teaching.lesson import FORMAT, Lesson

Changes = Mapping[Keys, Any]
"""None removes a key."""
NEW_HEADER = f'format = {FORMAT}\ntitle = "A new lesson"\n'


class ChangedOnDisk(InputError):
    """Saving would write over somebody's newer work."""


class _Version(NamedTuple):
    source: Source
    folder: Path | None
    page: int


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(ROOT.resolve())


class Draft:
    """It may hold mistakes, but it is always valid TOML with at least one page."""

    def __init__(self, kept: KeptDraft) -> None:
        self.source = kept.source
        self.folder = kept.folder
        """What the names of its files are relative to."""
        self.path = kept.path
        """Where it is saved. A bundled lesson has no such place."""
        self.index = 0
        """The page that is being edited."""
        self._original = kept.original
        self._saved = source_of(kept.original) if kept.original else None
        self._past: list[_Version] = []
        self._future: list[_Version] = []
        self._typing: tuple[object, ...] | None = None

    @classmethod
    def new(cls, table: Values, run: Run | None = None) -> "Draft":
        draft = cls(KeptDraft(Source(NEW_HEADER, showing([page_text(table)], [run])), None, None, b""))
        if not run:
            draft._saved = draft.source  # an empty page is nothing to lose
        return draft

    @classmethod
    def open(cls, path: Path) -> "Draft":
        data = read_bytes(path)
        path = path.absolute()
        return cls(KeptDraft(source_of(data), path.parent, None if is_bundled(path) else path, data))

    @property
    def kept(self) -> KeptDraft:
        return KeptDraft(self.source, self.folder, self.path, self._original)

    @property
    def header(self) -> Values:
        return values_of(self.source.header)

    @property
    def tables(self) -> list[Values]:
        return [values_of(page) for page in self.source.pages]

    @property
    def runs(self) -> list[Run | None]:
        return runs_of(self.source.pages)

    @property
    def page(self) -> Values:
        """The one that is being edited, with its words as Markdown in either format."""
        table = dict(values_of(self.source.pages[self.index]))
        for key, *_ in plain_text.WORDS if plain_text.is_format_1(self.source) else ():
            if isinstance(table.get(key), str):
                table[key] = plain_text.as_markdown(table[key])
        return table

    def lesson(self) -> Lesson:
        return Lesson.parse({**self.header, "pages": self.tables}, self.folder or Path())

    def go_to(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.source.pages) - 1)
        self.end_typing()

    def set_header(self, key: str, text: str | None) -> None:
        source = self.source._replace(header=with_value(self.source.header, (key,), text))
        self._take(source, self.index, typing=(key,))

    def change(self, changes: Changes, *, is_typing: bool = False, run: Run | None = None) -> None:
        """Of the page that is being edited. Typing in one field is one step to undo, until `end_typing`."""
        source = self.source
        if plain_text.is_format_1(source):
            source, changes = _in_fitting_format(source, changes)
        runs = self.runs
        pages = list(source.pages)
        if run:
            changes = {**{(key,): None for key in Run._fields}, **changes}
        for keys, value in changes.items():
            pages[self.index] = with_value(pages[self.index], keys, value)
        if old := runs[self.index]:
            runs[self.index] = old._replace(**{key: changes[key,] for key in Run._fields if (key,) in changes})
        runs[self.index] = run or runs[self.index]
        typing = (self.index, *changes) if is_typing else None
        self._take(source._replace(pages=showing(pages, runs)), self.index, typing)

    def insert(self, table: Values, run: Run | None = None) -> None:
        """After the page that is being edited."""
        self._arrange(lambda pages: pages.insert(self.index + 1, (page_text(table), run)), self.index + 1)

    def duplicate(self) -> None:
        self._arrange(lambda pages: pages.insert(self.index, pages[self.index]), self.index + 1)

    def delete(self) -> None:
        if len(self.source.pages) > 1:
            self._arrange(lambda pages: pages.pop(self.index), self.index)

    def move(self, to: int) -> None:
        if 0 <= to < len(self.source.pages):
            self._arrange(lambda pages: pages.insert(to, pages.pop(self.index)), to)

    def _arrange(self, rearrange: Callable[[list[tuple[str, Run | None]]], object], index: int) -> None:
        pairs = list(zip(self.source.pages, self.runs, strict=True))
        rearrange(pairs)
        pages = showing([page for page, _ in pairs], [run for _, run in pairs])
        self._take(self.source._replace(pages=pages), index)

    def _take(self, source: Source, index: int, typing: tuple[object, ...] | None = None) -> None:
        if source != self.source:
            if plain_text.is_format_1(source) and plain_text.needs_format_2(source):
                source = plain_text.in_format_2(source)
            if not typing or typing != self._typing:
                self._past.append(self._version)
            self._future.clear()
            self.source = source
            self._typing = typing
        self.index = min(index, len(source.pages) - 1)

    def picture_markdown(self, picture: Path) -> str:
        """A saved lesson gets a copy beside it now, and any other when it is saved."""
        name = attachments.copy_beside(picture, self.path.parent) if self.path else picture.absolute()
        return attachments.picture_markdown(name)

    def end_typing(self) -> None:
        self._typing = None

    @property
    def _version(self) -> _Version:
        return _Version(self.source, self.folder, self.index)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, towards: list[_Version], behind: list[_Version]) -> None:
        if not towards:
            return
        source, folder, index = towards[-1]
        if self.folder and folder != self.folder:
            source = attachments.moved(source, folder, self.folder)
        towards.pop()
        is_one_page = len(source.pages) == len(self.source.pages)
        behind.append(self._version._replace(page=index) if is_one_page else self._version)
        self.source = source
        self.go_to(index)

    @property
    def is_unsaved(self) -> bool:
        return self.source != self._saved or bool(self.path and not stamp_of(self.path))

    @property
    def is_changed_on_disk(self) -> bool:
        return bool(self.path and self.path.is_file() and read_bytes(self.path) != self._original)

    def reload(self) -> None:
        """Undo brings back what was in the editor."""
        assert self.path
        data = read_bytes(self.path)
        source = source_of(data)
        titles = [[value_at(values_of(page), ("title",)) for page in each.pages] for each in (self.source, source)]
        self._past.append(self._version)
        self._future.clear()
        self._note_saved(source, data)
        self.go_to(same_page(titles[0], titles[1], self.index))

    def save(self, path: Path, *, over_newer: bool = False) -> None:
        path = path.absolute()
        if is_bundled(path):
            raise InputError("That folder holds Treewalk's own files. Save the lesson in another.")
        if self.path and path.resolve() == self.path.resolve() and self.is_changed_on_disk and not over_newer:
            raise ChangedOnDisk(f"{path.name} has changed on disk since it was opened.")
        with replacing(path) as scratch:
            is_at_home = self.folder and self.folder.resolve() == path.parent.resolve()
            source = self.source if is_at_home else attachments.moved(self.source, self.folder, path.parent)
            data = written_like(self._original, source)
            scratch.write_bytes(data)
        self.path = path
        self.folder = path.parent
        self._note_saved(source, data)
        self.end_typing()

    def _note_saved(self, source: Source, data: bytes) -> None:
        self.source = source
        self._saved = source
        self._original = data


def same_page(old_titles: list[Any], new_titles: list[Any], index: int) -> int:
    """Where a page is after the file has changed: the nearest with its title, or else its old place."""
    namesakes = [at for at, title in enumerate(new_titles) if title == old_titles[index]]
    return min(namesakes, key=lambda at: abs(at - index), default=min(index, len(new_titles) - 1))


def _in_fitting_format(source: Source, changes: Changes) -> tuple[Source, Changes]:
    """Words come as Markdown. Format 1 takes them only if plain text can say the same."""
    words = {keys: plain_text.as_plain(text) for keys, text in changes.items() if keys in plain_text.WORDS and text}
    return (plain_text.in_format_2(source), changes) if None in words.values() else (source, {**changes, **words})
