"""A loop for one learner and model: plain Python while that is the quicker way, and then compiled.

Both give the same bits, so a run can change over between any two calls.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from functools import cache, cached_property
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from simulation.engine.cache import CheckedCache, Files
from simulation.engine.linking import KERNEL_OPTIONS, Function, Pairing, kernel_name

PLAIN_STEP_SECONDS = 1e-4
WORTH_STARTING_NUMBA = 0.25
"""In seconds of plain Python. Even cached code has to wait about this long for numba to start."""
WORTH_COMPILING = 1.0
COMPILING_SECONDS = 3.0
LOOKS_AT_THE_DISK_EVERY = 0.2


class Policy(Enum):
    THRIFTY = auto()  # compile once plain Python has taken, or would take, too long
    ELSEWHERE = auto()  # another process is compiling: go on plainly, unless one call alone would take too long
    AT_ONCE = auto()


policy = ContextVar("policy", default=Policy.THRIFTY)
"""Each thread has its own."""


@contextmanager
def compiled_at_once() -> Iterator[None]:
    token = policy.set(Policy.AT_ONCE)
    try:
        yield
    finally:
        policy.reset(token)


class PlainLoop:
    """One that is never compiled."""

    is_loaded = False
    patience = math.inf

    def __init__(self, loop: Function) -> None:
        self.plain: Function = np.errstate(all="ignore")(loop)

    def pick(self, steps: float = math.inf) -> Function:
        return self.plain


class Kernel:
    has_numba_started = False

    def __init__(self, loop: Function, pairing: Pairing) -> None:
        self.files = Files(kernel_name(loop, pairing))
        self._loop = loop
        # A user's rule may divide by zero or overflow, which only compiled code forgives.
        self._is_users = bool(pairing.learner.plugin or pairing.model.plugin)
        self._plain_seconds = 0.0
        self._is_cached = False
        self._looked_at = -math.inf
        self.is_loaded = False

    @cached_property
    def compiled(self) -> Any:
        """Each has its own cache files, so processes can compile side by side."""
        copy = FunctionType(self._loop.__code__, self._loop.__globals__, self._loop.__name__)
        copy.__qualname__ = self.files.name
        compiled = numba.njit(**KERNEL_OPTIONS)(copy)
        compiled._cache = CheckedCache(copy, self.files)
        return compiled

    def pick(self, steps: float = math.inf) -> Function:
        """The function for a job that is worth about so many simple steps."""
        if self.is_loaded or self._is_users or steps * PLAIN_STEP_SECONDS >= self.patience:
            self.is_loaded = Kernel.has_numba_started = True
            return self.compiled
        return self.plain

    @property
    def patience(self) -> float:
        """For how many more seconds plain Python is the better way."""
        now = policy.get()
        if now is Policy.AT_ONCE or (Kernel.has_numba_started and self._finds_cached()):
            return 0
        if now is Policy.ELSEWHERE and not self._finds_cached():
            return COMPILING_SECONDS
        return (WORTH_STARTING_NUMBA if self._finds_cached() else WORTH_COMPILING) - self._plain_seconds

    def _finds_cached(self) -> bool:
        if not self._is_cached and time.monotonic() - self._looked_at > LOOKS_AT_THE_DISK_EVERY:
            self._is_cached = self.files.are_ready()
            self._looked_at = time.monotonic()
        return self._is_cached

    @np.errstate(all="ignore")
    def plain(self, *arguments: Any) -> Any:
        began = time.perf_counter()
        try:
            return self._loop(*arguments)
        finally:
            self._plain_seconds += time.perf_counter() - began


@cache
def kernel(loop: Function, pairing: Pairing) -> Kernel:
    return Kernel(loop, pairing)


def start_numba() -> None:
    """Another thread can do this ahead, so that changing over takes no time."""
    from numba.core.registry import cpu_target

    with global_compiler_lock:
        cpu_target.target_context.refresh()
    Kernel.has_numba_started = True
