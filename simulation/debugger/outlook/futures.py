"""Continues a moment of a run under fresh seeds. It never touches the run itself."""

import numpy as np

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.generator import FUTURE_STREAMS, stream_start
from simulation.core.records import new_record
from simulation.core.samples import Sample
from simulation.debugger.crowds.seeded import WORDS_A_STEP, tick_cost
from simulation.debugger.outlook.aim import Aim, Judged
from simulation.engine.batch import CURVE_ROWS, OUTCOME, BatchPlan, run_batch
from simulation.engine.machine import NEVER
from simulation.run import NO_SCRIPT, Run

LONGEST_FUTURE = 20_000_000
"""In plain steps, about a second."""
TOO_LONG = "This run's futures are too long to try by the hundred, so it has no outlook."
_NO_MOMENTS = np.zeros(0, np.int64)
_NO_CURVE = np.zeros((CURVE_ROWS, 0), np.int64)


class Futures:
    def __init__(self, run: Run, aim: Aim, cancel: np.ndarray) -> None:
        """Setting `cancel[0]`, from any thread, cuts the work short."""
        self.steps_tried = 0
        self._aim = aim
        self._cancel = cancel
        self._seed = run.scenario.seed
        self._step_cost = tick_cost(run.scenario, False)
        self._loop = run.loop(run_batch)
        self._sample = new_record(Sample)
        self._start = run.machine_apart()
        self._scratch = run.machines_for_seeds(run.machine_apart()._replace(script=NO_SCRIPT))
        self._plan = plan = new_record(BatchPlan)
        is_at_horizon = aim.judged is Judged.AT_THE_HORIZON
        plan.stride = run.stride
        plan.in_pairs = run.goes_in_pairs
        plan.stop_on = CONVERGED if aim.judged is Judged.ON_CONVERGING else 0
        plan.judges_the_leaf = is_at_horizon and not run.scenario.problem.count
        plan.judges_the_end = aim.judged is not Judged.ON_CONVERGING and not plan.judges_the_leaf

    def start_from(self, run: Run) -> None:
        self._start.memory[:] = run.machine.memory
        self._start.run.script_query = NEVER  # answers that were given later belong to the real future alone

    @np.errstate(over="ignore")
    def follow(self, first: int, count: int, sooner: int = 0) -> tuple[int, int]:
        """How many of these futures go well, and their cost in plain steps. `sooner` shortens the horizon."""
        state = self._start.run
        step = int(state.step)
        aim = self._aim
        if aim.judged is Judged.ON_CONVERGING and state.converged_step:
            return count * int(state.is_right), count
        plan = self._plan
        step_limit = NEVER if aim.horizon else aim.stop.steps or NEVER
        affordable = step + LONGEST_FUTURE // self._step_cost
        plan.step_limit = min(step_limit, affordable)
        plan.query_limit = int(state.queries) + aim.horizon - sooner if aim.horizon else aim.stop.queries or NEVER
        # Each step has seeds of its own, so that the errors of two points are independent.
        plan.first_seed = (int(stream_start(self._seed, FUTURE_STREAMS + step)) >> 2) + first
        outcomes = np.zeros(count, OUTCOME)
        fresh = self._start.memory
        self._loop(self._scratch, fresh, plan, self._cancel, outcomes, _NO_MOMENTS, _NO_CURVE, self._sample)
        if affordable < step_limit and outcomes["steps"].max() >= affordable:
            raise InputError(TOO_LONG)
        steps = int(outcomes["steps"].sum()) - count * step
        self.steps_tried += steps
        return int(outcomes["is_right"].sum()), steps * self._step_cost + count * (fresh.size // WORDS_A_STEP + 1)
