"""The tabs at the left of the window: Start and Setup, and those that come and go."""

from PySide6.QtWidgets import QTabWidget, QWidget


class LeftColumn(QTabWidget):
    def __init__(self, start: QWidget, setup: QWidget) -> None:
        super().__init__()
        self.setAccessibleName("Start and Setup")
        self._usual = (start, setup)
        self.addTab(start, "Start")
        self.addTab(setup, "Setup")
        self.setMinimumWidth(setup.minimumWidth())

    @property
    def has_guests(self) -> bool:
        return self.count() > len(self._usual)

    def add_guest(self, widget: QWidget, title: str) -> None:
        """A tab that shows even while Start and Setup are hidden. It comes to the front."""
        if self.indexOf(widget) < 0:
            self.setCurrentIndex(self.insertTab(self.count() - len(self._usual), widget, title))

    def bring_guest_forward(self, widget: QWidget) -> None:
        """From behind Start or Setup. Another guest keeps its place."""
        if self.currentWidget() in self._usual:
            self.setCurrentWidget(widget)

    def remove_guest(self, widget: QWidget) -> None:
        self.removeTab(self.indexOf(widget))

    def show_tabs(self, *, usual: bool, bar: bool) -> None:
        for widget in self._usual:
            self.setTabVisible(self.indexOf(widget), usual or not self.has_guests)
        self.tabBar().setVisible(bar)
        self.setVisible(usual or self.has_guests)
