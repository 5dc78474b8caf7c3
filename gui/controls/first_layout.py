"""How the window opens on a screen where it has no remembered layout."""

from typing import NamedTuple

from PySide6.QtCore import QSize

ROOMY = QSize(1680, 960)
FRAME = QSize(16, 48)
"""Room for the title bar and the borders, whose size is unknown until the window shows."""
WIDTH_FOR_BOTH_PANELS = 1000
HEIGHT_FOR_PLOTS = 690
"""In less, the plots would leave the stage under the 380 pixels that a deep tree needs."""


class FirstLayout(NamedTuple):
    size: QSize
    is_maximized: bool
    shows_debugger: bool
    shows_plots: bool


def first_layout(screen: QSize) -> FirstLayout:
    """`screen` is without task bars, in the pixels that widgets are measured in."""
    size = (screen - FRAME).boundedTo(ROOMY)
    return FirstLayout(
        size=size,
        is_maximized=size != ROOMY,
        shows_debugger=screen.width() >= WIDTH_FOR_BOTH_PANELS,
        shows_plots=screen.height() >= HEIGHT_FOR_PLOTS,
    )
