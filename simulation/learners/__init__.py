"""The learners by name, in menu order: the built-in ones, then any that the user has loaded."""

from importlib import import_module

from simulation.learners.declaration import Learner

_FILES = (
    "hdpa hcpa cpa dpa dgpa lela linear tsetlin top_two hssl hssl_jumps la_hssl spl cpl_ads la_hssl_jumps bayes_tree"
)
LEARNERS: dict[str, Learner] = {
    learner.name: learner for learner in (import_module(f"{__name__}.{file}").LEARNER for file in _FILES.split())
}
