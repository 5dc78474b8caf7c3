"""Plain text as Markdown that reads the same."""

import re


def markdown_text(text: str) -> str:
    """A bracket is harmless unless it could begin a link, or define one."""
    text = re.sub(r"[\\`*_<>|&~^$#!@]|\[(?![-+\d., ]+\]$)|^[-+=]\B", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)  # or it would begin a list
