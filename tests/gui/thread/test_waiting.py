"""Whatever the window says that it is waiting for, it stops saying so when that goes wrong."""

import sys
import time

from gui.thread.child import ChildProcess
from gui.thread.worker import Task
from simulation import load, warmup
from simulation.debugger.recording import Recording
from simulation.plugins import loading
from simulation.teaching.lesson import Lesson
from tests.gui.driver import warm
from tests.simulation.plugins.test_plugins import EXAMPLE, written

NOT_UTF_8 = [sys.executable, "-S", "-c", r"import os; os.write(2, b'caf\xe9 is shut'); os._exit(1)"]


def test_a_child_that_fails_in_any_way_is_reported(ui, monkeypatch, tmp_path):
    ui.open("hdpa-8")
    monkeypatch.setattr(warmup, "is_warm", lambda *_: False)
    failures = []
    ui.window.simulator.compiler.failed.connect(lambda message, details: failures.append(details))
    for command, cause in (([str(tmp_path / "no-python")], "Cannot start"), (NOT_UTF_8, "is shut")):
        monkeypatch.setattr(warmup, "command", lambda *_, command=command: command)
        monkeypatch.setattr(loading, "trial_command", lambda *_, command=command: command)

        ui.window.document.open(Recording(load("hdpa-8")))
        ui.wait(lambda: "could not be compiled" in ui.banner.title.text())
        assert cause in failures.pop() and cause in ui.banner.title.text() and not ui.bench.stage.notice
        ui.press("Right")
        assert ui.frame.now == 1

        ui.window.plugin_loader.load(written(tmp_path, EXAMPLE))
        ui.wait(lambda: "not loaded" in ui.banner.title.text())
        assert cause in ui.banner.text.text()

        ui.window.commands["experiments"].setChecked(True)
        page = ui.window.page_switch.page
        page.go.click()
        ui.wait(lambda page=page: not page.working)
        assert cause in page.complaint.text() and "Compiling" not in page.status.text()


def test_progress_goes_when_a_lessons_event_never_comes(ui, monkeypatch, tmp_path):
    monkeypatch.setattr("simulation.teaching.episode.LONGEST_PAGE", 10**6)
    honest = {"environment": {"p": 1.0, "target": 0.3}, "learner": {"name": "hssl"}}
    page = {"title": "Waiting", "text": "For a lie.", "scenario": honest, "until": "lie"}
    lesson = Lesson.parse({"title": "In vain", "pages": [page]}, tmp_path)
    warm(lesson.pages[0].episode.scenario)
    labels = []
    ui.window.simulator.progressed.connect(lambda label, fraction: labels.append(label))
    ui.window.lesson_mode.open(lesson)
    ui.wait(lambda: "never happens" in ui.banner.title.text())
    assert "Preparing" in labels and not ui.window.transport.progress.isVisible()


def test_progress_goes_when_a_task_is_superseded(ui):
    def endless(session):
        while True:
            time.sleep(0.01)
            yield 0.5

    ui.open("hssl-12")
    progress = ui.window.transport.progress
    ui.window.simulator.do(Task(endless, supersedes="same"))
    ui.wait(progress.isVisible)
    ui.window.simulator.do(Task(lambda session: None, supersedes="same"))
    ui.settle()
    assert not progress.isVisible()


def test_a_child_finds_a_cache_that_is_named_by_a_relative_path(qtbot, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", "mine")
    child = ChildProcess(None)
    script = "import os, sys; sys.exit(os.path.abspath(os.environ['NUMBA_CACHE_DIR']))"
    with qtbot.waitSignal(child.ended, timeout=15_000) as ended:
        child.start([sys.executable, "-S", "-c", script])
    assert ended.args[1].strip() == str(tmp_path / "mine")
