"""treewalk sweep"""

import json
from argparse import Namespace

from simulation.commands.progress import remark
from simulation.commands.running import csv_path, lab_of, scenario_of
from simulation.core.errors import InputError
from simulation.experiments.results import write_runs
from simulation.experiments.sweep import parse_values, sweep
from simulation.version import __version__

SHOWN = ("converged", "accuracy", "convergence_steps_mean", "estimate_mean", "error_mean", "steps_mean")


def command(arguments: Namespace) -> None:
    scenario = scenario_of(arguments)
    output = csv_path(arguments)
    given = [text.partition("=") for text in arguments.vary]
    axes = {name.strip(): parse_values(scenario, name.strip(), text) for name, _, text in given}
    if len(axes) < len(given):
        raise InputError("--vary names the same parameter twice.")
    if not set(scenario.entrants[0].chosen) & set(axes):
        remark(scenario.entrants[0].describe_choice())
    with lab_of(arguments) as lab:
        grid = sweep(lab, scenario, axes, arguments.runs, arguments.hours)
        if output:
            write_runs(output, grid.ensembles)
    cells = [{**cell, **ensemble.statistics()} for cell, ensemble in zip(grid.cells, grid.ensembles, strict=True)]
    if arguments.json:
        source = {"runs": arguments.runs, "seed": scenario.seed, "scenario": scenario.with_limit().as_document()}
        print(json.dumps({**source, "version": __version__, "cells": cells}))
        return
    columns = [*axes, *(name for name in SHOWN if any(cell[name] is not None for cell in cells))]
    for row in [columns, *([cell[name] for name in columns] for cell in cells)]:
        texts = (f"{value:.6g}" if isinstance(value, float) else "-" if value is None else str(value) for value in row)
        print("  ".join(text.rjust(max(len(name), 9)) for text, name in zip(texts, columns, strict=True)))
