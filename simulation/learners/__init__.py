"""The built-in learners, in menu order."""

from simulation.learner import Learner
from simulation.learners import hcpa, hdpa, hssl, hssl_jumps, la_hssl, spl

LEARNERS: dict[str, Learner] = {
    module.LEARNER.name: module.LEARNER for module in (hdpa, hcpa, hssl, hssl_jumps, la_hssl, spl)
}
