"""Right answers are checked against runs that are stepped here, apart from the questions' own code."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simulation import InputError, Run, load
from simulation.core.events import JUMP
from simulation.core.tree import level
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.learners import LEARNERS
from simulation.teaching.course import Position, work_out
from simulation.teaching.lesson import Lesson
from simulation.teaching.question import Kind, read_number
from simulation.teaching.subjects import SUBJECTS
from tests.helpers import on_actions, on_line


def page_of(scenario, answer, question=(), **keys):
    given = scenario if isinstance(scenario, str) else scenario.as_document()
    table = {"title": "Q", "scenario": given, "question": {"answer": answer, **dict(question)}, **keys}
    return Lesson.parse({"format": 2, "title": "L", "pages": [table]}, Path()).pages[0]


def course_of(*arguments, **keys):
    return finish(work_out(page_of(*arguments, **keys)))


def run_to(scenario, steps):
    run = Run(scenario)
    for _ in range(steps):
        run.advance()
    return run


@given(st.integers(0, 10**6), st.integers(0, 25), st.sampled_from(["hssl", "hssl-jumps", "la-hssl"]))
def test_questions_on_a_walkers_next_move_accept_that_move_alone(seed, start, learner):
    scenario = on_line(learner, 0.7, depth=6).with_seed(seed)
    origin, goal = (int(run_to(scenario, steps).machine.s.node) for steps in (start, start + 1))
    course = course_of(scenario, "next", start=start)
    asked, key = course.posed
    assert (course.goal, course.rest.moment, course.end) == (start, start + 1, Position(start + 1))
    assert [option.value for option in asked.options if key.accepts(option.value)] == [goal]
    assert len(asked.options) > 1 or level(origin) == 6
    _, key = course_of(scenario, "next-level", start=start).posed
    assert [each for each in range(7) if key.accepts(each)] == [level(goal)]
    _, key = course_of(scenario, "direction", start=start).posed
    assert ("down" in key.answer, "up" in key.answer) == (level(goal) > level(origin), level(goal) < level(origin))


def test_a_question_on_an_event_is_asked_inside_that_step_before_the_move():
    page = page_of("jumps-chase", "next", until="jump")
    course = finish(work_out(page))
    session = page.episode.recording.session()
    finish(course.rest.reach(session))
    lane = FrameMaker(session).take().lane
    assert lane.upcoming["events"][0] & JUMP and level(lane.node) == level(course.posed.key.node) + 2
    assert course.posed.key.answer.startswith("up 2 levels") and "jumps 2 levels" in course.posed.key.reason


@given(st.integers(0, 10**6), st.integers(0, 40))
def test_hdpas_new_estimate_and_probability_follow_from_what_the_question_tells(seed, start):
    scenario = load("hdpa-8").with_seed(seed)
    course = course_of(scenario, "next-estimate", start=start)
    asked, key = course.posed
    trials, rewards = (int(word.strip(".,")) for word in asked.hint.split() if word.strip(".,").isdigit())
    was_rewarded = next(note.answer for note in run_to(scenario, start + 1).notes if not note.kind)
    assert float(key.answer) == approx((rewards + was_rewarded + 1) / (trials + 3), abs=1e-4)
    asked, key = course_of(scenario, "next-probability", start=start).posed
    now = float(asked.hint.split()[2])
    delta = scenario.values["delta"]
    assert key.accepts(now + delta) != key.accepts(now - delta) and not key.accepts(now)


def test_a_flat_automaton_is_asked_about_an_action_and_a_tie_is_no_fair_question():
    asked, _ = course_of(on_actions("linear", "E5"), "next-probability", start=9).posed
    assert "the chance of trying action 1" in asked.text.plain
    keys = [course_of(load("hdpa-8").with_seed(seed), "next-probability", start=1).posed.key for seed in range(30)]
    assert {key.is_fair for key in keys} == {True, False}


def test_among_many_actions_a_node_stands_for_a_group():
    asked, key = course_of("hdpa-64", "best", start=5).posed
    assert (asked.kind, len(asked.options), key.answer) == (Kind.NODE, 16, "actions 1 to 4")
    assert len(course_of("hdpa-padded", "next", start=5).posed.asked.options) == 10


def test_the_target_is_asked_in_the_scenarios_units_and_hidden():
    page = page_of("half-dose", "target", until=200)
    asked, key = finish(work_out(page)).posed
    assert page.episode.hides_truth and asked.hint == "Answer to within 10 mg."
    assert [key.accepts(dose) for dose in (63.9, 64, 84, 84.1)] == [False, True, True, False]


def test_an_outcome_and_a_winner_play_on_to_where_they_show():
    course = course_of("hdpa-too-fast", "outcome", until=10)
    assert (course.rest.moment, course.end.moment, course.posed.key.answer) == (10, 99, "It converges wrongly")
    race = load("race-pursuit")
    ends = [Run(solo) for solo in race.solos()]
    for run in ends:
        while not run.machine.run.converged_step:
            run.advance()
    course = course_of("race-pursuit", "winner")
    first = min(range(2), key=lambda lane: ends[lane].step)
    assert (course.posed.key.answer, course.end.moment) == (race.labels()[first], ends[first].step)
    with pytest.raises(InputError, match="Page 'Q', question: the race is already won"):
        course_of("race-pursuit", "winner", start=5000)


@pytest.mark.parametrize("name", LEARNERS)
def test_every_subject_works_for_a_learner_or_is_refused_when_the_lesson_is_read(name):
    scenario = on_line(name, 0.9, depth=4) if LEARNERS[name].problem == "line" else on_actions(name, "E5")
    for answer in (each for each in SUBJECTS if each != "outcome"):
        try:
            page = page_of(scenario, answer, start=3)
        except InputError as error:
            assert "needs a run with" in str(error)
            continue
        asked, key = finish(work_out(page)).posed
        assert key.answer and key.reason and "nan" not in f"{asked.hint} {key.answer}", answer
        assert asked.kind is Kind.NUMBER or any(key.accepts(option.value) for option in asked.options), answer


@pytest.mark.parametrize(
    ("text", "number"), [("0,25", 0.25), (" 25% ", 0.25), ("0.250", 0.25), ("12 000", 12_000), ("1 / 4", 0.25)]
)
def test_a_number_is_read_as_people_type_it(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(("text", "words"), [("1,500", "may mean 1.5 or 1500"), ("half", "not a number")])
def test_an_unclear_number_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_number(text)


@pytest.mark.parametrize("name", ["hssl", "spl", "bayes-tree", "cpl-ads"])
def test_a_target_is_fair_once_it_is_narrowed_down_and_not_when_a_midpoint_happens_to_fit(name, uncompiled):
    lucky = run_to(on_line(name, p=1, target=0.3, depth=6), 1).estimate
    line = on_line(name, p=1, target=lucky - 0.01, depth=6)
    early = course_of(line, "target", until=1).posed.key
    assert early.accepts(run_to(line, 1).estimate) and not early.is_fair
    assert course_of(line, "target", until=2000 if name == "cpl-ads" else 40).posed.key.is_fair
