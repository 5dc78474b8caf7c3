"""treewalk exact"""

import json
from argparse import Namespace
from typing import Any

from simulation.chains.exact import exact
from simulation.commands.running import scenario_of
from simulation.core.notation import interval
from simulation.scenario import Scenario
from simulation.version import __version__


def command(arguments: Namespace) -> None:
    scenario = scenario_of(arguments).with_limit()
    first, *rivals = answers = [_solve(solo) for solo in scenario.solos()]
    if arguments.json:
        print(json.dumps({**first, **({"rivals": rivals} if rivals else {})}))
        return
    limit = scenario.stop.describe_limit()
    for label, answer in zip(scenario.labels(), answers, strict=True):
        print(f"{label}, exactly\n  estimate after {limit}: {answer['estimate_mean']:.9f}")
        if cycle := answer["estimate_cycle"]:
            print(
                f"  in the limit: a cycle of {len(cycle):,} {answer['unit']}, from {min(cycle):.9f} to {max(cycle):.9f}"
            )
        print(f"  estimate in the limit{', over the cycle' if cycle else ''}: {answer['estimate_limit']:.9f}")
        print(f"  error in the limit: {answer['error_limit']:.9f}")
        print("  most time on: " + ", ".join(f"{name} {share:.2%}" for name, share in answer["most_occupied"].items()))


def _solve(scenario: Scenario) -> dict[str, Any]:
    found = exact(scenario)
    busiest = [node for node in (-found.occupancy).argsort()[:3].tolist() if found.occupancy[node]]
    return {
        "scenario": scenario.as_document(),
        "version": __version__,
        "estimate_mean": found.estimate_mean,
        "estimate_limit": found.estimate_limit,
        "error_limit": found.error_limit,
        "unit": found.unit,
        "estimate_cycle": None if found.cycle is None else found.cycle.tolist(),
        "most_occupied": {interval(node): float(found.occupancy[node]) for node in busiest},
    }
