"""Searches through an `Agent` for a change in the chance of Left, for tests and benchmarks."""

import math
import random

from simulation import Agent

AS_IN_A_SCENARIO = {"threshold": 0.95}


def sharp(below, above):
    return lambda gap: above if gap > 0 else below


def gradual(width):
    return lambda gap: (1 + math.tanh(gap / (2 * width))) / 2


def search(chance_of_left, seed, most_queries=3000, settings=AS_IN_A_SCENARIO):
    """With bayes-step, for a uniform target. Returns the agent and the target."""
    luck = random.Random(seed)
    target = luck.random()
    agent = Agent("bayes-step", **settings)
    while not agent.converged and agent.queries < most_queries:
        agent.tell(luck.random() >= chance_of_left(agent.ask() - target))
    return agent, target


def is_right(agent, target):
    """Only the target's own leaf counts, and only once the search has stopped."""
    return agent.converged and int(agent.estimate * 256) == int(target * 256)


def covers(agent, target):
    low, high = agent.interval
    return low <= target <= high
