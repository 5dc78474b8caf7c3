import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation import InputError
from simulation.core.work import finish
from simulation.teaching.course import Position, work_out
from simulation.teaching.lesson import Lesson, load_lesson
from simulation.teaching.prose import Prose

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAMPLE = FIXTURES / "format-2" / "lesson.toml"


def test_the_sample_of_format_2_opens_whole(lab):
    words, jump, hidden, changed, estimate, experiment, own = load_lesson(SAMPLE).pages
    for tag in ("<strong>", "<em>", "<sub>1</sub>", "<sup>6</sup>", "<li>", '<img src="data:image/png', "&lt;b&gt;"):
        assert tag in words.text.html
    assert not (words.episode or words.experiment or own.episode)
    assert [page.episode.hides_truth for page in (jump, hidden, changed, estimate)] == [False, True, False, True]
    shown = changed.episode
    assert (shown.scenario.seed, shown.sliders, shown.interventions[0].value) == (5, ("p",), 0.8)
    assert finish(work_out(changed))[:3] == (19, Position(20, 1), Position(20, 1))
    assert finish(work_out(own)).posed.key.answer == "Time"
    charts, table = experiment.experiment.run(lab)
    assert len(charts) == 2 and [row[0] for row in table.rows] == ["delta", "0.064", "0.016", "0.004"]


def test_the_words_of_format_1_are_plain_text():
    page = {"title": "T", "text": "a*b*c\n\n- ~x~", "scenario": "hdpa-8", "until": 3}
    assert Lesson.parse({"title": "L", "pages": [page]}, Path()).pages[0].text == (
        "<p>a*b*c - ~x~</p>\n",
        "a*b*c - ~x~",
    )


@given(st.lists(st.sampled_from(["<script>", "<img src=x onerror=y>", "&", '"', "*", "\n", "`", "oracle", " ", "|"])))
def test_html_in_a_text_stays_text(parts):
    html = Prose.of_markdown("".join(parts), Path()).html
    assert "<script" not in html and "<img" not in html


def test_a_term_explains_itself_once():
    html = Prose.of_markdown("An oracle.\n\nThe *oracle* lies.", Path()).html
    assert html.count('<span class="term" title="') == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 2", "format = 1", "Page 1: until is missing"),
        ("format = 2", "format = 3", "Upgrade it"),
        ("line.png", "lost.png", "Page 1: Cannot read"),
        ("line.png", "%00.png", "Page 1: Cannot read"),
        ("line.png", "lesson.toml", "Page 1: lesson.toml is not a picture"),
        ("line.png", "https://example.org/a.png", "must be a file, so that the lesson works offline"),
        ("![A line", "[A line", "Page 1: The link to 'line.png' must begin with https:"),
        ('answer = "next" ', 'answer = "best" ', "Page 2: question: the answer 'best' needs a run with actions"),
        ('answer = "next" ', 'answer = "next", right = 1 ', "Page 2: question.right is for choices of your own"),
        ('sliders = ["p"]', 'sliders = ["delta"]', "Page 4: sliders must be one of p"),
        ("at = 4, ", "", "Page 4: pages.interventions: an entry lacks 'at'"),
        ("delta = [0.064", "p = [0.064", "Page 6: Unknown parameter 'p'"),
        ("experiment = {", "until = 4\nexperiment = {", "Page 6: until is for a run"),
        ("right = 2", "right = 4", "Page 7: question.right must be the right choice's number, from 1 to 3"),
    ],
)
def test_a_mistake_is_named_with_its_page(tmp_path, old, new, words):
    shutil.copy(SAMPLE.with_name("line.png"), tmp_path)
    (tmp_path / "lesson.toml").write_text(SAMPLE.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError) as refusal:
        load_lesson(tmp_path / "lesson.toml")
    assert words in str(refusal.value)
