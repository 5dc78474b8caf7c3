import math
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent

from gui.stage.map.close_ups import CloseUps
from gui.stage.map.grid import Grid
from gui.stage.map.layout import Layout
from gui.stage.map.steady_map import SteadyMap
from gui.stage.marks import Box
from main import main
from simulation import load
from simulation.core.tree import level, point_in
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from tests.helpers import FIXTURES, on_actions, on_line

LAPTOP = Box(0, 0, 800, 420)


@given(st.integers(1, 20), st.integers(90, 4000), st.integers(80, 2000), st.booleans(), st.data())
def test_whatever_is_wanted_the_first_node_shows_none_moves_and_scales_are_even(depth, width, height, rewards, data):
    grid = Grid(Box(0, 0, width, height), depth, rewards, rewards)
    close_ups = CloseUps(grid.last_levels)
    before = {}
    for wanted in data.draw(st.lists(st.lists(st.integers(1, (2 << depth) - 1), min_size=1, max_size=4), max_size=5)):
        close_ups.show(wanted)
        close_ups.age(data.draw(st.sampled_from([0.02, 2, math.inf])))
        layout = Layout(grid, close_ups.places, depth)
        places = dict(zip(layout.ids.tolist(), layout.centres, strict=True))
        assert wanted[0] in places and all(node == 1 or node >> 1 in places for node in places)
        assert len(set(places.values())) == len(places) < 700
        assert all(
            layout.panel_holding(node).x_of(point_in(node, 0.5)) == pytest.approx(places[node][0])
            for node in wanted
            if node in places
        )
        assert all(before[node] == places[node] for node in before.keys() & places.keys())
        before = places


def test_the_opening_scenario_holds_still_and_keeps_the_trail_in_view():
    session = Session(load("jumps-chase"))
    frame_maker = FrameMaker(
        session,
    )
    grid = Grid(LAPTOP, 12, False, False)
    steady_map = SteadyMap()
    before = {}
    for step in range(1, 130):
        finish(session.step(1))
        lane = frame_maker.take().lane
        steady_map.follow(grid, [lane], (), 0.25)
        layout = steady_map.layout(grid, lane)
        places = dict(zip(layout.ids.tolist(), layout.centres, strict=True))
        assert set(lane.recent["node"][-(13 if step < 70 else 2) :].tolist()) <= places.keys()
        assert all(before[node] == places[node] for node in before.keys() & places.keys())
        before = places


def test_a_close_up_fades_in_lingers_and_fades_out():
    close_ups = CloseUps((4, 8))
    close_ups.show([256])
    opacities = []
    for frame in range(40):
        close_ups.show([256] if frame < 5 else [1])
        close_ups.age(0.05)
        opacities.append(close_ups.open[16].opacity if close_ups.open else 0)
    assert 0 < opacities[0] < opacities[1] < 1 == opacities[20] and 0 < opacities[26] < 1 and opacities[-1] == 0


def test_svgs_of_neighbouring_steps_name_their_nodes_and_agree(qapp, tmp_path):
    before = {}
    for step in range(44, 53):
        assert (
            main(["render", "jumps-chase", "--step", str(step), "--part", "tree", "-o", str(tmp_path / "a.svg")]) == 0
        )
        circles = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}circle[@id]")
        places = {each.get("id"): (float(each.get("cx")), float(each.get("cy"))) for each in circles}
        assert len(places) == len(circles) and places["node-2"][0] < places["node-1"][0] < places["node-3"][0]
        assert all(before[node] == places[node] for node in before.keys() & places.keys())
        before = places


def turn_wheel(ui, at, notches):
    place = QPointF(at)
    turn = QPoint(0, 120 * notches)
    ui.view.wheelEvent(
        QWheelEvent(
            place,
            place,
            QPoint(),
            turn,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
    )
    ui.settle()


def test_the_wheel_opens_and_closes_the_subtree_under_it(ui):
    ui.open("jumps-chase", 20)
    layout = ui.view.scene.layout
    closed = int(layout.ids[layout.is_end][3])
    turn_wheel(ui, ui.view.place(closed), 1)
    assert 2 * closed in ui.view.scene.layout.row_of and ui.frame.lane.node in ui.view.scene.layout.row_of
    turn_wheel(ui, ui.view.place(closed), -1)
    assert 2 * closed not in ui.view.scene.layout.row_of


def test_zooming_a_tree_that_fits_gives_its_leaves_more_room(ui):
    ui.open("hdpa-64", 100)
    before = ui.view.scene.layout.spans.min()
    ui.press("Z")
    assert ui.view.scene.layout.spans.min() > 1.9 * before
    ui.press("Shift+Z")
    assert ui.view.scene.layout.spans.min() == before


def test_with_follow_off_no_close_up_opens_or_closes(ui):
    ui.open("jumps-chase", 20)
    ui.press("F")
    before = ui.view.scene.layout.ids
    ui.window.transport.seek(70)
    ui.settle()
    assert np.array_equal(ui.view.scene.layout.ids, before) and ui.frame.lane.node not in before


def test_hiding_the_truth_closes_the_close_ups_that_only_it_was_in(ui):
    ui.open(on_line("hssl", depth=12))
    assert level(ui.view.scene.layout.ids.max()) == 12
    ui.press("T")
    assert len(ui.view.scene.layout.panels) == 1


def test_the_target_can_be_dragged_finely_in_a_close_up(ui):
    ui.open(on_line("hssl", depth=12))
    panel = ui.view.scene.layout.panels[-1]
    y = round(panel.ruler) + 6
    goal = (panel.low + panel.high) / 2
    ui.drag(ui.view, QPoint(round(panel.x_of(0.947)), y), QPoint(round(panel.x_of(goal)), y))
    assert ui.frame.lane.truth.target == pytest.approx(goal, abs=2**-13)


def test_an_export_of_a_lesson_has_its_callout_and_its_words(ui, tmp_path):
    page = ui.open_lesson(FIXTURES / "format-1" / "lesson.toml").pages[0]
    ui.window.transport.seek(ui.frame.goal)
    ui.settle()
    finish(ui.window.exporter.present_view(tmp_path / "a.svg").run())
    written = " ".join(each.text for each in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text"))
    assert page.episode.say in written and page.then.plain in written


def test_predict_offers_the_ends_of_the_map_as_it_is_now(ui):
    def offers_the_ends():
        layout = ui.view.scene.layout
        return set(ui.pointers.choices) == set(layout.ids[layout.is_end].tolist())

    ui.open("hdpa-512", 3)
    ui.press("Q")
    ui.wait(offers_the_ends)
    best = 512 + ui.frame.lane.truth.best_action
    assert ui.frame.lane.sampled in ui.pointers.choices
    ui.press("T")
    ui.wait(offers_the_ends)
    assert best not in ui.pointers.choices


def test_an_export_keeps_the_close_ups_that_the_selection_opened(ui, tmp_path):
    ui.open("hssl-12", 60)
    ui.window.debug_menu.select(0, 6096, follow=True)
    ui.settle()
    finish(replace(ui.window.exporter.present_view(tmp_path / "a.svg", "tree"), size=ui.view.size()).run())
    written = {each.get("id") for each in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}circle[@id]")}
    assert "node-6096" in written and written == {f"node-{node}" for node in ui.view.scene.layout.row_of}


def test_arrow_keys_stop_at_the_last_action_of_a_flat_learner(ui):
    ui.open(on_actions("tsetlin", [0.1, 0.2, 0.3, 0.4, 0.5]))
    ui.press(*["Ctrl+Right"] * 7)
    assert ui.pointers.selected == 8 + 4


def test_close_ups_that_open_together_stand_in_the_order_of_the_line():
    close_ups = CloseUps((4, 8))
    close_ups.show([29 << 4, 26 << 4])
    assert close_ups.places == ((26, 0), (29, 1))
