"""Help > Manual and Help > Glossary."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.controls.commands import Commands
from gui.controls.view_menu import ViewMenu
from gui.widgets.banner import Banner
from simulation import InputError

if TYPE_CHECKING:
    from gui.manual.window import ManualWindow

FIRST_PAGE = "tutorial.md"


class Manual(QObject):
    def __init__(self, window: QWidget, commands: Commands, view_menu: ViewMenu, banner: Banner) -> None:
        super().__init__(window)
        self._window = window
        self._view_menu = view_menu
        self._banner = banner
        self.window: ManualWindow | None = None
        commands.add("Help", "manual", "Manual", self.open, "F1")
        commands.add("Help", "glossary", "Glossary", lambda: self.open("glossary.md"))
        view_menu.changed.connect(self._apply_look)

    def open(self, link: str = "") -> None:
        """`link` is a page of docs/, with a heading after #. Without one, it opens where it was left."""
        from gui.manual.window import ManualWindow  # its Markdown library would slow every start

        if not self.window:
            try:
                self.window = ManualWindow(self._window, self._view_menu.look.theme)
            except InputError as error:
                self._banner.complain("Cannot open the manual.", str(error))
                return
            link = link or FIRST_PAGE
        self.window.show()
        self.window.raise_()
        self.window.activateWindow()
        self.window.view.setFocus()
        if link:
            page, _, heading = link.partition("#")
            self.window.go_to(f"docs/{page}", heading)

    def _apply_look(self) -> None:
        if self.window:
            self.window.view.set_theme(self._view_menu.look.theme)
