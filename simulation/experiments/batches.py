"""The unit of work that a worker is sent: consecutive seeds of one scenario."""

import time
from typing import NamedTuple

import numpy as np

from simulation.core.events import CONVERGED
from simulation.core.records import new_record
from simulation.core.rules import Records
from simulation.core.samples import Sample
from simulation.core.tree import Ids
from simulation.engine.batch import OUTCOME, BatchPlan, run_batch
from simulation.engine.machine import NEVER
from simulation.run import NO_WATCHES, Run
from simulation.scenario import Scenario


class Batch(NamedTuple):
    first: int
    """The index of its first run in the ensemble."""
    outcomes: Records
    sums: Ids
    seconds: float


def simulate(scenario: Scenario, first: int, runs: int, moments: Ids, by_queries: bool, cancel: Ids) -> Batch:
    """Runs `first` to `first + runs` of an ensemble, or as many as end before `cancel[0]` is set."""
    run = Run(scenario, track_time=False)
    m = run.machine
    plan = new_record(BatchPlan)
    plan.first_seed = scenario.seed + first
    plan.step_limit = scenario.stop.steps or NEVER
    plan.query_limit = scenario.stop.queries or NEVER
    plan.stop_on = CONVERGED if scenario.stop.on_convergence else 0
    plan.by_queries = by_queries
    plan.judges_the_end = scenario.is_judged_at_the_end
    plan.stride = run.stride
    outcomes = np.zeros(runs, OUTCOME)
    curve = np.zeros((3, len(moments)), np.int64)
    # Arrays that came over a network are read-only, which numba would compile anew for.
    moments = np.require(moments, requirements="W")
    cancel = np.require(cancel, requirements="W")
    kernel = run.loop(run_batch)
    began = time.perf_counter()
    try:
        done = kernel(m, m.memory.copy(), plan, cancel, outcomes, moments, curve, new_record(Sample), NO_WATCHES)
    except Exception:
        # Alone, the run that failed says where.
        Run(scenario.with_seed(scenario.seed + first + int(np.count_nonzero(outcomes["steps"])))).finish()
        raise
    return Batch(first, outcomes[:done], curve[:2], time.perf_counter() - began)


def compile_for(scenario: Scenario) -> None:
    simulate(scenario, 0, 0, np.zeros(0, np.int64), False, np.zeros(1, np.int64))
