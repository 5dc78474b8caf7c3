"""Tables on their way into the window, and rewards that Setup must leave alone."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from gui.tables import reader
from tests.helpers import FIXTURES, on_actions

COUNTS = FIXTURES / "tables" / "counts.csv"


def drop(ui, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    event = QDropEvent(
        QPointF(500, 300), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    ui.window.drop_target.eventFilter(ui.window, event)


def paste(ui, text, into=None):
    QGuiApplication.clipboard().setText(text)
    (into.paste if into else ui.window.commands["paste"].trigger)()
    QGuiApplication.clipboard().clear()


def preview_of(ui):
    tables = ui.window.file_menu.tables
    ui.wait(lambda: tables.preview and not tables.preview.reader.is_busy)
    return tables.preview


def accept(ui):
    preview_of(ui).use.click()
    ui.settle()
    return ui.frame.scenario.problem


def texts(grid):
    return [[grid.item(row, at).text() for at in range(grid.columnCount())] for row in range(grid.rowCount())]


@pytest.mark.parametrize("way", ["drop", "paste", "box", "open", "setup"])
def test_a_table_is_previewed_and_changes_nothing_until_it_is_accepted(ui, monkeypatch, way):
    ui.open(on_actions("hdpa", [0.2, 0.8], delta=0.0123), 5)
    form = ui.window.setup.actions_form
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(COUNTS), ""))
    form.box.selectAll()
    {
        "drop": lambda: drop(ui, COUNTS),
        "paste": lambda: paste(ui, COUNTS.read_text()),
        "box": lambda: paste(ui, COUNTS.read_text(), form.box),
        "open": ui.window.file_menu.ask,
        "setup": lambda: ui.choose(form.source, "file"),
    }[way]()
    preview = preview_of(ui)
    assert texts(preview.cells)[1] == ["A", "1000", "120"]
    assert texts(preview.result_grid) == [["A", "0.12"], ["B", "0.145"], ["C", "0.098"]]
    assert "“conversions” divided by “visitors”" in preview.words.text()
    assert (ui.frame.now, form.box.toPlainText()) == (5, "0.2  0.8")
    found = accept(ui)
    assert (found.rewards.tolist(), found.names) == ([[0.12, 0.145, 0.098]], ("A", "B", "C"))
    assert ui.frame.scenario.values == on_actions("hdpa", [0.12, 0.145, 0.098]).values
    assert way == "open" or not ui.window.setup.learner_forms[0].form.fields["delta"].text()


def test_an_ambiguous_table_preselects_nothing_and_the_picker_settles_it(ui):
    ui.open("hssl-small")
    paste(ui, "arm\tbefore\tafter\r\n<b>A</b>\t20,5%\t10%\r\nB\t90%\t30%\r\n")
    preview = preview_of(ui)
    assert (preview.picker.columns(), preview.readings.selectedItems(), preview.use.isEnabled()) == ({}, [], False)
    preview.readings.setCurrentRow(0)
    assert texts(preview_of(ui).result_grid) == [["<b>A</b>", "0.205"], ["B", "0.9"]]
    ui.choose(preview.picker.menus["penalty"], "“after”")
    assert accept(ui).rewards.tolist() == [[0.9, 0.7]]
    ui.click_node(2)
    assert "&lt;b&gt;A" in ui.bench.side.inspector.facts.text()


def test_a_bad_table_names_its_row_and_cannot_be_accepted(ui):
    ui.open("hdpa-8", 5)
    paste(ui, "0.1\n0.2\noops\n")
    preview = preview_of(ui)
    preview.accept()
    assert "row 3" in preview.error.text() and preview.isVisible() and ui.frame.now == 5


def test_a_slow_read_leaves_the_window_free_and_can_be_cancelled(ui, monkeypatch):
    ui.open("hdpa-8", 5)
    release = threading.Event()
    read = reader.file_cells
    monkeypatch.setattr(reader, "file_cells", lambda path: release.wait(30) and read(path))
    ui.window.file_menu.open(COUNTS)
    ui.settle()
    assert ui.window.file_menu.tables.preview.reader.is_busy
    ui.window.file_menu.tables.preview.reject()
    release.set()
    ui.settle()
    assert (ui.window.file_menu.tables.preview, ui.frame.now, ui.window.document.recent()) == (None, 5, [])


def edit_seed(ui):
    ui.type_into(ui.window.setup.seed_form.fields["seed"], "9")
    ui.settle()
    assert ui.frame.scenario.seed == 9
    return ui.frame.scenario.problem


@pytest.mark.parametrize(
    "environment",
    [
        {"rewards": "E1", "actions": 2, "names": ["min", "Total"]},
        {"rewards": [0.1, 0.2, 0.3, 1e-07, 1], "names": ["a; b", "min", "", 'say "x"', "# 7"]},
        {"rewards": [[0, 1], [1, 0]], "names": ["twin", "twin"], "switch_every": 7},
        {"rewards": ["random", "E1"], "actions": 2, "rewards_seed": 4, "names": ["x", "y"], "switch_every": 7},
        {"rewards": np.linspace(0, 1, 5000).tolist(), "names": list(map(str, range(5000)))},
    ],
    ids=["bundled", "typed", "switching", "recipes", "many"],
)
def test_other_edits_leave_rewards_and_names_alone(ui, environment):
    case = on_actions("hdpa", environment)
    ui.open(case)
    edit_seed(ui)
    ui.type_into(ui.window.setup.learner_forms[0].form.fields["delta"], "0.004")
    ui.settle()
    assert ui.frame.scenario.values["delta"] == 0.004
    assert ui.frame.scenario.as_document()["environment"] == case.as_document()["environment"]
    assert ui.frame.scenario.problem.rewards is case.problem.rewards


def test_editing_the_rewards_keeps_their_names(ui):
    names = ("a; b", "min", "# 7", "")
    ui.open(on_actions("hdpa", {"rewards": "E1", "actions": 4, "names": list(names)}))
    form = ui.window.setup.actions_form
    ui.type_into(form.form.fields["actions"], "2")
    ui.type_into(form.form.fields["actions"], "4")
    ui.choose(form.source, "typed")
    form.box.setPlainText(form.box.toPlainText().replace("0.65", "0.9"))
    found = edit_seed(ui)
    assert (found.rewards[0, 0], found.names) == (0.9, names)


def test_a_file_is_not_read_again(ui, tmp_path):
    ui.open("hdpa-8")
    (tmp_path / "a.csv").write_text("0.25\n0.5\n" * 2500)
    drop(ui, tmp_path / "a.csv")
    accept(ui)
    (tmp_path / "a.csv").unlink()
    assert edit_seed(ui).rewards.tolist() == [[0.25, 0.5] * 2500]


def test_a_declined_table_does_not_come_back_with_the_next_edit(ui):
    ui.open("hdpa-8", 5)
    ui.press("B")
    ui.reply = QMessageBox.StandardButton.Cancel
    drop(ui, COUNTS)
    accept(ui)
    ui.reply = QMessageBox.StandardButton.Discard
    assert edit_seed(ui).count == 8


def test_thousands_are_not_taken_for_decimals(ui, monkeypatch):
    ui.open("hssl-small")
    ui.type_into(ui.window.setup.stop_form.fields["steps"], "100.000")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("1.000", True))
    ui.window.commands["go_to"].trigger()
    ui.settle()
    panel = ui.bench.side.breakpoints
    ui.bench.side.open_page(panel)
    ui.settle()
    ui.choose(panel.kind, "step")
    ui.type_into(panel.value, "20.000")
    ui.settle()
    assert (ui.frame.scenario.stop.steps, ui.frame.now, ui.frame.breakpoints[0].value) == (100_000, 1000, 20_000)
