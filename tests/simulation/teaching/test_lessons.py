"""What holds for every bundled lesson. Their claims are in test_walker_lessons.py and test_action_lessons.py."""

import numpy as np
import pytest

from resources import bundled
from simulation import InputError
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.files.toml import read_toml
from simulation.learners import LEARNERS
from simulation.teaching import predict
from simulation.teaching.course import work_out
from simulation.teaching.homework import as_homework, questions_of, varies
from simulation.teaching.lesson import load_lesson
from tests.helpers import on_actions, on_line

each_lesson = pytest.mark.parametrize("name", bundled("lessons"))
NAMES = {
    "HSSL": "Hierarchical Stochastic Searching on the Line",
    "HDPA": "Hierarchical Discrete Pursuit Automaton",
    "HCPA": "Hierarchical Continuous Pursuit Automaton",
}
FOUR_PAGES = """title = "Mine"
[[pages]]
title = "One"
scenario = "hdpa-8"
until = 1
point = "sampled"
[[pages]]
title = "Two"
until = 5
[[pages]]
title = "Three"
until = { on = "pursued", times = 4 }
[[pages]]
title = "Four"
until = "convergence"
plot = "levels"
"""


@each_lesson
def test_a_lesson_opens_with_a_story_and_asks_questions(name):
    lesson = load_lesson(name)
    assert 4 <= len(lesson.pages) <= 9
    assert "are made up" in " ".join(lesson.pages[0].text.plain.split())
    questions = questions_of(lesson)
    assert 2 <= len(questions) <= 3 and any(map(varies, questions))


@each_lesson
def test_a_lesson_spells_a_name_out_on_the_page_that_first_uses_it(name):
    texts = [" ".join(page.text.plain.split()) for page in load_lesson(name).pages]
    for short, full in NAMES.items():
        assert full in next((text for text in texts if short in text), full)


@each_lesson
def test_a_page_plays_for_some_seconds(name):
    for page in load_lesson(name).pages:
        if shown := page.episode:
            moments = finish(work_out(page)).end.moment - shown.start
            assert 3 <= moments / shown.scenario.speed <= 25, page.title


@each_lesson
def test_as_homework_the_right_answers_differ_between_variants(name):
    lesson = load_lesson(name)
    for page in lesson.pages:
        variants = range(1, 7) if varies(page) else [1]
        courses = [finish(as_homework(lesson, page, variant))[1] for variant in variants]
        if varies(page):
            assert len({course.posed.key.accepted for course in courses}) > 1, page.title


@each_lesson
def test_no_page_rests_on_a_default_rate(name):
    for page in read_toml(bundled("lessons")[name])["pages"]:
        scenario = page.get("scenario")
        if isinstance(scenario, str):
            scenario = read_toml(bundled("scenarios")[scenario])
        for table in [scenario["learner"], *scenario.get("rivals", [])] if scenario else []:
            assert {each.name for each in LEARNERS[table["name"]].parameters if each.is_rate} <= set(table)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("until = 5\n", 'until = "jump"\n', "Page 2: until: this run can wait for"),
        ("until = 5\n", "", "Page 2: until is missing"),
        ("until = 5\n", "untill = 5\n", "Page 2: Unknown key in pages: 'untill'. Did you mean 'until'?"),
        ('point = "sampled"', "point = [9, 1]", "Page 1: point: the level must be"),
        ('plot = "levels"', 'plot = "depth"', "Page 4: plot must be one of best, levels, reward"),
        ('scenario = "hdpa-8"', "", "Page 1: scenario must be"),
        ("times = 4", "times = 0", "Page 3: until.times must be"),
    ],
)
def test_a_broken_lesson_names_the_page_and_the_field(tmp_path, old, new, words):
    (tmp_path / "mine.toml").write_text(FOUR_PAGES.replace(old, new), "utf-8")
    with pytest.raises(InputError) as refusal:
        load_lesson(tmp_path / "mine.toml")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "case", [on_line("hssl-jumps", 0.7, depth=6), on_line("la-hssl", depth=4), on_actions("hdpa", "E5")]
)
def test_a_prediction_is_posed_before_the_decision_and_judged_by_it(case):
    session = Session(case)
    for _ in range(30):
        finish(predict.pose(session))
        question = FrameMaker(session).take([np.arange(1, 32)]).lane
        assert not any(question.role(note) in predict.DECIDING for note in question.shown)
        outcome = int(session.lane.run.machine.s.node)
        assert predict.judge(question, outcome)[:2] == (True, outcome)
        worst = (
            16 + int(question.reading("estimate", list(range(16, 26))).argmin()) if not question.moves else outcome ^ 1
        )
        assert not predict.judge(question, worst).is_right
