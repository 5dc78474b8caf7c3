"""python -m tests.benchmarks.first_step NAME opens the window, takes a step as soon as it can, and prints the time."""

import gc
import sys
import time

import main


def step_at_once(window):
    from PySide6.QtWidgets import QApplication

    from gui.thread.worker import Task

    def report(_):
        window.bench.stage.repaint()
        print(time.time())
        QApplication.exit()

    if lesson := window.lesson_mode.lesson:
        window.lesson_mode.turn(next(at for at, page in enumerate(lesson.pages) if page.episode))
    window.simulator.do(Task(lambda session: session.step(1), then=report))


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the program does before these imports
    from gui.app.window import Window

    show = Window.show
    Window.show = lambda window: (show(window), step_at_once(window))
    main.main(sys.argv[1:])
