"""Keeps the finished runs of a long job on disk, so that a rerun after a cancel or a crash goes on from there."""

import hashlib
import json
import sqlite3
import time
from contextlib import closing, suppress
from typing import Any

import numpy as np

from simulation.engine.batch import OUTCOME, run_batch
from simulation.engine.linking import kernel_name
from simulation.experiments.batches import Batch
from simulation.experiments.ensemble import Ensemble
from simulation.files.disk import cache_folder
from simulation.version import __version__

FLUSH_SECONDS = 0.5
KEPT_DAYS = 30
_TABLE = """CREATE TABLE IF NOT EXISTS batches
    (job TEXT, first INT, outcomes BLOB, sums BLOB, seconds REAL, checksum BLOB, made REAL)"""
_IN_USE = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def job_key(ensemble: Ensemble) -> str:
    """Everything that the results depend on, the rule's source included."""
    scenario = ensemble.scenario
    problem = scenario.problem
    code = [kernel_name(run_batch, scenario.pairing), __version__, str(ensemble.row_type)]
    settings = [scenario.values, scenario.environment.values, vars(scenario.stop), vars(problem.schedule)]
    text = json.dumps([code, *settings, scenario.seed, problem.count, ensemble.runs, ensemble.by_queries])
    return hashlib.sha256(text.encode() + problem.truth().tobytes() + ensemble.moments.tobytes()).hexdigest()


def _checksum(*fields: object) -> bytes:
    digest = hashlib.sha256()
    for field in fields:
        digest.update(field if isinstance(field, bytes) else repr(field).encode())
        digest.update(type(field).__name__.encode())
    return digest.digest()


def _as_row(job: str, batch: Batch) -> tuple[object, ...]:
    fields = (job, batch.first, batch.outcomes.tobytes(), batch.sums.tobytes(), batch.seconds)
    return *fields, _checksum(*fields), time.time()


class Journal:
    """Nothing in it is needed for a result. A job goes on where it cannot be written, and redoes what is damaged."""

    def __init__(self) -> None:
        self.path = cache_folder() / "jobs.sqlite"
        self._unwritten: list[tuple[str, Batch]] = []
        self._due = time.monotonic() + FLUSH_SECONDS
        self._used: set[str] = set()
        self._stored = {job for (job,) in self._execute("SELECT DISTINCT job FROM batches", [()], create=False)}

    def _execute(self, statement: str, rows: list[tuple[object, ...]], *, create: bool) -> list[Any]:
        """The statement, once for each row of parameters, in one transaction."""
        try:
            if not (create or self.path.exists()):
                return []
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("PRAGMA auto_vacuum = FULL")
                database.execute(_TABLE)
                return [found for row in rows for found in database.execute(statement, row)]
        except (OSError, UnicodeError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) not in _IN_USE:
                with suppress(OSError):
                    self.path.unlink()
            return []

    def recall(self, job: str, row_type: np.dtype[Any] = OUTCOME) -> list[Batch]:
        self._used.add(job)
        if job not in self._stored:
            return []
        query = "SELECT first, outcomes, sums, seconds, checksum FROM batches WHERE job = ?"
        return [
            Batch(first, np.frombuffer(outcomes, row_type), np.frombuffer(sums, np.int64).reshape(2, -1), seconds)
            for first, outcomes, sums, seconds, checksum in self._execute(query, [(job,)], create=False)
            if checksum == _checksum(job, first, outcomes, sums, seconds)
        ]

    def add(self, job: str, batch: Batch) -> None:
        self._unwritten.append((job, batch))
        if time.monotonic() >= self._due:
            self.flush()

    def flush(self) -> None:
        if rows := [_as_row(job, batch) for job, batch in self._unwritten]:
            self._execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?)", rows, create=True)
        self._stored.update(job for job, _ in self._unwritten)
        self._unwritten = []
        self._due = time.monotonic() + FLUSH_SECONDS

    def forget(self) -> None:
        """The job is done."""
        if done := self._used & self._stored:
            statement = "DELETE FROM batches WHERE job IN (SELECT value FROM json_each(?)) OR made < ?"
            self._execute(statement, [(json.dumps(list(done)), time.time() - KEPT_DAYS * 86_400)], create=False)
