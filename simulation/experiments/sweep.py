"""Any number of learners on the same seeds, with up to two parameters varied over a grid."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.notation import duration
from simulation.core.parameters import Parameter, Values
from simulation.experiments.batches import compile_for, simulate
from simulation.experiments.ensemble import RUNS, Ensemble
from simulation.experiments.lab import Lab
from simulation.experiments.lineup import with_rivals
from simulation.experiments.measures import MEASURES, Measure
from simulation.experiments.tune import ACCURACY, OutOfReach, rates_of, search
from simulation.experiments.variables import MOST_CELLS, Variable, variable, varied
from simulation.scenario import Scenario

FIRST_PILOT_STEPS = 16
PILOT_SECONDS = 0.05
HOURS = Parameter(
    "hours", "Hours allowed", 12.0, "A grid that would take longer is refused.", above_low=True, high=10**6
)
Axes = Mapping[str, Sequence[Any]]


@dataclass(frozen=True, eq=False)
class Sweep:
    scenario: Scenario
    axes: Axes
    labels: Sequence[str]
    rows: Sequence[Sequence[Ensemble]]
    """For each cell, an ensemble for each learner. The last axis varies fastest."""
    accuracy: float | None = None
    """What the rates were tuned to, if they were."""
    out_of_reach: set[Ensemble] = field(default_factory=set)
    """Those that no rate gave that accuracy, and so kept their own."""

    @property
    def cells(self) -> list[dict[str, Any]]:
        return _cells(self.axes)

    @property
    def ensembles(self) -> list[Ensemble]:
        """The first learner's, one for each cell."""
        return [row[0] for row in self.rows]

    @property
    def distinct(self) -> list[Ensemble]:
        """Cells that differ only in what does not bear on a learner share its ensemble."""
        return list(dict.fromkeys(each for row in self.rows for each in row))

    def values(self, statistic: str, learner: int = 0) -> np.ndarray:
        """One of `Ensemble.statistics`, in the grid's shape. NaN where there is none."""
        found = [row[learner].statistics()[statistic] if row[learner].finished else None for row in self.rows]
        return np.array(found, float).reshape([len(values) for values in self.axes.values()])

    def known_measures(self) -> list[Measure]:
        """Those that apply to any of its ensembles."""
        begun = [each for each in self.distinct if each.finished]
        return [measure for measure in MEASURES.values() if any(measure.mean(each) is not None for each in begun)]

    def usual_measures(self) -> list[Measure]:
        """The few that say most about this kind of scenario."""
        stopping = [each for each in self.distinct if each.can_converge and each.scenario.stop.on_convergence]
        keys = ["accuracy", "error_mean", "regret_mean", "recovery_mean", "recovered"]
        if stopping:
            keys.append("queries_mean" if self.scenario.problem.has_longer_steps else "convergence_steps_mean")
        if any(each.undecided for each in stopping):
            keys.append("converged_share")
        return [measure for measure in self.known_measures() if measure.key in keys]

    def describe_rate(self, ensemble: Ensemble) -> str:
        if self.accuracy is None:
            return ""
        rate = _rate_to_tune(ensemble.scenario)
        if not rate:
            return "none to tune"
        text = f"{rate.symbol or rate.name} = {ensemble.scenario.values[rate.name]:.10g}"
        if ensemble in self.out_of_reach:
            return f"{text} (untuned)"
        reached = MEASURES["accuracy"].estimate(ensemble) if ensemble.finished else None
        return f"{text} (falls short)" if reached and reached.high < self.accuracy else text

    def caption(self, measures: Sequence[Measure]) -> str:
        first = self.rows[0][0]
        scenario = first.scenario
        stop = scenario.stop
        may_stop = [each.can_converge and stop.on_convergence for each in self.rows[0]]
        length = f"to convergence or {stop.describe_limit()}" if any(may_stop) else f"of {stop.describe_limit()}"
        runs = min(each.finished for each in self.distinct)
        how_many = f"{runs:,} runs" if runs == first.runs else f"at least {runs:,} runs"
        sentences = [f"{scenario.title}:"] if scenario.title else []
        sentences.append(f"{how_many} {length}, from seed {scenario.seed}. Means with 95% intervals.")
        if self.accuracy is not None:
            sentences.append(f"Rates were tuned to {100 * self.accuracy:g}% accuracy on other seeds.")
        if self.out_of_reach:
            sentences.append("Where no rate reached that, the learner is untuned.")
        keys = {measure.key for measure in measures}
        if "accuracy" in keys and not all(each.is_judged for each in self.rows[0]):
            sentences.append("A learner that cannot converge is judged at the end.")
        if "regret_mean" in keys and any(may_stop) and len(may_stop) > 1:
            sentences.append("Regret is summed until a run stops.")
        if "recovery_mean" in keys:
            sentences.append("A switch without recovery counts all the time until the next.")
        return " ".join(sentences)


def _cells(axes: Axes) -> list[dict[str, Any]]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _rate_to_tune(solo: Scenario) -> Parameter | None:
    return next(iter(rates_of(solo.learner).values()), None)


def _labels(scenario: Scenario, varying: Sequence[Variable], is_tuned: bool) -> list[str]:
    """They name no value that the sweep replaces, and no two are the same."""
    entrants = []
    for place, solo in enumerate(scenario.solos()):
        replaced = {each.parameter.name: "varied" for each in varying if place in each.learners}
        if is_tuned and (rate := _rate_to_tune(solo)):
            replaced[rate.name] = "tuned"
        entrants.append(replace(solo.entrants[0], values={**solo.values, **replaced}))
    labels = replace(scenario, entrants=tuple(entrants)).labels()
    return [f"{label} ({place})" if labels.count(label) > 1 else label for place, label in enumerate(labels, 1)]


def _refuse_clashes(scenario: Scenario, varying: Sequence[Variable], is_tuned: bool) -> None:
    targets = [(place, each.parameter.name) for each in varying for place in each.learners or (None,)]
    if len(set(targets)) < len(targets):
        raise InputError("Vary two different parameters.", "vary")
    for place, solo in enumerate(scenario.solos()):
        if is_tuned and (rate := _rate_to_tune(solo)) and (place, rate.name) in targets:
            raise InputError(f"{rate.name} cannot be both varied and tuned to an accuracy.", "vary")


def _of_one_length(scenario: Scenario) -> Scenario:
    """Where only some learners ever stop, their regrets compare only if all go on to the same limit."""
    endless = [each.learner.title for each in scenario.entrants if not each.learner.emits & CONVERGED]
    if not scenario.problem.count or len(endless) in (0, len(scenario.entrants)):
        return scenario
    if not (scenario.stop.steps or scenario.stop.queries):
        raise InputError(
            f"{endless[0]} never stops, so this comparison needs a limit, such as --queries 10000.", "queries"
        )
    return replace(scenario, stop=replace(scenario.stop, on_convergence=False))


def _rows(scenario: Scenario, axes: Axes, varying: Sequence[Variable], runs: int) -> list[list[Ensemble]]:
    made: dict[tuple[Any, ...], Ensemble] = {}
    rows = []
    for values in product(*axes.values()):
        case = varied(scenario, dict(zip(varying, values, strict=True)))
        row = []
        for place, solo in enumerate(Ensemble.fair_solos(case)):
            own = {name: value for name, each, value in zip(axes, varying, values, strict=True) if each.bears_on(place)}
            key = (place, *own.items())
            if key not in made:
                made[key] = Ensemble(solo, runs, curve=not axes, by_queries=scenario.is_race)
                made[key].varied = own
            row.append(made[key])
        rows.append(row)
    return rows


def _tune(lab: Lab, grid: Sweep, accuracy: float) -> None:
    """Each ensemble gets its rate, and the seeds that follow those of the search."""
    for ensemble in grid.distinct:
        solo = ensemble.scenario
        if rate := _rate_to_tune(solo):
            try:
                solo = solo.with_values(**{rate.name: search(lab, solo, rate, ensemble.runs, accuracy)[-1].rate})
            except OutOfReach:
                grid.out_of_reach.add(ensemble)
        ensemble.scenario = solo.with_seed(solo.seed + ensemble.runs)


def least_seconds_a_run(scenario: Scenario, patience: float) -> float:
    """From a pilot of about `patience` seconds. One that has not converged by then might do so at the next step."""
    if scenario.environment.model.outside:  # a pilot would ask for answers, and throw them away
        return 0.0
    stop = scenario.stop
    compile_for(scenario)
    steps = FIRST_PILOT_STEPS
    while True:
        pilot = replace(scenario, stop=replace(stop, steps=min(stop.steps or steps, steps)))
        batch = simulate(pilot, 0, 1, np.zeros(0, np.int64), False, np.zeros(1, np.int64))
        outcome = batch.outcomes[0]
        if outcome["steps"] < steps:
            return batch.seconds
        if batch.seconds > patience:
            break
        steps *= 4
    if stop.on_convergence and scenario.learner.emits & CONVERGED:
        return batch.seconds
    return batch.seconds * min((stop.steps or math.inf) / steps, (stop.queries or math.inf) / outcome["queries"])


def sweep(
    lab: Lab,
    scenario: Scenario,
    axes: Axes,
    runs: int,
    hours: float = HOURS.default,
    *,
    rivals: Sequence[str | Values] = (),
    accuracy: float | None = None,
    on_start: Callable[[Sweep], object] = id,
) -> Sweep:
    """Every cell and learner uses the same seeds. `on_start` gets the sweep before its runs arrive."""
    scenario = _of_one_length(with_rivals(scenario, rivals)).with_limit()
    size = math.prod(map(len, axes.values()))
    if len(axes) > 2 or not size:
        raise InputError("Vary at most two parameters, each over at least one value.", "vary")
    if size > MOST_CELLS or size * len(scenario.entrants) * RUNS.check(runs) > RUNS.high:
        raise InputError(f"The grid is too large: at most {MOST_CELLS:,} cells and {RUNS.high:,} runs in all.", "vary")
    accuracy = None if accuracy is None else ACCURACY.check(accuracy)
    varying = [variable(scenario, name) for name in axes]
    _refuse_clashes(scenario, varying, accuracy is not None)
    labels = _labels(scenario, varying, accuracy is not None)
    grid = Sweep(scenario, axes, labels, _rows(scenario, axes, varying, runs), accuracy)
    allowed = 3600 * HOURS.check(hours)

    def refuse_if_too_long(seconds: float) -> None:
        if seconds > allowed:
            raise InputError(
                f"This grid would take at least {duration(seconds)}. "
                f"Make it smaller, or allow more than {hours:g} hours.",
                "hours",
            )

    def least_seconds(ensembles: list[Ensemble]) -> float:
        rounds = len(ensembles) * runs / lab.workers
        patience = min(2 * allowed / rounds, PILOT_SECONDS)
        pilots = {round(share * (len(ensembles) - 1)) for share in (0, 0.25, 0.5, 0.75, 1)}
        # The median, since a few cells at one end of a grid often take most of its time.
        return rounds * float(np.median([least_seconds_a_run(ensembles[at].scenario, patience) for at in pilots]))

    with lab:
        refuse_if_too_long(sum(least_seconds(list(dict.fromkeys(own))) for own in zip(*grid.rows, strict=True)))
        if accuracy is not None:
            _tune(lab, grid, accuracy)
        on_start(grid)
        lab.fill(grid.distinct, lambda progress: refuse_if_too_long(progress.least_seconds_left))
    return grid
