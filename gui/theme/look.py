"""Colours and type. Each colour has one meaning, and the hues are those of Okabe and Ito's colour-blind-safe set."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen


@dataclass(frozen=True)
class Theme:
    name: str
    paper: str
    panel: str
    ink: str
    """Text, and the truth: the target and the true rewards."""
    muted: str
    faint: str
    weight: str
    """Probability, or share of time."""
    active: str
    """What the learner does now: the walker, or the sampled path."""
    pursuit: str
    """Estimates, and the pursued path."""
    jump: str
    wrong: str
    """Lies, penalties and errors."""

    def lane(self, index: int) -> str:
        return (self.weight, self.active, self.pursuit, self.jump)[index]


LIGHT = Theme(
    name="light",
    paper="#ffffff",
    panel="#f4f5f7",
    ink="#1c2430",
    muted="#5d6878",
    faint="#d3d8e0",
    weight="#0072b2",
    active="#e08600",
    pursuit="#009e73",
    jump="#a8449a",
    wrong="#c8430a",
)
DARK = Theme(
    name="dark",
    paper="#14181f",
    panel="#1c222b",
    ink="#eef1f5",
    muted="#9ca8b8",
    faint="#39424f",
    weight="#56b4e9",
    active="#f5a623",
    pursuit="#2fcf9f",
    jump="#e293d2",
    wrong="#ff7a52",
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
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
def blend(first: str, second: str, share: float) -> str:
    """The first colour, moved a share of the way to the second."""
    a = QColor(first)
    b = QColor(second)
    channels = zip((a.red(), a.green(), a.blue()), (b.red(), b.green(), b.blue()), strict=True)
    return "#" + "".join(f"{round(x + (y - x) * share):02x}" for x, y in channels)


@lru_cache(maxsize=4096)
def pen(
    name: str,
    width: float = 1.0,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap,
) -> QPen:
    return QPen(color(name), width, style, cap, Qt.PenJoinStyle.RoundJoin)
