"""The unit of work that a worker is sent: consecutive seeds of one scenario."""

import time
from typing import Any, NamedTuple

import numpy as np

from simulation.core.errors import OutsideError
from simulation.core.events import CONVERGED
from simulation.core.records import new_record
from simulation.core.rules import Records
from simulation.core.samples import Sample
from simulation.core.tree import Ids
from simulation.engine.batch import CURVE_ROWS, OUTCOME, BatchPlan, run_batch
from simulation.engine.kernels import compiled_at_once
from simulation.engine.machine import NEVER
from simulation.run import PLAIN_STRIDE, Run
from simulation.scenario import Scenario


class Batch(NamedTuple):
    first: int
    """The index of its first run in the ensemble."""
    outcomes: Records
    sums: Ids
    seconds: float


def least_steps(scenario: Scenario) -> int:
    """That a run is likely to take."""
    stop = scenario.stop
    if stop.on_convergence and scenario.learner.emits & CONVERGED:
        return PLAIN_STRIDE
    return min(stop.steps or NEVER, stop.queries or NEVER)


class Batcher:
    """Runs seeds of one scenario in compiled calls. After a call for one seed, `run` stands where that ended."""

    def __init__(self, scenario: Scenario, moments: Ids, by_queries: bool, cancel: Ids) -> None:
        self.run = Run(scenario, track_time=False)
        self._fresh = self.run.machine.memory.copy()
        self._plan = plan = new_record(BatchPlan)
        plan.step_limit = scenario.stop.steps or NEVER
        plan.query_limit = scenario.stop.queries or NEVER
        plan.stop_on = CONVERGED if scenario.stop.on_convergence else 0
        plan.by_queries = by_queries
        plan.judges_the_end = scenario.is_judged_at_the_end
        plan.notes_the_end = scenario.environment.moves or not scenario.learner.emits & CONVERGED
        plan.follows_eras = scenario.environment.moves
        problem = scenario.problem
        switches_within_steps = problem.has_longer_steps and problem.schedule.unit == "queries"
        plan.switches_unseen = bool(scenario.environment.model.move) or switches_within_steps
        self._curve = np.zeros((CURVE_ROWS, 2 * len(moments)), np.int64)
        self.sums = self._curve[:2]
        # Arrays that came over a network are read-only, which numba would compile anew for.
        self._moments = np.require(moments, requirements="W")
        self._cancel = np.require(cancel, requirements="W")
        self._sample = new_record(Sample)
        plan.in_pairs = self.run.goes_in_pairs and not plan.follows_eras
        self._machines = self.run.machines_for_seeds(self.run.machine)

    def outcomes(self, first: int, runs: int) -> Records:
        """Of runs `first` to `first + runs`, or of as many as end before `cancel[0]` is set."""
        outcomes = np.zeros(runs, OUTCOME)
        done = self._fill(outcomes, first)
        while done < runs and not self._cancel[0]:  # plain Python has given way to compiled code
            outcomes[done:] = 0
            done += self._fill(outcomes[done:], first + done)
        return outcomes[:done]

    def _fill(self, outcomes: Records, first: int) -> int:
        run = self.run
        scenario = run.scenario
        plan = self._plan
        plan.first_seed = scenario.seed + first
        loop = run.loop(run_batch, len(outcomes) * least_steps(scenario))
        kernel = run.kernel(run_batch)
        cancel: Any = self._cancel if kernel.is_loaded else _CancelOrDeadline(self._cancel, kernel.patience)
        plan.stride = run.stride if kernel.is_loaded else min(run.stride, PLAIN_STRIDE)
        try:
            return loop(self._machines, self._fresh, plan, cancel, outcomes, self._moments, self._curve, self._sample)
        except OutsideError:
            raise
        except Exception:
            # Alone, the run that failed says where.
            alone = Run(scenario.with_seed(scenario.seed + first + int(np.count_nonzero(outcomes["steps"]))))
            alone.use_log(run.machine.log)
            alone.finish()
            raise


class _CancelOrDeadline:
    """Stands for the cancel flag in plain Python, since nobody knows beforehand how soon a run will converge."""

    def __init__(self, cancel: Ids, seconds: float) -> None:
        self._cancel = cancel
        self._deadline = time.perf_counter() + seconds

    def __getitem__(self, at: int) -> bool:
        return bool(self._cancel[at]) or time.perf_counter() > self._deadline


def simulate(scenario: Scenario, first: int, runs: int, moments: Ids, by_queries: bool, cancel: Ids) -> Batch:
    """Runs `first` to `first + runs` of an ensemble, or as many as end before `cancel[0]` is set."""
    batcher = Batcher(scenario, moments, by_queries, cancel)
    began = time.perf_counter()
    outcomes = batcher.outcomes(first, runs)
    return Batch(first, outcomes, batcher.sums, time.perf_counter() - began)


@compiled_at_once()
def compile_for(scenario: Scenario) -> None:
    simulate(scenario, 0, 0, np.zeros(0, np.int64), False, np.zeros(1, np.int64))
