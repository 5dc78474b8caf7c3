"""A Dask cluster in place of the local pool."""

import importlib.util
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from simulation.errors import InputError
from simulation.version import __version__

CONNECT_SECONDS = 3


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many threads the cluster has."""
    if not importlib.util.find_spec("distributed"):
        raise InputError('A scheduler needs an extra. In the Treewalk folder, run: pip install ".[dask]"', "scheduler")
    from distributed import Client

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`. ({error})", "scheduler"
        ) from error
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise InputError(f"The scheduler has no workers. Start one with `dask worker {address}`.", "scheduler")
        _require_treewalk(client)
        try:
            yield client.get_executor(pure=False), threads
        except CancelledError as error:
            raise InputError(
                f"The scheduler at {address} was lost. Run this again to go on from here.", "scheduler"
            ) from error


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
