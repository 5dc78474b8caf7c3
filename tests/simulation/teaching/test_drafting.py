import codecs
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from resources import bundled
from simulation import InputError
from simulation.core.notation import one_line
from simulation.teaching.drafting.checking import check
from simulation.teaching.drafting.draft import ChangedOnDisk, Draft
from simulation.teaching.drafting.plain_text import as_markdown, as_plain
from simulation.teaching.drafting.runs import Run
from simulation.teaching.drafting.saved import KeptDraft, source_of
from simulation.teaching.lesson import load_lesson
from tests.helpers import FIXTURES

HEADER = "# My notes\nformat = 2   # the newest\ntitle = 'By hand'\n"
FIRST = '''
# About the first
[[pages]]
title = "One"   # short
text = """
[[pages]]
# not a comment"""
until = { on = "enter",   node = [2, 1] }
speed = 5
[pages.scenario]  # inline tables
environment = { kind = "line", p = 0.8, target = 0.2 }
learner = { name = "hssl", depth = 4 }
# hangs on the first
'''
SECOND = "\n# About the second\n[[ pages ]]\n  title = 'Two'\n  seed = 7\n  question.answer = 'next'\n"
WORDS = "\n[[pages]]\ntitle = 'Words'\n"
REST = """
[[pages]]
title = 'Experiment'
experiment = { runs = 5 }

[[pages]]
title = 'Bundled'
scenario = 'jumps-6'

[[pages]]
title = 'Taken over'
until = 4
"""
BY_HAND = HEADER + FIRST + SECOND + WORDS + REST
OLD = """title = 'Old'

[[pages]]
title = 'a'
text = '2*3*4 is x_1'
then = 'a_b, 50%!'
scenario = 'jumps-6'
until = 3
"""


def opened(folder, text):
    path = folder / "lesson.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return Draft.open(path)


def in_memory(text):
    return Draft(KeptDraft(source_of(text.encode()), None, None, text.encode()))


def saved(draft):
    draft.save(draft.path)
    return draft.path.read_bytes()


FORMS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 5).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_change_leaves_all_other_bytes(tmp_path, form):
    draft = opened(tmp_path, form(BY_HAND))
    assert saved(draft) == form(BY_HAND)
    draft.change({("title",): "Uno", ("until", "node"): [2, 2]})
    assert saved(draft) == form(BY_HAND.replace('"One"', '"Uno"').replace("[2, 1]", "[2, 2]"))
    draft.undo()
    assert saved(draft) == form(BY_HAND)


@pytest.mark.parametrize("path", [*bundled("lessons").values(), FIXTURES / "format-1" / "lesson.toml"], ids=str)
def test_real_lessons_are_cut_into_pages_without_loss(path):
    draft = Draft.open(path)
    assert draft.source.text == path.read_text(encoding="utf-8")
    assert draft.tables == tomllib.loads(draft.source.text)["pages"]


def test_comments_move_with_their_page():
    draft = in_memory(BY_HAND)
    draft.go_to(2)
    draft.move(0)
    assert draft.source.text == HEADER + WORDS + FIRST + SECOND + REST


def test_pages_in_one_array_keep_their_bytes_and_then_their_comments(tmp_path):
    text = "format = 2\npages = [\n  # first\n  { title = 'a # b' },\n  { title = 'c' }, # last\n]\ntitle = 'T'\n"
    draft = opened(tmp_path, text)
    assert saved(draft) == text.encode()
    draft.move(1)
    assert b'# first\n[[pages]]\ntitle = "a # b"' in saved(draft)
    assert "# last" in draft.source.text
    assert [page.title for page in load_lesson(draft.path).pages] == ["c", "a # b"]


def shown_by(draft):
    runs = []
    for page in draft.lesson().pages:
        scenario = (page.episode or page.experiment).scenario if page.episode or page.experiment else None
        speed = scenario.speed if page.episode else None
        runs.append(scenario and (scenario.learner.name, scenario.depth, scenario.seed, speed))
    return runs


EDITS = st.tuples(
    st.sampled_from(["move", "delete", "duplicate", "insert", "seed", "speed", "scenario", "until"]),
    st.integers(0, 6),
    st.integers(0, 6),
)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(EDITS, min_size=1, max_size=5))
def test_no_edit_changes_the_run_of_another_page_and_undo_takes_all_back(edits):
    draft = in_memory(BY_HAND)
    expected = shown_by(draft)
    for name, index, number in edits:
        draft.go_to(index)
        at = draft.index
        run = expected[at]
        if name == "move":
            draft.move(number % len(expected))
            expected.insert(number % len(expected), expected.pop(at))
        elif name == "delete" and len(expected) > 1:
            draft.delete()
            del expected[at]
        elif name == "duplicate":
            draft.duplicate()
            expected.insert(at, run)
        elif name == "insert":
            draft.insert({"title": "New"}, Run("spl-6", number, 3.0))
            expected.insert(at + 1, ("spl", 6, number, 3.0))
        elif name == "seed" and run:
            draft.change({("seed",): number})
            expected[at] = (*run[:2], number, run[3])
        elif name == "speed" and run and run[3]:
            draft.change({("speed",): number + 1})
            expected[at] = (*run[:3], number + 1)
        elif name == "scenario" and run and run[3]:
            draft.change({("question",): None}, run=Run("spl-6", number, 3.0))
            expected[at] = ("spl", 6, number, 3.0)
        elif name == "until":
            draft.change({("until",): None})
        assert shown_by(draft) == expected
    last = draft.source
    while draft.can_undo:
        draft.undo()
    assert draft.source.text == BY_HAND
    while draft.can_redo:
        draft.redo()
    assert draft.source == last


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text("\"'\\\n\r\t#[]=a é\x1b\x7f"), st.sampled_from([("text",), ("question", "ask"), ("until", "on")]))
def test_any_text_is_written_as_it_is(text, keys):
    draft = in_memory(BY_HAND)
    for index in (0, 1):
        draft.go_to(index)
        draft.change({keys: text})
        page = tomllib.loads(draft.source.text)["pages"][index]
        assert (page[keys[0]][keys[1]] if keys[1:] else page[keys[0]]) == text
    assert source_of(draft.source.text.encode()) == draft.source


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("*_`~^[]()<>&#!|\\-+=.:;1a \n"))
def test_plain_text_reads_the_same_as_markdown(text):
    assert one_line(as_plain(as_markdown(text))) == one_line(text)


def test_format_1_stays_until_something_needs_format_2():
    draft = in_memory(OLD)
    draft.change({("text",): draft.page["text"] + " too", ("until",): 5})
    assert draft.source.text == OLD.replace("'2*3*4 is x_1'", '"2*3*4 is x_1 too"').replace("= 3", "= 5")
    before = draft.lesson().pages[0]
    draft.change({("hide_truth",): True})
    after = draft.lesson().pages[0]
    assert draft.header["format"] == 2
    assert (after.text, after.then) == (before.text, before.then)
    assert "then = 'a_b, 50%!'" in draft.source.text


def test_markdown_typed_into_format_1_is_markdown():
    draft = in_memory(OLD)
    draft.change({("then",): "**Far**"})
    page = draft.lesson().pages[0]
    assert "<strong>Far" in page.then.html
    assert page.text.plain == "2*3*4 is x_1"


def test_typing_in_one_field_is_one_step_to_undo():
    draft = in_memory(BY_HAND)
    for keys, text in ((("say",), "a"), (("say",), "ab"), (("then",), "c"), (("then",), "cd")):
        draft.change({keys: text}, is_typing=True)
    draft.undo()
    assert (draft.page["say"], draft.page.get("then")) == ("ab", None)
    draft.undo()
    assert not draft.is_unsaved


def test_saving_in_another_folder_keeps_pictures_and_files_working(tmp_path):
    old = tmp_path / "old"
    new = tmp_path / "new"
    for folder, colour in ((old, "red"), (new, "blue")):
        folder.mkdir()
        Image.new("RGB", (2, 2), colour).save(folder / "a (1).png")
    (old / "rewards.csv").write_text("name,reward\na,0.2\nb,0.7\n")
    (old / "own.toml").write_text("environment = { rewards = 'rewards.csv' }\nlearner = { name = 'hdpa' }\n")
    inline = "scenario = { environment = { rewards = 'rewards.csv' }, learner = { name = 'hdpa' } }"
    pages = (
        f"[[pages]]\ntitle = 'a'\ntext = '![x](<a (1).png>)'\nscenario = 'own.toml'\n[[pages]]\ntitle = 'b'\n{inline}\n"
    )
    draft = opened(old, HEADER + pages)
    before = draft.lesson()
    theirs = (new / "a (1).png").read_bytes()
    draft.change({("say",): "there"})
    draft.save(new / "copy.toml")
    draft.undo()
    for after in (load_lesson(new / "copy.toml"), draft.lesson()):
        assert after.pages[0].text == before.pages[0].text
        assert all(page.episode.scenario.problem.count == 2 for page in after.pages)
    assert (new / "a (1).png").read_bytes() == theirs


def test_a_picture_in_a_lesson_without_a_file_is_copied_when_it_is_saved(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "my tree.png")
    (tmp_path / "course").mkdir()
    draft = Draft.new({"title": "a"})
    draft.change({("text",): draft.picture_markdown(tmp_path / "my tree.png")})
    draft.save(tmp_path / "course" / "lesson.toml")
    (tmp_path / "my tree.png").unlink()
    assert draft.page["text"] == "![my tree](my%20tree.png)"
    assert "<img" in load_lesson(draft.path).pages[0].text.html


def test_a_bundled_lesson_has_no_place_to_be_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("simulation.teaching.drafting.draft.ROOT", tmp_path)
    draft = opened(tmp_path, BY_HAND)
    draft.delete()
    assert draft.path is None
    with pytest.raises(InputError, match="Treewalk's own"):
        draft.save(tmp_path / "lesson.toml")
    assert (tmp_path / "lesson.toml").read_text() == BY_HAND


def test_a_newer_file_is_not_written_over_and_a_reload_can_be_undone(tmp_path):
    draft = opened(tmp_path, BY_HAND)
    draft.go_to(1)
    draft.change({("say",): "mine"})
    draft.path.write_text(HEADER + WORDS + FIRST + SECOND)
    with pytest.raises(ChangedOnDisk):
        draft.save(draft.path)
    draft.reload()
    assert (draft.index, draft.page["title"], draft.is_unsaved) == (2, "Two", False)
    draft.undo()
    assert draft.page["say"] == "mine"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({("then",): "![a](none.png)"}, "then"),
        ({("speed",): "fast"}, "speed"),
        ({("question", "ask"): "[a](b)"}, "ask"),
    ],
)
def test_a_mistake_names_its_field_and_leaves_other_pages_alone(changes, field):
    draft = in_memory(BY_HAND)
    draft.change(changes)
    assert check(draft, 0).mistake.field == field
    assert check(draft, 0).scenario.learner.name == "hssl"
    assert not any(check(draft, index).mistake for index in range(1, 6))


def test_a_kept_draft_comes_back_whole(tmp_path):
    draft = opened(tmp_path, FORMS["windows"](BY_HAND))
    draft.change({("speed",): "a mistake"})
    draft.kept.save(tmp_path / "kept.toml")
    assert KeptDraft.load(Path(tmp_path / "kept.toml")) == draft.kept
