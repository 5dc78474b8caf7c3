"""Every learner's speed through every interface, and how well the learners do against each other."""

import json
import math
import tempfile
from dataclasses import replace
from pathlib import Path

from simulation import Lab, Run, Scenario, warmup
from simulation.debugger.recording import Recording
from simulation.engine.linking import Pairing
from simulation.learners import LEARNERS
from simulation.scenario import Stop
from tests.benchmarks.timing import row, seconds
from tests.benchmarks.window import play, until, window_on
from tests.helpers import on_actions, on_line, scenario, treewalk

SPEEDS = ("Learner", "Python", "Python, larger", "Slowdown", "Command line", "Window")


def sized(name, large):
    """100 and 1,000 actions; or 256 and 4,096 leaves, the nearest step to ten times that jumps allow."""
    if LEARNERS[name].problem == "line":
        return on_line(name, 0.85, depth=12 if large else 8, stop={"on_convergence": False})
    return on_actions(name, {"rewards": "random", "actions": 1000 if large else 100}, stop={"on_convergence": False})


def steps_a_second(case):
    run, steps = Run(case), 20_000
    run.advance(steps)
    while (taken := seconds(lambda steps=steps: run.advance(steps))) < 0.15:
        steps *= 3
    return steps / taken


def learners():
    with window_on(sized("hdpa", False)) as window, tempfile.TemporaryDirectory() as folder:
        for name, learner in LEARNERS.items():
            for purpose in warmup.PURPOSES:
                warmup.warm(Pairing.named(learner), purpose)
            case = sized(name, False)
            small, large = steps_a_second(case), steps_a_second(sized(name, True))
            replace(case, stop=Stop(round(small / 2), None, False)).save(path := Path(folder, "case.toml"))
            summary = json.loads(treewalk("run", path, "--json").stdout)
            window.document.open(Recording(case))
            until(lambda: window.simulator.frame)
            in_window = play(window, math.inf, 1)[0]
            window.simulator.play(0)
            rates = [
                f"{rate / 1e6:.3g}" for rate in (small, large, summary["steps_mean"] / summary["seconds"], in_window)
            ]
            row(f"`{name}`", *rates[:2], f"{small / large:.1f}x", *rates[2:], heading=SPEEDS)


def comparisons():
    with Lab() as lab:
        _best_actions(lab)
        _tracking(lab)


def _best_actions(lab):
    """LELA is tuned to each case as the paper tunes, to be right in every one of 300 runs."""
    from simulation import tune

    heading = ("Rewards", "`top-two`", "`top-two`, tolerance 0", "`lela`, tuned")
    cases = {name: name for name in ("benchmark-64", "E1", "E2", "E3", "E4", "E5")}
    cases |= {
        f"{count} random, seed {seed}": {"rewards": "random", "actions": count, "rewards_seed": seed}
        for count, seed in ((8, 1), (32, 2), (100, 3))
    }
    for title, rewards in cases.items():
        runs = 1000 if title == "benchmark-64" else 300
        found = [lab.ensemble(on_actions("top-two", rewards, tolerance=tolerance), runs) for tolerance in (0.005, 0)]
        found.append(tune(lab, on_actions("lela", rewards), 300).fresh)
        row(title, *(f"{each.outcomes['steps'].mean():,.0f} ({each.accuracy:.1%})" for each in found), heading=heading)


def _tracking(lab):
    ps = (0.6, 0.72, 0.82, 0.93)
    for title, where in (
        ("Switching", {"targets": [0.947, 0.053], "switch_every": 750, "switch_unit": "queries"}),
        ("Fixed", {"target": 0.947}),
    ):
        for name in ("hssl", "hssl-jumps", "la-hssl", "la-hssl-jumps", "bayes-tree"):
            cases: list[Scenario] = [scenario({"p": p, **where}, name, {"queries": 7500}, depth=10) for p in ps]
            errors = [lab.ensemble(case, 400).statistics()["error_mean"] for case in cases]
            row(
                f"`{name}`",
                *(f"{error:.4f}" for error in errors),
                heading=(f"{title} target", *(f"p = {p}" for p in ps)),
            )
