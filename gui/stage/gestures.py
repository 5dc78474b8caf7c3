"""The map moves by whole close-ups. A wheel sends a notch for each, but a trackpad sends a stream of small parts."""

import math
from enum import Enum, auto

from PySide6.QtCore import Qt
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

NOTCH = 120
PIXELS_A_MOVE = 60
PINCH_A_MOVE = math.log(1.3)
REST_MS = 400
"""After so long a pause a new swipe begins. A swipe zooms no more often than this."""


class Move(Enum):
    IN = auto()
    OUT = auto()
    LEFT = auto()
    RIGHT = auto()


class Gestures:
    def __init__(self) -> None:
        self._across = 0.0
        self._inwards = 0.0
        """Both count in moves."""
        self._heard_at = -math.inf
        self._zoomed_at = -math.inf

    def of_pinch(self, event: QNativeGestureEvent) -> Move | None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            return self._add(0, math.log(max(1 + event.value(), 0.01)) / PINCH_A_MOVE)
        if event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            return self._add(event.delta().x() / PIXELS_A_MOVE, 0)
        if event.gestureType() == Qt.NativeGestureType.BeginNativeGesture:
            self._begin()
        return None

    def of_wheel(self, event: QWheelEvent) -> Move | None:
        """Windows sends a pinch this way too."""
        now = event.timestamp()
        if event.phase() == Qt.ScrollPhase.ScrollMomentum:  # the fingers have left
            return None
        if event.phase() == Qt.ScrollPhase.ScrollBegin or now - self._heard_at > REST_MS:
            self._begin()
        self._heard_at = now
        angle = event.angleDelta()
        is_a_wheel = event.phase() == Qt.ScrollPhase.NoScrollPhase and not angle.isNull()
        if is_a_wheel and angle.x() % NOTCH == angle.y() % NOTCH == 0:
            self._begin()
        delta = angle.toPointF() / NOTCH if is_a_wheel else event.pixelDelta().toPointF() / PIXELS_A_MOVE
        move = self._add(delta.x(), delta.y())
        if move in (Move.IN, Move.OUT):
            if now - self._zoomed_at < REST_MS:
                return None
            self._zoomed_at = now
        return move

    def _begin(self) -> None:
        self._across = self._inwards = 0.0
        self._zoomed_at = -math.inf

    def _add(self, across: float, inwards: float) -> Move | None:
        """Only the way that gets there first counts, since no swipe is quite straight."""
        across += self._across
        inwards += self._inwards
        if max(abs(across), abs(inwards)) < 1 - 1e-9:
            self._across = across
            self._inwards = inwards
            return None
        self._across = self._inwards = 0.0
        if abs(across) > abs(inwards):
            return Move.LEFT if across > 0 else Move.RIGHT
        return Move.IN if inwards > 0 else Move.OUT
