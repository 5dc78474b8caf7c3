"""An export has the window's earlier curve, caption and callout, and a film has them frame by frame."""

from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest
from PIL import Image, ImageColor
from PySide6.QtCore import QSize

from gui.export import films
from gui.export.job import ExportJob
from gui.export.stills import to_image
from gui.stage.marks import Text
from gui.state.modes import Mode
from gui.theme.look import Look
from simulation.core.work import finish
from simulation.debugger.crowds.others import Others
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording
from simulation.teaching.lesson import Lesson
from tests.gui.driver import pixels_of
from tests.helpers import FIXTURES, on_actions, on_line

SIZE = QSize(900, 420)
LINE = on_line("hssl", 1, 0.9, depth=4)
ACTIONS = on_actions("hdpa", [0.1, 0.9, 0.4, 0.1], delta=0.05)


@pytest.fixture
def film(ui, tmp_path, monkeypatch):
    """Makes a film of the window's tree with one picture a step, and returns the marks of each, by moment."""

    def make(start, end, speed=1):
        pictures = {}

        def noted(figure, frame, progress):
            pictures[frame.now] = figure.marks(frame, progress)
            return to_image(figure, frame, progress)

        monkeypatch.setattr(films, "to_image", noted)
        monkeypatch.setattr(films, "frame_count", lambda *_: end - start + 1)
        job = ui.window.exporter.present_view(tmp_path / "film.gif", "tree")
        finish(replace(job, size=SIZE, start=start, step=end, speed=speed).run())
        return pictures

    return make


def words(marks):
    return " ".join(" ".join(mark.text for mark in marks if isinstance(mark, Text)).split())


def moments_with(pictures, text):
    return [moment for moment, marks in pictures.items() if text in words(marks)]


def still(job):
    session, _ = finish(job.recording.session_at())
    with job.figure() as figure:
        return pixels_of(to_image(figure, figure.take(FrameMaker(session))))


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_the_curve_from_before_an_edit_is_exported(ui, tmp_path, suffix):
    ui.open(LINE, 30)
    assert ui.window.document.restart(on_line("hssl", 1, 0.2, depth=4), is_edit=True, at=10)
    ui.settle()
    job = replace(ui.window.exporter.present_view(tmp_path / f"view{suffix}"), size=SIZE, hides_truth=True)
    assert job.on_stage.ghost.now == 30
    assert not np.array_equal(still(job), still(replace(job, on_stage=replace(job.on_stage, ghost=None))))


def test_the_earlier_curve_keeps_a_hidden_truth_hidden(ui, tmp_path):
    ui.open(LINE, 5)
    assert ui.window.document.restart(on_line("hssl", 1, 0.2, depth=4), is_edit=True)
    ui.settle()
    for hides in (False, True):
        ui.window.state.set_hides_truth(hides)
        with ui.window.exporter.present_view().figure() as figure:
            assert {plot.ghost.has_truth for plot in figure.plots} == {not hides}


@pytest.mark.parametrize("scenario", [LINE, ACTIONS], ids=["line", "actions"])
def test_each_picture_of_a_film_has_the_sentence_that_the_window_has_then(ui, film, scenario):
    ui.open(scenario)
    assert not moments_with(film(0, 1), "Step 1:")
    ui.window.state.set_mode(Mode.PRESENTING, True)
    ui.settle()
    ui.bench.stage.set_look(Look())
    pictures = film(0, 3)
    for step in (1, 2, 3):
        ui.press("Right")
        ui.bench.caption.resize(5000, 30)
        ui.bench.caption.show_frame(ui.frame, 1)
        assert moments_with(pictures, " ".join(ui.bench.caption.text().split())) == [step]
    strips = {marks[-1 - len(lines_of(marks))].boxes[0] for marks in pictures.values()}
    assert len(strips) == 1
    too_fast_to_read = film(0, 3, speed=10)
    assert [moments_with(too_fast_to_read, f"Step {step}:") for step in (1, 2, 3)] == [[], [], [3]]


def lines_of(marks):
    """The caption's, which are the last marks."""
    return list(takewhile(lambda mark: isinstance(mark, Text), reversed(marks)))


@pytest.mark.parametrize("dark", [False, True])
def test_a_gifs_caption_has_the_colour_of_the_windows(ui, film, tmp_path, dark):
    ui.open(LINE)
    ui.window.commands["dark"].setChecked(dark)
    ui.window.state.set_mode(Mode.PRESENTING, True)
    film(0, 1)
    with Image.open(tmp_path / "film.gif") as gif:
        corner = gif.convert("RGB").getpixel((2, SIZE.height() - 2))
    assert corner == pytest.approx(ImageColor.getrgb(ui.view.look.theme.panel), abs=3)


def test_a_film_of_a_lesson_keeps_its_text_and_points_when_the_run_arrives(ui, film):
    page = {
        "title": "T",
        "text": "Watch closely.",
        "scenario": "hdpa-8",
        "until": 9,
        "point": "best",
        "say": "look here",
    }
    ui.open_lesson(Lesson.parse({"title": "L", "pages": [page]}, FIXTURES))
    goal = ui.frame.goal
    assert ui.frame.now < goal
    pictures = film(goal - 1, goal + 1)
    assert moments_with(pictures, "look here") == [goal]
    assert moments_with(pictures, "Watch closely.") == [goal - 1, goal, goal + 1]
    ui.window.state.set_hides_truth(True)
    hidden = film(goal - 1, goal + 1)
    assert not moments_with(hidden, "look here") and moments_with(hidden, "Watch closely.")


def test_a_film_has_the_callout_of_predict_at_its_step_only(ui, film):
    ui.open(LINE)
    ui.press("Q")
    ui.click_node(3)
    assert moments_with(film(0, 2), "as you said") == [1]


def test_a_film_can_be_cancelled_while_its_first_crowd_is_worked_out(qapp, tmp_path, monkeypatch):
    stages = []

    def slow_crowd(*_):
        try:
            stages.append("begun")
            yield from (0.3, 0.6)
            raise AssertionError("The crowd was worked out in one go.")
        finally:
            stages.append("given up")

    monkeypatch.setattr(Others, "_fill", slow_crowd)
    work = ExportJob(Recording(LINE), tmp_path / "film.gif", "tree", SIZE, Look(), start=5, step=6).run()
    while not stages:
        next(work)
    work.close()
    assert stages == ["begun", "given up"]
    assert not list(tmp_path.iterdir())
