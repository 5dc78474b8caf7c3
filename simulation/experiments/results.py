"""Ensembles as tidy CSV: a row for each run."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from simulation.experiments.ensemble import Ensemble
from simulation.problems import Line
from simulation.tables import as_json_cell, write_csv

OUTCOME_COLUMNS = (
    "seed",
    "steps",
    "queries",
    "converged_step",
    "action",
    "right",
    "estimate",
    "mean_error",
    "reward_rate",
)


def write_runs(path: Path, ensembles: Sequence[Ensemble]) -> None:
    """Every row has its learner, parameters and seed. The first row of each ensemble has its whole scenario too."""
    names = list(dict.fromkeys(name for each in ensembles for name in _settings(each)))
    write_csv(
        path,
        ["learner", *names, *OUTCOME_COLUMNS, "scenario"],
        (row for each in ensembles for row in _rows(each, names)),
    )


def _settings(ensemble: Ensemble) -> dict[str, object]:
    environment = ensemble.scenario.environment
    return {**ensemble.scenario.values, **({"p": environment.p} if isinstance(environment, Line) else {})}


def _rows(ensemble: Ensemble, names: list[str]) -> Iterator[list[object]]:
    scenario, settings = ensemble.scenario, _settings(ensemble)
    lead, source = (
        [scenario.learner.name, *(settings.get(name) for name in names)],
        as_json_cell(scenario.as_document()),
    )
    on_line, outcomes = isinstance(scenario.environment, Line), ensemble.outcomes
    for start in range(0, len(outcomes), 10_000):
        for seed, steps, queries, converged, action, right, estimate, error, rate in outcomes[
            start : start + 10_000
        ].tolist():
            judged = [converged or None, action or None, right if ensemble.can_converge else None]
            yield [
                *lead,
                seed,
                steps,
                queries,
                *judged,
                *((estimate, error, None) if on_line else (None, None, rate)),
                source,
            ]
            source = ""
