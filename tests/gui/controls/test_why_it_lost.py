"""Each claim of the example in docs/debugging.md, by the number of its step there."""

import math

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu
from pytest import approx

from simulation import Run, load
from simulation.core.notes import ANSWER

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


def take_next(ui, offer="Next"):
    ui.take_offer(offer)
    ui.settle()
    ui.wait(
        lambda: "Turning point" in ui.banner.text.text() and ui.banner.title.text().startswith(f"Step {ui.frame.now}:")
    )
    return ui.frame.now, ui.banner.title.text()


def test_the_walk_through(ui):
    ui.open("hdpa-too-fast")
    case = ui.frame.scenario
    rewards = case.problem.truth()[0]
    assert (case.title, case.values["delta"], len(rewards), rewards.argmax() + 1) == (
        "HDPA with too large a Δ",
        0.02,
        16,
        2,
    )
    assert ui.wait_for_outlook().chances[0] == approx(2 / 3, abs=0.03)

    assert play_to_convergence(ui).startswith("Converged at step 99 on action 8. Wrong")
    step, said = take_next(ui, "Why?")
    chances = ui.window.state.outlook.chances
    assert step == 1 and "action 2, the best, was rewarded on its first trial" in said
    assert chances[1] == approx(0.9, abs=0.02)

    for expected in (19, 35):
        step, said = take_next(ui)
        assert step == expected and said.startswith(f"Step {step}: action 8 was rewarded again. The outlook fell")
        assert chances[step - 1] - chances[step] == approx(0.2, abs=0.03)
    assert chances[35] < 0.4

    ui.click_node(ACTION_2)
    lane = ui.frame.lane
    best = lane.at(ACTION_2)
    assert "α<sub>4,2</sub></a>: action 2" in ui.bench.side.inspector.facts.text()
    assert (best["trials"], best["rewards"], best["estimate"]) == (1, 1, 2 / 3)
    assert best["estimate"] < lane.at(ACTION_8)["estimate"] and lane.node == ACTION_8

    for expected in (74, 76):
        step, said = take_next(ui)
        assert step == expected and "action 8, the leader, was penalised. The outlook rose" in said
    assert chances[76] > 0.6

    choose_from_the_menu(ui, ACTION_2, "Go on to a trial of action 2")
    ui.wait(lambda: "found none" in ui.banner.title.text())
    falls = {each.step: each.text for each in ui.window.state.outlook.turning_points if each.after < each.before}
    assert "action 8 was rewarded" in falls[82] and "action 8 was rewarded" in falls[87]

    ui.press("Home")
    ui.bench.side.open_page(ui.bench.side.what_if)
    ui.settle()
    ui.type_into(ui.bench.side.what_if.form.fields["delta"], "0.0011")
    ui.settle()
    assert ui.wait_for_outlook().chances[0] > 0.99
    assert play_to_convergence(ui).endswith("on action 2, the best.")


def test_action_2_leads_again_but_is_not_tried_after_step_63():
    run = Run(load("hdpa-too-fast"))
    trials = []
    while run.step < 99:
        run.advance()
        leaves = run.leaves()
        if next(note for note in run.notes if note.kind == ANSWER).question == 1:
            trials.append(run.step)
        assert run.step < 74 or leaves["value"][1] < 0.06
        assert run.step != 76 or leaves["estimate"][1] == leaves["estimate"].max()
    assert len(trials) == 3 and trials[-1] == 63


def test_a_penalty_at_step_35_would_have_saved_it(ui):
    ui.open("hdpa-too-fast", 35)
    ui.press("D")
    ui.wait(lambda: ui.frame.other)
    ui.window.transport.seek(99)
    ui.settle()
    assert ui.frame.lanes[1].convergence == (73, 73, 1, True)
