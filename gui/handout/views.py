"""The two sizes in which each picture is drawn, and its colours for both themes at once."""

from dataclasses import fields
from typing import NamedTuple

from gui.stage.marks import Box
from gui.stage.plain_type import text_width
from gui.stage.sheet import Style
from gui.theme.palette import DARK, LIGHT, Theme

STACKED_PANE = 290
STACKED_LEGEND = 70
COLOURS = [each.name for each in fields(Theme) if each.name not in ("name", "lanes")]


def _joined(light: str, dark: str) -> str:
    return light + dark.removeprefix("#")


def apart(colour: str) -> tuple[str, str]:
    """One of `BOTH`, as the light theme and the dark one have it."""
    return colour[:7], f"#{colour[7:]}"


BOTH = Theme(
    name="both",
    lanes=tuple(map(_joined, LIGHT.lanes, DARK.lanes)),  # type: ignore[arg-type]
    **{name: _joined(getattr(LIGHT, name), getattr(DARK, name)) for name in COLOURS},
)
"""A colour has six channels: the light theme's three, then the dark one's. `blend` mixes each by itself."""


class View(NamedTuple):
    name: str
    width: int
    height: int
    scale: float
    stacks: bool

    def box(self, lanes: int) -> Box:
        is_stacked = self.stacks and lanes > 1
        return Box(0, 0, self.width, STACKED_PANE * lanes + STACKED_LEGEND if is_stacked else self.height)

    def style(self, theme: Theme = BOTH) -> Style:
        return Style(theme, self.scale, text_width)


PHONE = View("phone", 374, 440, 1.0, True)
WIDE = View("wide", 900, 460, 1.1, False)
VIEWS = (PHONE, WIDE)
