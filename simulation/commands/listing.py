"""treewalk list"""

from argparse import Namespace

from resources import bundled
from simulation.files.disk import read_toml
from simulation.learners import LEARNERS


def command(arguments: Namespace) -> None:
    print("Learners")
    for learner in LEARNERS.values():
        print(f"\n  {learner.name} ({learner.problem}): {learner.summary}")
        for parameter in learner.parameters:
            default = "chosen to suit the rewards" if parameter.suited else parameter.default
            print(f"      {parameter.name} = {default}: {parameter.allowed}. {parameter.help}")
    print("\nScenarios\n")
    for name, path in bundled("scenarios").items():
        print(f"  {name:<24}{read_toml(path)['title']}")
    print(f"\nBundled rewards: {', '.join(bundled('rewards'))}")
