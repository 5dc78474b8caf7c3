"""What answers a learner. Each file here that sets MODEL adds a model, which a scenario picks with `model`."""

from importlib import import_module
from pkgutil import iter_modules

from simulation.environments.declaration import STEADY, Model


def _declared() -> list[Model]:
    modules = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
    models = [module.MODEL for module in modules if hasattr(module, "MODEL")]
    return sorted(models, key=lambda model: model.name != STEADY)


MODELS: dict[str, dict[str, Model]] = {}
"""By problem, and then by name, in menu order."""
for _model in _declared():
    MODELS.setdefault(_model.problem, {})[_model.name] = _model
