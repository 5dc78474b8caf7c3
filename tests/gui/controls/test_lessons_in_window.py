"""Reading a lesson: a page waits, plays when asked, asks its question, and survives the reader's trials."""

import threading

import pytest
from PySide6.QtWidgets import QMessageBox, QPushButton

from gui.state.modes import Mode
from gui.state.view_state import FrontPage
from simulation.core.work import finish
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.recording import load_recording
from simulation.teaching.course import work_out
from simulation.teaching.lesson import Lesson
from tests.gui.driver import warm
from tests.helpers import FIXTURES

PLAIN = FIXTURES / "format-1" / "lesson.toml"
EVERY_KIND = FIXTURES / "format-2" / "lesson.toml"
WORDS, JUMP, HIDDEN, CHANGED, ESTIMATE, EXPERIMENT, OWN = range(7)


def test_a_page_waits_then_plays_to_its_event_and_keeps_its_text(ui):
    page = ui.open_lesson(PLAIN).pages[0]
    panel = ui.lesson_panel
    assert (ui.frame.now, ui.window.simulator.direction, panel.conclusion.isVisible()) == (0, 0, False)
    ui.play_page()
    assert (ui.frame.now, ui.pointers.callout) == (5, (7, "landed two levels up"))
    assert (panel.text.toPlainText(), panel.conclusion.toPlainText()) == (page.text.plain, page.then.plain)
    assert panel.text.isVisible() and panel.conclusion.isVisible() and panel.play.text() == "Again"
    ui.press("PgDown")
    assert panel.where.text().endswith("2 of 6") and ui.pointers.callout is None and ui.frame.now == 105


def test_a_page_of_words_has_the_window_to_itself_and_space_turns_it(ui):
    ui.open_lesson(EVERY_KIND)
    assert not ui.bench.isVisible() and "<b>sometimes</b>" in ui.lesson_panel.text.toPlainText()
    ui.press("Space")
    assert ui.bench.isVisible() and (ui.window.lesson_mode.index, ui.window.simulator.direction) == (JUMP, 0)


def test_a_node_is_asked_before_the_move_and_answered_by_a_click(ui):
    ui.open_lesson(EVERY_KIND, JUMP)
    ui.play_page()
    form = ui.lesson_panel.question
    ui.wait(form.isVisible)
    assert (ui.frame.lane.node, ui.pointers.choices, ui.pointers.callout) == (31, (7, 62, 63), None)
    assert not ui.lesson_panel.conclusion.isVisible()
    assert "jumps" not in [getattr(mark, "text", "") for mark in ui.bench.timeline._marks(ui.frame)]
    ui.click_node(62)
    ui.settle()
    assert form.verdict.text().startswith("✗ Not quite") and "jumps 2 levels" in form.reason.text()
    assert (ui.frame.lane.node, ui.pointers.callout) == (7, (7, "two levels up"))
    assert ui.lesson_panel.conclusion.isVisible()


def test_a_number_is_asked_with_the_truth_hidden_and_the_teachers_words_on_show(ui):
    ui.open_lesson(EVERY_KIND, HIDDEN)
    ui.play_page()
    form = ui.lesson_panel.question
    assert ui.window.state.hides_truth and ui.lesson_panel.text.isVisible() and not ui.window.setup.isVisible()
    ui.type_into(form.field, "a third")
    assert "not a number" in form.trouble.text() and ui.window.state.hides_truth
    ui.type_into(form.field, "0,35")
    assert form.verdict.text() == "✓ Correct: 0.3" and not ui.window.state.hides_truth


def test_what_a_page_changes_the_next_puts_back(ui):
    state = ui.window.state
    ui.open_lesson(EVERY_KIND, HIDDEN)
    ui.press("PgDown")
    assert (state.hides_truth, state.nodes, ui.window.commands["outlook"].isChecked()) == (False, Nodes.TIME, True)
    ui.press("PgDown")
    assert (state.hides_truth, state.nodes) == (True, Nodes.CROWD)
    ui.open("hssl-small")
    assert not (state.hides_truth or state.is_in(Mode.LESSON) or ui.lesson_panel.isVisible())


def test_a_slider_or_a_new_seed_stays_in_the_lesson_with_a_way_back_and_no_question(ui):
    ui.reply = QMessageBox.StandardButton.Cancel
    ui.open_lesson(EVERY_KIND, CHANGED)
    panel = ui.lesson_panel
    ui.play_page()
    ui.wait(panel.conclusion.isVisible)
    assert (ui.frame.now, ui.frame.lane.phase, panel.way_back.isVisible()) == (20, 1, False)
    (row,) = panel.sliders.rows
    row.slider.setValue(60)
    ui.settle()
    assert ui.frame.lane.truth.values["p"] == 0.6 and "changed the run" in panel.detour_note.text()
    ui.press("R")
    assert ui.frame.scenario.seed != 5 and "another seed" in panel.detour_note.text() and panel.way_back.isVisible()
    panel.way_back.click()
    ui.settle()
    assert (ui.frame.scenario.seed, ui.frame.now, len(ui.frame.interventions)) == (5, 2, 1)
    assert not panel.way_back.isVisible() and ui.questions == 0


def test_what_ifs_can_still_be_saved_after_the_page_is_turned(ui, monkeypatch, tmp_path):
    monkeypatch.setattr("gui.controls.document.ask_where_to_save", lambda *_: tmp_path / "trial.toml")
    ui.open_lesson(EVERY_KIND, CHANGED)
    ui.lesson_panel.sliders.rows[0].slider.setValue(60)
    ui.settle()
    ui.press("PgDown")
    (save,) = [each for each in ui.window.findChildren(QPushButton) if each.text() == "Save that run…"]
    assert save.isVisible() and ui.questions == 0
    save.click()
    assert load_recording(tmp_path / "trial.toml").interventions[-1].value == 0.6


def test_a_bookmark_made_in_a_lesson_is_not_dropped_unasked(ui):
    ui.reply = QMessageBox.StandardButton.Cancel
    ui.open_lesson(PLAIN)
    ui.press("B")
    ui.press("PgDown")
    assert (ui.questions, ui.window.lesson_mode.index) == (1, 0)


def test_on_a_new_seed_the_question_is_asked_again(ui):
    ui.open_lesson(EVERY_KIND, ESTIMATE)
    run = ui.window.lesson_mode.run
    hints = {ui.lesson_panel.question.hint.text()}
    for seed in (2, 3, 4):
        ui.window.document.restart(ui.frame.scenario.with_seed(seed), is_edit=False)
        ui.settle()
        hints.add(ui.lesson_panel.question.hint.text())
    ui.type_into(ui.lesson_panel.question.field, run.course.posed.key.answer)
    assert len(hints) > 1 and ui.lesson_panel.question.verdict.text().startswith("✓")


def test_a_prediction_of_the_outcome_plays_on_once_it_is_made(ui, tmp_path):
    page = {
        "title": "T",
        "then": "Wrong.",
        "scenario": "hdpa-too-fast",
        "speed": 1e9,
        "question": {"answer": "outcome"},
    }
    ui.open_lesson(Lesson.parse({"format": 2, "title": "L", "pages": [page]}, tmp_path))
    ui.lesson_panel.question.options[1].click()
    ui.wait(ui.lesson_panel.conclusion.isVisible)
    assert ui.frame.now == 99 and ui.lesson_panel.question.verdict.text().startswith("✓")


def test_an_experiment_shows_its_charts_and_then_its_conclusion(ui):
    lesson = ui.open_lesson(EVERY_KIND, ESTIMATE)
    warm(lesson.pages[EXPERIMENT].experiment.scenario, "experiments")
    ui.press("PgDown")
    ui.wait(ui.lesson_panel.conclusion.isVisible)
    findings = ui.window.lesson_mode.findings
    assert [plot.isVisible() for plot in findings.plots] == [True, True, False, False]
    assert "0.064" in findings.table.toPlainText()
    ui.press("X", "X")
    assert ui.window.state.front_page is FrontPage.FINDINGS and findings.isVisible()
    ui.press("PgDown")
    ui.lesson_panel.question.options[1].click()
    assert ui.lesson_panel.question.verdict.text() == "✓ Correct: Time" and ui.lesson_panel.conclusion.isVisible()


def test_presenting_keeps_the_page_on_show(ui):
    ui.open_lesson(PLAIN)
    ui.press("F5")
    assert ui.lesson_panel.text.isVisible() and not ui.window.left.tabBar().isVisible()


def test_space_waits_at_a_question_and_a_reader_who_steps_away_is_led_back(ui):
    ui.open_lesson(EVERY_KIND, ESTIMATE)
    panel = ui.lesson_panel
    ui.press("Space")
    assert (ui.frame.now, ui.window.simulator.direction) == (11, 0) and "waits here" in panel.question.trouble.text()
    ui.press("Right", "Right")
    assert "another moment" in panel.detour_note.text()
    ui.press("Backspace")
    assert ui.window.lesson_mode.run.is_waiting_for_an_answer and not panel.way_back.isVisible()


def test_a_truth_that_the_reader_has_shown_again_stays_shown(ui):
    ui.open_lesson(EVERY_KIND, JUMP)
    ui.press("T")
    assert ui.lesson_panel.truth_note.isVisible()
    ui.press("PgDown", "T", "PgDown")
    assert not ui.window.state.hides_truth and not ui.lesson_panel.truth_note.isVisible()


def test_finishing_offers_the_next_lesson_which_comes_to_the_front(ui):
    ui.open("hssl-small")
    ui.window.file_menu.open("01-searching-with-a-liar")
    mode = ui.window.lesson_mode
    mode.turn(len(mode.lesson.pages) - 1)
    ui.settle()
    ui.lesson_panel.next.click()
    assert not mode.lesson and "You have finished" in ui.banner.title.text()
    ui.take_offer("Next: ")
    ui.window.left.setCurrentWidget(ui.window.start_page)
    ui.window.file_menu.open("03-multilevel-jumps")
    assert ui.lesson_panel.isVisible() and mode.path.name.startswith("03")


GUESS = {"scenario": "jumps-chase", "start": 20, "question": {"answer": "target"}}


def lesson_of(*pages):
    return Lesson.parse({"format": 2, "title": "L", "pages": [{"title": "T", **page} for page in pages]}, FIXTURES)


def test_a_page_of_words_does_not_show_the_next_pages_truth_in_setup(ui):
    ui.open_lesson(lesson_of({}, GUESS))
    left = ui.window.left
    assert ui.window.state.hides_truth and not left.isTabVisible(left.indexOf(ui.window.setup))
    ui.window.commands["leave_lesson"].trigger()
    assert not ui.window.state.hides_truth


def test_a_question_that_is_asked_again_has_its_answer_hidden_again(ui):
    ui.open_lesson(lesson_of(GUESS))
    ui.lesson_panel.question.give_up.click()
    ui.press("R")
    assert ui.window.lesson_mode.run.is_waiting_for_an_answer and ui.window.state.hides_truth
    assert not ui.banner.heading.message.text


def test_space_waits_at_a_question_on_a_page_of_words_too(ui):
    ui.open_lesson(lesson_of({"question": {"ask": "Which?", "choices": ["A", "B"], "right": 1}}, {}))
    ui.press("Space")
    assert ui.window.lesson_mode.index == 0
    ui.lesson_panel.question.options[0].click()
    ui.press("Space")
    assert ui.window.lesson_mode.index == 1


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_page_plays_while_its_convergence_is_still_looked_for(ui, monkeypatch, is_overtaken):
    scenario = {"environment": {"rewards": [0.2, 0.8]}, "learner": {"name": "hdpa", "delta": 0.05}}
    page = {"title": "Go", "text": "Go.", "then": "Done.", "until": "convergence", "speed": 500, "scenario": scenario}
    lesson = Lesson.parse({"format": 2, "title": "T", "pages": [page]}, FIXTURES)
    goal = finish(work_out(lesson.pages[0])).goal
    gate = threading.Event()

    def held(page):
        while not gate.wait(0.001):
            yield 0.0
        return (yield from work_out(page))

    monkeypatch.setattr("gui.controls.page_run.work_out", held)
    ui.window.lesson_mode.open(lesson)
    ui.wait(lambda: ui.frame)
    ui.window.commands["step"].trigger()
    ui.wait(lambda: ui.frame.now == 1)
    if is_overtaken:
        ui.window.simulator.play(1)
        ui.wait(lambda: ui.frame.now > goal)
    gate.set()
    if not is_overtaken:
        ui.settle()
        ui.window.simulator.play(1)
    ui.wait(lambda: not ui.window.simulator.direction and ui.frame.now == goal)
    assert ui.lesson_panel.conclusion.toPlainText() == "Done."
