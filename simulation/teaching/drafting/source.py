"""A lesson's TOML, cut into a header and pages. A change to one value leaves every other character alone."""

import re
import tomllib
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import tomli_w

from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.files.backslashes import explain_syntax

Keys = tuple[str, ...]
_PAGE_HEADING = re.compile(r"""^[ \t]*\[\[[ \t]*(["']?)pages\1[ \t]*\]\]""", re.MULTILINE)
_INNER_HEADING = re.compile(r"""^[ \t]*\[\[?[ \t]*(["']?)pages\1[ \t]*\.""", re.MULTILINE)


class Source(NamedTuple):
    """Each part is valid TOML by itself, and ends its last line. A page begins with the comments above it."""

    header: str
    pages: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Source":
        try:
            tables = tomllib.loads(text).get("pages")
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"It is not valid TOML: {explain_syntax(error, text)}") from error
        if not (isinstance(tables, list) and tables and all(isinstance(each, dict) for each in tables)):
            raise InputError("A lesson needs at least one page, written [[pages]].", "pages")
        header, *pages = _cut(text if text.endswith("\n") else text + "\n", _PAGE_HEADING)
        return cls(header, tuple(pages)) if pages else _with_headings(header)

    @property
    def text(self) -> str:
        return self.header + "".join(self.pages)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _cut(text: str, heading: re.Pattern[str], most: int | None = None) -> list[str]:
    """What looks like a heading inside a string is none, and the text before it is then not valid."""
    parts: list[str] = []
    done = 0
    for match in heading.finditer(text):
        if len(parts) != most and _is_toml(text[done : match.start()]):
            parts.append(_without_lead_in(text[done : match.start()]))
            done += len(parts[-1])
    return [*parts, text[done:]]


def _without_lead_in(text: str) -> str:
    """The comments at its end belong to what follows, unless they hang on its last line and a gap comes after."""
    lines = re.findall(r".*\n", text)
    end = len(lines)
    while end and lines[end - 1].strip()[:1] in ("", "#") and _is_toml("".join(lines[: end - 1])):
        end -= 1
    gap = next((at for at in range(end, len(lines)) if not lines[at].strip()), end)
    return "".join(lines[:gap])


def _with_headings(text: str) -> Source:
    """For pages that are written as one array. Each gets a heading, under the comments that stood before it."""
    import tomlkit

    document: Any = tomlkit.parse(text)
    array = document["pages"]
    rest = array.as_string()
    pages = []
    for table in array:
        before, _, rest = rest.partition(table.as_string())
        pages.append("\n" + _comments_in(before) + page_text(table.unwrap()).lstrip())
    pages[-1] += _comments_in(rest + array.trivia.comment)
    del document["pages"]
    return Source(document.as_string(), tuple(pages))


def _comments_in(text: str) -> str:
    return "".join(f"{comment}\n" for comment in re.findall("#.*", text))


@lru_cache(256)
def values_of(part: str) -> Values:
    """Of the header or of a page. The result is shared, and must not be changed."""
    main, *inner = _cut(part, _INNER_HEADING, most=1)
    if inner and not _parsed(main).keys() & _parsed(inner[0]).keys():
        return _parsed(main) | _parsed(inner[0])  # so that typing does not read a long list of rewards again
    return _parsed(part)


@lru_cache(256)
def _parsed(text: str) -> Values:
    values = tomllib.loads(text)
    page = values.get("pages", values)
    return page[0] if isinstance(page, list) else page


def value_at(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_entry(*each) for each in value.items()) + " }" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    in_lines = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({"v": value}, multiline_strings=in_lines).removeprefix("v = ").removesuffix("\n")


def _entry(key: str, value: Any) -> str:
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + _literal(value)


def _lines(table: Values) -> str:
    return "".join(f"{_entry(*each)}\n" for each in table.items())


def page_text(table: Values) -> str:
    return f"\n[[pages]]\n{_lines(table)}"


def _replaced(table: Any, keys: Keys, value: Any) -> Any:
    if not keys:
        return value
    table = table if isinstance(table, dict) else {}
    changed = {**table, keys[0]: _replaced(table.get(keys[0]), keys[1:], value)}
    return {key: entry for key, entry in changed.items() if entry is not None}


def with_value(part: str, keys: Keys, value: Any) -> str:
    """None removes the key. The smallest piece that holds the change is written anew."""
    from tomlkit.exceptions import TOMLKitError

    old = values_of(part)
    if value_at(old, keys) == value:
        return part
    wanted = _replaced(old, keys, value)
    if keys == ("scenario",) and isinstance(value, dict):
        return f"{with_value(part, keys, None)}[pages.scenario]\n{_lines(value)}"
    main, *inner = _cut(part, _INNER_HEADING, most=1)
    if inner and keys[0] in _parsed(inner[0]):
        main = part
        inner = []
    for depth in range(len(keys), 0, -1):
        with suppress(TOMLKitError, tomllib.TOMLDecodeError, KeyError, TypeError):
            changed = _written(main, keys[:depth], value_at(wanted, keys[:depth])) + "".join(inner)
            found = values_of(changed)
            if found == wanted or repr(_sorted(found)) == repr(_sorted(wanted)):  # nan is unequal to itself
                return changed
    raise InputError(f"{'.'.join(keys)} is written in a way that the editor cannot change. Edit the file.", keys[0])


def _sorted(value: Any) -> Any:
    return {key: _sorted(value[key]) for key in sorted(value)} if isinstance(value, dict) else value


def _written(part: str, keys: Keys, value: Any) -> str:
    import tomlkit  # the window starts sooner without it
    from tomlkit.items import InlineTable

    document: Any = tomlkit.parse(part)
    table = document["pages"][0] if "pages" in document else document
    for key in keys[:-1]:
        table = table[key]
    if isinstance(table, InlineTable) and (value is None or keys[-1] not in table):
        raise KeyError(keys[-1])  # tomlkit would leave its spaces and commas untidy
    if value is None:
        del table[keys[-1]]
    else:
        table[keys[-1]] = tomlkit.value(_literal(value))
    text = document.as_string()
    return text if text.endswith("\n") else text + "\n"
