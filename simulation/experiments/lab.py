"""Runs ensembles on a pool of workers, with progress and cancelling."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from types import TracebackType
from typing import NamedTuple, Self

import numpy as np

from simulation.core.parameters import count
from simulation.engine.linking import Pairing
from simulation.experiments import cluster
from simulation.experiments.batches import Batch, compile_for, least_steps
from simulation.experiments.ensemble import Ensemble
from simulation.experiments.journal import Journal, job_key
from simulation.scenario import Scenario

WORKERS = count("workers", "Workers", os.cpu_count() or 1, "How many runs go on at once.", high=1024)
BATCH_SECONDS = 0.1
LARGEST_BATCH = 2**18


FEW_RUNS = 4
FEW_STEPS = 10_000


class Cancelled(Exception):
    pass


class Progress(NamedTuple):
    fraction: float
    seconds_left: float | None
    ensembles: Sequence[Ensemble]
    least_seconds_left: float = 0
    """Counting only the ensembles that have been timed."""


class _Queue:
    """Hands out an ensemble's missing runs, in batches that grow until one takes BATCH_SECONDS."""

    def __init__(self, ensemble: Ensemble, journal: Journal) -> None:
        self.ensemble = ensemble
        self.job = job_key(ensemble)
        recalled = journal.recall(self.job, ensemble.row_type)
        for batch in recalled:
            ensemble.add(batch)
        self.recalled_seconds = sum(batch.seconds for batch in recalled)
        edges = np.flatnonzero(np.diff(ensemble.done, prepend=True, append=True))
        self.gaps = [range(start, end) for start, end in edges.reshape(-1, 2).tolist()]
        self.size = 1
        self.timed_runs = 0
        self.timed_seconds = 0.0

    def take(self, workers: int) -> range:
        gap = self.gaps.pop(0)
        # Batches shrink near the end, so that the workers finish together.
        size = min(self.size, max(len(gap) // workers, self.size // 16, 1))
        if size % 2 and len(gap) >= 2 * workers:  # two runs in turn are quicker than one after the other
            size += 1
        if len(gap) > size:
            self.gaps.insert(0, gap[size:])
        return gap[:size]

    def note(self, batch: Batch) -> None:
        self.timed_runs += len(batch.outcomes)
        self.timed_seconds += batch.seconds
        fitting = BATCH_SECONDS * self.timed_runs / max(self.timed_seconds, 1e-6)
        self.size = int(max(1, min(fitting, 32 * self.timed_runs, LARGEST_BATCH)))


def _may_need_no_compiler(ensembles: Sequence[Ensemble]) -> bool:
    """Otherwise it is called first, so that its time is not taken for the runs'."""
    steps = sum(each.runs * least_steps(each.scenario) for each in ensembles)
    return sum(each.runs for each in ensembles) <= FEW_RUNS and steps <= FEW_STEPS


class Lab:
    """Results do not depend on the workers, nor on whether the job was interrupted.

    Inside `with`, it keeps its workers from one call to the next. Outside, each call starts and ends them.
    """

    def __init__(
        self,
        workers: int | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        scheduler: str | None = None,
    ) -> None:
        self.workers: int = WORKERS.default if workers is None else WORKERS.check(workers)
        self.on_progress = on_progress
        self._scheduler = scheduler
        self._cluster: cluster.Cluster | None = None
        self._cancel = np.zeros(1, np.int64)
        self._running: dict[Future[Batch], _Queue] = {}
        self._resources = ExitStack()
        self._entered = 0
        self._compiled: set[Pairing] = set()

    def __enter__(self) -> Self:
        if not self._entered:
            self._open()
        self._entered += 1
        return self

    def _open(self) -> None:
        self._journal = Journal()
        self._pool: Executor
        if self._scheduler:
            self._cluster = self._resources.enter_context(cluster.connect(self._scheduler))
            self._pool = self._cluster.executor
            self.workers = self._cluster.threads
        else:
            self._pool = self._resources.enter_context(ThreadPoolExecutor(self.workers))

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._entered -= 1
        if kind:
            self._keep_finished_runs()
        if not self._entered:
            if not kind:
                self._journal.forget()
            self._resources.__exit__(kind, error, trace)

    def _keep_finished_runs(self) -> None:
        """Local workers see the cancel flag, and hand back the runs that they have finished."""
        self.cancel()
        for future in wait(self._running, 0 if self._cluster else None).done:
            if not future.cancelled() and not future.exception():
                self._collect(future)
        for future in self._running:
            future.cancel()
        self._running.clear()
        self._journal.flush()
        self._cancel[0] = 0

    def cancel(self) -> None:
        """From any thread. The call that is working raises Cancelled."""
        self._cancel[0] = 1

    def stop_if_cancelled(self) -> None:
        if self._cancel[0]:
            raise Cancelled

    def ensemble(self, scenario: Scenario, runs: int, *, curve: bool = False) -> Ensemble:
        """Of the scenario's learner. In a race, the others' are its `rivals`."""
        return self.compare(scenario, runs, curve=curve)[0]

    def compare(self, scenario: Scenario, runs: int, *, curve: bool = False) -> list[Ensemble]:
        """An ensemble for each of the scenario's learners."""
        return self.fill(Ensemble.for_each_learner(scenario, runs, curve=curve))

    def fill(self, ensembles: Sequence[Ensemble], check: Callable[[Progress], None] | None = None) -> list[Ensemble]:
        """Do the runs that these ensembles lack. `check` may stop that by raising an error."""
        with self:
            if not self._cluster and not _may_need_no_compiler(ensembles):
                for scenario in (each.scenario for each in ensembles):
                    if scenario.pairing not in self._compiled:
                        compile_for(scenario)
                        self._compiled.add(scenario.pairing)
            queues = [_Queue(ensemble, self._journal) for ensemble in ensembles]
            began = time.perf_counter()
            self._work_off(queues, [observer for observer in (check, self.on_progress) if observer])
        elapsed = time.perf_counter() - began
        busy = sum(queue.timed_seconds for queue in queues)
        for queue in queues:
            share = queue.timed_seconds / busy if busy else 0
            queue.ensemble.seconds = queue.recalled_seconds / self.workers + elapsed * share
        return list(ensembles)

    def _work_off(self, queues: list[_Queue], observers: list[Callable[[Progress], None]]) -> None:
        waiting = [queue for queue in queues if queue.gaps]
        while waiting or self._running:
            while waiting and len(self._running) < 2 * self.workers:
                queue = waiting.pop(0)
                self._running[self._submit(queue)] = queue
                if queue.gaps:
                    waiting.append(queue)
            for future in wait(self._running, 0.1, FIRST_COMPLETED).done:
                self._collect(future)
            self.stop_if_cancelled()
            if self._cluster:
                self._cluster.require_workers()
            if observers:
                progress = self._progress(queues)
                for observe in observers:
                    observe(progress)

    def _collect(self, future: Future[Batch]) -> None:
        queue = self._running.pop(future)
        batch = future.result()
        if len(batch.outcomes):
            queue.note(batch)
            queue.ensemble.add(batch)
            self._journal.add(queue.job, batch)

    def _submit(self, queue: _Queue) -> Future[Batch]:
        runs = queue.take(self.workers)
        ensemble = queue.ensemble
        job = (ensemble.scenario, runs.start, len(runs), ensemble.moments, ensemble.by_queries, self._cancel)
        return self._pool.submit(ensemble.simulate, *job)

    def _progress(self, queues: list[_Queue]) -> Progress:
        ensembles = [queue.ensemble for queue in queues]
        costs = [queue.timed_seconds / queue.timed_runs if queue.timed_runs else np.nan for queue in queues]
        fraction = sum(each.finished for each in ensembles) / sum(each.runs for each in ensembles)
        if np.isnan(costs).all():
            return Progress(fraction, None, ensembles)
        runs_left = [each.runs - each.finished for each in ensembles]
        likely = np.nan_to_num(costs, nan=float(np.nanmean(costs))) @ runs_left
        least = np.nan_to_num(costs) @ runs_left
        return Progress(fraction, float(likely) / self.workers, ensembles, float(least) / self.workers)
