import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from simulation.experiments.lab import Lab

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_cache(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TREEWALK_CACHE", folder)
        yield folder


@pytest.fixture
def lab():
    with Lab(2) as opened:
        yield opened
