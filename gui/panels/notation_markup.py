"""The publications' notation as markup, without Qt."""

import re
from collections.abc import Callable, Mapping
from html import escape

from simulation.core.notation import NODE_SYMBOL, explain_node, plain_digits

_SCHEME = r"L_(?:RI|RP|RεP)"
_WORD = re.compile(rf"(?<![\w'])(?:(?P<node>{NODE_SYMBOL})|(?P<scheme>{_SCHEME})|P\(R\)|\w+)|←")
_ARTICLE = "a"
_BEFORE_A_SYMBOL = ("+ ", "− ")


def marked_up(text: str, glossary: Mapping[str, str], explained: Callable[[str, str], str]) -> str:
    """Plain text as markup. Whatever the text holds stays text. `explained` joins a symbol to its meaning."""
    parts = []
    end = 0
    for found in _WORD.finditer(text):
        word = found[0]
        shown = escape(word)
        meaning = glossary.get(word, "")
        if found["node"]:
            shown = f"{word[0]}<sub>{plain_digits(word[1:])}</sub>"
            meaning = explain_node(word)
        elif found["scheme"]:
            shown = f"L<sub>{word[2:]}</sub>"
        elif word == _ARTICLE and not text.endswith(_BEFORE_A_SYMBOL, 0, found.start()):
            meaning = ""
        if meaning:
            shown = explained(shown, meaning)
        parts += [escape(text[end : found.start()]), shown]
        end = found.end()
    return "".join([*parts, escape(text[end:])])
