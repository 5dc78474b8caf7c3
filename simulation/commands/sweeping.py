"""treewalk sweep"""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simulation.commands.progress import remark
from simulation.commands.running import checked_path, lab_of, scenario_of
from simulation.core.errors import InputError
from simulation.experiments.figures import FIGURE_SUFFIXES, write_figure
from simulation.experiments.lineup import with_learner, with_model, with_rivals
from simulation.experiments.measures import MEASURES, Measure, measures_named
from simulation.experiments.plots import sweep_charts
from simulation.experiments.results import write_runs
from simulation.experiments.sweep import Axes, Sweep, sweep
from simulation.experiments.tables import TABLE_SUFFIXES, TEXT_FORMATS, as_plain_text, tables_of, write_table
from simulation.experiments.variables import parse_values, variable
from simulation.scenario import STOP, Scenario
from simulation.version import __version__


def command(arguments: Namespace) -> None:
    scenario = _scenario_of(arguments)
    outputs = [checked_path(name, (*TABLE_SUFFIXES, *FIGURE_SUFFIXES)) for name in arguments.output]
    tables = [checked_path(name, TABLE_SUFFIXES) for name in arguments.table]
    if len({path.resolve() for path in outputs + tables}) < len(outputs + tables):
        raise InputError("The same file is named twice, so one output would replace another.")
    asked = measures_named(arguments.measure, scenario.problem)
    given = [text.partition("=") for text in arguments.vary]
    axes = {name.strip(): parse_values(scenario, name.strip(), text) for name, _, text in given}
    if len(axes) < len(given):
        raise InputError("--vary names the same parameter twice.")
    if arguments.accuracy is None:
        _remark_on_chosen_rates(scenario, axes)
    with lab_of(arguments) as lab:
        grid = sweep(lab, scenario, axes, arguments.runs, arguments.hours, accuracy=arguments.accuracy)
        measures = asked or grid.usual_measures()
        for path in outputs:
            _write(path, grid, measures)
        for path in tables:
            write_table(path, grid, measures)
    if arguments.json:
        source = {"runs": arguments.runs, "seed": scenario.seed, "scenario": grid.scenario.as_document()}
        print(json.dumps({**source, "version": __version__, "cells": list(_cells(grid))}))
    else:
        print("\n\n".join(map(as_plain_text, tables_of(grid, measures))))


def _scenario_of(arguments: Namespace) -> Scenario:
    scenario = loaded = scenario_of(arguments, any_rivals=True)
    if arguments.environment:
        scenario = with_model(scenario, arguments.environment)
    if arguments.learner:
        scenario = with_learner(scenario, arguments.learner)
    scenario = with_rivals(scenario, arguments.rival)
    if arguments.queries is not None:
        scenario = replace(scenario, stop=replace(scenario.stop, steps=None, queries=STOP[1].check(arguments.queries)))
    said = {solo.caution for solo in loaded.solos()}
    for caution in dict.fromkeys(solo.caution for solo in scenario.solos() if solo.caution not in said):
        remark(caution)
    return scenario


def _remark_on_chosen_rates(scenario: Scenario, axes: Axes) -> None:
    varying = [variable(scenario, name) for name in axes]
    for place, entrant in enumerate(scenario.entrants):
        if not any(place in each.learners and each.parameter.name in entrant.chosen for each in varying):
            if entrant.chosen and any(not each.learners for each in varying):
                remark(f"{entrant.learner.title}'s rate is chosen in each cell to suit the rewards.")
            else:
                remark(entrant.describe_choice())


def _write(path: Path, grid: Sweep, measures: Sequence[Measure]) -> None:
    suffix = path.suffix.lower()
    if suffix in FIGURE_SUFFIXES:
        write_figure(path, sweep_charts(grid, measures), grid.scenario.as_document())
    elif suffix in TEXT_FORMATS:
        write_table(path, grid, measures)
    else:
        write_runs(path, grid.distinct)


def _cells(grid: Sweep) -> Iterator[dict[str, Any]]:
    for cell, row in zip(grid.cells, grid.rows, strict=True):
        first, *rivals = (
            {
                "learner": ensemble.scenario.entrants[0].as_table(),
                "label": label,
                **({"tuned": grid.describe_rate(ensemble)} if grid.accuracy else {}),
                **ensemble.statistics(),
                **ensemble.details(),
            }
            for label, ensemble in zip(grid.labels, row, strict=True)
        )
        for rival, ensemble in zip(rivals, row[1:], strict=True):
            gaps = {key: measure.difference(ensemble, row[0]) for key, measure in MEASURES.items()}
            rival["differences"] = {key: {"mean": gap.value, "interval": gap.ends} for key, gap in gaps.items() if gap}
        yield {**cell, **first, **({"rivals": rivals} if rivals else {})}
