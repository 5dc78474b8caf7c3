"""One learner's stage as a widget: animation, hover, selection, zoom, and dragging the truth."""

import math
import time
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from gui.stage import action_strip, line_strip, panes, pointers
from gui.stage.canvas import Canvas
from gui.stage.facts import node_facts, node_title
from gui.stage.painting import Viewport, draw_stage, eased
from gui.stage.scene import Scene
from gui.stage.zoom import Zoom
from gui.state.view_state import ViewState
from gui.theme.look import Look, color
from simulation.core.tree import level, position
from simulation.debugger.snapshot import Frame

LONGEST_ANIMATION = 0.45
FRAME_MS = 16
WIDEST_LEAF = 90


class TreeView(QWidget):
    painted = Signal()
    laid_out = Signal()
    clicked = Signal(int)
    menu_asked = Signal(int, QPoint)
    steered = Signal()
    """The user zoomed or panned."""
    dragged = Signal(str, float, int, bool)
    """What, its new value, its index, and whether the drag had already begun."""

    def __init__(self, index: int, state: ViewState) -> None:
        super().__init__()
        self._state = state
        self.index = index
        self.look = Look()
        self.frame: Frame | None = None
        self.scene: Scene | None = None
        self.viewport = Viewport()
        self.follows = True
        self._animation = (0.0, 0.0)  # its start and its length
        self._painted_at = 0.0
        self._pointer: QPointF | None = None
        self._press: QPointF | None = None
        self._held: tuple[str, int] | None = None
        self._has_moved = False
        self._timer = QTimer(self, singleShot=True, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Tree")
        state.selection_changed.connect(self.update)
        state.pointers_changed.connect(self.update)

    @property
    def selected(self) -> int:
        return self._state.selection if self._state.focus == self.index else 0

    @property
    def callout(self) -> tuple[int, str] | None:
        callout = self._state.callout
        return (callout.node, callout.text) if callout and callout.lane == self.index else None

    @property
    def choices(self) -> tuple[int, ...]:
        return self._state.choices.nodes if self._state.choices.lane == self.index else ()

    def reset(self) -> None:
        self.frame = None
        self.scene = None
        self.viewport = Viewport()

    def show_frame(self, frame: Frame, step_seconds: float) -> None:
        old, new = self.frame.lanes[self.index] if self.frame else None, frame.lanes[self.index]
        if old and (old.step, old.phase) != (new.step, new.phase):
            goes_on = new.step == old.step + 1 or (
                new.step == old.step and (new.phase or 0) > (-1 if old.phase is None else old.phase)
            )
            length = min(0.85 * step_seconds, LONGEST_ANIMATION) if goes_on and self.look.motion else 0
            self._animation = (time.perf_counter(), length if length > 0.05 else 0)
        self.frame = frame
        self.update()

    def fit(self) -> None:
        if self.follows:
            self.viewport.zoom.factor = 1.0
            self.viewport.zoom.offset = 0.0
        else:
            self.viewport.zoom = Zoom()
        self.update()

    def zoom(self, factor: float, x: float | None = None) -> None:
        if self.scene:
            layout = self.scene.layout
            x = layout.place(self.selected or self.scene.snapshot.node or 1).x() if x is None else x
            most = WIDEST_LEAF * 2**layout.depth / layout.width
            self.viewport.zoom.zoom_at((x - layout.left) / layout.width, factor, most)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color(self.look.theme.paper))
            if self.frame:
                self._paint(painter, self.frame)
        self.painted.emit()

    def _paint(self, painter: QPainter, frame: Frame) -> None:
        pane = QRectF(self.rect())
        now = time.perf_counter()
        snapshot = frame.lanes[self.index]
        look = replace(self.look, scale=panes.pane_scale(pane, self.look.scale))
        rect = panes.below_header(pane, frame, look.scale)
        zoom = self.viewport.zoom
        if self.follows and not self._held:
            self.viewport.follow(snapshot, rect, look.scale, self.selected if self._state.follows_selection else 0)
            zoom.ease(min(now - self._painted_at, 0.03) if look.motion and self.scene else math.inf)
        layout = self.viewport.layout(snapshot, rect, look.scale)
        start, length = self._animation
        elapsed = min((now - start) / length, 1) if length else 1
        old = self.scene
        self.scene = Scene(
            snapshot, layout, eased(elapsed), selected=self.selected, callout=self.callout, choices=self.choices
        )
        canvas = Canvas(painter, look)
        draw_stage(canvas, self.scene)
        if frame.scenario.is_race:
            panes.draw_header(canvas, frame, self.index, pane)
        if self._pointer and not self._press and (node := self._node_at(self._pointer)):
            facts = node_facts(snapshot, node)
            lines = [node_title(snapshot, node), *(f"{name}: {value}" for name, value in facts.items())]
            pointers.draw_card(canvas, self._pointer, lines, pane)
        self._painted_at = now
        if elapsed < 1 or (self.follows and zoom.is_moving):
            self._timer.start()
        if not old or old.layout is not layout:
            self.laid_out.emit()

    def _node_at(self, point: QPointF) -> int:
        if not self.scene:
            return 0
        layout = self.scene.layout
        if point.y() > layout.area.bottom() and self.scene.snapshot.scenario.problem.kind == "actions":
            return layout.end_at(point.x())
        return layout.node_near(point, [*self.scene.branch, *self.choices])

    def _handle_at(self, point: QPointF) -> tuple[str, int] | None:
        if not self.scene:
            return None
        if self.scene.snapshot.scenario.problem.kind == "line":
            return ("target", 0) if line_strip.is_on_target(self.scene, point) else None
        leaf = action_strip.handle_at(self.scene, point)
        return ("rewards", position(leaf) - 1) if leaf else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = event.position()
            self._has_moved = False
            self._held = self._handle_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = point = event.position()
        if not self._press:
            handle = self._handle_at(point)
            shapes = {"target": Qt.CursorShape.SizeHorCursor, "rewards": Qt.CursorShape.SizeVerCursor}
            self.setCursor(shapes[handle[0]] if handle else Qt.CursorShape.ArrowCursor)
        elif self._has_moved or (point - self._press).manhattanLength() > 4:
            self._drag(self._press, point)
            self._press = point
            self._has_moved = True
        self.update()

    def _drag(self, origin: QPointF, point: QPointF) -> None:
        if not self.scene:
            return
        layout = self.scene.layout
        zoom = self.viewport.zoom
        if self._held and self._held[0] == "target":
            # No more digits than a pixel can tell apart.
            pixel = max(abs(layout.point_at(point.x() + 1) - layout.point_at(point.x() - 1)), 1e-9)
            digits = min(max(math.ceil(-math.log10(pixel)), 3), 3 + layout.depth // 3)
            self.dragged.emit(
                "target", min(round(layout.point_at(point.x()), digits), 1 - 10**-digits), 0, self._has_moved
            )
        elif self._held:
            self.dragged.emit(
                "rewards", round(action_strip.reward_at(layout, point.y()), 2), self._held[1], self._has_moved
            )
        elif zoom.factor > 1:
            zoom.pan_to(zoom.offset - (point.x() - origin.x()) / layout.width / zoom.factor)
            self.steered.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._press is not None and not self._has_moved
        self._press = self._held = None
        self.update()
        if was_click:
            self.clicked.emit(self._node_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0025 ** event.angleDelta().y(), event.position().x())
        if self.viewport.zoom.factor > 1:
            self.steered.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if node := self._node_at(QPointF(event.pos())):
            self.menu_asked.emit(node, event.globalPos())

    def neighbour(self, across: int, down: int) -> int:
        """Where an arrow key takes the selection. Going down keeps to the learner's branch, if it is on it."""
        if not self.scene:
            return 0
        node = self.selected
        branch = self.scene.branch
        if not node:
            return self.scene.snapshot.node or 1
        if down < 0:
            return max(node >> 1, 1)
        if down > 0:
            return node if level(node) == self.scene.layout.depth else 2 * node + (2 * node + 1 in branch)
        return node + across if node + across > 0 and level(node + across) == level(node) else node
