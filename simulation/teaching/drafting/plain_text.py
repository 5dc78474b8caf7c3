"""Between format 1, whose words are plain text, and format 2, whose words are Markdown."""

import re
from pathlib import Path

from simulation.core.errors import InputError
from simulation.core.notation import one_line
from simulation.files.markdown import markdown_text
from simulation.teaching.drafting.source import Keys, Source, values_of, with_value
from simulation.teaching.lesson import FORMAT, KEYS_OF_FORMAT_1
from simulation.teaching.prose import Prose

WORDS: tuple[Keys, ...] = (("text",), ("then",))
MARKDOWN: tuple[Keys, ...] = (*WORDS, ("question", "ask"))


def is_format_1(source: Source) -> bool:
    return bool(values_of(source.header).get("format", 1) == 1)


def as_plain(markdown: str) -> str | None:
    """Plain text that reads the same, or None if there is none."""
    try:
        prose = Prose.of_markdown(markdown, Path())
    except InputError:
        return None
    if [tag for tag in re.findall(r"<(\w+)", prose.html) if tag != "span"] not in ([], ["p"]):
        return None
    return markdown if prose.plain == one_line(markdown) else prose.plain


def as_markdown(plain: str) -> str:
    return plain if as_plain(plain) == plain else markdown_text(one_line(plain))


def needs_format_2(source: Source) -> bool:
    tables = map(values_of, source.pages)
    return any("until" not in table or table.keys() - set(KEYS_OF_FORMAT_1) for table in tables)


def in_format_2(source: Source) -> Source:
    pages = []
    for page in source.pages:
        for keys in WORDS:
            if isinstance(text := values_of(page).get(keys[0]), str):
                page = with_value(page, keys, as_markdown(text))
        pages.append(page)
    return Source(with_value(source.header, ("format",), FORMAT), tuple(pages))
