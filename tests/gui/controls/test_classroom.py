import math

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLineEdit, QListWidget, QSlider, QTextBrowser

from gui.app.window import Window
from gui.theme.palette import LIGHT
from simulation import Run, load
from simulation.debugger import standings
from tests.gui.driver import pixels_of, warm
from tests.helpers import on_actions, on_line


def test_a_race_shares_one_clock_and_keeps_a_score(ui):
    race = on_actions("hdpa", "E5", delta=0.001, rivals=[{"name": "hcpa", "lambda": 0.002}])
    ui.open(race)
    ui.window.state.set_speed(math.inf)
    ui.press("Space")
    ui.wait(lambda: "All have converged" in ui.banner.title.text())
    alone = [Run(solo) for solo in race.solos()]
    for run in alone:
        run.finish()
    scores = [standings.score(ui.frame, lane) for lane in ui.frame.lanes]
    assert scores == [
        f"{place}: {run.step:,} queries, action 3 ✓" for place, run in zip(("1st", "2nd"), alone, strict=True)
    ]
    ui.settle()  # the plots may not have had their turn
    assert all(ui.count(ui.bench.plots.plots[0], LIGHT.lane(index)) > 40 for index in (0, 1))
    ui.press("Left")
    assert standings.score(ui.frame, ui.frame.lanes[1]) == "not converged yet"


def test_adding_a_rival_puts_switches_on_the_clock_of_queries(ui):
    warm(load("hssl-12"))
    ui.open("jumps-chase")
    ui.window.setup.add_rival()
    ui.settle()
    ui.window.transport.seek(60)
    ui.settle()
    assert [lane.truth.target for lane in ui.frame.lanes] == [0.053, 0.053]
    assert ui.frame.lanes[0].step > ui.frame.lanes[1].step == 20


def test_predict_keeps_a_score(ui):
    ui.open(on_line("hssl", p=1, target=0.9, depth=3))
    ui.press("Q")
    assert set(ui.pointers.choices) == {1, 2, 3} and "go right" not in ui.bench.side.this_step.text()
    ui.click_node(3)
    assert ui.banner.title.text() == "Correct. Score: 1 of 1." and "RRL" in ui.banner.text.text()
    ui.press("Return")
    ui.press("Ctrl+Down", "Ctrl+Down", "Return")
    assert ui.banner.title.text() == "Not quite. Score: 1 of 2." and ui.frame.lane.node == 7
    ui.press("Space", "Space", "Return")
    assert ui.banner.text.text().endswith("Score: 1 of 2.") and ui.pointers.choices


def test_predict_withdraws_a_question_that_the_user_has_moved_past(ui):
    ui.open("hdpa-8", 5)
    ui.window.commands["predict"].trigger()
    ui.press("Home")
    assert ui.pointers.choices == () and ui.banner.title.text() == "Predict"


def test_presenting_leaves_tree_caption_and_one_plot(ui):
    ui.open("jumps-chase", 43)
    ui.press("F5", "C")
    assert ui.window.isFullScreen() and ui.view.look.scale > 1.2 and "jumps 2 levels" in ui.bench.caption.text()
    assert [plot.isVisible() for plot in ui.bench.plots.plots] == [False, True, False]
    assert not any(part.isVisible() for part in (ui.window.left, ui.bench.side, ui.window.transport, ui.bench.timeline))
    before = ui.view.look.scale
    ui.press("Ctrl+=", "Right")
    assert ui.view.look.scale > before and ui.frame.now == 44
    ui.press("Esc")
    assert ui.window.left.isVisible() and not ui.window.isFullScreen()
    ui.wait(lambda: max(widths := [plot.width() for plot in ui.bench.plots.plots]) - min(widths) <= 1)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (on_line("hssl", 1, 0.9, depth=4), on_line("hssl", 1, 0.93, depth=4)),
        (on_actions("hdpa", [0.2, 0.9, 0.9 + 1e-9]), on_actions("hdpa", [0.2, 0.9 + 1e-9, 0.9])),
    ],
)
def test_with_the_truth_hidden_two_truths_that_give_one_run_look_the_same(ui, one, other):
    def looks(hidden):
        pictures = []
        for case in (one, other):
            ui.open(case, 4)
            ui.window.commands["hide_truth"].setChecked(hidden)
            ui.window.debug_menu.select(0, 5)
            for tab in range(ui.bench.side.count()):
                ui.bench.side.setCurrentIndex(tab)
                ui.settle()
                ui.qtbot.wait(1)
                pictures.append(pixels_of(ui.window.centralWidget().grab().toImage()).tobytes())
        return pictures[:4], pictures[4:]

    first, second = looks(hidden=False)
    assert first != second
    first, second = looks(hidden=True)
    assert [a == b for a, b in zip(first, second, strict=True)] == [True] * 4


def test_the_keys_are_listed_and_unique_and_controls_have_names(ui):
    ui.open("hdpa-8")
    ui.press("?")
    dialog = next(each for each in ui.window.findChildren(QDialog) if each.isVisible())
    assert all(word in dialog.findChild(QTextBrowser).toPlainText() for word in ("Space", "Next jump", "F5"))
    dialog.close()
    keys = [key.toString() for action in ui.window.commands.all.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    for kind in (QAbstractButton, QComboBox, QLineEdit, QListWidget, QSlider):
        for control in ui.window.centralWidget().findChildren(kind):
            has_text = isinstance(control, QAbstractButton) and control.text()
            assert control.accessibleName() or has_text or not control.isVisibleTo(ui.window), control


def test_the_layout_is_remembered_and_can_be_reset(ui):
    ui.open("hdpa-8")
    ui.press("F3", "Ctrl+Shift+D")
    ui.window.close()
    again = Window(QSettings(ui.window.settings.fileName(), QSettings.Format.IniFormat))
    assert again.bench.side.isHidden() and again.view_menu.look.theme.name == "dark"
    again.commands["reset_layout"].trigger()
    assert not again.bench.side.isHidden()
    again.close()
    again.deleteLater()
