import json
import os
import sys

import pytest
from PySide6.QtGui import QImage

from main import main
from simulation import Run, load
from simulation.learners import LEARNERS
from tests.helpers import PROJECT, treewalk

SUMMARY_KEYS = (
    "runs seed scenario version steps_mean steps_std queries_mean convergence_steps_mean convergence_steps_std "
    "converged accuracy wins estimate_mean error_mean seconds"
)


def output(capsys, *words):
    assert main([str(word) for word in words]) == 0
    return capsys.readouterr()


def test_list_names_every_learner_and_parameter(capsys):
    text = output(capsys, "list").out
    assert "jumps-chase" in text
    assert all(f"{each.name} = " in text and name in text for name in LEARNERS for each in LEARNERS[name].parameters)


def test_run_trace_and_python_agree(capsys):
    summary = json.loads(output(capsys, "run", "hdpa-16", "--seed", 5, "--json").out)
    run = Run(load("hdpa-16").with_seed(5))
    run.finish()
    assert set(summary) >= set(SUMMARY_KEYS.split())
    assert summary["convergence_steps_mean"] == run.step and summary["wins"][run.result - 1] == 1
    lines = output(capsys, "trace", "hdpa-16", "--seed", 5, "--from", run.step - 500, "--steps", 500).out.splitlines()
    rows = [json.loads(line) for line in lines]
    assert [row["step"] for row in rows] == list(range(run.step - 499, run.step + 1))
    assert "convergence" in rows[-1]["events"] and {"action", "reward"} <= set(rows[0])


def test_a_run_without_a_limit_says_where_it_stopped(capsys):
    printed = output(capsys, "run", "jumps-chase", "--json")
    summary = json.loads(printed.out)
    assert (summary["steps_mean"], summary["converged"], summary["wins"]) == (1000, None, None)
    assert "Stopped after 1,000 steps" in printed.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "hdpa-61"], "Did you mean"),
        (["run", "hdpa-8", "--runs", "0"], "runs must be"),
        (["run", "hdpa-8", "--seed", "-1"], "seed must be"),
        (["run", "hdpa-8", "--workers", "0"], "workers must be"),
        (["run", str(PROJECT / "main.py")], "not valid TOML"),
        (["trace", "hdpa-8", "--from", "-1", "--steps", "1"], "--from must be"),
        (["render", "hdpa-8", "-o", "out.doc"], "Unknown file extension"),
        (["render", "hdpa-8", "-o", "no/such/folder/out.png"], "Cannot write"),
        (["missing.toml"], "Cannot read missing.toml"),
    ],
)
def test_bad_input_exits_2_with_the_cause(capsys, qapp, words, message):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out


def without_display():
    return {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }


def test_render_needs_no_display(tmp_path):
    done = treewalk("render", "jumps-chase", "--step", 43, "-o", "view.png", cwd=tmp_path, env=without_display())
    assert (done.returncode, done.stderr) == (0, "")
    image = QImage(str(tmp_path / "view.png"))
    assert (image.width(), image.height()) == (1600, 900) and "at = 43" in image.text("Description")


@pytest.mark.skipif(sys.platform != "linux", reason="others always have one")
def test_without_a_display_it_says_what_to_do():
    done = treewalk(env=without_display())
    assert done.returncode == 2 and "no display" in done.stderr and "treewalk run" in done.stderr


def test_a_missing_qt_library_is_explained(monkeypatch):
    from gui.app import system

    def fail(name):
        raise ImportError("libEGL.so.1: cannot open shared object file")

    monkeypatch.setattr(system.importlib, "import_module", fail)
    with pytest.raises(ValueError, match=r"(?s)libEGL.*apt install"):
        system.prepare(needs_display=True)


def test_commands_that_draw_nothing_never_import_qt():
    done = treewalk("run", "hdpa-8", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and "numba" in done.stderr and "PySide6" not in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        ["run"],
        ["trace", "--steps", 2],
        ["sweep", "--vary", "delta=0.01,0.1", "--runs", 2],
        ["tune", "--runs", 5],
        ["render", "-o", "a.svg"],
    ],
)
def test_any_command_takes_a_reward_table(capsys, qapp, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "a.csv").write_text("arm,trials,successes\nA,10,2\nB,10,9\n")
    output(capsys, *words, "data/a.csv")
    assert load("data/a.csv").problem.rewards.tolist() == [[0.2, 0.9]]
