"""The HDPA paper's top-down tuning (section V-B): lower the rate, two digits at a time, until enough runs are right."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.parameters import Parameter
from simulation.experiments.ensemble import RUNS, Ensemble
from simulation.experiments.lab import Lab
from simulation.scenario import Scenario

ACCURACY = Parameter("accuracy", "Accuracy", 1.0, "The share of runs that must converge rightly.", above_low=True)
FIRST_STAGE = 8
DECADES = 10


class Trial(NamedTuple):
    rate: float
    runs: int
    """How many it was given. A rate is dropped as soon as too many have gone wrong."""
    wrong: int


@dataclass(frozen=True, eq=False)
class Tuning:
    parameter: Parameter
    rate: float
    trials: tuple[Trial, ...]
    fresh: Ensemble
    """At that rate, on seeds that the search never saw."""

    def describe(self) -> str:
        kept = self.trials[-1]
        judged_at_the_end = self.fresh.scenario.is_judged_at_the_end
        when = " at the end" if judged_at_the_end else ""
        text = (
            f"{self.parameter.name} = {self.rate:g} is the fastest rate that was right{when} in "
            f"{kept.runs - kept.wrong:,} of {kept.runs:,} runs.\n"
            f"Accuracy on {self.fresh.runs:,} fresh seeds: {self.fresh.describe_accuracy()}."
        )
        steps = self.fresh.statistics()["convergence_steps_mean"]
        return f"{text} It converges after {steps:,.1f} steps on average." if steps and not judged_at_the_end else text


def rate_of(scenario: Scenario) -> Parameter:
    rate = next((each for each in scenario.learner.parameters if each.is_rate), None)
    if not rate or not scenario.learner.emits & CONVERGED or scenario.is_race:
        raise InputError("Tuning needs one learner that has a learning rate and converges, such as hdpa.", "name")
    return rate


def ladder(parameter: Parameter, start: float | None) -> Iterator[float]:
    """Every value with two significant digits, from fast to slow. A resolution is slower the larger it is."""
    if parameter.kind is int:
        rungs = [*range(1, 10), *(digits * 10**power for power in range(DECADES - 3) for digits in range(10, 100))]
        return (rung for rung in rungs if rung >= (start or 1))
    falling = (float(f"{digits}e-{power}") for power in range(2, DECADES + 2) for digits in range(99, 9, -1))
    return (rung for rung in falling if rung <= (start or 0.5))


def _is_too_slow_to_matter(parameter: Parameter, rate: float, stage: Ensemble) -> bool:
    """Whether a whole run moves no probability by a hundredth, so that slower rates can do no better."""
    step_size = 1 / rate if parameter.kind is int else rate
    return stage.scenario.is_judged_at_the_end and step_size * stage.outcomes["steps"].max() < 0.01


def tune(
    lab: Lab,
    scenario: Scenario,
    runs: int,
    accuracy: float = 1.0,
    start: float | None = None,
    on_trial: Callable[[Trial], object] = repr,
) -> Tuning:
    parameter = rate_of(scenario)
    trials = []
    allowed = math.floor((1 - ACCURACY.check(accuracy)) * RUNS.check(runs) + 1e-9)
    for rate in ladder(parameter, None if start is None else parameter.check(start)):
        candidate = scenario.with_values(**{parameter.name: rate})
        done = wrong = unfinished = 0
        while done < runs and wrong <= allowed:
            stage = lab.ensemble(candidate.with_seed(scenario.seed + done), min(max(done, FIRST_STAGE), runs - done))
            done = done + stage.runs
            wrong = wrong + stage.runs - int(stage.outcomes["is_right"].sum())
            unfinished += stage.undecided
        trials.append(Trial(rate, done, wrong))
        on_trial(trials[-1])
        if wrong <= allowed:
            return Tuning(parameter, rate, tuple(trials), lab.ensemble(candidate.with_seed(scenario.seed + runs), runs))
        if 2 * unfinished > done or _is_too_slow_to_matter(parameter, rate, stage):
            break
    if scenario.is_judged_at_the_end:
        raise InputError(
            "No rate follows the switches well enough to be right at the end. Ask for a lower accuracy.", "accuracy"
        )
    raise InputError(
        "No rate is accurate enough before runs stop at their limit. Raise [stop] steps, or ask for less.", "accuracy"
    )
