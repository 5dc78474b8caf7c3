"""treewalk run"""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from simulation.commands import running_outside
from simulation.commands.progress import progress_bar, remark, showing_on
from simulation.core.errors import unknown
from simulation.core.statistics import Estimate
from simulation.experiments.ensemble import Ensemble
from simulation.experiments.lab import Lab
from simulation.experiments.measures import MEASURES, accuracy_by_era
from simulation.experiments.results import write_runs
from simulation.files.disk import require_writable
from simulation.scenario import Scenario, load

MOST_RESULTS = 5
MOST_ERAS = 12
LINES = {
    "reward_mean": "reward rate  {}",
    "regret_mean": "regret       {}",
    "padding_mean": "padding      {} steps tried no real action; the rate leaves them out",
    "estimate_mean": "estimate     {}",
    "error_mean": "mean error   {}",
    "recovery_mean": "recovery     {} queries after a switch",
    "recovered": "recovered    after {} of the switches; the others count all the time until the next",
    "era_accuracy": "eras         {} ended right",
}


def scenario_of(arguments: Namespace, *, any_rivals: bool = False) -> Scenario:
    scenario = load(arguments.file, any_rivals=any_rivals)
    remark("\n".join(scenario.problem.readings))
    for solo in scenario.solos():
        remark(solo.caution)
    return scenario if arguments.seed is None else scenario.with_seed(arguments.seed)


@contextmanager
def lab_of(arguments: Namespace) -> Iterator[Lab]:
    with progress_bar() as bar, Lab(arguments.workers, showing_on(bar), arguments.scheduler) as lab:
        yield lab


def csv_path(arguments: Namespace) -> Path | None:
    return checked_path(arguments.output, [".csv"]) if arguments.output else None


def checked_path(name: str, suffixes: Sequence[str]) -> Path:
    """Checked before the work, not after it."""
    path = Path(name)
    if path.suffix.lower() not in suffixes:
        raise unknown("file extension", path.suffix, suffixes)
    require_writable(path)
    return path


def command(arguments: Namespace) -> None:
    if recording := running_outside.recording_for(arguments):
        running_outside.command(arguments, recording)
        return
    scenario = scenario_of(arguments)
    output = csv_path(arguments)
    for entrant in scenario.entrants:
        remark(entrant.describe_choice())
    with lab_of(arguments) as lab:
        ensembles = lab.compare(scenario, arguments.runs, curve=arguments.curve)
        if output:
            write_runs(output, ensembles)
    if scenario.with_limit() is not scenario and any(_reached_limit(each) for each in ensembles):
        limit = scenario.with_limit().stop.describe_limit()
        remark(f"Stopped after {limit}, since the scenario sets no limit in [stop].")
    if arguments.json:
        print(json.dumps(ensembles[0].summary()))
    else:
        blocks = zip(scenario.labels(), ensembles, strict=True)
        print("\n\n".join("\n  ".join(_describe(label, ensemble)) for label, ensemble in blocks))


def _reached_limit(ensemble: Ensemble) -> bool:
    return not ensemble.scenario.stop.on_convergence or len(ensemble.convergence_steps) < ensemble.runs


def _over_time(ensemble: Ensemble) -> Iterator[str]:
    curve = ensemble.loss_curve
    what = "regret a trial" if ensemble.scenario.problem.count else "error"
    unit = "query" if ensemble.by_queries else "step"
    places = np.unique(curve.moments.searchsorted(np.linspace(0, curve.moments[-1], 11)[1:]))
    for moment, *found in np.array([curve.moments, *curve.estimate]).T[places]:
        yield f"over time    {what} {MEASURES['error_mean'].say(Estimate(*found))} at {unit} {moment:,.0f}"


def _describe(label: str, ensemble: Ensemble) -> Iterator[str]:
    scenario = ensemble.scenario
    runs = ensemble.runs
    found = ensemble.statistics()
    yield f"{label}: " + (f"seed {scenario.seed}" if runs == 1 else f"{runs:,} runs from seed {scenario.seed}")

    estimates = ensemble.estimates()

    def said(key: str) -> str:
        return MEASURES[key].say(estimates[key])

    def mean(name: str) -> str:
        if runs == 1:
            return f"{found[f'{name}_mean']:,.0f}"
        return f"{said(f'{name}_mean')} (std {found[f'{name}_std']:,.1f})"

    yield f"steps        {mean('steps')}"
    if ensemble.can_converge:
        when = f", at step {mean('convergence_steps')}" if found["converged"] else ""
        yield f"converged    {found['converged']:,} of {runs:,}{when}"
    yield f"accuracy     {ensemble.describe_accuracy()}"
    if scenario.problem.has_longer_steps:
        yield f"queries      {said('queries_mean')}"
    for key, line in LINES.items():
        if found[key] is not None and (found[key] or key != "padding_mean"):
            yield line.format(said(key))
    for era, (reached, share) in enumerate(accuracy_by_era(ensemble)[:MOST_ERAS] if runs > 1 else [], 1):
        yield f"era {era:<9}{MEASURES['accuracy'].say(share)} of {reached:,} runs"
    if len(ensemble.moments):
        yield from _over_time(ensemble)
    wins = np.array(ensemble.wins() or [])
    for action in np.argsort(-wins, kind="stable")[: min(MOST_RESULTS, np.count_nonzero(wins))]:
        how_often = f": {wins[action]:,} of {runs:,}" if runs > 1 else ""
        yield f"result       {scenario.problem.say_result(action)}{how_often}"
    if found["converged"] and scenario.learner.claim and not scenario.is_judged_at_the_end:
        yield f"meaning      {scenario.learner.claim(scenario.values)}"
    yield f"time         {ensemble.seconds:.3f} s"
