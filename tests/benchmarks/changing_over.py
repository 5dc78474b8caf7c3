"""python -m tests.benchmarks.changing_over NAME plays flat out from the start, until a second after it is compiled.

It prints how long the run was plain Python, and the longest gap between two frames.
"""

import gc
import math
import sys
import time
from itertools import pairwise

import main


def play_at_once(window):
    from PySide6.QtWidgets import QApplication

    from simulation.engine.kernels import kernel
    from simulation.engine.tape import play

    plain = []
    compiled = []

    def note(frame):
        (compiled if kernel(play, frame.scenario.pairing).is_loaded else plain).append(time.perf_counter())
        if compiled and compiled[-1] > compiled[0] + 1:
            print(compiled[0] - plain[0], max(later - sooner for sooner, later in pairwise(plain + compiled)))
            window.simulator.framed.disconnect(note)
            QApplication.exit()

    window.simulator.framed.connect(note)
    window.state.set_speed(math.inf)
    window.simulator.play(1)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the program does before these imports
    from gui.app.window import Window

    show = Window.show
    Window.show = lambda window: (show(window), play_at_once(window))
    main.main(sys.argv[1:])
