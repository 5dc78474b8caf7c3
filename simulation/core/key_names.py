"""Keys in a sentence, as the user's keyboard names them."""

import re
import sys

IS_MAC = sys.platform == "darwin"
ON_A_MAC = {
    "Ctrl+arrows": "⌘ and the arrows",
    "Ctrl+Shift+": "⇧⌘",
    "Ctrl+": "⌘",
    "Shift+": "⇧",
    "Enter": "Return",
}
"""Qt gives a Mac's Command key the shortcuts that are declared with Ctrl."""


def native(sentence: str) -> str:
    """For our own words only: a user's text may hold Enter in another sense."""
    if not IS_MAC:
        return sentence
    return re.sub("|".join(map(re.escape, ON_A_MAC)), lambda key: ON_A_MAC[key[0]], sentence)
