"""Runs a file with the user's own learner or environment, and adds those to the built-in ones."""

import hashlib
import importlib
import site
import sys
import sysconfig
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from simulation.core.errors import InputError, RuleError
from simulation.core.plugin import Helper, Plugin, blaming
from simulation.environments import MODELS
from simulation.environments.declaration import Model, no_law
from simulation.files.disk import unreadable
from simulation.learners import LEARNERS
from simulation.learners.declaration import Learner

_helper_modules: set[str] = set()


class Loaded(NamedTuple):
    """What a file sets. It has at least one of the two."""

    learner: Learner | None
    model: Model | None

    @property
    def parts(self) -> list[Learner | Model]:
        return [each for each in self if each]


_by_path: dict[str, Loaded] = {}


def all_loaded() -> list[Loaded]:
    """Of each file whose learner and environment are still listed, the latest last."""
    return [loaded for loaded in _by_path.values() if all(map(is_listed, loaded.parts))]


def is_listed(declared: Learner | Model) -> bool:
    """Not so once a reload has replaced it."""
    listed = LEARNERS if isinstance(declared, Learner) else MODELS[declared.problem]
    return listed.get(declared.name) is declared


def read_plugin(path: Path) -> Plugin:
    try:
        with tokenize.open(path) as file:
            source = file.read()
    except OSError as error:
        raise unreadable(path, error) from error
    except (SyntaxError, UnicodeError) as error:
        raise InputError(f"Cannot read {path}: {error}.") from error
    return Plugin(str(path.resolve()), source, hashlib.sha256(source.encode()).hexdigest()[:16])


def register(plugin: Plugin) -> Loaded:
    """Run the file's code in this process. What was loaded under the same name is replaced."""
    if known := next((each for each in all_loaded() if _is_current(each.parts[0].plugin, plugin)), None):
        return known
    module, plugin = _execute(plugin)
    loaded = Loaded(_learner_of(module, plugin), _model_of(module, plugin))
    if not loaded.parts:
        raise RuleError(f"{plugin.name} must set LEARNER = Learner(...), or MODEL = Model(...), or both.")
    if loaded.learner:
        LEARNERS[loaded.learner.name] = loaded.learner
    if loaded.model:
        MODELS[loaded.model.problem][loaded.model.name] = loaded.model
    _by_path.pop(plugin.path, None)
    _by_path[plugin.path] = loaded
    return loaded


def _learner_of(module: ModuleType, plugin: Plugin) -> Learner | None:
    learner = getattr(module, "LEARNER", None)
    if learner is None:
        return None
    if not isinstance(learner, Learner):
        raise RuleError(f"{plugin.name} must set LEARNER = Learner(...).")
    has_depth = any(parameter.name == "depth" for parameter in learner.parameters)
    if not {"actions": learner.probability, "line": has_depth}.get(learner.problem):
        raise RuleError(f'{plugin.name}: problem must be "actions", with a `probability`, or "line", with a depth.')
    if learner.name in LEARNERS and not LEARNERS[learner.name].plugin:
        raise RuleError(f"{plugin.name}: the name '{learner.name}' belongs to a built-in learner. Choose another.")
    return replace(learner, plugin=plugin, family=Learner.family, source=f"From {plugin.name}.")


def _model_of(module: ModuleType, plugin: Plugin) -> Model | None:
    model = getattr(module, "MODEL", None)
    if model is None:
        return None
    if not isinstance(model, Model):
        raise RuleError(f"{plugin.name} must set MODEL = Model(...).")
    if fault := _fault_of(model):
        raise RuleError(f"{plugin.name}: {fault}")
    return replace(model, plugin=plugin, parameters=tuple(model.parameters), actions=tuple(model.actions))


def _fault_of(model: Model) -> str:
    if model.problem not in MODELS:
        return 'problem must be "actions" or "line".'
    taken = MODELS[model.problem].get(model.name)
    if taken and not taken.plugin:
        return f"the name '{model.name}' belongs to a built-in environment. Choose another."
    if model.outside is None and model.chance is no_law:
        return "a Model needs `chance`, which is its law, or `outside`, which is a function that answers."
    if model.outside is not None and not callable(model.outside):
        return "`outside` must be the function itself, as in outside=measure."
    if model.actions and not (model.outside and model.problem == "actions"):
        return '`actions` is only for a Model with `outside` and problem="actions".'
    are_names = isinstance(model.actions, tuple | list) and all(isinstance(name, str) for name in model.actions)
    if model.outside and model.problem == "actions" and not (are_names and len(model.actions) > 1):
        return 'it needs the names of two or more actions, as in actions=("red", "blue").'
    return ""


def _is_current(loaded: Plugin | None, wanted: Plugin) -> bool:
    if not loaded or (loaded.path, loaded.source) != (wanted.path, wanted.source):
        return False
    return all(helper.digest == _file_digest(helper.path) for helper in loaded.helpers)


def _file_digest(path: str) -> str:
    with suppress(OSError):
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:16]
    return ""


def _execute(plugin: Plugin) -> tuple[ModuleType, Plugin]:
    """Its own folder can be imported from, and its helpers are imported anew, since they may have been edited."""
    for name in _helper_modules:
        sys.modules.pop(name, None)
    _helper_modules.clear()
    module = ModuleType(f"treewalk_plugin_{plugin.digest}")
    module.__file__ = plugin.path
    sys.modules[module.__name__] = module
    loaded_before = set(sys.modules)
    folder = str(Path(plugin.path).parent)
    sys.path.append(folder)
    importlib.invalidate_caches()
    # Stored bytecode would hide an edit that was made within a second.
    writes_no_bytecode = sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    try:
        with blaming(plugin):
            exec(compile(plugin.source, plugin.path, "exec"), vars(module))
    finally:
        sys.dont_write_bytecode = writes_no_bytecode
        sys.path.remove(folder)
        helpers = tuple(_helpers_among(set(sys.modules) - loaded_before))
        _helper_modules.update(helper.module for helper in helpers)
    return module, plugin._replace(helpers=helpers)


def _helpers_among(names: set[str]) -> Iterator[Helper]:
    installed = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    not_the_users = [*installed, str(Path(__file__).parents[1])]
    for name in sorted(names):
        path = getattr(sys.modules[name], "__file__", None)
        if path and not any(Path(path).is_relative_to(folder) for folder in not_the_users):
            yield Helper(name, path, _file_digest(path), _text_of(path))


def _text_of(path: str) -> str:
    """Empty for a module that is not text."""
    with suppress(InputError):
        return read_plugin(Path(path)).source
    return ""


def register_sent(plugin: Plugin) -> None:
    """In another process. The plugin's source travels with a job, but its helpers do not."""
    here = register(plugin).parts[0].plugin
    found = {helper.module: helper.digest for helper in here.helpers} if here else {}
    for helper in plugin.helpers:
        if found.get(helper.module, helper.digest) != helper.digest:
            raise RuleError(f"{Path(helper.path).name}, which {plugin.name} imports, has changed. Load it again.")
