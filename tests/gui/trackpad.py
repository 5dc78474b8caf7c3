"""The events that a trackpad sends."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent

Phase = Qt.ScrollPhase
Kind = Qt.NativeGestureType
NOWHERE = QPointF()


def scroll(pixels=(0, 0), angle=(0, 0), phase=Phase.NoScrollPhase, ms=0, at=NOWHERE):
    buttons = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), *buttons, phase, False)
    event.setTimestamp(ms)
    return event


def swipe(x, y, parts, at=NOWHERE):
    """As a Mac sends it, with the glide that follows."""
    phases = [Phase.ScrollUpdate] * parts + [Phase.ScrollMomentum] * 60
    moving = [scroll((x, y), (2 * x, 2 * y), phase, 8 * index, at) for index, phase in enumerate(phases)]
    return [scroll(phase=Phase.ScrollBegin, at=at), *moving]


def pinch(value, parts, at=NOWHERE):
    kinds = [Kind.BeginNativeGesture] + [Kind.ZoomNativeGesture] * parts
    device = QPointingDevice.primaryPointingDevice()
    return [QNativeGestureEvent(kind, device, 2, at, at, at, value, QPointF()) for kind in kinds]
