"""A row of controls that scrolls sideways where the window is too narrow for it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy

from gui import widgets


class SidewaysArea(QScrollArea):
    def __init__(self, row: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self._row = row
        self.setWidget(widgets.holder(row))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.horizontalScrollBar().rangeChanged.connect(lambda: self.updateGeometry())

    def sizeHint(self) -> QSize:
        bar = self.horizontalScrollBar()
        return self._row.sizeHint() + QSize(0, bar.sizeHint().height() if bar.maximum() else 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())
