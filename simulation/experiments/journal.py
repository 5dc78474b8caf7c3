"""Keeps the finished runs of a long job on disk, so that a rerun after a cancel or a crash goes on from there."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from simulation.engine.batch import OUTCOME
from simulation.engine.linking import tag
from simulation.experiments.batches import Batch
from simulation.experiments.ensemble import Ensemble

FLUSH_SECONDS = 0.5
KEPT_DAYS = 30
_TABLE = "CREATE TABLE IF NOT EXISTS batches (job TEXT, first INT, outcomes BLOB, sums BLOB, seconds REAL, made REAL)"


def job_key(ensemble: Ensemble) -> str:
    """Everything that the results depend on, the rule's source included."""
    scenario, environment = ensemble.scenario, ensemble.scenario.environment
    settings = [tag(scenario.learner), scenario.values, vars(scenario.stop), vars(environment.schedule), scenario.seed]
    text = json.dumps([*settings, getattr(environment, "count", 0), ensemble.runs, ensemble.by_queries])
    return hashlib.sha256(text.encode() + environment.truth().tobytes() + ensemble.moments.tobytes()).hexdigest()


class Journal:
    """Nothing in it is needed for a result, so a job goes on where it cannot be written."""

    def __init__(self) -> None:
        self.path = Path(
            os.environ.get("TREEWALK_CACHE") or user_cache_path("treewalk", appauthor=False), "jobs.sqlite"
        )
        self._unwritten: list[tuple[str, Batch]] = []
        self._due = time.monotonic() + FLUSH_SECONDS
        self._stored: set[str] = set()
        self._used: set[str] = set()
        if self.path.exists():
            with suppress(sqlite3.Error), self._database() as database:
                self._stored = {job for (job,) in database.execute("SELECT DISTINCT job FROM batches")}

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path)) as database, database:
            database.execute("PRAGMA auto_vacuum = FULL")
            database.execute(_TABLE)
            yield database

    def recall(self, job: str) -> list[Batch]:
        self._used.add(job)
        rows = []
        if job in self._stored:
            with suppress(sqlite3.Error), self._database() as database:
                rows = database.execute(
                    "SELECT first, outcomes, sums, seconds FROM batches WHERE job = ?", [job]
                ).fetchall()
        return [
            Batch(
                first,
                np.frombuffer(outcomes, OUTCOME),
                np.frombuffer(sums, np.int64).reshape(2, len(sums) // 16),
                seconds,
            )
            for first, outcomes, sums, seconds in rows
        ]

    def add(self, job: str, batch: Batch) -> None:
        self._unwritten.append((job, batch))
        if time.monotonic() >= self._due:
            self.flush()

    def flush(self) -> None:
        rows = [
            (job, b.first, b.outcomes.tobytes(), b.sums.tobytes(), b.seconds, time.time()) for job, b in self._unwritten
        ]
        if rows:
            with suppress(OSError, sqlite3.Error):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with self._database() as database:
                    database.executemany("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?)", rows)
        self._stored.update(job for job, _ in self._unwritten)
        self._unwritten, self._due = [], time.monotonic() + FLUSH_SECONDS

    def forget(self) -> None:
        """The job is done."""
        if done := self._used & self._stored:
            with suppress(sqlite3.Error), self._database() as database:
                database.execute(
                    "DELETE FROM batches WHERE job IN (SELECT value FROM json_each(?)) OR made < ?",
                    [json.dumps(list(done)), time.time() - KEPT_DAYS * 86_400],
                )
