"""Files dropped in, and things going wrong under the window."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from simulation.debugger.recording import load_recording
from tests.helpers import on_actions


def drop(ui, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    event = QDropEvent(
        QPointF(500, 300), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    ui.window.dropping.eventFilter(ui.window, event)
    ui.qtbot.wait(1)
    ui.settle()


def test_cells_can_be_pasted_and_files_dropped(ui, tmp_path):
    ui.open("hdpa-8")
    QGuiApplication.clipboard().setText("name\tchance\r\n<b>A</b>\t20,5%\r\nB\t90%\r\n")
    ui.window.commands["paste"].trigger()
    ui.wait(lambda: ui.frame and ui.frame.scenario.environment.names == ("<b>A</b>", "B"))
    assert ui.frame.scenario.environment.rewards.tolist() == [[0.205, 0.9]]
    ui.settle()
    ui.click_node(2)
    assert "&lt;b&gt;A" in ui.bench.side.inspector.facts.text()
    (tmp_path / "bad.csv").write_text("0.1\n0.2\noops\n")
    drop(ui, tmp_path / "bad.csv")
    assert "row 3" in ui.window.setup.error.text() and ui.frame.scenario.environment.count == 2
    (tmp_path / "good.csv").write_text("0.1\n0.2\n0.3\n")
    drop(ui, tmp_path / "good.csv")
    assert ui.frame.scenario.environment.count == 3
    QGuiApplication.clipboard().clear()


def test_names_survive_the_setup_panel(ui):
    names = ["a; b", "7", "", 'say "x"']
    ui.open(on_actions("hdpa", {"rewards": [0.1, 0.2, 0.3, 1e-07], "names": names}))
    ui.type_into(ui.window.setup.seed_form.fields["seed"], "9")
    ui.settle()
    assert (ui.frame.scenario.seed, list(ui.frame.scenario.environment.names)) == (9, names)


def test_an_error_in_the_thread_is_shown_and_the_run_can_still_be_saved(ui, tmp_path):
    ui.open("hssl-12", 20)
    ui.press("B")
    ui.window.transport.go(lambda session: 1 / 0)
    ui.wait(lambda: "ZeroDivisionError" in ui.banner.text.text())
    ui.crashes.clear()
    assert ui.window.document.save_to(tmp_path / "rescued.toml")
    rescued = load_recording(tmp_path / "rescued.toml")
    assert (rescued.at, len(rescued.bookmarks)) == (20, 1)


def test_save_never_writes_over_a_scenario_that_was_only_opened(ui, tmp_path, monkeypatch):
    ui.open("hdpa-8")
    (tmp_path / "mine.toml").write_text(
        text := '# my notes\n[environment]\nrewards = [0.1, 0.9]\n[learner]\nname = "hdpa"\n'
    )
    ui.window.opening.open(tmp_path / "mine.toml")
    monkeypatch.setattr("gui.controls.document.ask_where_to_save", lambda *_: tmp_path / "moment.toml")
    ui.press("Right", "Ctrl+S")
    assert (tmp_path / "mine.toml").read_text() == text and (tmp_path / "moment.toml").exists()
