"""Modes together, in the real window."""

import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gui.state.modes import Mode
from gui.state.view_state import FrontPage
from gui.thread.worker import Task
from tests.helpers import FIXTURES, on_actions, on_line

SWITCHES = {Mode.PREDICT: "predict", Mode.ANSWERING: "answering", Mode.PRESENTING: "present"}


def arrive_in_a_lesson(ui):
    lesson = ui.open_lesson(FIXTURES / "format-1" / "lesson.toml")
    ui.window.transport.seek(ui.frame.goal)
    ui.settle()
    return lesson.pages[0]


def test_predict_inside_a_lesson_leaves_the_page_and_its_callout(ui):
    page = arrive_in_a_lesson(ui)
    callout = ui.pointers.callout
    ui.press("Q")
    assert ui.banner.title.text().startswith("Where will") and ui.pointers.callout is None
    ui.click_node(ui.pointers.choices[0])
    guessed = ui.pointers.callout
    assert "Score" in ui.banner.title.text() and guessed not in (None, callout)
    ui.window.transport.seek(ui.frame.goal)
    ui.settle()
    assert ui.banner.title.text() == "Predict" and ui.pointers.callout is None
    ui.press("Q")
    assert (ui.lesson_panel.conclusion.prose, ui.pointers.callout) == (page.then, callout)


def test_a_refusal_ends_the_mode_and_its_complaint_stays(ui):
    ui.open(on_line("hssl", rivals=[{"name": "spl"}]))
    ui.press("F5")
    ui.window.commands["answering"].trigger()
    ui.wait(lambda: "one learner only" in ui.banner.title.text())
    assert ui.window.state.modes == {Mode.PRESENTING} and not ui.window.commands["answering"].isChecked()


def test_a_question_comes_back_from_under_a_notice(ui):
    ui.open("hssl-small")
    ui.press("E")
    question = ui.banner.title.text()
    ui.window.file_menu.open("no-such-file.toml")
    ui.take_offer("Dismiss")
    assert ui.banner.title.text() == question


def test_hiding_the_truth_rewords_the_question(ui):
    ui.open(on_line("hssl", p=1, depth=3))
    ui.press("Q")
    choices = ui.pointers.choices
    assert "That is true." in ui.banner.text.text()
    ui.press("T")
    assert "oracle says" in ui.banner.text.text() and "true" not in ui.banner.text.text()
    assert ui.pointers.choices == choices


@pytest.mark.parametrize("command", [*SWITCHES.values(), "play"])
def test_a_mode_or_playing_brings_the_run_to_the_front(ui, command):
    ui.open("hssl-small")
    ui.press("X")
    assert ui.window.state.front_page is FrontPage.EXPERIMENTS
    ui.window.commands[command].trigger()
    assert ui.bench.isVisible() and not ui.window.commands["experiments"].isChecked()


def test_the_session_gets_the_focus_even_after_a_cancel(ui):
    def endless(session):
        while True:
            time.sleep(0.01)
            yield 0.5

    ui.open(on_actions("hdpa", "E5", rivals=[{"name": "hcpa"}]))
    ui.window.simulator.do(Task(endless))
    ui.window.state.select(1, 0)
    ui.window.simulator.cancel()
    ui.wait(lambda: ui.frame.focus == 1)


@settings(max_examples=10, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*SWITCHES.values(), "hide_truth", "step", "play"]), min_size=3, max_size=8))
def test_after_any_switches_the_window_shows_the_state_and_the_lesson_is_still_there(ui, names):
    window = ui.window
    state = window.state
    page = arrive_in_a_lesson(ui)
    for name in names:
        window.commands[name].trigger()
        window.simulator.play(0)
        ui.settle()
        assert all(window.commands[each].isChecked() == state.is_in(mode) for mode, each in SWITCHES.items())
        is_asking = state.is_in(Mode.PREDICT) or state.is_in(Mode.ANSWERING)
        assert (ui.banner.title.text() == page.episode.scenario.heading) != is_asking
        assert ui.lesson_panel.title.isVisible() and ui.lesson_panel.title.text() == page.title
        assert state.is_in(Mode.PREDICT) or not ui.pointers.choices
        assert ui.bench.caption.isVisible() == state.is_in(Mode.PRESENTING)
        assert ui.view.frame.has_truth != state.hides_truth
