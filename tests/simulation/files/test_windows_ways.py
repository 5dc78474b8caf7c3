"""Backslashes in paths, and files that another program holds open."""

import ctypes
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from simulation import InputError, load
from simulation.files import held
from simulation.files.disk import read_bytes, replacing, require_writable
from simulation.files.provenance import provenance_of
from simulation.teaching.drafting.draft import Draft
from simulation.teaching.lesson import load_lesson
from simulation.user_files import read_plugin

SCENARIO = '[environment]\nrewards = {}\n[learner]\nname = "hdpa"\n'
CURVE = '[environment]\nkind = "line"\nmodel = "points"\npoints = {}\n[learner]\nname = "hssl"\n'
LESSON = 'format = 2\ntitle = "T"\n[[pages]]\ntitle = "P"\nscenario = {}\ntext = {}\n'


def complaint(tmp_path, text, read=load):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(InputError) as caught:
        read(tmp_path / "mine.toml")
    return str(caught.value)


@pytest.mark.parametrize("read", [load, Draft.open])
@pytest.mark.parametrize("path", [r"C:\Users\me\a.csv", r"C:\data\a.csv", "C:\\temp\\", r"a\ud800b.csv"])
def test_a_backslash_that_toml_refuses_is_explained(tmp_path, path, read):
    message = complaint(tmp_path, SCENARIO.format(f'"{path}"'), read)
    assert "line 2" in message and "forward slashes" in message


@pytest.mark.parametrize("text", ["a = ", 'a = "b\nc = 1', "a = '\\'\nb = [", "a = 1\na = 2\n"])
def test_other_mistakes_are_not_put_down_to_backslashes(tmp_path, text):
    assert "slash" not in complaint(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (SCENARIO.format(r'"data\temp\new.csv"'), load),
        (CURVE.format(r'"data\temp\new.csv"'), load),
        (LESSON.format(r'"data\temp\new.toml"', '"Hello"'), load_lesson),
        (LESSON.format('"hdpa-8"', r'"See ![it](data\temp\new.png)"'), load_lesson),
    ],
)
def test_a_backslash_that_toml_takes_silently_is_explained(tmp_path, text, read):
    message = complaint(tmp_path, text, read)
    assert r"data\temp\new." in message and r"\t as a tab and \n as a new line" in message


def test_both_pieces_of_advice_work(tmp_path):
    table = tmp_path / "temp" / "new.csv"
    table.parent.mkdir()
    table.write_text("0.2\n0.7\n")
    for written in (f'"{table.as_posix()}"', f"'{table}'"):
        (tmp_path / "mine.toml").write_text(SCENARIO.format(written), "utf-8")
        assert load(tmp_path / "mine.toml").problem.count == 2


@pytest.mark.skipif(sys.platform == "win32", reason="there, a backslash does end a folder's name")
def test_a_path_from_windows_is_explained_elsewhere(tmp_path):
    assert "only Windows" in complaint(tmp_path, SCENARIO.format(r"'data\a.csv'"))


@contextmanager
def held_by_windows(path):
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateFileW.restype = ctypes.c_void_p
    handle = kernel.CreateFileW(str(path), ctypes.c_uint32(held.READ), 0, None, 3, 0, None)
    yield
    kernel.CloseHandle(ctypes.c_void_p(handle))


@contextmanager
def held_in_pretence(path):
    """Other systems let no program hold a file."""

    def refusing(act):
        def refuse(*paths, **options):
            if path in paths:
                raise PermissionError(13, "Permission denied")
            return act(*paths, **options)

        return refuse

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(held, "CAN_BE_HELD", True)
        patch.setattr(held, "is_held", lambda asked, access: asked == path)
        patch.setattr(Path, "replace", refusing(Path.replace))
        patch.setattr(Path, "read_bytes", refusing(Path.read_bytes))
        patch.setattr("tokenize.open", refusing(open))
        yield


holding = held_by_windows if sys.platform == "win32" else held_in_pretence


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.setattr(held, "PAUSES", (0,))
    path = tmp_path.resolve() / "results.csv"
    path.write_text("old")
    return path


@pytest.mark.parametrize("act", [read_bytes, read_plugin, require_writable])
def test_a_held_file_is_named_as_such_before_any_work(results, act):
    with holding(results), pytest.raises(InputError, match=r"results\.csv: another program has it open\. Close it"):
        act(results)
    act(results)
    assert list(results.parent.iterdir()) == [results]


def test_work_for_a_held_file_is_kept_beside_it_with_its_scenario(results):
    long = {"environment": {"rewards": [0.123456] * 9000}}
    for spare in ("results-new.csv", "results-new-2.csv"):
        refused = pytest.raises(InputError, match=f"another program has it open.* as {spare}")
        with holding(results), refused, provenance_of(results) as provenance, replacing(results) as scratch:
            scratch.write_text(provenance.embed(long)["scenario_file"])
        assert results.with_name(results.with_name(spare).read_text()).exists()
    assert results.read_text() == "old" and len(list(results.parent.iterdir())) == 4


def test_a_file_that_is_held_for_a_moment_is_waited_for(results, monkeypatch):
    hold = holding(results)
    hold.__enter__()
    with monkeypatch.context() as patch:
        patch.setattr(held, "time", type("Clock", (), {"sleep": lambda seconds: hold.__exit__(None, None, None)}))
        with replacing(results) as scratch:
            scratch.write_text("new")
    assert [each.read_text() for each in results.parent.iterdir()] == ["new"]


def test_a_folder_is_not_called_a_held_file(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        read_bytes(tmp_path)
