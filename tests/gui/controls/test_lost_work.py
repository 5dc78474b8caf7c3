"""What the user has made survives a crash, a cancel and a change of focus."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from gui.thread.worker import Task
from simulation import load
from simulation.debugger.breakpoints import Breakpoint
from simulation.debugger.recording import Recording, load_recording
from simulation.debugger.session import Bookmark
from tests.gui.driver import warm
from tests.helpers import PROJECT, on_actions, on_line

# Opens the window, bookmarks step 7, and says so.
WORKING = """
import sys, main, gui.app.launch
from gui.thread.worker import Task

class Window(gui.app.launch.Window):
    def showEvent(self, event):
        self.transport.seek(7)
        self.simulator.do(Task(lambda session: session.toggle_bookmark("mine"), then=lambda _: print(flush=True)))

gui.app.launch.Window = Window
sys.exit(main.main(["hdpa-8"]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="signals and the settings' folder differ")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_unsaved_work_outlives_the_process(tmp_path, name):
    warm(load("hdpa-8"))
    environment = {**os.environ, "XDG_CONFIG_HOME": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", WORKING], cwd=PROJECT, env=environment, stdout=subprocess.PIPE) as app:
        app.stdout.readline()
        while name == "SIGKILL" and not list(tmp_path.rglob("[!.]*.toml")):
            assert app.poll() is None
            time.sleep(0.02)
        app.send_signal(getattr(signal, name))
    (path,) = tmp_path.rglob("*.toml")
    assert load_recording(path).bookmarks == (Bookmark(7, "mine"),)


def recovery_folder(ui):
    folder = Path(ui.window.settings.fileName()).parent / "recovery"
    folder.mkdir(exist_ok=True)
    return folder


def choose(ui, text):
    ui.window.recovery.offer()
    (box,) = [box for box in ui.window.findChildren(QMessageBox) if box.isVisible()]
    next(button for button in box.buttons() if button.text() == text).click()
    ui.qtbot.wait(1)
    ui.settle()


def test_left_over_work_is_offered_until_it_is_recovered_and_saved(ui, tmp_path):
    ui.open("hdpa-8")
    folder = recovery_folder(ui)
    Recording(load("hssl-12"), 9, bookmarks=(Bookmark(3, "mine"),)).save(folder / "old.toml")
    choose(ui, "Later")
    assert ui.window.recovery.orphans() == [folder / "old.toml"] and not ui.frame.bookmarks
    choose(ui, "Recover")
    assert (ui.frame.now, ui.frame.bookmarks) == (9, (Bookmark(3, "mine"),)) and ui.window.document.is_unsaved
    assert len(list(folder.glob("*.toml"))) == 1 and not ui.window.recovery.orphans()
    ui.window.document.save_to(tmp_path / "saved.toml")
    ui.wait(lambda: not list(folder.glob("*.toml")))


def test_work_that_is_discarded_is_not_offered_again(ui):
    ui.open("hdpa-8")
    folder = recovery_folder(ui)
    Recording(load("hssl-12"), 9).save(folder / "old.toml")
    choose(ui, "Discard")
    assert not list(folder.iterdir())
    ui.window.commands["bookmark"].trigger()
    ui.wait(lambda: list(folder.glob("[!.]*.toml")))
    assert ui.window.close() and not list(folder.iterdir())


def test_a_races_focus_keeps_breakpoints_that_the_other_learner_lacks(ui, tmp_path):
    ui.open(on_line("hssl", p=1, target=0.99, depth=6, rivals=[{"name": "hssl", "depth": 2}]))
    deep = Breakpoint("enter", 127)
    ui.window.debug_menu.add_breakpoint(deep)
    ui.press("L")
    assert (ui.frame.focus, ui.frame.breakpoints) == (1, (deep,))
    assert "not in this learner's tree" in ui.bench.side.breakpoints.list.item(0).text()
    ui.window.document.save_to(tmp_path / "race.toml")
    assert load_recording(tmp_path / "race.toml").breakpoints == (deep,)
    ui.press("R", "L")
    ui.window.debug_menu.select(0, 0)
    ui.press("N")
    assert ui.frame.lane.node == 127


def test_saving_after_a_cancelled_replay_leaves_the_recording_whole(ui, tmp_path, monkeypatch):
    ui.open("hssl-12")
    Recording(load("hssl-12"), 10**14, fingerprint="0").save(tmp_path / "long.toml")
    ui.window.file_menu.open(tmp_path / "long.toml")
    ui.wait(ui.window.transport.progress.isVisible)
    ui.window.simulator.cancel()
    ui.settle()
    monkeypatch.setattr("gui.controls.document.ask_where_to_save", lambda *_: tmp_path / "other.toml")
    ui.press("Ctrl+S")
    assert load_recording(tmp_path / "long.toml").at == 10**14 and (tmp_path / "other.toml").exists()


def test_a_new_rivals_rate_suits_the_rewards_and_setup_says_so(ui):
    ui.open(on_actions("hdpa", [0.2, 0.5, 0.8], delta=0.002))
    warm(on_actions("hcpa", [0.2, 0.8]))
    ui.window.setup.add_rival()
    ui.settle()
    own, rival = ui.window.setup.learner_forms
    assert ui.frame.lanes[1].values["lambda"] == 0.01 == float(rival.form.fields["lambda"].placeholderText())
    assert "chosen to suit" in rival.choice.text() and not own.choice.text()


@pytest.mark.parametrize(("reply", "changes"), [("Save", 2), ("Discard", 1)])
def test_opening_the_open_file_shows_what_it_holds_after_the_question(ui, tmp_path, reply, changes):
    path = tmp_path / "run.toml"
    ui.open("hdpa-8", 60)
    for delta in (0.05, 0.03):
        ui.window.simulator.do(Task(lambda session, delta=delta: session.intervene("delta", delta)))
        ui.press("Right")
        assert path.exists() or ui.window.document.save_to(path)
    ui.reply = QMessageBox.StandardButton[reply]
    assert ui.window.file_menu.open(path)
    ui.settle()
    assert ui.questions == 1 and len(ui.frame.interventions) == len(load_recording(path).interventions) == changes
