"""Compiled code and the job journal are caches: what is stale or damaged is made again."""

import json
import os
import random
import shutil
import time
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from platformdirs import user_cache_path

from resources import bundled
from simulation import Lab, Run, load, user_files, warmup
from simulation.engine import cache, kernels, linking
from simulation.engine.batch import run_batch
from simulation.engine.digest import digest_of
from simulation.engine.tape import play
from simulation.experiments.ensemble import Ensemble
from simulation.experiments.journal import Journal, job_key
from simulation.experiments.lab import Cancelled
from tests.helpers import on_line, treewalk

HELPER = "from simulation.kit import rule\n\n@rule\ndef way(answer):\n    return {}\n"
PLUGIN = (
    bundled("examples")["my_learner"]
    .read_text("utf-8")
    .replace("MOVE = 1", "import my_helper\nMOVE = 1")
    .replace("2 * origin + answer", "2 * origin + my_helper.way(answer)")
)


def test_an_edit_to_a_helper_of_a_plugin_takes_effect(tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN, "utf-8")
    estimates = []
    for way in ("0 + answer", "1 - answer"):
        (tmp_path / "my_helper.py").write_text(HELPER.format(way))
        user_files.register(user_files.read_plugin(tmp_path / "mine.py"))
        run = Run(on_line("doubter", p=1, target=0.99, depth=3, doubt=1e-9))
        run.advance(5)
        estimates.append(run.estimate)
    assert estimates == [15 / 16, 1 / 16]


@pytest.mark.parametrize("edit", ["STEP = 2", "TABLE[1] = 7", "def inner(): return -STEP", "PAIR = (1, 3)"])
def test_the_digest_follows_functions_and_constants_into_other_modules(edit):
    helper = ModuleType("helper")
    helper.TABLE = np.arange(3)
    exec(
        "STEP = 1\nPAIR = (1, 2)\ndef inner(): return STEP\ndef outer(): return inner() + TABLE[PAIR[1]]", vars(helper)
    )
    namespace = {"helper": helper, "__name__": "plugin"}
    exec("def tell(): return helper.outer()", namespace)
    before = digest_of(namespace["tell"])
    assert digest_of(namespace["tell"]) == before
    exec(edit, vars(helper))
    assert digest_of(namespace["tell"]) != before


def test_a_plugin_keeps_its_compiled_code_when_it_is_moved_but_not_when_it_is_edited(tmp_path):
    source = bundled("examples")["my_learner"].read_text("utf-8")
    tags = []
    for folder, text in (("here", source), ("there", source), ("edited", source.replace("< s.doubt", "> s.doubt"))):
        path = tmp_path / folder / "mine.py"
        path.parent.mkdir()
        path.write_text(text, "utf-8")
        tags.append(linking.tag(user_files.register(user_files.read_plugin(path)).learner))
    assert tags[0] == tags[1] != tags[2]


def flip_a_bit(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 4
    path.write_bytes(content)


@pytest.fixture
def copy_of_the_cache(tmp_path, monkeypatch):
    """With the linear walk's code, for the window and for ensembles."""
    pairing = on_line("spl").pairing
    for purpose in ("window", "experiments"):
        warmup.warm(pairing, purpose)
    files = list(cache.folder().glob(f"*{linking.tag(pairing.learner)}*"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    cache.folder().mkdir()
    for path in files:
        shutil.copy(path, cache.folder())
    return pairing


def file_of(loop, pairing):
    return next(cache.folder().glob(f"{linking.kernel_name(loop, pairing)}.*"))


def test_damaged_compiled_code_is_compiled_again(lab, copy_of_the_cache):
    expected = lab.ensemble(load("spl-6"), 10).summary()["estimate_mean"]
    path = file_of(run_batch, copy_of_the_cache)
    flip_a_bit(path, path.stat().st_size // 2)
    damaged = path.read_bytes()
    done = treewalk("run", "spl-6", "--runs", "10", "--json", env=os.environ)
    assert json.loads(done.stdout)["estimate_mean"] == expected and path.read_bytes() != damaged


@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_learner_with_a_cut_off_file_is_not_warm(copy_of_the_cache, keep):
    assert warmup.is_warm(copy_of_the_cache, "window")
    path = file_of(play, copy_of_the_cache)
    path.write_bytes(path.read_bytes()[: int(keep * path.stat().st_size)])
    assert not warmup.is_warm(copy_of_the_cache, "window") and not path.exists()
    assert not warmup.is_warm(copy_of_the_cache, "window")


def test_files_that_were_not_used_for_a_month_go_when_another_is_stored(copy_of_the_cache):
    long_ago = time.time() - 31 * 86_400
    for path in cache.folder().iterdir():
        os.utime(path, (long_ago, long_ago))
    assert warmup.is_warm(copy_of_the_cache, "window")
    cache.store("new", b"code")
    assert warmup.is_warm(copy_of_the_cache, "window") and not warmup.is_warm(copy_of_the_cache, "experiments")


def test_nothing_is_written_beside_the_source(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.delenv("TREEWALK_CACHE")
    monkeypatch.setattr("tempfile.TemporaryFile", None)  # numba's own probe
    assert kernels.Kernel(play, on_line("spl").pairing).compiled
    assert cache.folder().is_relative_to(user_cache_path("treewalk", appauthor=False))


def test_a_damaged_journal_never_changes_a_result(lab, own_cache, monkeypatch):
    monkeypatch.setattr("simulation.experiments.lab.LARGEST_BATCH", 32)  # or one batch may finish before the cancel
    case = load("hdpa-8")
    expected = lab.ensemble(case, 600, curve=True)

    def cancel_soon(progress):
        if progress.ensembles[0].finished > 60:
            cancelled.cancel()

    with pytest.raises(Cancelled), Lab(1, cancel_soon) as cancelled:
        cancelled.ensemble(case, 600, curve=True)
    assert Journal().recall(job_key(Ensemble(case, 600, curve=True)))
    path = Path(own_cache, "jobs.sqlite")
    whole, places = path.read_bytes(), random.Random(1)
    for at in [0, 17, 103, *(places.randrange(len(whole)) for _ in range(40))]:
        path.write_bytes(whole)
        flip_a_bit(path, at)
        resumed = Lab(1).ensemble(case, 600, curve=True)
        assert resumed.outcomes.tobytes() == expected.outcomes.tobytes()
        assert np.array_equal(resumed.curve.mean, expected.curve.mean)
