"""The Help menu."""

from PySide6.QtWidgets import QMessageBox, QWidget

from gui import widgets
from gui.controls.commands import Commands
from simulation import __version__

ABOUT = f"""Treewalk {__version__}: watch learning automata learn.

HDPA: Omslandseter, Jiao, Zhang, Yazidi and Oommen, IEEE TNNLS, 2022.
HCPA: Yazidi, Zhang, Jiao and Oommen, 2020.
HSSL: Yazidi, Granmo, Oommen and Goodwin, 2012.
LA-HSSL and multilevel jumps: Shahbazi, University of Agder, 2012."""


def add_help(window: QWidget, commands: Commands) -> None:
    def show_keys() -> None:
        widgets.show_html(window, "Keys", commands.keys_as_html(), 1020, 540)

    commands.add("Help", "keys", "Keys", show_keys, "?")
    commands.add("Help", "about", "About Treewalk", lambda: QMessageBox.about(window, "Treewalk", ABOUT))
