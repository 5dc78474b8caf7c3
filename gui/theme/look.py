"""A theme with its size of type, and Qt's fonts and pens for it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen

from gui.theme.palette import LIGHT, Theme, blend

LANE_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


@dataclass(frozen=True)
class Look:
    theme: Theme = LIGHT
    scale: float = 1.0
    """Of type and marks."""
    motion: bool = True

    def font(self, pixels: float = 12, bold: bool = False) -> QFont:
        return font(round(pixels * self.scale), bold)

    def for_projector(self, scale: float) -> "Look":
        theme = self.theme
        strong = replace(theme, muted=blend(theme.muted, theme.ink, 0.6), faint=blend(theme.faint, theme.ink, 0.22))
        return replace(self, theme=strong, scale=scale)


@lru_cache(maxsize=128)
def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(max(pixels, 1))
    made.setBold(bold)
    return made


@lru_cache(maxsize=4096)
def color(name: str, alpha: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(alpha)
    return made


@lru_cache(maxsize=4096)
def pen(
    name: str,
    width: float = 1.0,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap,
) -> QPen:
    return QPen(color(name), width, style, cap, Qt.PenJoinStyle.RoundJoin)
