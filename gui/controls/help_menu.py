"""The Help menu."""

from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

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
        dialog = QDialog(window)
        text = widgets.named(QTextBrowser(), "Keys")
        dialog.setWindowTitle("Keys")
        text.setHtml(commands.keys_as_html())
        dialog.setLayout(widgets.column(text, margin=12))
        widgets.resize_within_screen(dialog, 1020, 540)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    commands.add("Help", "keys", "Keys", show_keys, "?")
    commands.add("Help", "about", "About Treewalk", lambda: QMessageBox.about(window, "Treewalk", ABOUT))
