"""Joins the generic loops to one learner's rule, and caches the compiled result.

Each learner's state has a record type of its own, tagged with a hash of its rule. Hooks pick the learner's function
by that type at compile time. A cached loop is named after that hash and its own, so it is never one for older code.
"""

import platform
import re
import sys
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from simulation.core.rules import OPTIONS
from simulation.engine.cache import CheckedCache
from simulation.engine.digest import digest_of
from simulation.engine.machine import record_type
from simulation.learners.declaration import COMMON_STATE, Learner

KERNEL_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_BY_TAG: dict[str, Learner] = {}


@cache
def tag(learner: Learner) -> str:
    name = re.sub(r"\W", "_", learner.name, flags=re.ASCII)
    return f"{name}_{digest_of(*vars(learner).values())}"


@cache
def _loop_digest(loop: Callable[..., Any]) -> str:
    tools = (numba.__version__, np.__version__, sys.version, platform.machine())
    return digest_of(loop, repr(OPTIONS), repr(KERNEL_OPTIONS), tools)


def kernel_name(loop: Callable[..., Any], learner: Learner) -> str:
    return f"{loop.__name__}_{tag(learner)}_{_loop_digest(loop)}"


@cache
def state_type(learner: Learner) -> np.dtype[Any]:
    _BY_TAG[tag(learner)] = learner
    common = {field[0] for field in COMMON_STATE}
    own = [(p.name, float if p.kind is float and not p.choices else int) for p in learner.parameters]
    return record_type(*COMMON_STATE, *(f for f in own if f[0] not in common), *learner.state, (tag(learner), int))


@cache
def node_type(learner: Learner) -> np.dtype[Any]:
    return record_type(*learner.node or [("unused", int)])


def hook(choose: Callable[[Learner], Callable[..., Any]]) -> Callable[..., Any]:
    """A function of (machine, ...) that stands for whatever `choose` picks for the machine's learner."""

    def call(m: Any, *arguments: Any) -> Any:
        return choose(_BY_TAG[m.s.dtype.names[-1]])(m, *arguments)

    @overload(call, jit_options=OPTIONS, strict=False)
    def compiled(m: Any, *arguments: Any) -> Any:
        state = m.types[m.fields.index("s")]
        return choose(next(_BY_TAG[name] for name in state.fields if name in _BY_TAG))

    return call


@cache
def kernel(loop: Callable[..., Any], learner: Learner) -> Any:
    """The loop, compiled on first use. Each has its own cache files, so processes can compile side by side."""
    copy = FunctionType(loop.__code__, loop.__globals__, loop.__name__)
    copy.__qualname__ = kernel_name(loop, learner)
    compiled = numba.njit(**KERNEL_OPTIONS)(copy)
    compiled._cache = CheckedCache(copy)
    return compiled


def cache_of(loop: Callable[..., Any], learner: Learner) -> CheckedCache:
    return kernel(loop, learner)._cache
