"""Works the window as a user would, and looks at it."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QColor, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from gui.thread.worker import Task
from simulation import load, warmup
from simulation.debugger.recording import Recording
from simulation.teaching.lesson import load_lesson


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def count_colour(image, name):
    return int((np.abs(pixels_of(image) - QColor(name).getRgb()[:3]).sum(axis=2) < 40).sum())


def warm(scenario, purpose="window"):
    for solo in scenario.solos():
        if not warmup.is_warm(solo.pairing, purpose):
            warmup.warm(solo.pairing, purpose)


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.bench, self.banner = window.bench, window.banner
        self.reply, self.questions, self.crashes = QMessageBox.StandardButton.Discard, 0, []
        window.simulator.crashed.connect(
            lambda *failure: self.crashes.append(failure), Qt.ConnectionType.DirectConnection
        )

    def answer_question(self, *arguments):
        self.questions += 1
        return self.reply

    @property
    def frame(self):
        return self.window.simulator.frame

    @property
    def view(self):
        return self.bench.stage

    @property
    def pointers(self):
        return self.view.pointers()[self.window.state.focus]

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=15_000)

    def settle(self):
        """Until everything asked for so far is done and drawn."""
        simulator = self.window.simulator
        asides = []
        while asides[-1:] != [None]:
            asides.clear()
            simulator.do(Task(lambda session: simulator.worker.aside, then=asides.append, pauses=False))
            self.wait(lambda: asides)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.bench.refresh()
        self.bench.stage.repaint()

    def open(self, scenario, step=0):
        scenario = load(scenario) if isinstance(scenario, str) else scenario
        warm(scenario)
        self.window.commands["motion"].setChecked(False)
        self.window.document.open(Recording(scenario, step))
        self.settle()

    def open_lesson(self, lesson, index=0):
        lesson = load_lesson(lesson) if isinstance(lesson, str | Path) else lesson
        for page in lesson.pages:
            if shown := page.episode or page.experiment:
                warm(shown.scenario, "window")
        self.window.commands["motion"].setChecked(False)
        self.window.lesson_mode.open(lesson, index)
        self.settle()
        return lesson

    @property
    def lesson_panel(self):
        return self.window.lesson_mode.panel

    def play_page(self):
        """Flat out, to where the page rests."""
        self.window.state.set_speed(1e9)
        self.lesson_panel.play.click()
        self.wait(lambda: self.window.lesson_mode.run.is_at_its_end)
        self.settle()

    def spare_the_crowds_compiler(self, monkeypatch):
        """A child process would start on a new pairing's crowd, and mostly be killed before the test had used it."""
        compiler = self.window.simulator._crowd_compiler
        prepare = compiler.prepare

        def prepare_if_warm(pairings, then):
            is_warm = all(warmup.is_warm(each, "crowd") for each in pairings)
            self._put_off = None if is_warm else lambda: prepare(pairings, then)
            if is_warm:
                prepare(pairings, then)

        self._put_off = None
        monkeypatch.setattr(compiler, "prepare", prepare_if_warm)

    def wait_for_other_seeds(self):
        if self._put_off:
            warm(self.frame.scenario, "crowd")
            self._put_off()
        self.qtbot.waitUntil(lambda: self.frame.is_complete, timeout=60_000)
        self.settle()

    def wait_for_outlook(self):
        state = self.window.state
        self.window.commands["outlook"].setChecked(True)
        self.qtbot.waitUntil(
            lambda: bool(state.outlook) and state.outlook.complete_to == self.frame.frontier, timeout=60_000
        )
        return state.outlook

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(self.window.focusWidget() or self.window, chord.key(), chord.keyboardModifiers())
        self.settle()

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.bench.stage.setFocus()

    def click(self, widget, point):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def click_node(self, node):
        self.click(self.view, self.view.place(node))

    def drag(self, widget, start, end):
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        for share in (0.5, 1):
            QTest.mouseMove(widget, start + (end - start) * share)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
        self.settle()

    def choose(self, box, data):
        box.setCurrentIndex(box.findData(data))
        box.activated.emit(box.currentIndex())

    def take_offer(self, text):
        next(button for button in self.banner.buttons if button.text().startswith(text)).click()

    def count(self, widget, colour):
        return count_colour(widget.grab().toImage(), colour)
