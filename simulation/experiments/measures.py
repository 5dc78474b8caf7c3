"""What is averaged over an ensemble's runs, with its 95% interval, and how two ensembles differ seed by seed.

Each measure is one total over all runs divided by another, such as the queries spent recovering by the switches.
Runs are independent and the switches of one run are not, so intervals come from how far each run pulls that ratio.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from simulation.core.errors import unknown
from simulation.core.rules import Records
from simulation.core.statistics import Z_95, Estimate, around, wilson_interval
from simulation.core.tree import Floats
from simulation.engine.machine import LISTED_ERAS
from simulation.problems import Problem

if TYPE_CHECKING:
    from simulation.experiments.ensemble import Ensemble

Parts = tuple[Any, Any]
"""For each run: what it adds to the total, and to the count that the total is divided by."""
MOST_DECIMALS = 12


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    parts: Callable[["Ensemble", Records], Parts]
    is_share: bool = False
    needs: str = ""
    """The field of an outcome that only one problem has."""

    def suits(self, problem: Problem) -> bool:
        return not self.needs or self.needs in problem.outcomes

    def _parts(self, ensemble: "Ensemble", outcomes: Records) -> Parts | None:
        if not self.suits(ensemble.scenario.problem):
            return None
        totals, counts = np.broadcast_arrays(*self.parts(ensemble, outcomes))
        return (totals, counts) if counts.any() else None

    def mean(self, ensemble: "Ensemble") -> float | None:
        """None where it does not apply."""
        parts = self._parts(ensemble, ensemble.outcomes)
        return _ratio(*parts) if parts else None

    def estimate(self, ensemble: "Ensemble") -> Estimate | None:
        parts = self._parts(ensemble, ensemble.outcomes)
        if not parts:
            return None
        totals, counts = (part[parts[1] > 0] for part in parts)
        mean = _ratio(totals, counts)
        spread = float(_pulls(totals, counts).std())
        if not self.is_share:
            return around(mean, spread, len(counts))
        # As many independent trials as would leave the share this uncertain, and at most as many as there were.
        trials = min(len(counts) * mean * (1 - mean) / spread**2, counts.sum()) if spread > 1e-12 else len(counts)
        return _share(mean, trials)

    def difference(self, one: "Ensemble", other: "Ensemble") -> Estimate | None:
        """`one` less `other`, over the seeds that both have finished."""
        shared = one.done & other.done
        ours = self._parts(one, one.outcomes[shared[one.done]])
        theirs = self._parts(other, other.outcomes[shared[other.done]])
        if not ours or not theirs:
            return None
        gap = _ratio(*ours) - _ratio(*theirs)
        pulls = _pulls(*ours) - _pulls(*theirs)
        if not self.is_share:
            runs = min(np.count_nonzero(ours[1]), np.count_nonzero(theirs[1]))
            return around(gap, float(pulls.std()) * math.sqrt(runs / len(pulls)), int(runs))
        # Half a made-up seed is won by each, so that runs which all agree do not claim certainty.
        margin = Z_95 * math.sqrt(float(pulls @ pulls) + 1) / len(pulls)
        return Estimate(gap, max(gap - margin, -1), min(gap + margin, 1))

    def say(self, found: Estimate, *, signed: bool = False) -> str:
        """With as many digits as its interval bears out."""
        sign = "+" if signed else ""
        if self.is_share:
            digits = 1 if found.margin > 0.001 else 3
            value, low, high = (f"{100 * each:{sign}.{digits}f}" for each in found)
            return f"{value}% [{low}, {high}]"
        if not 1e-9 * abs(found.value) < found.margin < math.inf:
            return f"{found.value:{sign},.0f}" if abs(found.value) >= 10**5 else f"{found.value:{sign},.6g}"
        decimals = min(max(1 - math.floor(math.log10(found.margin)), 0), MOST_DECIMALS)
        return f"{found.value:{sign},.{decimals}f} ± {found.margin:,.{decimals}f}"


def _ratio(totals: Floats, counts: Floats) -> float:
    return float(totals.sum(dtype=float) / counts.sum(dtype=float))


def _pulls(totals: Floats, counts: Floats) -> Floats:
    """They average to 0, and their mean varies as the ratio does. For a plain mean they are the deviations from it."""
    return (totals - _ratio(totals, counts) * counts) / counts.mean()


def _share(share: float, trials: float) -> Estimate:
    low, high = wilson_interval(share, trials)
    return Estimate(share, min(float(low), share), max(float(high), share))


def _plain(field: str) -> Callable[["Ensemble", Records], Parts]:
    return lambda ensemble, runs: (runs[field], 1)


def _accuracy(ensemble: "Ensemble", runs: Records) -> Parts:
    if not ensemble.is_judged:
        return runs["ends_right"], 1
    return runs["is_right"], int(ensemble.has_accuracy)


def _reward_rate(ensemble: "Ensemble", runs: Records) -> Parts:
    tried_some = runs["padding"] < runs["steps"]
    return runs["reward_rate"] * tried_some, tried_some


def _eras(ensemble: "Ensemble", runs: Records) -> Parts:
    return runs["eras_right"], (runs["switches"] + 1) * runs["switches"].any()


MEASURES = {
    each.key: each
    for each in (
        Measure("accuracy", "Accuracy", _accuracy, is_share=True),
        Measure(
            "convergence_steps_mean",
            "Steps to converge",
            lambda _, runs: (runs["converged_step"], runs["converged_step"] > 0),
        ),
        Measure(
            "converged_share",
            "Converged",
            lambda ensemble, runs: (runs["converged_step"] > 0, int(ensemble.can_converge)),
            is_share=True,
        ),
        Measure(
            "error_mean",
            "Mean error",
            lambda _, runs: (runs["error"] * runs["queries"], runs["queries"]),
            needs="error",
        ),
        Measure("regret_mean", "Regret", _plain("regret"), needs="reward_rate"),
        Measure("reward_mean", "Reward rate", _reward_rate, needs="reward_rate"),
        Measure("recovery_mean", "Queries to recover", lambda _, runs: (runs["recovery"], runs["switches"])),
        Measure("recovered", "Recovered", lambda _, runs: (runs["recovered"], runs["switches"]), is_share=True),
        Measure("era_accuracy", "Eras ended right", _eras, is_share=True),
        Measure("estimate_mean", "Final estimate", _plain("estimate"), needs="estimate"),
        Measure("steps_mean", "Steps", _plain("steps")),
        Measure("queries_mean", "Queries", _plain("queries")),
        Measure("padding_mean", "Trials of padding", _plain("padding"), needs="padding"),
    )
}


def accuracy_by_era(ensemble: "Ensemble") -> list[tuple[int, Estimate]]:
    """For each of the first eras: how many runs reached it, and the share of those that ended it right."""
    runs = ensemble.outcomes
    if not runs["switches"].any():
        return []
    found = []
    for era in range(min(int(runs["switches"].max()) + 1, LISTED_ERAS)):
        rights = runs["era_bits"][runs["switches"] >= era] >> era & 1
        found.append((len(rights), _share(float(rights.mean()), len(rights))))
    return found


def measures_named(names: Sequence[str], problem: Problem) -> list[Measure]:
    fitting = {key: measure for key, measure in MEASURES.items() if measure.suits(problem)}
    for name in names:
        if name not in fitting:
            raise unknown("measure", name, fitting)
    return [fitting[name] for name in dict.fromkeys(names)]
