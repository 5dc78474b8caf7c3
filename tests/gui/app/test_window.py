import math
import os
import sys
import time

import pytest
from PySide6.QtCore import QProcess, QSize
from PySide6.QtTest import QTest

from gui.stage.facts import node_facts
from gui.theme.palette import DARK, LIGHT
from gui.thread.idle_compiler import IdleCompiler
from simulation import Run, load, warmup
from simulation.debugger.recording import Recording
from simulation.engine import kernels
from simulation.learners import LEARNERS
from tests.gui.driver import pixels_of, warm
from tests.helpers import eventful, on_actions, on_line


def test_hdpa_runs_the_benchmark_to_action_2_as_a_batch_run_does(ui):
    ui.open("hdpa-64")
    ui.window.state.set_speed(math.inf)
    ui.press("Space")
    ui.wait(lambda: "Converged" in ui.banner.title.text())
    run = Run(load("hdpa-64"))
    run.finish()
    assert ui.banner.title.text() == f"Converged at step {run.step:,} on action 2, the best."
    assert (ui.frame.now, ui.window.simulator.direction) == (run.step, 0)
    ui.take_offer("Keep going")
    ui.wait(lambda: ui.frame.now > run.step)


def test_a_wrong_convergence_is_called_wrong(ui):
    ui.open("hdpa-too-fast")
    ui.window.state.set_speed(1000)
    ui.press("Space")
    ui.wait(lambda: "Wrong: the best is action 2" in ui.banner.title.text())


def test_keys_step_and_change_the_speed(ui):
    ui.open("jumps-chase")
    ui.press("Right", "Right", "Right", "Left", "+", "+", "-")
    assert (ui.frame.now, ui.window.state.speed) == (2, 10)
    ui.press("Home")
    assert (ui.frame.now, ui.frame.frontier, ui.frame.scenario.seed) == (0, 3, 1)
    ui.press("R")
    assert ui.frame.scenario.seed != 1


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_jumps_walker_and_plots_are_really_drawn(ui, theme):
    ui.window.commands["dark"].setChecked(theme is DARK)
    ui.open("jumps-chase", 43)
    assert ui.count(ui.view, theme.jump) > 1000 and ui.count(ui.view, theme.active) > 150
    assert all(ui.count(plot, theme.active) > 60 for plot in ui.bench.plots.plots)
    ui.open("hdpa-8", 100)
    assert ui.count(ui.view, theme.jump) == 0 and ui.count(ui.view, theme.active) > 300
    assert all(ui.count(plot, theme.weight) > 60 for plot in ui.bench.plots.plots)


@pytest.mark.parametrize("depth", [12, 20])
def test_the_walkers_branch_is_readable_nodes_at_any_depth(ui, depth):
    ui.open(on_line("hssl-jumps", p=1, depth=depth), 40)
    scene = ui.view.scene
    assert len(scene.branch) == depth + 1 and len(scene.layout.ids) < 400
    assert all(scene.radius(node) >= 2 and scene.radius(node ^ 1) >= 2 for node in scene.branch[1:])


def test_every_learner_is_drawn_and_told_phase_by_phase(ui, subtests):
    for name in LEARNERS:  # in one window, which takes longer to make than a learner to check
        with subtests.test(name):
            ui.open(eventful(name), 70)
            pictures, texts = set(), set()
            for _ in range(4):
                ui.press("Shift+Right")
                pictures.add(pixels_of(ui.view.grab().toImage()).tobytes())
                texts.add(ui.bench.side.this_step.text())
            assert len(pictures) > 1 and len(texts) == 4


def test_a_million_actions_make_a_small_snapshot(ui):
    ui.open(on_actions("hdpa", {"rewards": "random", "actions": 2**20}), 3000)
    assert len(ui.frame.lane.ids) < 600 and ui.count(ui.view, LIGHT.active) > 100


def test_hover_values_stay_live(ui):
    ui.open("hdpa-8", 10)
    point = ui.view.place(2)
    bare = pixels_of(ui.view.grab().toImage())
    QTest.mouseMove(ui.view, point)
    card = (slice(point.y() + 20, point.y() + 90), slice(point.x() + 20, point.x() + 220))
    first, facts = pixels_of(ui.view.grab().toImage())[card], node_facts(ui.frame.lane, 2)
    assert (first != bare[card]).any()
    ui.window.transport.seek(150)
    ui.settle()
    assert facts != node_facts(ui.frame.lane, 2) and (first != pixels_of(ui.view.grab().toImage())[card]).any()


def test_zoom_shows_finer_nodes_and_fit_undoes_it(ui):
    ui.open(on_actions("hdpa", {"rewards": "random", "actions": 1000}))
    coarse = set(ui.view.scene.layout.row_of)
    for _ in range(3):
        ui.press("Z")
    ui.wait(lambda: ui.view.scene.is_read)
    assert 1024 not in coarse and 1024 in ui.view.scene.layout.row_of
    assert ui.view.scene.reading("value").min() > 0
    ui.press("Ctrl+0")
    assert set(ui.view.scene.layout.row_of) == coarse


@pytest.mark.parametrize(("field", "typed"), [("p", "1.2"), ("p", "nan"), ("target", "x"), ("depth", "40")])
def test_bad_input_keeps_the_run_and_the_typed_value(ui, field, typed):
    ui.open("hssl-12", 9)
    setup = ui.window.setup
    box = {**setup.model_form.form.fields, **setup.line_form.fields, **setup.learner_forms[0].form.fields}[field]
    ui.type_into(box, typed)
    ui.settle()
    assert f"{field} must be" in setup.error.text() and box.property("wrong")
    assert (box.text(), ui.frame.now) == (typed, 9)


def test_an_edit_restarts_with_the_same_seed_and_leaves_a_ghost(ui):
    ui.open("hssl-small", 15)
    ui.type_into(ui.window.setup.model_form.form.fields["p"], "0,9")
    ui.settle()
    assert (ui.frame.now, ui.frame.scenario.seed, ui.frame.lane.truth.values["p"]) == (0, 3, 0.9)
    assert ui.bench.plots.plots[0].ghost.now == 15


def test_the_setup_panel_changes_problem_and_rewards(ui):
    ui.open("hssl-small")
    setup = ui.window.setup
    ui.choose(setup.problem, "actions")
    ui.choose(setup.actions_form.source, "typed")
    ui.type_into(setup.actions_form.box, "0.1, 0.2, 90%")
    ui.settle()
    assert ui.frame.scenario.problem.rewards.tolist() == [[0.1, 0.2, 0.9]]


def test_a_broken_file_leaves_the_run_as_it_is(ui, tmp_path):
    ui.open("hdpa-8", 5)
    (tmp_path / "broken.toml").write_text("[environment\n")
    assert not ui.window.file_menu.open(tmp_path / "broken.toml")
    assert "line 1" in ui.banner.text.text() and ui.frame.now == 5


def test_frames_do_not_pile_up_behind_a_busy_window(ui):
    ui.open(eventful("hdpa"))
    frames = []
    ui.window.state.set_speed(math.inf)
    ui.press("Space")
    ui.window.simulator.framed.connect(frames.append)
    time.sleep(0.3)
    ui.qtbot.wait(0)
    assert len(frames) <= 2
    # The fixture now closes the window in the middle of the run.


def test_on_a_cold_cache_it_steps_at_once_changes_over_and_closes(ui, monkeypatch, tmp_path):
    warm(scenario := load("hdpa-8"))
    filled = os.environ["NUMBA_CACHE_DIR"]
    made = {}
    monkeypatch.setattr(kernels, "kernel", lambda *key: made.get(key) or made.setdefault(key, kernels.Kernel(*key)))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0)  # left to itself, the window's process would compile at once
    ui.window.document.open(Recording(scenario))
    ui.press("Right", "Right", "Right")
    child = ui.window.simulator.compiler.findChild(QProcess)
    ui.wait(lambda: child.state() != QProcess.ProcessState.NotRunning)
    assert ui.frame.now == 3 and ui.count(ui.view, LIGHT.weight) > 500 and "Compiling" not in ui.banner.title.text()
    assert not any(kernel.is_loaded for kernel in made.values())
    monkeypatch.setenv("NUMBA_CACHE_DIR", filled)  # as if the child had finished
    ui.window.state.set_speed(100)
    ui.press("Space")
    ui.wait(lambda: ui.frame.lane.convergence)
    run = Run(scenario)
    run.finish()
    assert all(kernel.is_loaded for kernel in made.values()) and ui.frame.now == run.step
    assert ui.window.close()
    assert child.state() == QProcess.ProcessState.NotRunning


def test_the_other_learners_are_compiled_only_while_the_window_is_idle(ui, monkeypatch):
    monkeypatch.setattr("gui.thread.idle_compiler.IDLE_MS", 10)
    monkeypatch.setattr(warmup, "COMMAND", [sys.executable, "-S", "-c", "import time; time.sleep(60)"])
    idle = IdleCompiler(ui.window.simulator)
    child = idle.child.findChild(QProcess)
    ui.open("hdpa-8")
    ui.wait_for_other_seeds()
    ui.wait(lambda: child.state() == QProcess.ProcessState.Running)
    ui.press("Space")
    assert child.state() == QProcess.ProcessState.NotRunning
    ui.press("Space")
    ui.wait(lambda: child.state() == QProcess.ProcessState.Running)
    idle.stop()


def test_it_fits_a_small_screen(ui):
    ui.open("la-hssl-12", 30)
    assert ui.window.size() == QSize(1366, 768) and ui.window.minimumSizeHint().width() <= 1024
