"""The HDPA paper's top-down tuning (section V-B): lower the rate, two digits at a time, until enough runs are right."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simulation.core.errors import InputError, unknown
from simulation.core.events import CONVERGED
from simulation.core.parameters import Parameter
from simulation.experiments.ensemble import RUNS, Ensemble
from simulation.experiments.lab import Lab
from simulation.learners.declaration import Learner
from simulation.scenario import Scenario

ACCURACY = Parameter("accuracy", "Accuracy", 1.0, "The share of runs that must be right.", above_low=True)
FIRST_STAGE = 8
DECADES = 10
USUAL_START = 0.5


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
        judged_at_the_end = _is_judged_at_the_end(self.fresh)
        when = " at the end" if judged_at_the_end else ""
        text = (
            f"{self.parameter.name} = {self.rate:g} is the fastest rate that was right{when} in "
            f"{kept.runs - kept.wrong:,} of {kept.runs:,} runs.\n"
            f"Accuracy on {self.fresh.runs:,} fresh seeds: {self.fresh.describe_accuracy()}."
        )
        steps = self.fresh.statistics()["convergence_steps_mean"]
        return f"{text} It converges after {steps:,.1f} steps on average." if steps and not judged_at_the_end else text


def _is_judged_at_the_end(ensemble: Ensemble) -> bool:
    return ensemble.scenario.is_judged_at_the_end or not ensemble.can_converge


def rates_of(learner: Learner) -> dict[str, Parameter]:
    return {each.name: each for each in learner.parameters if each.is_rate}


def rate_of(scenario: Scenario, name: str | None = None) -> Parameter:
    """The learner's first rate, unless another is named."""
    if scenario.is_race:
        raise InputError("Tuning needs one learner. To tune each of a race, give a sweep an accuracy.", "name")
    rates = rates_of(scenario.learner)
    if not rates:
        raise InputError(f"Tuning needs a learner that has a rate, and {scenario.learner.title} has none.", "name")
    if name and name not in rates:
        raise unknown("rate", name, rates)
    return rates[name or next(iter(rates))]


def ladder(parameter: Parameter, start: float | None) -> Iterator[float]:
    """Every allowed value with two significant digits, from fast to slow. A resolution is slower the larger it is."""
    if parameter.kind is int:
        rungs = [*range(1, 10), *(digits * 10**power for power in range(DECADES - 3) for digits in range(10, 100))]
        return (rung for rung in rungs if rung >= (start or 1) and parameter.accepts(rung))
    is_a_share = parameter.low < USUAL_START and parameter.high <= 1
    fastest = start or (USUAL_START if is_a_share else min(parameter.high, 10**DECADES))
    falling = (float(f"{digits}e{-power}") for power in range(-DECADES, DECADES + 2) for digits in range(99, 9, -1))
    return (rung for rung in falling if rung <= fastest and parameter.accepts(rung))


def _is_too_slow_to_matter(parameter: Parameter, rate: float, stage: Ensemble) -> bool:
    """Whether a whole run moves no probability by a hundredth, so that slower rates can do no better."""
    step_size = 1 / rate if parameter.kind is int else rate
    return _is_judged_at_the_end(stage) and step_size * stage.outcomes["steps"].max() < 0.01


class OutOfReach(InputError):
    """No rate gives the accuracy."""


def tune(
    lab: Lab,
    scenario: Scenario,
    runs: int,
    accuracy: float = 1.0,
    start: float | None = None,
    on_trial: Callable[[Trial], object] = repr,
    rate: str | None = None,
) -> Tuning:
    parameter = rate_of(scenario, rate)
    with lab:  # or it would start its workers anew for each of hundreds of small ensembles
        trials = search(lab, scenario, parameter, runs, accuracy, start, on_trial)
        tuned = scenario.with_values(**{parameter.name: trials[-1].rate})
        return Tuning(parameter, trials[-1].rate, trials, lab.ensemble(tuned.with_seed(scenario.seed + runs), runs))


def search(
    lab: Lab,
    scenario: Scenario,
    parameter: Parameter,
    runs: int,
    accuracy: float,
    start: float | None = None,
    on_trial: Callable[[Trial], object] = repr,
) -> tuple[Trial, ...]:
    """The rates that were tried. The last is the one to keep."""
    trials = []
    allowed = math.floor((1 - ACCURACY.check(accuracy)) * RUNS.check(runs) + 1e-9)
    for rate in ladder(parameter, None if start is None else parameter.check(start)):
        candidate = scenario.with_values(**{parameter.name: rate})
        done = wrong = unfinished = 0
        while done < runs and wrong <= allowed:
            stage = lab.ensemble(candidate.with_seed(scenario.seed + done), min(max(done, FIRST_STAGE), runs - done))
            done = done + stage.runs
            wrong = wrong + stage.runs - int(stage.rights.sum())
            unfinished += stage.undecided
        trials.append(Trial(rate, done, wrong))
        on_trial(trials[-1])
        if wrong <= allowed:
            return tuple(trials)
        if 2 * unfinished > done or _is_too_slow_to_matter(parameter, rate, stage):
            break
    if scenario.is_judged_at_the_end:
        raise OutOfReach(
            "No rate follows the switches well enough to be right at the end. Ask for a lower accuracy.", "accuracy"
        )
    if not scenario.learner.emits & CONVERGED:
        message = "No rate leaves enough runs right at their end. Ask for less, or start from a faster rate."
        raise OutOfReach(message, "accuracy")
    raise OutOfReach(
        "No rate is accurate enough before runs stop at their limit. Raise [stop] steps, or ask for less.", "accuracy"
    )
