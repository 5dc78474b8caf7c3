"""Windows writes a path with backslashes, and between double quotes TOML reads each as the start of an escape."""

import os
import re

ADVICE = 'Write a path with forward slashes, as in "C:/data/rewards.csv", or put it between single quotes.'
ESCAPES = {
    "\b": (r"\b", "a backspace"),
    "\t": (r"\t", "a tab"),
    "\n": (r"\n", "a new line"),
    "\f": (r"\f", "a new page"),
    "\r": (r"\r", "a carriage return"),
}
_BAD_ESCAPE = ("Unescaped '\\'", "Invalid hex value", "Escaped character is not")


def explain_syntax(error: Exception, text: str) -> str:
    """The parser's complaint about `text`, with advice if a backslash is its cause."""
    complaint = str(error)
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    escapes_its_quote = line.rstrip().endswith('\\"')
    if complaint.startswith(_BAD_ESCAPE) or escapes_its_quote:
        return f"{complaint}. Between double quotes, a backslash starts an escape, and \\\\ stands for one. {ADVICE}"
    return f"{complaint}."


def as_typed(name: str) -> str:
    return name.translate({ord(character): typed for character, (typed, _) in ESCAPES.items()})


def explain_name(name: str) -> str:
    """Why no file has this name, if backslashes are the likely cause."""
    if found := [f"{typed} as {meaning}" for character, (typed, meaning) in ESCAPES.items() if character in name]:
        return f"between double quotes, TOML reads {' and '.join(found)}. {ADVICE}"
    if "\\" in name and os.sep != "\\":
        return "only Windows takes a backslash for the end of a folder's name. Forward slashes work everywhere."
    return ""
