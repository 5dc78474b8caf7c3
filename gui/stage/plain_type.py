"""Measures text without Qt, for pictures that a browser will show."""

from functools import lru_cache
from pathlib import Path

import matplotlib
from PIL import ImageFont

FONT = "DejaVu Sans"
"""matplotlib brings it along. It is wider than those that a browser may take in its place, so labels stay apart."""
MEASURED_AT = 100


@lru_cache(maxsize=2)
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", name), MEASURED_AT)


@lru_cache(maxsize=8192)
def text_width(text: str, pixels: int, bold: bool) -> float:
    return _font(bold).getlength(text) * pixels / MEASURED_AT
