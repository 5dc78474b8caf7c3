"""The user's own learner, from a file. Code is loaded only on that explicit request, never because a file names it."""

import hashlib
import re
import subprocess
import sys
import tokenize
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from simulation.errors import InputError, RuleError
from simulation.learner import Learner, Plugin
from simulation.learners import LEARNERS

PROJECT = Path(__file__).parents[1]
PLAIN_SECONDS = 5
"""For loading the file and stepping it as plain Python."""


def load_plugin(path: str | Path) -> Learner:
    """Try the learner in a child process, where it can do no harm to this one, and then add it to LEARNERS."""
    plugin = read_plugin(Path(path))
    done = subprocess.run(
        trial_command(plugin), cwd=PROJECT, capture_output=True, check=False, stdin=subprocess.DEVNULL
    )
    if done.returncode:
        raise trial_failure(plugin, done.stderr)
    return register(plugin)


def read_plugin(path: Path) -> Plugin:
    try:
        with tokenize.open(path) as file:
            source = file.read()
    except (OSError, SyntaxError, UnicodeError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    return Plugin(str(path.resolve()), source, hashlib.sha256(source.encode()).hexdigest()[:16])


def register(plugin: Plugin) -> Learner:
    """Run the file's code in this process. A learner that was loaded under the same name is replaced."""
    if known := next((each for each in LEARNERS.values() if each.plugin == plugin), None):
        return known
    module = ModuleType(f"treewalk_plugin_{plugin.digest}")
    module.__file__, sys.modules[module.__name__] = plugin.path, module
    with blaming(plugin):
        exec(compile(plugin.source, plugin.path, "exec"), vars(module))
    learner = getattr(module, "LEARNER", None)
    if not isinstance(learner, Learner):
        raise RuleError(f"{plugin.name} must set LEARNER = Learner(...).")
    has_depth = any(parameter.name == "depth" for parameter in learner.parameters)
    if not {"actions": learner.probability, "line": has_depth}.get(learner.problem):
        raise RuleError(f'{plugin.name}: problem must be "actions", with a `probability`, or "line", with a depth.')
    if learner.name in LEARNERS and not LEARNERS[learner.name].plugin:
        raise RuleError(f"{plugin.name}: the name '{learner.name}' belongs to a built-in learner. Choose another.")
    LEARNERS[learner.name] = replace(learner, plugin=plugin, family=Learner.family, source=f"From {plugin.name}.")
    return LEARNERS[learner.name]


@contextmanager
def blaming(plugin: Plugin, when: str = "") -> Iterator[None]:
    """Turns any error into one that names the plugin's line, where the traceback or the compiler gives one."""
    try:
        yield
    except RuleError:
        raise
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == plugin.path]
        lines += re.findall(rf'{re.escape(plugin.name)}(?:", line |, line | \()(\d+)', str(error))[:1]
        said = [text.strip() for text in str(error).splitlines() if text.strip() and "nopython" not in text]
        cause = next((text.partition("Error: ")[2] for text in reversed(said) if "Error: " in text), "") or " ".join(
            said[:1]
        )
        raise RuleError(
            f"{_place(plugin, lines[-1] if lines else None)}: {type(error).__name__}: {cause}{when}"
        ) from error


def _place(plugin: Plugin, line: int | str | None) -> str:
    if line is None:
        return plugin.name
    return f"{plugin.name}, line {line} ({''.join(plugin.source.splitlines()[int(line) - 1 : int(line)]).strip()})"


def trial_command(plugin: Plugin) -> list[str]:
    return [
        sys.executable,
        "-X",
        "utf8",
        "-m",
        "simulation.plugin_trial",
        plugin.path,
        plugin.digest,
        str(PLAIN_SECONDS),
    ]


def trial_failure(plugin: Plugin, stderr: bytes) -> RuleError:
    text = stderr.decode(errors="replace")
    if "Timeout (" not in text:
        return RuleError((text.strip().splitlines() or [f"{plugin.name} crashed the process that was trying it."])[-1])
    line = re.search(rf'{re.escape(plugin.name)}", line (\d+)', text)
    return RuleError(
        f"{_place(plugin, line[1] if line else None)}: a step did not end in time. "
        "Is there an endless loop, or does `tell` never return STEP_DONE?"
    )
