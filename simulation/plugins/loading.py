"""The user's own learner or environment. Code is loaded only on an explicit request, never because a file names it."""

import re
import subprocess
import sys
from pathlib import Path

from simulation.core.errors import RuleError
from simulation.core.plugin import Plugin, place_in
from simulation.engine.cache import environment_for_child
from simulation.environments.declaration import Model
from simulation.learners.declaration import Learner
from simulation.user_files import read_plugin, register

PROJECT = Path(__file__).parents[2]
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Windows would open one for the child of a program that has none."""
PLAIN_SECONDS = 5
"""For stepping it as plain Python."""


def load_plugin(path: str | Path) -> Learner | Model:
    """Try the file in a child process, where it can do no harm to this one, and then add what it sets.

    Returns its learner, or its environment if it has no learner.
    """
    plugin = read_plugin(Path(path))
    done = subprocess.run(
        trial_command(plugin),
        cwd=PROJECT,
        env=environment_for_child(),
        capture_output=True,
        check=False,
        stdin=subprocess.DEVNULL,
        creationflags=NO_CONSOLE,
    )
    if done.returncode:
        raise trial_failure(plugin, done.stderr)
    return register(plugin).parts[0]


def trial_command(plugin: Plugin) -> list[str]:
    return [
        sys.executable,
        "-X",
        "utf8",
        "-m",
        "simulation.plugins.trial",
        plugin.path,
        plugin.digest,
        str(PLAIN_SECONDS),
    ]


def trial_failure(plugin: Plugin, stderr: bytes) -> RuleError:
    text = stderr.decode(errors="replace")
    if "Timeout (" not in text:
        return RuleError((text.strip().splitlines() or [f"{plugin.name} crashed the process that was trying it."])[-1])
    line = re.search(rf'{re.escape(plugin.name)}", line (\d+)', text)
    place = place_in(plugin, line[1] if line else None)
    if " in _execute" in text:
        return RuleError(f"{place}: loading the file did not end in time. Move slow work into a function.")
    return RuleError(
        f"{place}: a step did not end in time. Is there an endless loop, or does `tell` never return STEP_DONE?"
    )
