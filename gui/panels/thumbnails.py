"""The small pictures of the start page and of the games. `python -m tests.thumbnails` draws them."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap

from gui.theme.palette import Theme
from resources import ROOT


def thumbnail_path(name: str, theme: Theme) -> Path:
    return ROOT / "thumbnails" / f"{name}-{theme.name}.png"


def thumbnail(name: str, theme: Theme, width: int, density: float) -> QPixmap:
    whole = QPixmap(thumbnail_path(name, theme))
    picture = whole.scaledToWidth(round(width * density), Qt.TransformationMode.SmoothTransformation)
    picture.setDevicePixelRatio(density)
    return picture
