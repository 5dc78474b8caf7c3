"""A million rewards by each way in and out of the window: the time, and the longest gap between two paints."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QObject, QTimer
from PySide6.QtWidgets import QMessageBox

from gui.thread.worker import Task
from simulation import load
from tests.benchmarks.timing import row, shown
from tests.benchmarks.window import until, wait, window_on

REWARDS = 10**6
HEADING = ("A million rewards", "Takes", "Longest gap between paints", "With names: takes", "Longest gap")


class PaintTimes(QObject):
    """Asks for a paint at every chance."""

    def __init__(self, widget):
        super().__init__(widget)
        self.times = []
        widget.installEventFilter(self)
        timer = QTimer(self, interval=16)
        timer.timeout.connect(widget.update)
        timer.start()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


class Ways:
    def __init__(self, window, folder):
        self.window = window
        self.folder = folder
        self.paints = PaintTimes(window.bench.stage)
        self.cells = {}

    @contextmanager
    def timed(self, what):
        wait(0.1)
        began = time.perf_counter()
        self.paints.times = [began]
        yield
        done = []
        self.window.simulator.do(Task(lambda session: None, then=done.append))
        until(lambda: done)
        took = time.perf_counter() - began
        wait(0.2)  # for what is drawn or freed afterwards
        gap = np.diff([*self.paints.times, time.perf_counter()]).max()
        self.cells.setdefault(what, []).extend((shown(took), shown(gap)))

    def accept_table(self):
        tables = self.window.file_menu.tables
        until(lambda: tables.preview and tables.preview.use.isEnabled())
        tables.preview.use.click()

    def measure(self, text):
        window = self.window
        table = self.folder / "rewards.csv"
        saved = self.folder / "saved.toml"
        table.write_text(text)
        with self.timed("Open a table"):
            window.file_menu.open(table)
            self.accept_table()
        with self.timed("Save"):
            assert window.document.save_to(saved)
        with self.timed("Open what was saved"):
            assert window.file_menu.open(saved)
        with self.timed("Change the seed in Setup"):
            window.setup.seed_form.set_values({"seed": 2})
            window.setup.apply()
        with self.timed("Write the recovery file"):
            until(window.recovery.run.path.exists)
        window.commands["step"].trigger()
        until(lambda: window.simulator.frame.now)
        for suffix in ("png", "pdf", "csv"):
            with self.timed(f"Export {suffix.upper()}"):
                window.exporter.start(window.exporter.present_view(self.folder / f"{suffix}.{suffix}"))
                until(lambda: not window.exporter.is_busy)
        with self.timed("Copy the view"), patch("gui.export.clipboard.user_data_path", return_value=self.folder):
            window.exporter.copy("view")
        window.document.count_as_saved()
        window.file_menu.open("hdpa-8")
        pasted = QMimeData()
        pasted.setText(text.replace(",", "\t"))
        with self.timed("Paste a table"):
            window.drop_target.take(pasted)
            self.accept_table()
        window.document.count_as_saved()
        window.file_menu.open("hdpa-8")


def large_files():
    rewards = np.random.default_rng(1).random(REWARDS).tolist()
    plain = "".join(f"{reward}\n" for reward in rewards)
    named = "name,reward\n" + "".join(f"advert {at},{reward}\n" for at, reward in enumerate(rewards))
    del rewards
    discard = patch.object(QMessageBox, "question", return_value=QMessageBox.StandardButton.Discard)
    with discard, window_on(load("hdpa-8")) as window, tempfile.TemporaryDirectory() as folder:
        ways = Ways(window, Path(folder))
        for text in (plain, named):
            ways.measure(text)
    for what, cells in ways.cells.items():
        row(what, *cells, heading=HEADING)
