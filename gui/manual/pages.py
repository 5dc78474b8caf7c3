"""The manual's files, and their HTML. A page is named by its path in the repository, such as docs/window.md."""

import posixpath
import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from resources import ROOT
from simulation import InputError

README = "README.md"
HOMES = (ROOT / "manual", ROOT.parent)
"""A wheel has the pages in the first, and the source that they link to in the second. A clone has all in the second."""
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4)


def find(name: str) -> Path:
    for home in HOMES:
        if (home / name).is_file():
            return home / name
    raise InputError(f"The manual's file {name} is missing from this installation.")


def contents() -> dict[str, str]:
    """Each page's title, as the README's table of the manual lists them."""
    listed = re.findall(r"^\| \[(.+?)\]\((docs/.+?\.md)\)", find(README).read_text("utf-8"), re.MULTILINE)
    return {README: "Overview"} | {name: title for title, name in listed}


def followed(page: str, link: str) -> str:
    """The file that a link's path leads to from that page."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link)) if link else page


def as_html(name: str) -> str:
    """A file of source is shown as it is."""
    text = find(name).read_text("utf-8")
    if name.endswith(".md"):
        return _MARKDOWN.render(text).replace("\n</code></pre>", "</code></pre>")
    return f"<h2>{escape(name)}</h2><pre>{escape(text)}</pre>"
