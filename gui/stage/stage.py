"""The trees side by side, over their legend."""

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gui import widgets
from gui.stage import legend
from gui.stage.canvas import Canvas
from gui.stage.tree_view import TreeView
from gui.state.view_state import ViewState
from gui.theme.look import Look, color
from simulation.core.tree import Ids
from simulation.debugger.snapshot import Frame
from simulation.scenario import MAX_LEARNERS


class Stage(QWidget):
    wants_changed = Signal()
    clicked = Signal(int, int)
    menu_asked = Signal(int, int, QPoint)
    steered = Signal()
    dragged = Signal(str, float, int, bool)

    def __init__(self, state: ViewState) -> None:
        super().__init__()
        self._state = state
        self.look = Look()
        self.frame: Frame | None = None
        self.notice = ""
        self.views = [TreeView(index, state) for index in range(MAX_LEARNERS)]
        self._legend: list[tuple[legend.Swatch, str]] = []
        self._layout = widgets.row(*self.views, spacing=0)
        self.setLayout(self._layout)
        self.setMinimumSize(360, 220)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Stage")
        for view in self.views:
            view.hide()
            view.laid_out.connect(self._laid_out, Qt.ConnectionType.QueuedConnection)
            view.clicked.connect(lambda node, index=view.index: self.clicked.emit(index, node))
            view.menu_asked.connect(lambda node, at, index=view.index: self.menu_asked.emit(index, node, at))
            view.steered.connect(self.steered)
            view.dragged.connect(self.dragged)

    @property
    def view(self) -> TreeView:
        """The one in focus."""
        return self.views[self._state.focus]

    def wanted(self) -> tuple[Ids, ...]:
        return tuple(view.scene.layout.ids if view.scene else np.zeros(0, np.int64) for view in self.views)

    def clear(self) -> None:
        self.frame = None
        for view in self.views:
            view.reset()

    def set_notice(self, text: str) -> None:
        """Shown in place of the trees while there is no frame."""
        self.notice = text
        if text and not self.frame:
            for view in self.views:
                view.hide()
        self.update()

    def set_look(self, look: Look) -> None:
        self.look = look
        for view in self.views:
            view.look = look
        self._fit_legend()
        self.update()

    def set_follow(self, follows: bool) -> None:
        for view in self.views:
            view.follows = follows
        self.update()

    def show_frame(self, frame: Frame, step_seconds: float) -> None:
        old = self.frame
        self.frame = frame
        for view in self.views[: len(frame.lanes)]:
            view.show_frame(frame, step_seconds)
        if not old or old.has_truth != frame.has_truth:
            for view in self.views:
                view.setVisible(view.index < len(frame.lanes))
            self._fit_legend()
            self.update()

    def _laid_out(self) -> None:
        scenes = [view.scene for view in self.views if view.scene]
        if not all(scene.snapshot.rows(scene.layout.ids)[1].all() for scene in scenes):
            self.wants_changed.emit()

    def _fit_legend(self) -> None:
        self._legend = legend.entries(self.frame) if self.frame else []
        self._layout.setContentsMargins(0, 0, 0, round(legend.height(self._legend, self.width(), self.look.scale)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_legend()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color(self.look.theme.paper))
            canvas = Canvas(painter, self.look)
            if self.frame:
                top = self.height() - self._layout.contentsMargins().bottom()
                legend.draw(canvas, self._legend, QRectF(0, top, self.width(), self.height() - top))
            else:
                canvas.text(self.width() / 2, self.height() / 2, self.notice, self.look.theme.muted, 15)
