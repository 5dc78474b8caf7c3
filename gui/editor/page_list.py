"""The list of a draft's pages."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget

from simulation.core.notation import one_line

OWN_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Delete)
ROWS = 5
"""However many pages there are, so that the buttons under the list stay in place."""


class PageList(QListWidget):
    chosen = Signal(int)
    dragged = Signal(int)
    """Where the current page is to go."""
    delete_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pages")
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListWidget::item { padding: 2px; }")
        self.currentRowChanged.connect(self.chosen)

    def show_pages(self, titles: list[str], wrong: list[bool], index: int) -> None:
        self.blockSignals(True)
        while self.count() > len(titles):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(titles) - self.count()))
        for at, title in enumerate(titles):
            mark = "(has a mistake)  " if wrong[at] else ""
            self.item(at).setText(f"{at + 1}  {mark}{one_line(title)}")
        self.setCurrentRow(index)
        self.blockSignals(False)
        self.setFixedHeight(ROWS * self.sizeHintForRow(0) + 6)

    def dropEvent(self, event: QDropEvent) -> None:
        """The draft moves the page, and the list then follows it."""
        row = self.indexAt(event.position().toPoint()).row()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)
        self.dragged.emit(row if row >= 0 else self.count() - 1)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.delete_asked.emit()
        else:
            super().keyPressEvent(event)
