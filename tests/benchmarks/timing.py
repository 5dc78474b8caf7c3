"""Shared by the benchmarks: timing, scenarios and the rows of the table."""

import time

import numpy as np

from simulation import Scenario


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def best_of(times, *actions):
    """The quickest of several tries of each action, taken in turn so that all meet the same noise."""
    return np.min([[seconds(action) for action in actions] for _ in range(times)], axis=0)


def endless_actions(actions, name="hdpa", **learner):
    """A rate so small that the run does not converge while it is timed."""
    rewards = {"rewards": "benchmark-64"} if actions == 64 else {"rewards": "random", "actions": actions}
    rate = {"hdpa": {"delta": 1e-10}, "hcpa": {"lambda": 1e-10}}.get(name, {})
    document = {"environment": rewards, "learner": {"name": name, **rate, **learner}}
    return Scenario.parse({**document, "stop": {"on_convergence": False}})


def switching_line(depth, name="hssl-jumps", rivals=()):
    environment = {"p": 0.85, "targets": [0.947, 0.053], "switch_every": 60}
    others = [{"name": rival, "depth": depth} for rival in rivals]
    return Scenario.parse({"environment": environment, "learner": {"name": name, "depth": depth}, "rivals": others})


_heading = []


def row(*cells, heading=("What", "Measured", "Goal")):
    if _heading != [heading]:
        _heading[:] = [heading]
        print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    print(f"| {' | '.join(cells)} |", flush=True)


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.995 else f"{seconds * 1e3:.{2 if seconds < 0.1 else 3}g} ms"
