"""Files as people save them, and saving when things go wrong."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from resources import bundled
from simulation import InputError, load
from simulation.core.work import finish
from simulation.debugger.recording import load_recording
from simulation.documents import load_document
from simulation.files import disk
from simulation.files.toml import read_toml
from simulation.problems.actions import MAX_REWARDS
from tests.helpers import FIXTURES, PROJECT, on_actions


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
    stored = read_toml(path)
    if "pages" in stored:
        assert [page.title for page in opened.pages] == [page["title"] for page in stored["pages"]]
        return
    assert finish(opened.resume(opened.session())) == ""
    written = opened.as_document()
    for table, values in stored.items():
        assert written[table] == values if not isinstance(values, dict) else values.items() <= written[table].items()


@pytest.mark.parametrize("ending", ["", ".toml", ".csv"])
def test_a_name_too_long_for_the_system_is_bad_input(ending):
    with pytest.raises(InputError):
        load_document("a" * 400 + ending)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.toml").open("wb") as file:
        file.truncate(disk.MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        load_recording(tmp_path / "huge.toml")


@pytest.mark.parametrize(
    ("call", "code"),
    [("os.fsync", errno.ENOSPC), ("pathlib.Path.touch", errno.EROFS), ("pathlib.Path.replace", errno.EIO)],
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
    script = f"import os, signal, sys, threading, gui.app.launch, main; {ready}; sys.exit(main.main({words!r}))"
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
    assert disk.read_text(tmp_path / "a.txt") == "name,p\nΔ,0.5\n"


def test_what_could_not_be_opened_again_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("simulation.files.toml.MAX_BYTES", 100)
    (tmp_path / "a.toml").write_text("earlier")
    with pytest.raises(InputError, match="that can be opened again"):
        on_actions("hdpa", [0.5] * 50).save(tmp_path / "a.toml")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_the_most_rewards_fit_in_a_file_that_opens(tmp_path):
    longest = 1.2345678901234567e-100
    on_actions("hdpa", {"rewards": [[longest] * 1024] * 4, "switch_every": 5}).save(tmp_path / "a.toml")
    assert (tmp_path / "a.toml").stat().st_size / 4096 * MAX_REWARDS < disk.MAX_BYTES
