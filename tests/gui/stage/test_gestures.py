"""Trackpads, as each system reports them."""

import pytest
from PySide6.QtCore import QCoreApplication, QPointF

from gui.stage.gestures import Gestures, Move
from tests.gui.trackpad import pinch, scroll, swipe


@pytest.mark.parametrize(
    ("events", "moves"),
    [
        (lambda: swipe(1, 30, 40), [Move.IN]),
        (lambda: swipe(0, -30, 40) + swipe(0, -30, 40), [Move.OUT] * 2),
        (lambda: swipe(0, 1, 20), []),
        (lambda: swipe(-6, 2, 20), [Move.RIGHT] * 2),
        (lambda: [scroll(angle=(0, 30), ms=8 * index) for index in range(40)], [Move.IN]),
        (lambda: [scroll(angle=(0, 30), ms=1000 * index) for index in range(8)], []),
        (lambda: [scroll((0, 12), (0, 120), ms=index) for index in range(3)], [Move.IN] * 3),
        (lambda: [scroll(angle=(120, 0))], [Move.LEFT]),
    ],
    ids=["swipe", "two swipes", "touch", "sideways", "Windows", "stray parts", "wheel", "tilted wheel"],
)
def test_small_parts_add_up_to_few_moves(qapp, events, moves):
    assert list(filter(None, map(Gestures().of_wheel, events()))) == moves


def send(ui, events):
    for event in events:
        QCoreApplication.sendEvent(ui.view, event)
    ui.settle()


def test_a_pinch_opens_a_close_up_and_two_fingers_slide_it_along(ui):
    ui.open("jumps-chase", 20)
    layout = ui.view.scene.layout
    closed = int(layout.ids[layout.is_end][3])
    at = QPointF(ui.view.place(closed))

    def is_open(node):
        return 2 * node in ui.view.scene.layout.row_of

    send(ui, pinch(0.01, 10, at))
    assert not is_open(closed)
    send(ui, pinch(0.01, 40, at))
    assert is_open(closed)
    send(ui, swipe(-6, 1, 10, at))
    assert is_open(closed + 1) and not is_open(closed)
    send(ui, swipe(60, 0, 100, at))
    first = 1 << closed.bit_length() - 1
    assert is_open(first)
    send(ui, pinch(-0.01, 40, at))
    assert not is_open(first)
    send(ui, swipe(-6, 1, 10, at))
    assert is_open(closed)
