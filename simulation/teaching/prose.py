"""A lesson's words: Markdown in, and safe HTML and plain text out."""

import base64
import io
import re
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from simulation.core.errors import InputError
from simulation.core.notation import one_line
from simulation.files.backslashes import as_typed, explain_name
from simulation.files.disk import read_bytes
from simulation.teaching.glossary import terms_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
LARGEST_PICTURE = 10 * 2**20
LINK_SCHEMES = ("http", "https", "mailto")
_BROKEN_PICTURE = re.compile(r"!\[[^\[\]]*\]\(([^\s()\x08]+[\t\n\r\f\x08][^ ()\"']*\.\w{3,4})\)")
"""Its path had a backslash, which TOML took for an escape. Markdown would show it as text."""


class Prose(NamedTuple):
    html: str = ""
    """It runs nothing and loads nothing, since its pictures are inside it."""
    plain: str = ""
    """On one line, for a caption or a cell."""

    @classmethod
    def of_text(cls, text: str) -> "Prose":
        """Every character stands for itself."""
        line = one_line(text)
        return cls(f"<p>{_with_terms(line, set())}</p>\n" if line else "", line)

    @classmethod
    def of_markdown(cls, text: str, folder: Path) -> "Prose":
        """Pictures are relative to `folder`."""
        if broken := _BROKEN_PICTURE.search(text):
            raise InputError(f"Cannot read the picture {as_typed(broken[1])}: {explain_name(broken[1])}", "text")
        parser = _parser()
        blocks = parser.parse(text)
        for token in (token for block in blocks for token in block.children or ()):
            if token.type == "image":
                token.attrs["src"] = _embedded(str(token.attrs["src"]), folder)
            elif token.type == "link_open":
                _check_link(str(token.attrs["href"]))
        return cls(parser.renderer.render(blocks, parser.options, {"explained": set()}), one_line(_plain(blocks)))

    def __bool__(self) -> bool:
        return bool(self.html)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # the window starts sooner without it
    from mdit_py_plugins.subscript import sub_plugin
    from mdit_py_plugins.superscript import superscript_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").use(sub_plugin).use(superscript_plugin)
    parser.add_render_rule(
        "text", lambda _, tokens, at, options, env: _with_terms(tokens[at].content, env["explained"])
    )
    return parser


def _with_terms(text: str, explained: set[str]) -> str:
    """As HTML. A term of the glossary carries its meaning, unless that is among those `explained` already."""
    parts = []
    done = 0
    for start, end, meaning in terms_in(text):
        if meaning not in explained:
            explained.add(meaning)
            parts.append(f'{escape(text[done:start])}<span class="term" title="{escape(meaning)}">')
            parts.append(f"{escape(text[start:end])}</span>")
            done = end
    return "".join(parts) + escape(text[done:])


def _plain(tokens: Iterable["Token"]) -> str:
    parts = []
    for token in tokens:
        if token.type == "inline":
            parts.append(_plain(token.children or ()))
        elif token.block or token.type in ("softbreak", "hardbreak"):
            parts.append(f" {token.content} ")
        elif token.type == "sup_open":
            parts.append("^")
        elif token.type != "image":
            parts.append(token.content)
    return "".join(parts)


def _check_link(address: str) -> None:
    if urlsplit(address).scheme not in LINK_SCHEMES:
        raise InputError(f"The link to '{unquote(address)}' must begin with https:, http: or mailto:.", "text")


def _embedded(address: str, folder: Path) -> str:
    from PIL import Image

    name = unquote(address)
    if len(urlsplit(address).scheme) > 1:  # one letter is a drive
        raise InputError(f"The picture '{name:.80}' must be a file, so that the lesson works offline.", "text")
    data = read_bytes(folder / name)
    if len(data) > LARGEST_PICTURE:
        raise InputError(f"The picture {name} is larger than the limit of {LARGEST_PICTURE // 2**20} MB.", "text")
    try:
        kind = Image.open(io.BytesIO(data), formats=PICTURE_FORMATS).get_format_mimetype()
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{name} is not a picture that can be shown. Use PNG, JPEG, GIF or WebP.", "text") from error
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
