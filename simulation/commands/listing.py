"""treewalk list"""

from argparse import Namespace

from resources import bundled
from simulation.core.parameters import Parameter
from simulation.environments import MODELS
from simulation.files.toml import read_toml
from simulation.learners import LEARNERS


def _print_parameters(parameters: tuple[Parameter, ...]) -> None:
    for parameter in parameters:
        default = "chosen to suit the rewards" if parameter.suited else parameter.default
        name = parameter.name if parameter.required else f"{parameter.name} = {default}"
        print(f"      {name}: {parameter.allowed}. {parameter.help}")


def command(arguments: Namespace) -> None:
    print("Learners")
    for learner in LEARNERS.values():
        print(f"\n  {learner.name} ({learner.problem}): {learner.summary}")
        _print_parameters(learner.parameters)
    print("\nModels of the environment")
    for models in MODELS.values():
        for model in models.values():
            origin = f" From {model.plugin.name}." if model.plugin else ""
            print(f"\n  {model.name} ({model.problem}): {model.summary}{origin}")
            _print_parameters(model.parameters)
    print("\nScenarios\n")
    for name, path in bundled("scenarios").items():
        print(f"  {name:<24}{read_toml(path)['title']}")
    print(f"\nBundled rewards: {', '.join(bundled('rewards'))}")
