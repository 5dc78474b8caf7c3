"""An agent's file in the window."""

import shutil

import pytest
from PySide6.QtWidgets import QMessageBox

from main import main
from simulation import Agent
from simulation.debugger.recording import load_recording
from tests.gui.driver import warm
from tests.simulation.agent.test_lasting import SAMPLES


@pytest.fixture
def path(ui, tmp_path):
    path = shutil.copy(SAMPLES / "headlines.toml", tmp_path / "study.toml")
    warm(load_recording(path).scenario)
    assert ui.window.file_menu.open(path)
    ui.settle()
    return path


def answer(ui, key):
    ui.press("E")
    assert ui.banner.title.text().startswith("Try action")
    ui.press(key, "E")


def test_it_replays_without_a_truth_and_not_past_its_end(ui, path):
    assert ui.frame.now == 61 and "The leader is action 2 (bold)" in ui.banner.text.text()
    ui.press("T", "R", "D", "Q", "X", "Right")
    assert ui.window.state.hides_truth and not ui.frame.has_truth and ui.frame.now == 61
    assert not ui.window.state.modes and not ui.frame.other and not ui.window.document.is_unsaved
    ui.press("Ctrl+Shift+A")
    assert "An agent's file" in ui.banner.text.text() and not ui.window.lesson_editor.draft
    ui.window.state.set_speed(1000)
    ui.press("Home", "Space")
    ui.wait(lambda: "The answers end here, at step 61" in ui.banner.title.text())
    ui.open("hdpa-8")
    assert ui.window.state.frame.has_truth and ui.window.commands["hide_truth"].isEnabled()


def test_answers_by_hand_are_protected_and_python_goes_on_from_them(ui, path):
    expected = Agent.load(path)
    for key, reward in ((">", True), ("<", False)):
        answer(ui, key)
        expected.ask()
        expected.tell(reward)
    answer(ui, ">")
    ui.press("Ctrl+Z")
    ui.reply = QMessageBox.StandardButton.Cancel
    assert not ui.window.file_menu.open("hdpa-8") and ui.questions == 1
    recovery = ui.window.recovery
    ui.wait(lambda: recovery.run.path.exists() and Agent.load(recovery.run.path).history == expected.history)
    ui.press("Ctrl+S")
    resumed = Agent.load(path)
    assert resumed.history == expected.history and resumed.ask() == expected.ask()
    assert not ui.window.document.is_unsaved


def test_saving_never_loses_answers_that_python_has_added(ui, path):
    script = Agent.load(path)
    script.tell(True, about="plain")
    script.save(path)
    answer(ui, "<")
    ui.press("Ctrl+S")
    assert "other answers meanwhile" in ui.banner.text.text() and ui.window.document.is_unsaved
    assert Agent.load(path).history == script.history


def test_render_takes_the_file_and_shows_no_truth(qapp, tmp_path, capsys):
    command = ["render", str(SAMPLES / "dose.toml"), "-o", str(tmp_path / "dose.svg")]
    assert main(command) == 0
    picture = (tmp_path / "dose.svg").read_text("utf-8")
    assert "step 41" in picture and "target" not in picture and "Error" not in picture
    assert main([*command, "--step", "42"]) and "answers end at step 41" in capsys.readouterr().err
