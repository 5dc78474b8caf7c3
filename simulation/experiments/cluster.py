"""A Dask cluster in place of the local pool."""

import importlib.util
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from simulation.core.errors import InputError, missing_extra
from simulation.version import __version__

CONNECT_SECONDS = 3
LOOK_SECONDS = 1
DESERTED_SECONDS = 15
"""How long a cluster may be without workers. One that has crashed is usually restarted sooner."""


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self.executor: Executor = client.get_executor(pure=False)
        self.threads = self._count_threads()
        self._looked_at = self._staffed_at = time.monotonic()

    def _count_threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except (OSError, RuntimeError) as error:
            raise _lost(self._address) from error

    def require_workers(self) -> None:
        """Call this while waiting, since Dask itself would wait for ever."""
        now = time.monotonic()
        if now - self._looked_at < LOOK_SECONDS:
            return
        self._looked_at = now
        if self._count_threads():
            self._staffed_at = now
        elif now - self._staffed_at > DESERTED_SECONDS:
            raise InputError(
                f"Every worker is gone. Start one with `dask worker {self._address}`, "
                "and run this again to go on from here.",
                "scheduler",
            )


def _lost(address: str) -> InputError:
    return InputError(f"The scheduler at {address} was lost. Run this again to go on from here.", "scheduler")


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    if not importlib.util.find_spec("distributed"):
        raise missing_extra("A scheduler", "dask", "scheduler")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`. ({error})", "scheduler"
        ) from error
    with client:
        cluster = Cluster(client, address)
        if not cluster.threads:
            raise InputError(f"The scheduler has no workers. Start one with `dask worker {address}`.", "scheduler")
        _require_treewalk(client)
        try:
            yield cluster
        except CancelledError as error:
            raise _lost(address) from error
        except KilledWorker as error:
            raise InputError("Workers died again and again on these runs. See their logs.", "scheduler") from error


def _require_treewalk(client: Any) -> None:
    def version() -> str | None:  # a local function travels by value, so it runs where Treewalk is missing
        try:
            return importlib.import_module("simulation.version").__version__
        except ImportError:
            return None

    for place, found in {"the scheduler": client.run_on_scheduler(version), **client.run(version)}.items():
        if found != __version__:
            raise InputError(
                f"Treewalk {__version__} must be installed on {place}, which has {found or 'none'}.", "scheduler"
            )
