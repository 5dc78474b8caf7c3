"""Each claim of docs/tutorial.md, by the number of its step there."""

import math

from PySide6.QtWidgets import QInputDialog
from pytest import approx

from simulation import crowd, load
from simulation.core.notes import ANSWER
from tests.gui.driver import warm

ROOT = 1
LEFT_HALF = 2
TARGETS_LEAF = 16 + int(0.7 * 16)
ACTION_6 = 8 + 5


def choose_small_case(ui, name, title):
    warm(load(name))
    ui.window.commands["motion"].setChecked(False)
    menu = ui.window.file_menu.scenario_menu
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().strip() == title).trigger()
    ui.wait(lambda: ui.frame and ui.frame.scenario.title == title)
    ui.settle()


def answers(ui):
    """The question, the answer and whether it was a lie."""
    return [(note.question, note.answer, bool(note.c)) for note in ui.frame.lane.notes if note.kind == ANSWER]


def play_until_it_pauses(ui):
    ui.window.state.set_speed(math.inf)
    start = ui.frame.now
    ui.press("Space")
    ui.wait(lambda: ui.frame.now > start and not ui.window.simulator.direction)
    ui.settle()


def test_steps_1_to_6_find_a_hidden_point(ui):
    choose_small_case(ui, "hssl-small", "HSSL on sixteen leaves")
    truth = ui.frame.lane.truth
    assert (truth.target, truth.values["p"], ui.frame.scenario.depth) == (0.7, 0.8, 4)

    ui.press("Right")
    assert answers(ui) == [(0, 1, False), (0.5, 0, True), (1, 0, False)] and ui.frame.lane.node == LEFT_HALF
    ui.press("Right")
    assert ui.frame.lane.node == ROOT

    play_until_it_pauses(ui)
    assert ui.frame.now == 20
    ui.press(*["Left"] * 6)
    assert (ui.frame.now, ui.frame.lane.node) == (14, TARGETS_LEAF)
    assert crowd(ui.frame.scenario, 14)[TARGETS_LEAF] == approx(0.54, abs=0.005)
    while ui.frame.now > 1:
        ui.press("Left")
        assert ui.frame.lane.node != TARGETS_LEAF

    ui.press("Home")
    ui.bench.side.open_page(ui.bench.side.what_if)
    ui.settle()
    ui.type_into(ui.bench.side.what_if.form.fields["p"], "1")
    ui.press(*["Right"] * 4)
    assert (ui.frame.now, ui.frame.lane.node) == (4, TARGETS_LEAF)

    ui.press("Ctrl+Z")
    assert not ui.frame.interventions
    choose_small_case(ui, "hdpa-8", "HDPA on eight actions")
    assert not ui.questions


def test_steps_7_to_11_find_the_best_action(ui, monkeypatch):
    choose_small_case(ui, "hdpa-8", "HDPA on eight actions")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("60", True))
    ui.press("G")
    ((action, reward, _),) = answers(ui)
    assert (ui.frame.now, action + 1, reward, ui.frame.lane.node) == (60, 4, 0, ACTION_6)

    play_until_it_pauses(ui)
    assert ui.banner.title.text() == "Converged at step 170 on action 6, the best."

    warm(load("hdpa-8"), "experiments")
    ui.press("X")
    page = ui.window.page_switch.page
    page.go.click()
    ui.wait(lambda: not page.working and page.tab.result)
    assert all(words in page.tab.table.text() for words in ("1,000 runs", "98.90% right", "in 151.7 ±"))

    assert page.tab.worst.text() == "Open a run that failed"
    page.tab.worst.click()
    ui.settle()
    assert ui.bench.isVisible() and ui.frame.lane.convergence.is_right is False
