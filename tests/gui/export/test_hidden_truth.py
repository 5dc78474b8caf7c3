"""Two runs that differ only in truth that has not affected the answers."""

import tomllib
from dataclasses import fields, replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication, QImage

from main import main
from simulation import Scenario
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.hiding import without_truth
from simulation.debugger.interventions import Intervention
from simulation.debugger.recording import Recording, load_recording
from tests.gui.driver import pixels_of
from tests.helpers import on_actions, on_line

LINE = on_line("hssl", 1, 0.9, depth=4)
# A walker's share of time starts again whenever the target changes, so changes are tried on a learner that has none.
BELIEVER = on_line("bayes-tree", 1, 0.9, depth=4)
SWITCHING = {"p": 1, "targets": [0.9, 0.9 + 1e-9], "switch_every": 2}
STEP = 6
PAIRS = {
    "target": (Recording(LINE, STEP), Recording(on_line("hssl", 1, 0.89, depth=4), STEP)),
    "chances": (Recording(LINE, STEP), Recording(on_line("hssl", 0.9999, 0.9, depth=4), STEP)),
    "moved target": (
        Recording(BELIEVER, STEP),
        Recording(BELIEVER, STEP, interventions=(Intervention(2, "target", 0.9 + 1e-9),)),
    ),
    "switches": (
        Recording(BELIEVER, STEP),
        Recording(Scenario.parse({**BELIEVER.as_document(), "environment": SWITCHING}), STEP),
    ),
    "lies": (
        Recording(on_line("spl", 1, 0.9), 1),
        Recording(on_line("spl", 1, 0.1), 1, interventions=(Intervention(0, "answer", 1),)),
    ),
    "best action and verdict": tuple(
        Recording(on_actions("hdpa", rewards, delta=0.05), 200)
        for rewards in ([0.1, 0.9, 0.9 + 1e-9, 0.1], [0.1, 0.9 + 1e-9, 0.9, 0.1])
    ),
}


def contents(value):
    """In a form that can be compared, NaN included."""
    if isinstance(value, dict):
        return {key: contents(each) for key, each in value.items()}
    return value.tobytes() if isinstance(value, np.ndarray) else repr(value)


def frame_of(recording):
    session, _ = finish(recording.session_at())
    return FrameMaker(session).take([np.arange(1, 8)], with_before=True)


@pytest.mark.parametrize("name", PAIRS)
def test_hidden_frames_are_the_same_in_every_field_and_the_whole_ones_are_untouched(name):
    def all_of(frame):
        parts = (frame, frame.lane)
        named = {each.name: getattr(part, each.name) for part in parts for each in fields(part)}
        return contents({key: value for key, value in named.items() if key not in ("scenario", "lanes", "can_undo")})

    one, other = map(frame_of, PAIRS[name])
    whole = all_of(one)
    assert all_of(without_truth(one)) == all_of(without_truth(other))
    assert all_of(one) == whole != all_of(other)


@pytest.mark.parametrize("name", PAIRS)
def test_hidden_pictures_are_identical_and_carry_the_whole_run(qapp, tmp_path, name):
    def render(recording, *options):
        recording.save(tmp_path / "run.toml")
        output = str(tmp_path / "run.png")
        assert main(["render", str(tmp_path / "run.toml"), "--size", "800x500", "-o", output, *options]) == 0
        return QImage(output)

    one, other = PAIRS[name]
    hidden = render(other, "--hide-truth")
    shown = render(other)
    assert np.array_equal(pixels_of(render(one, "--hide-truth")), pixels_of(hidden))
    assert not np.array_equal(pixels_of(shown), pixels_of(hidden))
    assert hidden.text("Description") == shown.text("Description")


def test_the_window_saves_and_copies_the_whole_run_while_the_truth_is_hidden(ui, tmp_path):
    ui.open(LINE, 3)
    ui.window.debug_menu.intervene("target", 0.2, 0, False)
    ui.press("T")
    assert not ui.window.state.frame.interventions
    assert ui.window.document.save_to(tmp_path / "run.toml")
    saved = load_recording(tmp_path / "run.toml")
    assert saved.interventions == (Intervention(3, "target", 0.2),) and saved.fingerprint
    ui.press("Ctrl+C")
    source = tomllib.loads(QGuiApplication.clipboard().image().text("Description"))
    QGuiApplication.clipboard().clear()
    assert len(source["recording"]["interventions"]) == 1
    job = ui.window.exporter.present_view(tmp_path / "run.svg")
    finish(job.run())
    assert ">target 0.2<" not in (tmp_path / "run.svg").read_text(encoding="utf-8")
    finish(replace(job, hides_truth=False).run())
    assert ">target 0.2<" in (tmp_path / "run.svg").read_text(encoding="utf-8")
