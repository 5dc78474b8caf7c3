"""A hash of everything that compiled code is made from, found by following the code itself.

From a function it goes on to the functions and constants that it names, in whatever module. So nothing has to be
listed, and an edit to any of them gives another hash.
"""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

# Not followed: their versions stand for them.
LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy", "scipy"}


def digest_of(*roots: object) -> str:
    digest = hashlib.sha256()
    for part in _parts(roots, set()):
        digest.update(part)
    return digest.hexdigest()[:12]


def _is_library(module_name: str | None) -> bool:
    return str(module_name).partition(".")[0] in LIBRARIES


def _parts(value: object, seen: set[object]) -> Iterator[bytes]:
    value = getattr(value, "py_func", value)  # a function that the user has compiled with numba
    if isinstance(value, FunctionType) and not _is_library(value.__module__):
        yield from _function_parts(value, seen)
    elif isinstance(value, CodeType):
        yield value.co_code
        yield from _parts((value.co_names, value.co_consts), seen)
    elif isinstance(value, tuple):
        yield b"("
        for each in value:
            yield from _parts(each, seen)
        yield b")"
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape)).encode() + value.tobytes()
    elif isinstance(value, Number | np.generic | np.dtype | str | bytes | Enum | None):
        yield repr(value).encode()
    else:  # compiled code can hold nothing else but by its name
        yield str(getattr(value, "__name__", type(value).__name__)).encode()


def _function_parts(function: FunctionType, seen: set[object]) -> Iterator[bytes]:
    yield function.__qualname__.encode()
    if function in seen:
        return
    seen.add(function)
    # The whole file too, since what numba compiles in a function's place stands beside it, unnamed.
    if (file := function.__code__.co_filename) not in seen:
        seen.add(file)
        with suppress(OSError):
            yield Path(file).read_bytes()
    names = sorted(set(_names_in(function.__code__)))
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    named = [function.__globals__[name] for name in names if name in function.__globals__]
    reached = tuple(_through_modules([*enclosed, *named], names, set()))
    yield from _parts((function.__code__, function.__defaults__, reached), seen)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _through_modules(values: Iterable[object], names: list[str], entered: set[ModuleType]) -> Iterator[object]:
    """The values, and for a module among them, those of its members that go by one of the names."""
    for value in values:
        yield value
        if isinstance(value, ModuleType) and not _is_library(value.__name__) and value not in entered:
            entered.add(value)
            members = [vars(value)[name] for name in names if name in vars(value)]
            yield from _through_modules(members, names, entered)
