"""Joins the generic loops to one learner's rule, and caches the compiled result.

Each learner's state has a record type of its own, tagged with a hash of the source. Hooks pick the learner's function
by that type at compile time, and numba's cache, which is keyed by type, can never return code for an older source.
"""

import hashlib
import platform
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba.extending import overload

from simulation.engine.machine import record_type
from simulation.jit import OPTIONS
from simulation.learner import COMMON_STATE, Learner

COMPILED_SOURCES = ("engine/*", "learners/*", "problems/line", "events", "generator", "jit", "learner", "notes", "tree")
_BY_TAG: dict[str, Learner] = {}


@cache
def _package_digest() -> bytes:
    package = Path(__file__).parents[1]
    paths = sorted(path for pattern in COMPILED_SOURCES for path in package.glob(f"{pattern}.py"))
    sources = b"".join(path.read_bytes() for path in paths)
    tools = (numba.__version__, sys.version, platform.machine(), llvmlite.binding.get_host_cpu_name())
    return hashlib.sha256(sources + repr(tools).encode()).digest()


@cache
def tag(learner: Learner) -> str:
    source = learner.plugin.source.encode() if learner.plugin else b""
    name = re.sub(r"\W", "_", learner.name, flags=re.ASCII)
    return f"{name}_{hashlib.sha256(_package_digest() + source).hexdigest()[:12]}"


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
    """The loop, compiled on first use. Each tag has its own cache files, so processes can compile side by side."""
    copy = FunctionType(loop.__code__, loop.__globals__, loop.__name__)
    copy.__qualname__ = f"{loop.__name__}_{tag(learner)}"
    return numba.njit(cache=True, nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)(copy)
