"""Whether a run keeps its speed while its target is dragged."""

import itertools
import math

from PySide6.QtCore import Qt, QTimer

from tests.benchmarks.timing import row, switching_line
from tests.benchmarks.window import play, window_on

MOUSE_MS = 8


def dragging():
    with window_on(switching_line(12), (900, 560)) as shown:
        for panel in ("show_setup", "show_side", "show_plots"):  # a window that keeps up passes on every move
            shown.commands[panel].setChecked(False)
        stage = shown.bench.stage
        moves = itertools.count()

        def move():
            count = next(moves)
            stage.dragged.emit("target", round(0.5 + 0.4 * math.sin(count / 50), 4), 0, count > 0)

        still = play(shown, 200)[0]
        mouse = QTimer(interval=MOUSE_MS, timerType=Qt.TimerType.PreciseTimer)
        mouse.timeout.connect(move)
        mouse.start()
        dragged, frames = play(shown, 200)
        mouse.stop()
        shown.document.may_discard = lambda: True
    measured = f"{dragged / still:.0%} ({dragged:.0f} of {still:.0f} steps/s, {frames:.0f} frames/s)"
    row("Speed while the target is dragged at 125 Hz", measured, "95%")
