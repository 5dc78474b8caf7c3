"""Puts the player, its style and the data into one HTML file that may load nothing."""

import base64
import hashlib
import re
from collections.abc import Mapping
from html import escape
from string import Template

from gui.handout.views import COLOURS
from gui.theme.palette import DARK, LIGHT, Theme
from resources import ROOT
from simulation.version import __version__

PLAYER = ROOT / "player"
MAIN = "main.js"
_MODULE_WORDS = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def _read(name: str) -> str:
    return (PLAYER / name).read_text("utf-8")


def _script() -> str:
    """The modules as one, so no two may use the same name at their top level."""
    names = sorted((path.name for path in PLAYER.glob("*.js")), key=lambda name: (name == MAIN, name))
    return "\n".join(_MODULE_WORDS.sub("", _read(name)) for name in names)


def _variables(theme: Theme) -> str:
    return f"color-scheme: {theme.name}; " + " ".join(f"--{name}: {getattr(theme, name)};" for name in COLOURS)


def _style() -> str:
    dark = _variables(DARK)
    return (
        f":root {{ {_variables(LIGHT)} }}\n"
        f'@media screen {{ :root[data-theme="dark"] {{ {dark} }} }}\n'
        f"@media screen and (prefers-color-scheme: dark) {{ :root:not([data-theme]) {{ {dark} }} }}\n"
        f"{_read('player.css')}{_read('worksheet.css')}"
    )


def _allowing(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _page(title: str, body: str, script: str = "", data: str = "") -> str:
    """The data comes last, so that the script can report a file that is cut off."""
    style = _style()
    scripts = _allowing(script) if script else "'none'"
    policy = f"default-src 'none'; script-src {scripts}; style-src {_allowing(style)}; img-src data:"
    if script:
        body += f'<script type="module">{script}</script>'
    return Template(_read("page.html")).substitute(
        policy=f"{policy}; base-uri 'none'; form-action 'none'",
        version=__version__,
        title=escape(title),
        style=style,
        body=body + data,
    )


def handout_page(title: str, blocks: Mapping[str, str]) -> str:
    data = "".join(f'<script type="text/plain" id="data-{name}">{text}</script>\n' for name, text in blocks.items())
    return _page(title, _read("player.html"), _script(), data)


def index_page(title: str, entries: list[tuple[str, str, str]]) -> str:
    """An entry has an address, a title and a line about it."""
    items = "".join(
        f'<li><a href="{escape(address)}">{escape(name)}</a><p>{escape(about)}</p></li>\n'
        for address, name, about in entries
    )
    return _page(title, Template(_read("index.html")).substitute(title=escape(title), items=items))
