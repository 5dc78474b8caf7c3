"""Joins the generic loops to one learner's and one environment's rules.

Each learner's state, and each model's, has a record type of its own, tagged with a hash of its rules. Hooks pick their
functions by those types at compile time. A cached loop is named after those hashes and its own, so it is never one for
older code.
"""

import platform
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import overload

from simulation.core.inlining import InlinedCompiler
from simulation.core.records import Fields, record_type
from simulation.core.rules import OPTIONS
from simulation.engine.digest import digest_of
from simulation.environments import MODELS
from simulation.environments.declaration import STEADY, Model
from simulation.learners.declaration import COMMON_STATE, Learner

KERNEL_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
Function = Callable[..., Any]
_BY_TAG: dict[str, Any] = {}


class Pairing(NamedTuple):
    """What a loop is compiled for."""

    learner: Learner
    model: Model

    @classmethod
    def named(cls, learner: Learner, model: str = STEADY) -> "Pairing":
        return cls(learner, MODELS[learner.problem][model])


@cache
def tag(declared: Learner | Model) -> str:
    name = re.sub(r"\W", "_", declared.name, flags=re.ASCII)
    fields = vars(declared)
    if plugin := fields.get("plugin"):  # a file that is moved or copied keeps its compiled code
        fields = fields | {"plugin": plugin._replace(path="")}
    return f"{name}_{digest_of(*fields.values())}"


def _state_type(declared: Learner | Model, common: Fields) -> np.dtype[Any]:
    _BY_TAG[tag(declared)] = declared
    taken = {name for name, *_ in common}
    parameters = [(each.name, each.stored_kind) for each in declared.parameters if each.name not in taken]
    return record_type(*common, *parameters, *declared.state, (tag(declared), int))


@cache
def learner_state_type(learner: Learner) -> np.dtype[Any]:
    return _state_type(learner, COMMON_STATE)


@cache
def model_state_type(model: Model) -> np.dtype[Any]:
    return _state_type(model, (("rng", np.uint64),))


@cache
def node_type(learner: Learner) -> np.dtype[Any]:
    return record_type(*learner.node or [("unused", int)])


def hook(choose: Callable[[Learner, Model], Function]) -> Function:
    """A function of (machine, ...) that stands for whatever `choose` picks for the machine's learner and model."""
    chosen: dict[tuple[Learner, Model], Function] = {}

    def call(m: Any, *arguments: Any) -> Any:
        pairing = (_BY_TAG[m.s.dtype.names[-1]], _BY_TAG[m.e.dtype.names[-1]])
        if pairing not in chosen:
            chosen[pairing] = choose(*pairing)
        return chosen[pairing](m, *arguments)

    @overload(call, jit_options=OPTIONS, strict=False)
    def compiled(m: Any, *arguments: Any) -> Any:
        states = [m.types[m.fields.index(name)] for name in ("s", "e")]
        return choose(*(next(_BY_TAG[name] for name in state.fields if name in _BY_TAG) for state in states))

    return call


def by_problem(actions: Function, line: Function) -> Function:
    return hook(lambda learner, model: actions if model.problem == "actions" else line)


@cache
def _loop_digest(loop: Function) -> str:
    tools = (numba.__version__, np.__version__, sys.version, platform.machine())
    return digest_of(loop, InlinedCompiler.define_pipelines, repr(OPTIONS), repr(KERNEL_OPTIONS), tools)


def kernel_name(loop: Function, pairing: Pairing) -> str:
    return f"{loop.__name__}_{tag(pairing.learner)}_{digest_of(tag(pairing.model), _loop_digest(loop))}"
