"""The stage under the user's hands: hover, selection, zoom, and dragging the truth."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from gui.stage.facts import node_facts, node_title
from gui.stage.gestures import Gestures, Move
from gui.stage.map.layout import Panel
from gui.stage.marks import Box, Mark, Point
from gui.stage.parts import pointers, rewards, rulers
from gui.stage.qt_painter import style_of
from gui.stage.view import StageView
from gui.state.view_state import ViewState
from simulation.core.tree import ROOT, contains, leaf_holding, leaf_range, level, position
from simulation.debugger.snapshot import Frame


class _Handle(NamedTuple):
    """The target, or an action's true reward."""

    lane: int
    panel: Panel
    leaf: int = 0


def _point(position: QPointF) -> Point:
    return position.x(), position.y()


class Stage(StageView):
    clicked = Signal(int, int)
    """A lane, and a node or 0."""
    menu_asked = Signal(int, int, QPoint)
    dragged = Signal(str, float, int, bool)
    """What, its new value, its index, and whether the drag had already begun."""

    def __init__(self, state: ViewState) -> None:
        super().__init__(state)
        self._pointer: Point | None = None
        self._press: Point | None = None
        self._handle: _Handle | None = None
        self._has_moved = False
        self._gestures = Gestures()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def clear(self) -> None:
        super().clear()
        self._handle = None

    def _marks(self, frame: Frame, box: Box) -> list[Mark]:
        marks = super()._marks(frame, box)
        if self._pointer and not self._press and (node := self._node_at(self._pointer)):
            snapshot = frame.lanes[self._lane_at(self._pointer)]
            facts = [f"{name}: {value}" for name, value in node_facts(snapshot, node).items()]
            marks += pointers.card(style_of(self.look), self._pointer, [node_title(snapshot, node), *facts], box)
        return marks

    def place(self, node: int) -> QPoint:
        """In the pane that has the focus."""
        return QPointF(*self.scene.layout.place(node)).toPoint() if self.scene else QPoint()

    def _lane_at(self, point: Point) -> int:
        return sum(scene.layout.grid.box.left <= point[0] for scene in self.scenes[1:])

    def _node_at(self, point: Point) -> int:
        if not self.scenes:
            return 0
        scene = self.scenes[self._lane_at(point)]
        layout = scene.layout
        if node := layout.node_near(point, scene.is_drawn):
            return node
        panel = layout.panel_at(point)
        if not panel:
            return 0
        is_under = point[1] > layout.grid.ys[panel.last_level] and (layout.grid.has_rewards or point[1] < panel.ruler)
        return panel.end_at(point[0]) if is_under or not scene.is_tree else 0

    def _handle_at(self, point: Point) -> _Handle | None:
        if not self.scenes:
            return None
        lane = self._lane_at(point)
        scene = self.scenes[lane]
        if scene.layout.grid.has_rewards:
            leaf = rewards.handle_at(scene, point)
            return _Handle(lane, scene.layout.panel_holding(leaf), leaf) if leaf else None
        panel = rulers.target_at(scene, point)
        return _Handle(lane, panel) if panel else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = _point(event.position())
            self._has_moved = False
            self._handle = self._handle_at(self._press)
            self.map.is_held = bool(self._handle and (self._handle.panel.tier or self._handle.leaf))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = point = _point(event.position())
        if not self._press:
            if handle := self._handle_at(point):
                self.setCursor(Qt.CursorShape.SizeVerCursor if handle.leaf else Qt.CursorShape.SizeHorCursor)
            else:
                self.unsetCursor()
            self.update()
        elif self._handle and (self._has_moved or math.dist(point, self._press) > 4):
            self._drag(self._handle, point)
            self._has_moved = True

    def _drag(self, handle: _Handle, point: Point) -> None:
        panel = handle.panel
        if handle.leaf:
            reward = rewards.reward_at(self.scenes[handle.lane], panel, point[1])
            axis = self.scenes[handle.lane].snapshot.scenario.axis
            digits = 2 - math.floor(math.log10(axis.high - axis.low))
            self.dragged.emit("rewards", round(reward, digits), position(handle.leaf) - 1, self._has_moved)
            return
        # No more digits than a pixel can tell apart.
        digits = max(math.ceil(-math.log10((panel.high - panel.low) / panel.box.width)), 3)
        target = min(round(panel.point_at(point[0]), digits), round(panel.high - 10**-digits, digits))
        self.dragged.emit("target", target, 0, self._has_moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._press is not None and not self._has_moved
        self._press = None
        self._handle = None
        self.map.is_held = False
        self.update()
        if was_click and self.scenes:
            point = _point(event.position())
            self.clicked.emit(self._lane_at(point), self._node_at(point))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = _point(QPointF(event.pos()))
        if node := self._node_at(point):
            self._pointer = None  # the menu takes the pointer, and no event says that it left
            self.menu_asked.emit(self._lane_at(point), node, event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            self._move_map(self._gestures.of_pinch(event), _point(event.position()))
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._move_map(self._gestures.of_wheel(event), _point(event.position()))

    def _move_map(self, move: Move | None, point: Point) -> None:
        if not (move and self.scenes):
            return
        layout = self.scenes[self._lane_at(point)].layout
        panel = layout.panel_at(point)
        leaf = leaf_holding(panel.point_at(point[0]), layout.depth) if panel else 0
        if move is Move.OUT:
            self.map.zoom_out()
        elif move is not Move.IN:
            self.map.pan(layout, 1 if move is Move.RIGHT else -1, leaf)
        elif leaf:
            self.map.zoom_in(layout, leaf)
        self.update()

    def zoom_in(self) -> None:
        """On the selected node, or else on the learner."""
        if scene := self.scene:
            node = self._state.selection or scene.snapshot.node or ROOT
            if contains(node, self.map.pinned):
                node = self.map.pinned
            self.map.zoom_in(scene.layout, node << max(scene.layout.depth - level(node), 0))
            self.update()

    def zoom_out(self) -> None:
        self.map.zoom_out()
        self.update()

    def fit(self) -> None:
        self.map.fit()
        self.update()

    def neighbour(self, across: int, down: int) -> int:
        """Where an arrow key takes the selection. Going down keeps to the learner's branch, if it is on it."""
        scene = self.scene
        if not scene:
            return 0
        node = self._state.selection
        if not node:
            return scene.snapshot.node or (ROOT if scene.is_tree else 1 << scene.layout.depth)
        if down < 0:
            return max(node >> 1, ROOT) if scene.is_tree else node
        if down > 0:
            return node if level(node) == scene.layout.depth else 2 * node + (2 * node + 1 in scene.branch)
        goal = node + across
        is_in_row = goal > 0 and level(goal) == level(node)
        actions = scene.snapshot.scenario.problem.count
        is_undrawn_padding = (
            not scene.is_tree and 0 < actions <= leaf_range(goal if is_in_row else node, scene.layout.depth)[0]
        )
        return goal if is_in_row and not is_undrawn_padding else node
