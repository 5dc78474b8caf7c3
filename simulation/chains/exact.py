"""Exact answers for the learners that are Markov chains."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from simulation.chains.chain import Chain
from simulation.chains.stationary import long_run_shares
from simulation.core.errors import InputError
from simulation.core.tree import Floats
from simulation.environments.declaration import TARGET
from simulation.environments.environment import Environment
from simulation.scenario import Scenario

LONGEST_CURVE = 10_000
MOST_WORK = 2 * 10**9
"""Multiplications, about two seconds' worth of each billion."""
CALL_COST = 10_000
SETTLED = 1e-12


@dataclass(frozen=True, eq=False)
class Exact:
    unit: str
    """What `curve` and `cycle` count: that of the switches, if there are any, else that of the limit."""
    curve: Floats
    """E[estimate] at 0, 1, 2, ..., as far as the scenario's limit or LONGEST_CURVE."""
    estimate_mean: float
    """At the scenario's limit."""
    estimate_limit: float
    """Under switching, the mean over the cycle."""
    error_limit: float
    """The mean of |estimate - target| as each query is asked."""
    cycle: Floats | None
    """Under switching, the limit of E[estimate] at each moment of one round of the targets."""
    occupancy: Floats
    """The long-run share of time at each node, in heap order: the root is 1."""
    rivals: tuple["Exact", ...] = ()
    """In a race, the answers for the other learners."""


def exact(scenario: Scenario) -> Exact:
    first, *rivals = map(_solve, scenario.with_limit().solos())
    return replace(first, rivals=tuple(rivals))


def _solve(scenario: Scenario) -> Exact:
    chain = Chain.of(scenario)
    environment = scenario.environment
    schedule = scenario.problem.schedule
    stop = scenario.stop
    if stop.steps and stop.queries:
        raise InputError("An exact answer needs a limit in steps or in queries, not both.", "queries")
    stop_unit, limit = ("steps", stop.steps) if stop.steps else ("queries", stop.queries or 0)
    flow = _Flow(chain, environment, schedule.unit if schedule.every else stop_unit, scenario.values.get("votes", 1))
    if schedule.every:
        shares, cycle, error = flow.limit_cycle()
        nodes = flow.nodes
        estimates = flow.estimates
    else:
        shares = long_run_shares(chain.by_step(environment))
        cycle = None
        nodes = chain.nodes[chain.resting]
        estimates = chain.estimates[chain.resting]
        asking = shares * chain.queries_a_step(environment)
        error = float(np.average(np.abs(estimates - flow.targets[0]), weights=asking))
    length = min(limit, LONGEST_CURVE, MOST_WORK // (8 * flow.cost))
    curve = np.array([flow.mean(spread, moment) for moment, spread in enumerate(islice(flow.spreads(), length + 1))])
    if flow.unit != stop_unit:
        mean = _mean_on_the_other_clock(chain, environment, stop_unit, limit)
    else:
        mean = curve[limit] if limit <= length else flow.mean_at(limit)
    occupancy = np.bincount(nodes, shares, 2 << scenario.depth).astype(float)
    return Exact(flow.unit, curve, float(mean), float(shares @ estimates), error, cycle, occupancy)


def _too_long() -> InputError:
    return InputError(
        "This chain is too large, or settles too slowly, to follow that far. Lower the depth or the limit."
    )


def _era(environment: Environment, moment: int) -> int:
    every = environment.problem.schedule.every
    return moment // every % _eras(environment) if every else 0


def _eras(environment: Environment) -> int:
    return environment.problem.truth_shape[0]


class _Flow:
    """The spread of probability over the states, as it moves on one clock."""

    def __init__(self, chain: Chain, environment: Environment, unit: str, votes: int) -> None:
        self.environment = environment
        self.unit = unit
        self.targets = environment.problem.truth()[:, TARGET]
        eras = range(len(self.targets))
        self.period = (environment.problem.schedule.every or 1) * len(eras)
        # A walker has short periods of its own: it alternates between levels, and a step is three votes long.
        self._repeat = math.lcm(self.period, 6 * (votes if unit == "queries" else 1))
        kept = chain.resting if unit == "steps" else np.arange(len(chain.nodes))
        self.nodes = chain.nodes[kept]
        self.estimates = chain.estimates[kept]
        self._under_way = ~np.isin(kept, chain.resting)
        if unit == "steps":
            matrices = [chain.by_step(environment, era) for era in eras]
            self._queries = [chain.queries_a_step(environment, era) for era in eras]
        else:
            self._queries = [np.ones(len(kept))] * len(eras)
            matrices = [sum(chain.by_query(environment, era)) for era in eras]
        self._matrices = [matrix.T.tocsr() for matrix in matrices]
        self.cost = self._matrices[0].nnz + CALL_COST

    def spreads(self) -> Iterator[Floats]:
        spread = np.zeros(len(self.nodes))
        spread[0] = 1
        for moment in range(MOST_WORK // self.cost):
            yield spread
            spread = self._matrices[_era(self.environment, moment)] @ spread
        raise _too_long()

    def mean(self, spread: Floats, moment: int) -> float:
        """A step that has started finishes first."""
        total = 0.0
        while self.unit == "queries" and (under_way := spread * self._under_way).any():
            total += float((spread - under_way) @ self.estimates)
            spread = self._matrices[_era(self.environment, moment)] @ under_way
            moment = moment + 1
        return total + float(spread @ self.estimates)

    def _settled(self, until: float = np.inf) -> tuple[int, Floats, Iterator[Floats]]:
        """The first moment from which everything repeats, or `until`."""
        spreads = self.spreads()
        earlier = np.zeros(1)
        for moment, spread in enumerate(spreads):
            if moment == until:
                break
            if moment % self._repeat == 0:
                if np.abs(spread - earlier).sum() < SETTLED:
                    break
                earlier = spread
        return moment, spread, spreads

    def mean_at(self, limit: int) -> float:
        moment, spread, spreads = self._settled(limit)
        for _ in range((limit - moment) % self._repeat):
            spread = next(spreads)
        return self.mean(spread, limit)

    def limit_cycle(self) -> tuple[Floats, Floats, float]:
        """The mean spread, E[estimate] along the cycle, and the mean error."""
        if 3 * self._repeat * self.cost > MOST_WORK:
            raise _too_long()
        _, spread, spreads = self._settled()
        length = self._repeat
        total = np.zeros_like(spread)
        means = np.zeros(length)
        error = 0.0
        queries = 0.0
        errors = [np.abs(self.estimates - target) for target in self.targets]
        for moment in range(length):
            total += spread
            means[moment] = spread @ self.estimates
            era = _era(self.environment, moment)
            asking = spread * self._queries[era]
            error += float(asking @ errors[era])
            queries += float(asking.sum())
            spread = next(spreads)
        return total / length, means.reshape(-1, self.period).mean(axis=0), error / queries


def _mean_on_the_other_clock(chain: Chain, environment: Environment, stop_unit: str, limit: int) -> float:
    """Switches count one thing and the limit another, so each count of steps has a spread of its own."""
    matrices = [[part.T.tocsr() for part in chain.by_query(environment, era)] for era in range(_eras(environment))]
    start = np.zeros(len(chain.nodes))
    start[0] = 1
    by_steps = {0: start}
    mean = 0.0
    queries = 0
    work = 0
    while by_steps:
        later: dict[int, Floats] = {}
        for steps, spread in by_steps.items():
            ending, continuing = matrices[
                _era(environment, steps if environment.problem.schedule.unit == "steps" else queries)
            ]
            ended = ending @ spread
            later[steps] = later.get(steps, 0) + continuing @ spread
            if (steps if stop_unit == "steps" else queries) + 1 >= limit:
                mean += float(ended @ chain.estimates)
            else:
                later[steps + 1] = later.get(steps + 1, 0) + ended
        by_steps = {steps: spread for steps, spread in later.items() if spread.sum() > 1e-16}
        queries = queries + 1
        work = work + len(by_steps) * 2 * (len(start) + CALL_COST)
        if work > MOST_WORK:
            unit = environment.problem.schedule.unit
            raise InputError(f"This is too much to follow on two clocks. Give [stop] in {unit}, like the switches.")
    return mean
