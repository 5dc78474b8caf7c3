import csv
import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from main import main
from simulation import InputError
from simulation.core.work import finish
from simulation.teaching.homework import as_homework, digest_of, questions_of, variant_for
from simulation.teaching.lesson import Lesson, load_lesson
from simulation.teaching.marking import Status, mark
from simulation.teaching.question import Kind
from tests.helpers import FIXTURES

SAMPLE = FIXTURES / "format-2" / "lesson.toml"
LESSON = load_lesson(SAMPLE)


def posed(variant):
    return [finish(as_homework(LESSON, page, variant))[1].posed for page in questions_of(LESSON)]


def hand_in(folder, student, file=None, wrong=(), **changes):
    variant = variant_for(student, 20)
    answers = []
    for number, (asked, key) in enumerate(posed(variant), 1):
        if asked.kind is Kind.NUMBER:
            answers.append("7" if number in wrong else f"{sum(key.accepted[0]) / 2:.4f}".replace(".", ","))
        else:
            answers.append(next(value for value, _ in asked.options if key.accepts(value) != (number in wrong)))
    content = {"treewalk": "answers", "format": 1, "lesson": digest_of(LESSON), "title": LESSON.title}
    content |= {"student": student, "variants": 20, "variant": variant, "answers": answers, "saved": "2027-01-02"}
    path = folder / (file or f"{len(list(folder.iterdir()))}.json")
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content | changes), "utf-8")
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_variants_differ_and_the_other_pages_keep_their_runs():
    keys = [[each.key.answer for each in posed(variant)] for variant in range(1, 9)]
    assert [len(set(answers)) > 2 for answers in zip(*keys, strict=True)] == [True, True, True, False]
    assert keys[0] == [each.key.answer for each in posed(1)]
    for page in LESSON.pages:
        given, _ = finish(as_homework(LESSON, page, 3))
        assert (not given.then) if page.question else given is page


def test_in_every_variant_the_learner_is_close_to_the_hidden_target():
    for variant in range(1, 21):
        page, course = finish(as_homework(LESSON, LESSON.pages[2], variant))
        session = finish(page.episode.go_to_its_end())
        assert course.posed.key.accepts(session.lane.run.estimate)


def test_a_page_too_short_to_answer_has_no_variants():
    page = LESSON.pages[2]
    hopeless = replace(page, episode=replace(page.episode, until=0), question=replace(page.question, within=1e-9))
    with pytest.raises(InputError, match="would favour a wrong answer"):
        finish(as_homework(replace(LESSON, pages=(hopeless,)), hopeless, 1))


@given(st.text(min_size=1), st.integers(1, 200))
def test_a_name_gives_one_variant_however_it_is_spaced(name, variants):
    assert 1 <= variant_for(name, variants) == variant_for(f"  {name.replace(' ', '  ')} ", variants) <= variants


def test_students_numbered_in_a_row_get_different_variants():
    assert {variant_for(str(number), 20) for number in range(5001, 5021)} == set(range(1, 21))


def test_words_and_keys_may_be_mended_after_handing_out_but_not_runs(tmp_path):
    shutil.copy(SAMPLE.with_name("line.png"), tmp_path)

    def digest_after(old, new):
        (tmp_path / "a.toml").write_text(SAMPLE.read_text("utf-8").replace(old, new), "utf-8")
        return digest_of(load_lesson(tmp_path / "a.toml"))

    for change in (("Watch the", "See the"), ("right = 2", "right = 1"), ("speed = 2", "speed = 3")):
        assert digest_after(*change) == digest_of(LESSON)
    for change in (
        ("p = 0.9", "p = 0.8"),
        ("until = 30", "until = 31"),
        ('"Time"', '"Money"'),
        ("within = 0.1", "within = 0.2"),
    ):
        assert digest_after(*change) != digest_of(LESSON)


def test_marking_accounts_for_every_file(tmp_path, capsys):
    folder = tmp_path / "in"
    folder.mkdir()
    hand_in(folder, "Åsa", "one/answers.json")
    hand_in(folder, "=1+1", wrong=(1, 4))
    hand_in(folder, "007", wrong=(4,))
    hand_in(folder, "12", wrong=(1, 2, 3, 4), saved="2027-01-01")
    hand_in(folder, " 12", wrong=(2,))
    hand_in(folder, "Blank", answers=[None, "about half", "", None])
    hand_in(folder, "Other", lesson="0", title="Another")
    copied = json.loads(hand_in(folder, "3", "copied.json").read_text())
    (folder / "copied.json").write_text(json.dumps(copied | {"student": "4"}))
    (folder / "cut.json").write_text(json.dumps(copied)[:90])
    (folder / ".DS_Store").write_bytes(bytes(range(256)))
    for _ in range(2):  # its own output is not taken for an answer
        assert main(["mark", str(SAMPLE), str(folder), "-o", str(folder / "marks.csv")]) == 0
    rows = rows_of(folder / "marks.csv")
    assert [(row["student"], row["status"], row["score"]) for row in rows] == [
        ("4", "marked", "4"),
        ("12", "marked", "3"),
        ("'007", "marked", "3"),
        ("'=1+1", "marked", "2"),
        ("Blank", "marked", "0"),
        ("Åsa", "marked", "4"),
        ("12", "duplicate", ""),
        ("Other", "wrong lesson", ""),
        ("", "damaged", ""),
        ("", "not an answer file", ""),
    ]
    assert "this name gets variant 4" in rows[0]["note"] and "'about half' is not a number" in rows[4]["note"]
    assert [rows[3][f"q{number}"] for number in (1, 2, 3, 4)] == ["0", "1", "1", "0"]
    assert all(row["file"] in capsys.readouterr().err for row in rows[-1:])
    summary = rows_of(folder / "marks-questions.csv")
    assert [(row["correct"], row["wrong"], row["blank"]) for row in summary] == [
        ("4", "1", "1"),
        ("4", "2", "0"),
        ("5", "0", "1"),
        ("3", "2", "1"),
    ]
    assert summary[3]["commonest_mistake"] == "2 students answered 'Accuracy' where 'Time' was right"


def test_the_wrong_lesson_leaves_earlier_marks_alone(tmp_path, capsys):
    hand_in(tmp_path, "Other", lesson="0")
    (tmp_path / "marks.csv").write_text("earlier")
    assert main(["mark", str(SAMPLE), str(tmp_path), "-o", str(tmp_path / "marks.csv")]) == 2
    assert "have changed since" in capsys.readouterr().err and (tmp_path / "marks.csv").read_text() == "earlier"


JSON = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.lists(st.integers() | st.text() | st.none())
)


@given(st.sampled_from(["format", "student", "variants", "variant", "answers", "saved", "title"]), JSON)
def test_whatever_a_file_holds_it_is_listed(tmp_path_factory, key, value):
    folder = tmp_path_factory.mktemp("in")
    content = json.loads((FIXTURES / "answers-1" / "7.json").read_text())
    (folder / "a.json").write_text(json.dumps(content | {key: value}))
    marks = finish(mark(LESSON, folder))
    assert len(marks.marked + marks.unmarked) == 1


def test_the_samples_of_format_1_get_full_marks():
    """A failure here means that homework which is out would be marked against other runs."""
    marks = finish(mark(LESSON, FIXTURES / "answers-1"))
    assert [(script.status, script.score, script.notes) for script in marks.marked] == [(Status.MARKED, 4, [])] * 2


def test_the_scale_of_a_target_is_part_of_its_question(tmp_path):
    def digest_with(**view):
        line = {"kind": "line", "p": 0.9, "target": 0.3}
        scenario = {"environment": line, "learner": {"name": "hssl", "depth": 3}, "view": view}
        page = {"title": "T", "scenario": scenario, "until": 50, "question": {"answer": "target"}}
        return digest_of(Lesson.parse({"format": 2, "title": "L", "pages": [page]}, tmp_path))

    assert digest_with() == digest_with(axis="Dose") != digest_with(between=[0, 100])


def test_a_file_from_a_lesson_of_another_title_is_pointed_out(tmp_path):
    hand_in(tmp_path, "1", title="Last week's")
    (script,) = finish(mark(LESSON, tmp_path)).marked
    assert "was called 'Last week's'" in script.notes[0]
