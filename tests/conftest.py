import gc
import os
import tempfile
from itertools import product

import pytest
from hypothesis import HealthCheck, settings

from simulation import warmup
from simulation.engine.kernels import PlainLoop, start_numba
from simulation.engine.linking import Pairing
from simulation.environments import MODELS
from simulation.experiments.lab import Lab
from simulation.files.disk import cache_folder
from simulation.learners import LEARNERS
from tests import browser, fonts

MOST_USED = ("hdpa", "hcpa", "hssl", "hssl-jumps", "la-hssl", "spl")

gc.set_threshold(100_000)  # as in the program
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child process would compile all our source again
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder()))  # each test has its own TREEWALK_CACHE
os.environ["QT_QPA_PLATFORM"] = "offscreen"
fonts.supply()
settings.register_profile(
    "seeded", max_examples=50, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def compiled_once():
    """Parallel test processes share the compiling between them, instead of each doing all of it."""
    start_numba()  # so that whatever is compiled is used
    if worker := os.environ.get("PYTEST_XDIST_WORKER"):
        needed = [
            *product([LEARNERS[name] for name in MOST_USED], ("crowd", "experiments")),
            *product(LEARNERS.values(), ["window"]),
        ]
        needed.sort(key=lambda each: each[1])
        share = slice(int(worker.removeprefix("gw")), None, int(os.environ["PYTEST_XDIST_WORKER_COUNT"]))
        for learner, purpose in needed[share]:
            if not warmup.is_warm(Pairing.named(learner), purpose):
                warmup.warm(Pairing.named(learner), purpose)


@pytest.fixture(autouse=True)
def own_cache(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TREEWALK_CACHE", folder)
        yield folder


@pytest.fixture(autouse=True)
def garbage_collected():
    """Once there is a window, that is left to its event loop, which most tests never enter."""
    yield
    if not gc.isenabled():
        from gui.app.application import garbage_collector

        garbage_collector().check()


@pytest.fixture(autouse=True)
def no_plugins_left():
    yield
    for name in [name for name, learner in LEARNERS.items() if learner.plugin]:
        del LEARNERS[name]
    for models in MODELS.values():
        for name in [name for name, model in models.items() if model.plugin]:
            del models[name]


@pytest.fixture
def uncompiled(monkeypatch):
    """Runs go as plain Python: for a test that makes up a learner, takes few steps, and is not about compiled code."""
    monkeypatch.setattr("simulation.engine.kernels.kernel", lambda loop, pairing: PlainLoop(loop))


@pytest.fixture
def lab():
    with Lab(2) as opened:
        yield opened


@pytest.fixture(scope="module")
def chromium():
    if not browser.chromium_path():
        pytest.skip(browser.NO_BROWSER)
    with browser.launched() as launched:
        yield launched


@pytest.fixture
def open_handout(chromium):
    """open_handout(path, width) gives a `browser.Handout`. A console message or a request fails the test."""
    opened = []

    def open_one(*arguments, **options):
        opened.append(browser.Handout(chromium, *arguments, **options))
        return opened[-1]

    yield open_one
    for handout in opened:
        handout.context.close()
    assert [trouble for handout in opened for trouble in handout.troubles] == []
