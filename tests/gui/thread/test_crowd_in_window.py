"""The crowd and the bands, as the window and its exports get them."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage

import simulation
from gui.plots.band import edges_of
from gui.plots.series import KINDS
from gui.stage.facts import own_value_name, value_name
from gui.thread.compiler import Compiler
from main import main
from simulation.debugger.crowds.others import Nodes, Shown
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from tests.gui.driver import pixels_of, warm
from tests.helpers import on_line


def name_on_show(ui):
    return value_name(ui.window.state.frame.lane)


def test_the_window_catches_up_and_follows_the_choice_and_the_hiding(ui):
    case = on_line("hssl-jumps", depth=4)
    warm(case, "crowd")
    ui.open(case, 700)
    ui.wait(lambda: name_on_show(ui) == "chance of being here (exact)" and ui.frame.lane.whole_band)
    lane = ui.frame.lane
    assert lane.readings["value"] == pytest.approx(simulation.crowd(case, 700)[lane.ids])
    ui.settle()
    assert all("80% of seeds" in plot._heading.toPlainText() for plot in ui.bench.plots.plots)
    ui.press("T")
    assert name_on_show(ui) == "share of time"
    assert not any("seeds" in plot._heading.toPlainText() for plot in ui.bench.plots.plots if plot.isVisible())
    ui.press("T", "3")
    ui.wait(lambda: name_on_show(ui) == "long-run share of time (exact)")
    ui.press("2")
    assert name_on_show(ui) == "share of time" and ui.window.exporter.present_view().nodes is Nodes.TIME


def test_another_run_ends_the_thread_of_the_last(ui):
    case = on_line("la-hssl", depth=4)
    warm(case, "crowd")
    for step in (5, 9):
        ui.open(case, step)
        ui.wait(lambda: name_on_show(ui) == "chance of being here (2,000 seeds)")
    assert [each.name for each in threading.enumerate()].count("crowd") == 1


def test_render_draws_each_choice_differently(qapp, tmp_path):
    pictures = set()
    for nodes in Nodes:
        output = str(tmp_path / f"{nodes.value}.png")
        words = ["render", "jumps-6", "--step", "3", "--part", "tree", "--size", "600x400", "--nodes", nodes.value]
        assert main([*words, "-o", output]) == 0
        pictures.add(pixels_of(QImage(output))[:300].tobytes())
    assert len(pictures) == 3


def test_the_band_holds_four_fifths_of_fresh_seeds():
    case = simulation.load("hdpa-8").with_values(delta=0.0005)
    lane = FrameMaker(Session(case)).take().lane
    edges = edges_of(lane.whole_band.band, KINDS["best"], lane)
    fresh = FrameMaker(Session(case.with_seed(1000))).take().lane.whole_band.band.samples["measure"]
    inside = (edges.low <= fresh) & (fresh <= edges.high)
    assert np.mean(inside[:, 200:]) == pytest.approx(0.8, abs=0.1)


@pytest.mark.parametrize(
    ("shown", "name"),
    [
        (Shown(Nodes.CROWD, 2000, 1200), "chance of being here (2,000 seeds, step 1,200)"),
        (Shown(Nodes.CROWD, 0, 0, counts_queries=True), "chance of being here (exact, query 0)"),
        (Shown(Nodes.CROWD, ignores_answers=True), "chance of being here (exact, without given answers)"),
        (Shown(instead_of=Nodes.CROWD), "share of time (no crowd this far)"),
    ],
)
def test_the_name_says_what_the_numbers_are_and_the_history_keeps_its_own(shown, name):
    lane = replace(FrameMaker(Session(on_line("hssl-jumps", depth=4))).take().lane, on_nodes=shown)
    assert (value_name(lane), own_value_name(lane)) == (name, "share of time")


def test_a_small_exact_crowd_does_not_wait_for_the_compiler(ui, monkeypatch):
    monkeypatch.setattr(Compiler, "prepare", lambda *_: None)
    ui.open("hssl-small", 1)
    ui.wait(lambda: ui.frame.lane.on_nodes.kind is Nodes.CROWD)
    assert not ui.frame.lane.whole_band
