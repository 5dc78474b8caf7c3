"""Each feature through each interface, on a small and a large input."""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize

from gui.export.job import ExportJob
from gui.theme.look import Look
from gui.thread.worker import Task
from simulation import Run, ensemble, exact, load
from simulation.core.work import finish
from simulation.debugger.recording import Recording
from simulation.documents import load_document
from simulation.scenario import Stop
from tests.benchmarks.timing import best_of, endless_actions, row, shown, switching_line
from tests.benchmarks.window import until, window_on
from tests.helpers import PROJECT, on_line, treewalk

COLUMNS = ("Feature", "Python", "Command line", "Window")
UNTIL = """
import os, main, {module} as module
original = module.{kind}.{method}
module.{kind}.{method} = lambda *given: (original(*given), os._exit(0))
main.main([])
"""


def start():
    def python(script):
        with tempfile.TemporaryDirectory() as folder:
            added = {"XDG_CONFIG_HOME": folder}
            subprocess.run(
                [sys.executable, "-c", script],
                cwd=PROJECT,
                env=os.environ | added,
                check=True,
                stderr=subprocess.DEVNULL,
            )

    drawn = UNTIL.format(module="gui.stage.view", kind="StageView", method="_marks")
    libraries = "import PySide6.QtWidgets, pyqtgraph, numba, os; os._exit(0)"
    imports, warm = best_of(5, lambda: python(libraries), lambda: python(drawn))
    row(
        "Warm start to the first frame, against importing the three libraries",
        f"{warm / imports:.2f}x ({shown(warm)})",
        "2x",
    )


class Interfaces:
    def __init__(self, window, folder):
        self.window, self.folder = window, Path(folder)

    def saved(self, scenario):
        scenario.save(self.folder / "case.toml")
        return self.folder / "case.toml"

    def command(self, *words):
        done = treewalk(*words)
        assert done.returncode == 0, done.stderr

    def settle(self):
        done = []
        self.window.simulator.do(Task(lambda session: None, then=done.append))
        until(lambda: done)
        self.window.bench.stage.repaint()

    def open(self, scenario, at=0):
        self.window.document.open(Recording(scenario, at))
        self.settle()

    def report(self, what, *actions):
        row(what, *(shown(best_of(2, action)[0]) if action else "–" for action in actions), heading=COLUMNS)

    def load(self, rows):
        path = self.folder / "rewards.csv"
        path.write_text(
            "".join(f"{at},{reward:.4f}\n" for at, reward in enumerate(np.random.default_rng(1).random(rows), 1))
        )
        (self.folder / "file.toml").write_text(
            '[environment]\nrewards = "rewards.csv"\n[learner]\nname = "hdpa"\n[stop]\nsteps = 1\n'
        )
        self.report(
            f"Load {rows:,} rewards",
            lambda: load_document(path),
            lambda: self.command("run", self.folder / "file.toml"),
            lambda: self.import_table(path),
        )

    def import_table(self, path):
        self.window.file_menu.open(path)
        preview = self.window.file_menu.tables.preview
        until(preview.use.isEnabled)
        preview.use.click()
        self.settle()

    def step(self, leaves):
        run = Run(endless_actions(leaves))
        self.open(run.scenario, 1000)
        trace = lambda: self.command("trace", self.saved(run.scenario), "--steps", 1)  # noqa: E731
        self.report(
            f"One step, {leaves:,} actions",
            run.advance,
            trace,
            lambda: (self.window.commands["step"].trigger(), self.settle()),
        )

    def seek(self, title, scenario, steps):
        unit = "queries" if scenario.is_race else "steps"
        python = lambda: finish(Recording(scenario).session().seek(steps))  # noqa: E731
        trace = lambda: self.command("trace", self.saved(scenario), "--from", steps, "--steps", 1)  # noqa: E731
        self.report(f"{title} {steps:,} {unit}", python, trace, lambda: self.open(scenario, steps))

    def experiment(self, scenario, tab, runs):
        self.open(scenario)
        self.window.commands["experiments"].setChecked(True)
        page = self.window.page_switch.page
        page.tab_bar.setCurrentIndex(tab)
        page.tab.form.set_values({"runs": runs})
        page.go.click()
        until(lambda: not page.working)
        page.repaint()
        self.window.state.show_run()

    def ensemble(self, runs):
        case = load("hdpa-16")
        command = lambda: self.command("run", "hdpa-16", "--runs", runs)  # noqa: E731
        self.report(
            f"Ensemble of {runs:,} runs", lambda: ensemble(case, runs), command, lambda: self.experiment(case, 0, runs)
        )

    def exact(self, depth):
        case = on_line("hssl", 0.8, depth=depth, stop={"steps": 200})
        command = lambda: self.command("exact", self.saved(case))  # noqa: E731
        self.report(f"Exact answer, depth {depth}", lambda: exact(case), command, lambda: self.experiment(case, 1, 100))

    def export(self, suffix, steps):
        case, path = replace(load("jumps-chase"), stop=Stop(None, None, False)), self.folder / f"out{suffix}"
        job = ExportJob(Recording(case, steps), path, "view", QSize(960, 540), Look())
        command = lambda: self.command("render", self.saved(case), "--step", steps, "-o", path, "--size", "960x540")  # noqa: E731
        in_window = lambda: (self.window.exporter.start(job), until(lambda: not self.window.exporter.is_busy))  # noqa: E731
        self.report(f"Export {suffix[1:].upper()}, {steps:,} steps", None, command, in_window)


def features():
    with window_on(load("hdpa-8")) as window, tempfile.TemporaryDirectory() as folder:
        each = Interfaces(window, folder)
        race = switching_line(12, rivals=("hssl", "la-hssl", "spl"))
        for size in (1000, 100_000, 1_000_000):
            each.load(size)
        for size in (100, 1_000_000):
            each.step(size)
        for size in (10**5, 10**7):
            each.seek("Replay, 100 actions,", endless_actions(100), size)
            each.seek("Race of four,", race, size)
        for size in (1000, 10_000):
            each.ensemble(size)
        for size in (10, 14):
            each.exact(size)
        for suffix, size in (
            (".png", 100),
            (".svg", 100),
            (".pdf", 100),
            (".gif", 24),
            (".mp4", 24),
            (".csv", 10**4),
            (".csv", 10**6),
        ):
            each.export(suffix, size)
