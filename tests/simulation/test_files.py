"""Files as people save them, and saving when things go wrong."""

import errno
import os
import signal
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from resources import bundled
from simulation import InputError, files, load
from simulation.debugger.recording import load_recording
from simulation.debugger.replay import finish
from simulation.documents import load_document
from simulation.problems.actions import MAX_REWARDS
from simulation.reward_table import read_reward_file, read_reward_text
from tests.helpers import FIXTURES, PROJECT, on_actions

REWARDS = [0.3934, 0.99, 0.5, 0.02]
NAMES = ("Café", "North wing", "Müller", "=1+1")


@given(
    st.lists(st.integers(0, 10_000), min_size=3, max_size=9),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ",")]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    *[st.booleans()] * 7,
)
def test_every_layout_gives_the_same_rewards(parts, marks, newline, across, header, title, index, named, percent, gaps):
    separator, point = marks
    cells = [(f"{part / 100:.2f}%" if percent else f"{part / 10_000:.4f}").replace(".", point) for part in parts]
    names = [f"arm {chr(97 + at)}" for at in range(len(parts))]
    columns = [["no", *map(str, range(1, len(parts) + 1))]] * index + [["name", *names]] * named + [["reward", *cells]]
    columns = [column[not header :] for column in columns]
    lines = [separator.join(row) for row in (columns if across else zip(*columns, strict=True))]
    text = newline.join(["My trial", ""] * title + [lines[0], *[""] * gaps, *lines[1:], *[""] * gaps])
    rewards, found = read_reward_text(text, "t")
    assert (rewards.tolist(), list(found)) == ([part / 10_000 for part in parts], names * named)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_gives_the_same_rewards_and_names(tmp_path, encoding):
    rows = "".join(f"{name};{str(reward).replace('.', ',')}\r\n" for name, reward in zip(NAMES, REWARDS, strict=True))
    (tmp_path / "a.csv").write_bytes(f"Größe;Wert\r\n{rows}".encode(encoding))
    rewards, names = read_reward_file(tmp_path / "a.csv")
    assert (rewards.tolist(), names) == (REWARDS, NAMES)


@pytest.mark.parametrize("across", [False, True])
def test_a_workbook_gives_the_same_rewards(tmp_path, across):
    book, table = openpyxl.Workbook(), [("id", "name", "chance"), *zip(range(1, 5), "wxyz", REWARDS, strict=True)]
    for row in [("Trial",), (), *(zip(*table, strict=True) if across else table)]:
        book.active.append([None, *row])
    book.create_sheet("Notes").append(["nothing here"])
    book.save(tmp_path / "a.XLSX")
    rewards, names = read_reward_file(tmp_path / "a.XLSX")
    assert (rewards.tolist(), names) == (REWARDS, tuple("wxyz"))


@pytest.mark.parametrize(
    ("text", "rewards"),
    [
        ("0.1 0.9", [0.1, 0.9]),
        ("[0.1, 0.9, 1]", [0.1, 0.9, 1]),
        ("0,1 0,9", [0.1, 0.9]),
        ("0,1, 0,9", [0.1, 0.9]),
        ("1 0", [1, 0]),
        ("0,1", [0, 1]),
        ("1,0\n2,1\n3,0", [0, 1, 0]),
        ("1,0.2\n2,0.7", [0.2, 0.7]),
        ("Rewards\nvalue\n.1\n9e-1", [0.1, 0.9]),
        ("arm,reward (%)\na,10\nb,90", [0.1, 0.9]),
        ("name,trials,reward\na,120,0.1\nb,80,0.9", [0.1, 0.9]),
        ('"a, b","0,1"\n"c","0,9"', [0.1, 0.9]),
        ("North wing 10 %\nSouth wing 90 %", [0.1, 0.9]),
        ("sep=;\n1;0,1\n2;0,9", [0.1, 0.9]),
    ],
)
def test_rewards_as_people_type_them(text, rewards):
    assert read_reward_text(text, "t")[0].tolist() == rewards


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0.1\n0.2\nabc\n0.3", "row 3: 'abc' is not a number"),
        ("n/a\n0.2\n0.3", "row 1: 'n/a' is not a number"),
        ("reward\noops\n0.2\n0.3", "row 2: 'oops' is not a number"),
        ("1,oops\n2,0.2\n3,0.3", "row 1: 'oops' is not a number"),
        ("a,0.1\nb,\nc,0.3", "row 2: the reward is missing"),
        ("a,\nb,0.2\nc,0.3", "row 1: the reward is missing"),
        ("0.1 0.2 nan 0.3", "column 3: 'nan' is not a number"),
        ("10\n90", "For a percentage, add %"),
        ("before,after\n0.1,0.2\n0.3,0.4\n0.5,0.6", "several columns that could be the rewards (before, after)"),
        ("a,0.1\nb,0.3\nMean,0.2", "row 3: 'Mean' looks like a summary"),
        ("0.1 0.2 0.3\n0.4 0.5", "several rows"),
        ("action\n1\n2\n3", "gives no rewards"),
        ("", "has no numbers"),
    ],
)
def test_a_bad_cell_or_an_ambiguous_table_is_named(text, words):
    with pytest.raises(InputError) as refusal:
        read_reward_text(text, "t")
    assert words in str(refusal.value)


@given(st.text('01.,;%"\t\n a-', max_size=30))
def test_any_text_is_read_or_refused_cleanly(text):
    try:
        rewards, _ = read_reward_text(text, "t")
    except InputError as refusal:
        assert str(refusal).startswith("t")
    else:
        assert ((rewards >= 0) & (rewards <= 1)).all()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "original", [FIXTURES / "format-1" / "recording.toml", bundled("lessons")["01-searching-with-a-liar"]]
)
def test_documents_open_as_windows_editors_save_them(tmp_path, original, encoding):
    text = original.read_text("utf-8").replace('title = "', 'title = "Größe – ', 1)
    (tmp_path / "a.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    opened, _ = load_document(tmp_path / "a.toml")
    assert getattr(opened, "scenario", opened).title.startswith("Größe – ")


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("format-*/*.toml")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_every_released_format_still_opens_whole(path):
    """Never edit these fixtures. A new format version gets a new folder."""
    opened, _ = load_document(path)
    stored = files.read_toml(path)
    if "pages" in stored:
        assert [page.title for page in opened.pages] == [page["title"] for page in stored["pages"]]
        return
    assert finish(opened.resume(opened.session())) == ""
    written = opened.as_document()
    for table, values in stored.items():
        assert written[table] == values if not isinstance(values, dict) else values.items() <= written[table].items()


def test_too_many_rows_are_refused_before_they_are_parsed():
    with pytest.raises(InputError, match="1,100,000 rows, but there can be at most 1,048,576"):
        read_reward_text("x\n" * 1_100_000, "t")


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.toml").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        load_recording(tmp_path / "huge.toml")


@pytest.mark.parametrize(
    ("call", "code"),
    [("os.fsync", errno.ENOSPC), ("pathlib.Path.touch", errno.EROFS), ("pathlib.Path.replace", errno.EACCES)],
)
def test_a_failed_save_leaves_the_earlier_file_whole(tmp_path, monkeypatch, call, code):
    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    (tmp_path / "a.toml").write_text("earlier")
    with monkeypatch.context() as patch:
        patch.setattr(call, fail)
        with pytest.raises(InputError, match=os.strerror(code)):
            load("hdpa-8").save(tmp_path / "a.toml")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_kill_during_a_save_leaves_the_earlier_file_whole(tmp_path):
    (tmp_path / "a.toml").write_text("earlier")
    script = "import os, sys, simulation; os.fsync = lambda _: os._exit(9); simulation.load('hdpa-8').save(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.toml"], cwd=PROJECT, check=False).returncode == 9
    assert (tmp_path / "a.toml").read_text() == "earlier"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
@pytest.mark.parametrize("words", [["run", "hdpa-512", "--runs", "9999"], ["jumps-chase"]], ids=["command", "window"])
def test_ctrl_c_exits_cleanly(words, tmp_path):
    ready = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    ready += "; threading.Timer(2.5, os.kill, [os.getpid(), signal.SIGINT]).start()"
    script = f"import os, signal, sys, threading, gui.launch, main; {ready}; sys.exit(main.main({words!r}))"
    environment = {**os.environ, "XDG_CONFIG_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=PROJECT,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert done.returncode == 128 + signal.SIGINT and "Traceback" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_greek_letter_is_not_taken_for_another_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("name,p\nΔ,0.5\n".encode(encoding))
    assert files.read_text(tmp_path / "a.txt") == "name,p\nΔ,0.5\n"


def test_what_could_not_be_opened_again_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    (tmp_path / "a.toml").write_text("earlier")
    with pytest.raises(InputError, match="that can be opened again"):
        on_actions("hdpa", [0.5] * 50).save(tmp_path / "a.toml")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_the_most_rewards_fit_in_a_file_that_opens(tmp_path):
    longest = 1.2345678901234567e-100
    on_actions("hdpa", {"rewards": [[longest] * 1024] * 4, "switch_every": 5}).save(tmp_path / "a.toml")
    assert (tmp_path / "a.toml").stat().st_size / 4096 * MAX_REWARDS < files.MAX_BYTES
