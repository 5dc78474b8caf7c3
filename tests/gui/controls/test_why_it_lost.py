"""Each claim of docs/why-it-lost.md, by the number of its step there."""

import math

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu
from pytest import approx

from simulation import Run, load
from simulation.core.notes import ANSWER
from simulation.core.tree import position

ACTION_2 = 17
ACTION_8 = 23


def choose_from_the_menu(ui, node, text):
    ui.view.menu_asked.emit(0, node, QPoint())
    menu = next(menu for menu in ui.bench.findChildren(QMenu) if menu.isVisible())
    next(action for action in menu.actions() if action.text() == text).trigger()
    menu.close()
    ui.window.activateWindow()  # the menu took the keyboard
    ui.wait(ui.window.isActiveWindow)
    ui.settle()


def play_to_convergence(ui):
    ui.window.state.set_speed(math.inf)
    ui.press("Space")
    ui.wait(lambda: "Converged" in ui.banner.title.text())
    return ui.banner.title.text()


def test_steps_1_and_2_one_run_in_three_goes_wrong(lab):
    case = load("hdpa-too-fast")
    rewards = case.problem.truth()[0]
    assert (case.title, case.seed, case.values["delta"]) == ("HDPA with too large a Δ", 13, 0.02)
    assert (len(rewards), rewards.argmax() + 1) == (16, 2)
    assert 1 - lab.ensemble(case, 3000).accuracy == approx(1 / 3, abs=0.03)


def test_steps_3_to_7_and_the_check_in_the_window(ui):
    ui.open("hdpa-too-fast")
    assert play_to_convergence(ui).startswith("Converged at step 99 on action 8. Wrong")

    choose_from_the_menu(ui, ACTION_2, "Go back to a trial of action 2")
    lane = ui.frame.lane
    assert ui.frame.now == 63 and lane.last(None)[2:4] == (1, 1)

    best = lane.at(ACTION_2)
    assert "α<sub>4,2</sub></a>: action 2" in ui.bench.side.inspector.facts.text()
    assert (best["trials"], best["rewards"], best["estimate"]) == (3, 3, 4 / 5)
    assert lane.at(ACTION_8)["estimate"] == approx(0.889, abs=0.0005)

    assert lane.node == ACTION_8
    ui.press("Shift+Left")
    assert ui.frame.now == 63 and ui.frame.lane.phase is not None

    assert best["value"] == approx(0.045, abs=0.0005)
    choose_from_the_menu(ui, ACTION_2, "Go on to a trial of action 2")
    ui.wait(lambda: "found none" in ui.banner.title.text() or "Converged" in ui.banner.title.text())
    assert ui.frame.lane.at(ACTION_2)["trials"] == 3

    ui.press("Home")
    ui.bench.side.open_page(ui.bench.side.what_if)
    ui.settle()
    ui.type_into(ui.bench.side.what_if.form.fields["delta"], "0.0011")
    ui.settle()
    assert play_to_convergence(ui).endswith("on action 2, the best.")


def test_step_8_action_2_is_pursued_twice_more_but_never_tried():
    run = Run(load("hdpa-too-fast"))
    run.advance(63)
    chances = {}
    gains = []
    penalties_of_8 = []
    while run.step < 99:
        run.advance()
        trial = next(note for note in run.notes if note.kind == ANSWER)
        assert trial.a + 1 != 2
        chances[run.step] = run.leaves()["value"][1]
        if trial.b and position(int(run.machine.s["node"])) == 2:
            gains.append(run.step)
        if trial.a + 1 == 8 and not trial.b:
            penalties_of_8.append(run.step)
        if run.step == 77:
            assert len(penalties_of_8) == 2 and run.leaves()["estimate"][7] < 4 / 5
    assert gains == [78, 79]
    assert chances[79] == max(chances.values()) == approx(0.053, abs=0.0005)
    assert chances[96] > 0 == chances[97]
