import math

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QMessageBox

from gui.stage.parts import rewards
from simulation.debugger.breakpoints import Breakpoint
from tests.helpers import on_line


def test_next_and_previous_jump_are_one_key_each(ui):
    ui.open("jumps-chase")
    visited = []
    for key in "]]][[":
        ui.press(key)
        visited.append(ui.frame.now)
    assert visited == [5, 17, 30, 17, 5]
    ui.press("[")
    assert ui.frame.now == 5 and "found none" in ui.banner.title.text()


def test_a_breakpoint_from_the_panel_stops_a_flat_out_run(ui):
    ui.open("jumps-switching")
    panel = ui.bench.side.breakpoints
    ui.bench.side.open_page(panel)
    ui.choose(panel.kind, "step")
    ui.type_into(panel.value, "777")
    ui.window.state.set_speed(math.inf)
    ui.press("Space")
    ui.wait(lambda: "Stopped" in ui.banner.title.text())
    assert ui.frame.now == 777
    panel.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    ui.settle()
    assert ui.frame.breakpoints == (Breakpoint("step", 1, 777, enabled=False),)


def test_timeline_plots_and_the_list_of_steps_go_to_a_moment(ui):
    ui.open("jumps-switching", 1000)
    ui.click(ui.bench.timeline, QPoint(14, 20))
    assert ui.frame.now == 0
    plot = ui.bench.plots.plots[0]
    ui.click(plot.viewport(), plot.mapFromScene(plot.item.vb.mapViewToScene(QPointF(600, 0.5))))
    assert ui.frame.now == pytest.approx(600, abs=5)
    here, inspector = ui.frame.now, ui.bench.side.inspector
    ui.bench.side.open_page(inspector)
    ui.click(inspector.steps.viewport(), inspector.steps.visualItemRect(inspector.steps.item(2)).center())
    assert ui.frame.now == here - 3
    ui.press("Shift+Space")
    ui.wait(lambda: ui.frame.now < here - 8)


def test_a_long_search_shows_progress_and_can_be_cancelled(ui):
    ui.open(on_line("hssl", p=1), 12)
    ui.window.debug_menu.search(1, Breakpoint("lie"))
    ui.wait(ui.window.transport.progress.isVisible)
    ui.window.simulator.cancel()
    ui.settle()
    assert (ui.frame.now, ui.frame.frontier) == (12, 12) and not ui.window.transport.progress.isVisible()


def test_the_keyboard_selects_nodes(ui):
    ui.open("hdpa-8")
    ui.press("Ctrl+Down", "Ctrl+Down", "Ctrl+Right", "Ctrl+Down")
    assert ui.pointers.selected == 6 and "A<sub>2,3</sub>" in ui.bench.side.inspector.facts.text()
    assert ui.frame.lane.node_history is not None


def test_dragging_the_target_is_one_change_that_can_be_undone(ui):
    ui.open("hssl-small", 8)
    layout = ui.view.scene.layout.panels[0]
    y = round(layout.ruler) + 6
    ui.drag(ui.view, QPoint(round(layout.x_of(0.7)), y), QPoint(round(layout.x_of(0.2)), y))
    assert ui.frame.lane.truth.target == pytest.approx(0.2, abs=0.005) and len(ui.frame.interventions) == 1
    ui.press("Ctrl+Z")
    assert (ui.frame.lane.truth.target, ui.frame.interventions) == (0.7, ())


def test_rewards_and_the_rate_change_while_it_plays(ui):
    ui.open("hdpa-8")
    ui.press("Space")
    zero, one = rewards.bar_range(ui.view.scene, ui.view.scene.layout.panels[0])
    x = ui.view.place(8).x()
    ui.drag(ui.view, QPoint(x, round(zero + 0.25 * (one - zero))), QPoint(x, round(one) - 5))
    ui.type_into(ui.bench.side.what_if.form.fields["delta"], "0.001")
    ui.settle()
    assert (ui.frame.lane.truth.best_action, ui.frame.lane.values["delta"]) == (0, 0.001)
    assert ui.window.simulator.direction == 1


def test_the_user_can_be_the_environment(ui):
    ui.open(on_line("hssl", depth=3))
    ui.press("E")
    for key, point in zip("><,", ("0?", "0.5?", "1?"), strict=True):
        assert ui.banner.title.text().endswith(f"from {point}")
        ui.press(key)
    assert (ui.frame.now, ui.frame.lane.estimate) == (1, 0.25)
    assert changes_listed(ui) == [
        "step 0: you answered Right to query 1",
        "step 0: you answered Left to query 2",
        "step 0: you answered Left to query 3",
    ]


def changes_listed(ui):
    panel = ui.bench.side.what_if
    ui.bench.side.open_page(panel)
    ui.settle()
    return [panel.list.item(row).text() for row in range(panel.list.count())]


@pytest.mark.parametrize(
    ("name", "button", "answer", "listed"),
    [
        ("hdpa-8", "Penalty (<)", 0, "you gave a penalty for the next trial"),
        ("hdpa-8", "Reward (>)", 1, "you gave a reward for the next trial"),
        ("spl-6", "Left (<)", 0, "you answered Left to query 1"),
        ("spl-6", "Right (>)", 1, "you answered Right to query 1"),
    ],
)
def test_answers_are_words_and_digits_give_none(ui, name, button, answer, listed):
    ui.open(name)
    ui.press("E")
    ui.press("0", "1")
    assert not ui.frame.interventions
    ui.take_offer(button)
    ui.settle()
    assert (ui.frame.lane.last(None).b, ui.frame.interventions[0].value) == (answer, answer)
    assert changes_listed(ui) == [f"step 0: {listed}"]


def test_unsaved_work_is_asked_about_and_reopens_as_saved(ui, tmp_path):
    ui.open("hssl-12", 20)
    ui.window.debug_menu.intervene("p", 0.6, 0, False)
    ui.press("Right", "B", "Shift+Left")
    ui.reply, before = QMessageBox.StandardButton.Cancel, ui.frame
    assert not ui.window.close() and not ui.window.file_menu.open("hdpa-8") and ui.questions == 2
    assert ui.window.document.save_to(tmp_path / "moment.toml")
    assert ui.window.file_menu.open("hdpa-8") and ui.window.file_menu.open(tmp_path / "moment.toml")
    ui.settle()
    for name in ("now", "interventions", "bookmarks", "fingerprint"):
        assert getattr(ui.frame, name) == getattr(before, name)
    assert ui.frame.lane.phase == before.lane.phase and ui.questions == 2


def test_a_restart_asks_before_it_drops_a_breakpoint(ui):
    ui.open("hssl-12")
    ui.window.debug_menu.add_breakpoint(Breakpoint("enter", 4000))
    ui.settle()
    ui.press("R")
    assert (ui.questions, len(ui.frame.breakpoints)) == (0, 1)
    ui.reply = QMessageBox.StandardButton.Cancel
    assert not ui.window.document.restart(on_line("hssl", depth=3), is_edit=True)
    assert (ui.questions, len(ui.frame.breakpoints)) == (1, 1)


def test_answering_with_the_truth_hidden_does_not_say_which_answers_were_lies(ui):
    ui.open(on_line("spl"))
    ui.press("T", "E")
    said = []
    ui.window.simulator.framed.connect(lambda _: said.append(ui.banner.text.text()))
    ui.press("<")
    assert "says L" in "".join(said) and "lie" not in "".join(said)
