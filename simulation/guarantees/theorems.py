"""The four theorems of the HDPA paper (Omslandseter et al., 2022, section IV), measured on one scenario."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from simulation.core.parameters import count
from simulation.core.tree import Ids
from simulation.experiments.chart import Chart, Series, Style
from simulation.experiments.ensemble import Ensemble
from simulation.experiments.noise import Estimate, mean_of, means_of, share_of, share_true
from simulation.guarantees.guarantee import Guarantee
from simulation.guarantees.scope import SLOWEST_SHARE, theorem_case, usual_steps
from simulation.guarantees.surveys import Courses, Endings
from simulation.scenario import Scenario

RUNS = count("runs", "Runs", 500, "How many seeds to run for each Δ.", low=2, high=20_000)
LARGEST_DELTA = 0.5
"""It takes a probability from 1/2 to 1 at once, so no larger Δ does anything else."""
BOLDER = 8
STRETCHES = 24
ENOUGH_TRIALS = (1, 10, 100)
WAITING = "Waiting for runs…"
AFFORDABLE_STEPS = 2 * 10**8
"""Some ten seconds of one core."""
FEWEST_SUGGESTED = 20


class Gains(NamedTuple):
    """Of one step, in units of Δ."""

    measured: Estimate
    algorithm: Estimate
    proof: Estimate

    @classmethod
    def of(cls, courses: Courses, level: int, stretch: int | slice = slice(None)) -> "Gains":
        return cls(*(means_of(courses.outcomes[name][:, stretch, level - 1]) for name in cls._fields))


def delta_of(ensemble: Ensemble) -> float:
    return ensemble.scenario.values["delta"]


def accuracy_of(endings: Endings) -> Estimate:
    return share_true(endings.outcomes["is_right"])


def fewest_trials_of(endings: Endings) -> Estimate:
    mean = mean_of(endings.outcomes["fewest_trials"])
    return mean._replace(low=max(mean.low, 0))


def share_tried(endings: Endings, trials: int) -> Estimate:
    """Of the runs, those that tried every action at least so often."""
    return share_true(endings.outcomes["fewest_trials"] >= trials)


def q_of(courses: Courses, stretch: int | slice = slice(None)) -> Estimate:
    return share_of(courses.outcomes["q"][:, stretch].sum(axis=0), courses.finished)


class Theorems:
    """Holds the runs that the theorems need. It can say what they show at any time while a lab fills them."""

    def __init__(self, scenario: Scenario, runs: int) -> None:
        case = theorem_case(scenario)
        runs = RUNS.check(runs)
        self.delta = delta = case.values["delta"]
        doublings = math.floor(math.log2(max(LARGEST_DELTA, delta) / (SLOWEST_SHARE * delta)))
        deltas = [SLOWEST_SHARE * delta * 2**times for times in range(doublings + 1)]
        self.endings = [Endings(case.with_values(delta=each), runs) for each in deltas]
        """From the smallest Δ up."""
        followed = dict.fromkeys([delta, deltas[0], min(BOLDER * delta, deltas[-1])])
        self.courses = [
            # The larger Δ is followed as far as the scenario's, so that it can be seen to level off.
            Courses(case.with_values(delta=each), runs, _edges(case.with_values(delta=min(each, delta))))
            for each in followed
        ]
        """At the scenario's Δ, at a smaller and at a larger."""
        self._mark = [(delta, f"this Δ = {delta:g}")]

    @property
    def ensembles(self) -> list[Ensemble]:
        return [*self.endings, *self.courses]

    def guarantees(self) -> dict[str, Guarantee]:
        return {
            "theorem-1": self.exploration(),
            "theorem-2": self.estimates(),
            "theorem-3": self.submartingale(),
            "theorem-4": self.optimality(),
        }

    def exploration(self) -> Guarantee:
        title = "Theorem 1: every action is tried"
        statement = "If Δ is small enough, every action is very likely to be tried as often as you like."
        if not _have_begun(self.endings):
            return Guarantee(title, statement, WAITING, ())
        own, slowest = self._own_and_slowest()
        finding = (
            f"By convergence, the least tried action has had {fewest_trials_of(own).value:,.1f} trials on average "
            f"at this Δ, and {fewest_trials_of(slowest).value:,.1f} at Δ = {delta_of(slowest):g}."
        )
        fewest = [self._by_delta("mean", [fewest_trials_of(each) for each in self.endings])]
        shares = [
            self._by_delta(f"M = {trials}", [share_tried(each, trials) for each in self.endings])
            for trials in ENOUGH_TRIALS
        ]
        charts = (
            self._against_delta("fewest trials of any action", fewest, title="Fewest trials"),
            self._against_delta("share of runs", shares, title="M trials of each", shows_shares=True),
        )
        return Guarantee(title, statement, finding, charts)

    def estimates(self) -> Guarantee:
        title = "Theorem 2: the estimates find the best"
        statement = "As time goes on, the chance q that the best action has the largest estimate tends to 1."
        if not _have_begun(self.courses):
            return Guarantee(title, statement, WAITING, ())
        ordered = sorted(self.courses, key=delta_of)
        ends = ", ".join(f"{q_of(each, -1).value:.3f} at Δ = {delta_of(each):g}" for each in ordered)
        finding = f"q ends at {ends}."
        if any(q_of(each, -1).high < 0.99 for each in ordered):
            finding += " It stops short of 1 unless Δ is small."
        series = [Series(f"Δ = {delta_of(each):g}", each.moments[1:], q_of(each), Style.BAND) for each in self.courses]
        chart = Chart("step", "q", series, has_logarithmic_x=True, shows_shares=True)
        return Guarantee(title, statement, finding, (chart,))

    def submartingale(self) -> Guarantee:
        title = "Theorem 3: the best path gains"
        statement = "Once q is above 1/2, no probability on the best action's path is expected to fall in a step."
        own = self.courses[0]
        if not _have_begun([own]):
            return Guarantee(title, statement, WAITING, ())
        depth = own.scenario.depth
        # Early enough that no probability has reached 1.
        stretch = max(int(own.moments.searchsorted(usual_steps(own.scenario) / 2)) - 1, 0)
        gains = Gains.of(own, depth, stretch)
        finding = (
            f"At the leaves, from step {own.moments[stretch]:,} to {own.moments[stretch + 1]:,}, a step gained "
            f"{gains.measured.value:.3f} ± {gains.measured.margin:.3f} Δ. Algorithm 1 predicts "
            f"{gains.algorithm.value:.3f} Δ, and the proof's formula {gains.proof.value:.3f} Δ."
        )
        if _first_sure_stretch(own) is None:
            finding += " But q does not stay above 1/2, so the theorem promises nothing at this Δ."
        return Guarantee(title, statement, finding, tuple(_gain_chart(own, level) for level in range(depth, 0, -1)))

    def optimality(self) -> Guarantee:
        title = "Theorem 4: a small Δ is safe"
        statement = "As Δ tends to 0, the chance of converging on the best action tends to 1."
        if not _have_begun(self.endings):
            return Guarantee(title, statement, WAITING, ())
        own, slowest = self._own_and_slowest()
        finding = (
            f"{accuracy_of(own).value:.1%} of {own.finished:,} runs are right at this Δ, and "
            f"{accuracy_of(slowest).value:.1%} at Δ = {delta_of(slowest):g}, which takes "
            f"{slowest.outcomes['steps'].mean() / own.outcomes['steps'].mean():.1f} times as long."
        )
        if undecided := sum(each.undecided for each in self.endings):
            finding += f" {undecided:,} runs did not converge, and do not count as right."
        series = [self._by_delta("accuracy", [accuracy_of(each) for each in self.endings])]
        chart = self._against_delta("share of runs that are right", series, shows_shares=True)
        return Guarantee(title, statement, finding, (chart,))

    def _own_and_slowest(self) -> tuple[Endings, Endings]:
        return next(each for each in self.endings if delta_of(each) == self.delta), self.endings[0]

    def _by_delta(self, name: str, estimates: list[Estimate]) -> Series:
        return Series(name, np.array([delta_of(each) for each in self.endings]), Estimate.stack(estimates), Style.BARS)

    def _against_delta(self, y_label: str, series: list[Series], **options: Any) -> Chart:
        return Chart("Δ", y_label, series, self._mark, has_logarithmic_x=True, **options)


def affordable_runs(scenario: Scenario) -> int:
    """The usual number, or fewer if the runs are long."""
    theorems = Theorems(scenario, FEWEST_SUGGESTED)
    steps = sum(usual_steps(each.scenario) for each in theorems.endings)
    steps += sum(each.moments[-1] for each in theorems.courses)
    return min(max(10 * int(AFFORDABLE_STEPS / steps / 10), FEWEST_SUGGESTED), RUNS.default)


def _first_sure_stretch(courses: Courses) -> int | None:
    """The first stretch that begins with q above 1/2 for good, if there is one."""
    is_above = q_of(courses).value > 0.5
    stays_above = np.logical_and.accumulate(is_above[::-1])[::-1]
    return int(stays_above.argmax()) + 1 if stays_above[:-1].any() else None


def _have_begun(ensembles: Sequence[Ensemble]) -> bool:
    return all(each.finished >= RUNS.low for each in ensembles)


def _edges(case: Scenario) -> Ids:
    """To well after most runs have converged, with as many stretches in each decade."""
    end = max(3 * usual_steps(case), 100)
    return np.unique(np.append(0, np.geomspace(1, end, STRETCHES).round())).astype(np.int64)


def _gain_chart(courses: Courses, level: int) -> Chart:
    edges = courses.moments
    middles = (edges[:-1] + 1 + edges[1:]) / 2
    gains = Gains.of(courses, level)
    series = [
        Series("measured", middles, gains.measured, Style.BAND),
        Series("Algorithm 1", middles, gains.algorithm, Style.PREDICTION),
        Series("the proof (no stop at 1)", middles, gains.proof, Style.BAND),
    ]
    stretch = _first_sure_stretch(courses)
    events = [] if stretch is None else [(float(edges[stretch]), "q > 1/2")]
    title = f"Level {level}, the leaves" if level == courses.scenario.depth else f"Level {level}"
    return Chart("step", "gain of a step, in Δ", series, events, has_logarithmic_x=True, marks_zero=True, title=title)
