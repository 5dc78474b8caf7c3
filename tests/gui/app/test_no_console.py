"""The window as a shortcut starts it."""

import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest

import main
from gui.app import no_console
from simulation import InputError, load_plugin
from tests.helpers import PROJECT


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Gives the exit code, and what dialogs said."""

    def start(*words):
        shown = []
        with monkeypatch.context() as patch:
            patch.setattr(no_console, "_show", shown.append)
            patch.setattr(sys, "argv", [str(tmp_path / "treewalk-window"), *words])
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            return main.window(), shown

    return start


def test_the_entry_point_is_one_that_opens_no_console():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["gui-scripts"] == {"treewalk-window": "main:window"}


@pytest.mark.parametrize(("word", "said"), [("gone.toml", "Cannot read gone.toml"), ("--odd", "unrecognized")])
def test_bad_input_shows_in_a_dialog(start, word, said):
    code, [text] = start(word)
    assert code == 2 and said in text


def test_a_crash_at_the_start_shows_in_a_dialog(start, monkeypatch):
    monkeypatch.setattr("gui.app.launch.command", Mock(side_effect=ImportError("DLL load failed")))
    code, [text] = start()
    assert code == 1 and text.endswith("ImportError: DLL load failed")


def test_a_plugin_may_print_and_a_good_end_shows_nothing(start, monkeypatch):
    def command(arguments):
        sys.stdout.write("λ")
        sys.stderr.flush()

    monkeypatch.setattr("gui.app.launch.command", command)
    assert start() == (0, [])


def test_files_are_not_offered_a_place_in_the_programs_folder(start, monkeypatch, tmp_path):
    for name in ("Documents", "course"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(no_console, "user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr("gui.app.launch.command", lambda arguments: 0)
    for first, then in ((tmp_path, "Documents"), (tmp_path / "course", "course")):
        monkeypatch.chdir(first)
        start()
        assert Path.cwd().name == then


def test_a_plugins_trial_opens_no_console(monkeypatch):
    monkeypatch.setattr(subprocess, "run", run := Mock(return_value=Mock(returncode=1, stderr=b"No.")))
    with pytest.raises(InputError):
        load_plugin(PROJECT / "resources" / "examples" / "my_learner.py")
    assert run.call_args.kwargs["creationflags"] == (0x08000000 if sys.platform == "win32" else 0)
