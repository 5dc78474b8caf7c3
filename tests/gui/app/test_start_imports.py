"""What is slow to import, and not needed for the first frame, waits until it is used."""

import subprocess
import sys

from tests.helpers import PROJECT

SCRIPT = """
import sys
from gui.app import launch
launch.load_document(launch.bundled("scenarios")[launch.OPENING])
print(*sys.modules)
"""


def test_the_window_and_its_first_scenario_load_without_the_slow_modules():
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=PROJECT, text=True).split()
    assert "gui.app.window" in loaded
    assert not {"PIL", "av", "scipy.sparse", "gui.export.figure", "gui.experiments.page"} & set(loaded)
    assert not {"gui.beginning.dialog", "gui.manual.window", "gui.editor.panel", "tomlkit"} & set(loaded)
