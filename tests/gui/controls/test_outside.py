"""The window, while the user's function is slow or fails."""

import threading

import pytest
from PySide6.QtWidgets import QMessageBox

from simulation.debugger.recording import load_recording
from tests.simulation.plugins.test_own_environments import FUNCTION, ON_ACTIONS, bench, case, declared


@pytest.fixture
def gate():
    opened = threading.Event()
    yield opened
    opened.set()


def test_the_window_waits_pauses_goes_back_and_keeps_a_late_answer(ui, tmp_path, gate, monkeypatch):
    asked, trouble = bench(tmp_path)
    trouble[7] = gate.wait
    ui.open(case())
    assert not asked
    ui.press("Ctrl+Shift+A")
    assert "come from outside" in ui.banner.text.text() and not ui.window.lesson_editor.draft
    ui.banner.dismiss()
    ui.window.state.set_speed(1000)
    ui.press("Space")
    ui.wait(lambda: "Waiting for 'bench' to answer query 7" in ui.banner.title.text())
    ui.settle()
    assert ui.frame.now == 2
    ui.take_offer("Pause")
    ui.wait(lambda: "Paused. Still waiting" in ui.banner.title.text())
    ui.press("Left")
    assert ui.frame.now == 1
    gate.set()
    ui.wait(lambda: len(ui.frame.answers) == 7 and "waiting" not in ui.banner.title.text())
    assert len(asked) == 7 and ui.window.document.is_unsaved
    folder = ui.window.recovery._folder
    ui.wait(lambda: [len(load_recording(path).answers) for path in folder.glob("[!.]*.toml")] == [7])
    ui.reply = QMessageBox.StandardButton.Cancel
    ui.window.commands["new_seed"].trigger()
    assert ui.questions == 1 and len(ui.frame.answers) == 7
    ui.press("Space")
    ui.wait(lambda: "limit" in ui.banner.title.text())
    assert len(asked) == 30 and not ui.crashes


@pytest.mark.parametrize("rivals", [[], ["spl"]])
def test_a_step_that_had_to_wait_is_one_step(ui, tmp_path, monkeypatch, rivals):
    monkeypatch.setattr("gui.thread.courier.PATIENCE_SECONDS", 0)
    asked, _ = bench(tmp_path)
    ui.open(case(rivals=rivals))
    ui.press("Right")
    ui.wait(lambda: ui.frame.now)
    ui.settle()
    assert (ui.frame.lane.step, ui.frame.lane.queries) == (1, 3) and len(asked) == len(ui.frame.answers) <= 6


def test_after_a_failure_the_user_tries_again_or_reloads_and_no_answer_is_lost(ui, tmp_path):
    asked, trouble = bench(tmp_path)
    trouble[5] = lambda: 1 / 0
    ui.open(case())
    ui.press("Right")
    ui.wait(lambda: ui.frame.now == 1)
    ui.press("Right")
    ui.wait(lambda: "No answer came" in ui.banner.title.text())
    assert "mine.py, line 11" in ui.banner.text.text() and len(asked) == 5
    ui.take_offer("Try again")
    ui.wait(lambda: ui.frame.now == 2)
    loaded = declared(tmp_path, FUNCTION + "# mended\n")
    ui.window.plugin_loader._use(loaded)
    ui.settle()
    assert (ui.frame.now, len(ui.frame.answers), len(asked)) == (2, 6, 7)
    assert not (loaded.model.outside.__globals__["asked"] or ui.questions or ui.crashes)


@pytest.mark.parametrize("source", [FUNCTION, ON_ACTIONS], ids=["line", "actions"])
def test_nothing_but_going_on_asks(ui, tmp_path, source):
    ui.open("hssl-12")
    loaded = declared(tmp_path, source)
    asked = loaded.model.outside.__globals__["asked"]
    ui.window.plugin_loader._use(loaded)
    ui.settle()
    assert ui.frame.scenario.environment.model is loaded.model and not ui.window.state.frame.has_truth
    assert not (asked or ui.window.setup.line_form.isVisibleTo(ui.window.setup))
    for step in (1, 2, 3):
        ui.press("Right")
        ui.wait(lambda step=step: ui.frame.now == step)
    count = len(asked)
    ui.window.commands["outlook"].setChecked(True)
    ui.press("D", "Shift+D", "W", "P", "A", "N", "Shift+Left", "Home", "End", "T", "T")
    assert len(asked) == count and not ui.crashes
