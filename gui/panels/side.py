"""The debugger's tabs. Only the one that shows is kept up to date."""

from PySide6.QtWidgets import QTabWidget, QWidget

from gui import widgets
from gui.panels.breakpoints import BreakpointsPanel
from gui.panels.inspector import Inspector
from gui.panels.this_step import ThisStep
from gui.panels.what_if import WhatIfPanel
from gui.theme.look import Look
from simulation.debugger.snapshot import Frame


class SidePanel(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self._look = Look()
        self._frame: Frame | None = None
        self.this_step = ThisStep()
        self.inspector = Inspector()
        self.breakpoints = BreakpointsPanel()
        self.what_if = WhatIfPanel()
        self._pages = {
            "Step": self.this_step,
            "Inspect": self.inspector,
            "Break": self.breakpoints,
            "What if": self.what_if,
        }
        for title, page in self._pages.items():
            self.addTab(widgets.scrolling(page), title)
        self.setMinimumWidth(262)
        self.setAccessibleName("Debugger")
        self.currentChanged.connect(lambda: self.show_frame(self._frame))

    def open_page(self, page: QWidget) -> None:
        self.setCurrentIndex(list(self._pages.values()).index(page))

    def select(self, node: int) -> None:
        self.inspector.node = self.breakpoints.node = self.what_if.node = node

    def set_look(self, look: Look) -> None:
        self._look = self.this_step.look = look
        self.inspector.set_look(look)
        self.show_frame(self._frame)

    def show_frame(self, frame: Frame | None) -> None:
        self._frame = frame
        page = list(self._pages.values())[self.currentIndex()]
        if frame and page is self.what_if:
            self.what_if.show_frame(frame, self._look.hide_truth)
        elif frame:
            page.show_frame(frame)  # type: ignore[attr-defined]
