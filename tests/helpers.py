"""Scenarios and commands that many tests need."""

import subprocess
import sys
from pathlib import Path

from simulation import Scenario
from simulation.learners import LEARNERS

PROJECT = Path(__file__).parents[1]
FIXTURES = PROJECT / "tests" / "fixtures"
SWITCHING = {
    "actions": {"rewards": [[0.2, 0.8, 0.5, 0.7, 0.4], [0.9, 0.1, 0.5, 0.3, 0.4]], "switch_every": 130},
    "line": {"p": 0.8, "targets": [0.947, 0.053], "switch_every": 130, "switch_unit": "queries"},
}
BRISK = {
    "hdpa": {"delta": 0.003},
    "hcpa": {"lambda": 0.01},
    "cpa": {"lambda": 0.02},
    "dpa": {"resolution": 40},
    "dgpa": {"resolution": 20},
    "gpa": {"lambda": 0.02},
    "tse": {"lambda": 0.1},
    "bpa": {"lambda": 0.02},
    "se-ri": {"resolution": 20, "gamma": 3},
    "dl": {"resolution": 30},
    "thompson": {},
    "lela": {"resolution": 10},
    "linear": {"a": 0.03, "b": 1e-5},
    "tsetlin": {"memory": 3, "variant": "krylov"},
    "top-two": {"risk": 0.1},
    "cpl-ads": {"epoch": 15, "a": 0.3},
}


def scenario(environment, name, stop=None, seed=1, rivals=(), **values):
    document = {"environment": environment, "learner": {"name": name, **values}, "rivals": list(rivals)}
    return Scenario.parse({**document, "stop": stop or {}, "seed": seed})


def on_line(name, p=0.93, target=0.947, **rest):
    return scenario({"p": p, "target": target}, name, **rest)


def on_actions(name, rewards, **rest):
    return scenario(rewards if isinstance(rewards, dict) else {"rewards": rewards}, name, **rest)


def eventful(name, seed=1, **values):
    """A small switching case for any learner, in which much happens soon."""
    problem = LEARNERS[name].problem
    depth = {"depth": 4} if problem == "line" else {}
    return scenario(
        SWITCHING[problem], name, {"on_convergence": False}, seed, **{**depth, **BRISK.get(name, {}), **values}
    )


def treewalk(*words, **options):
    """In a process of its own."""
    command = [sys.executable, str(PROJECT / "main.py"), *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False, **options)
