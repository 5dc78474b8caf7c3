"""Long reading and writing. A gate holds the work in mid-file, so that nothing depends on timing."""

import threading
import tomllib

import pytest
from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QPushButton

from simulation import load
from simulation.core.errand import MANY, Errand
from tests.helpers import on_actions

REWARDS = [at / (3 * MANY) for at in range(2 * MANY + 1)]


@pytest.fixture(scope="module")
def large():
    return on_actions("hdpa", REWARDS)


@pytest.fixture
def meanwhile(monkeypatch, ui):
    """meanwhile(act) holds the next long errand until the dialog shows its progress, and `act` has been done."""

    def arrange(act):
        gate = threading.Event()
        note_progress = Errand.note_progress
        timer = QTimer(ui.window, interval=5)

        def held(errand, done):
            note_progress(errand, done)
            if done:
                assert gate.wait(15)

        def look():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QProgressDialog) and dialog.value() > 0:
                timer.stop()
                act(dialog)
                gate.set()

        monkeypatch.setattr(Errand, "note_progress", held)
        timer.timeout.connect(look)
        timer.start()

    return arrange


def cancel(dialog):
    dialog.findChild(QPushButton).click()


def edited(ui, scenario):
    ui.open(scenario)
    assert ui.window.document.restart(scenario.with_seed(5), is_edit=True)
    ui.settle()
    ui.window.recovery._timer.setInterval(10**6)  # its errand must not be the one that is held
    return ui.window.document


def test_a_long_file_opens_with_progress(ui, meanwhile, large, tmp_path):
    large.save(tmp_path / "large.toml")
    labels = []
    meanwhile(lambda dialog: labels.append(dialog.labelText()))
    assert ui.window.file_menu.open(tmp_path / "large.toml")
    assert labels == ["Opening large.toml…"] and not QApplication.activeModalWidget()
    assert ui.window.document.scenario.problem.rewards[0].tolist() == REWARDS


@pytest.mark.parametrize("give_up", [cancel, QProgressDialog.reject, QProgressDialog.close])
def test_cancelling_keeps_the_open_run(ui, meanwhile, large, tmp_path, give_up):
    large.save(tmp_path / "large.toml")
    ui.open(load("hdpa-8"), 7)
    meanwhile(give_up)
    assert not ui.window.file_menu.open(tmp_path / "large.toml")
    assert (ui.frame.scenario.problem.count, ui.frame.now, ui.window.document.recent()) == (8, 7, [])


def test_a_cancelled_save_leaves_the_file_and_stays_unsaved(ui, meanwhile, large, tmp_path):
    document = edited(ui, large)
    path = tmp_path / "kept" / "run.toml"
    path.parent.mkdir()
    path.write_text("earlier")
    meanwhile(cancel)
    assert not document.save_to(path)
    assert document.is_unsaved and path.read_text() == "earlier" and list(path.parent.iterdir()) == [path]


def test_an_edit_during_a_save_is_not_counted_as_saved(ui, meanwhile, large, tmp_path):
    document = edited(ui, large)
    meanwhile(lambda dialog: document.restart(large.with_seed(6), is_edit=True))
    assert document.save_to(tmp_path / "run.toml")
    assert document.is_unsaved and tomllib.loads((tmp_path / "run.toml").read_text())["seed"] == 5


def test_cancelling_the_save_on_closing_keeps_the_window(ui, meanwhile, large, tmp_path):
    document = edited(ui, large)
    document.path = tmp_path / "run.toml"
    ui.reply = QMessageBox.StandardButton.Save
    meanwhile(cancel)
    assert not ui.window.close()
    assert document.is_unsaved and not document.path.exists()


def test_closing_waits_for_a_save(ui, meanwhile, large, tmp_path):
    document = edited(ui, large)
    folder = tmp_path / "kept"
    folder.mkdir()
    meanwhile(lambda dialog: ui.window.close())
    assert document.save_to(folder / "run.toml")
    ui.wait(lambda: not ui.window.isVisible())
    assert ui.questions == 0 and load(folder / "run.toml").seed == 5


def test_a_very_long_paste_into_typed_rewards_is_previewed(ui):
    ui.open(on_actions("hdpa", [0.2, 0.8]))
    box = ui.window.setup.actions_form.box
    pasted = QMimeData()
    pasted.setText("0.125\n" * 5 * MANY)
    box.insertFromMimeData(pasted)
    assert box.toPlainText() == "0.2  0.8" and ui.window.file_menu.tables.preview
    ui.window.file_menu.tables.cancel()
