"""Records that compiled code and Python share. One is declared as a class, so that mypy can check its fields."""

from functools import cache
from operator import itemgetter
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Fields = tuple[tuple[Any, ...], ...]
"""Each is a name, a type, and for an array its shape."""
Words = NDArray[np.uint64]
Bits: TypeAlias = Annotated[Any, np.uint64]
"""The state of a stream of random numbers."""
Kind = TypeVar("Kind")


class Element(np.void):  # type: ignore[misc]
    """Like numpy's `record`, it has its fields as attributes. They are properties here, which is much quicker."""

    __slots__ = ()


def _property_for(name: str) -> property:
    def write(element: Any, value: object) -> None:
        element[name] = value

    return property(itemgetter(name), write)


def record_type(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    for name, *_ in fields:
        if not hasattr(Element, name):
            setattr(Element, name, _property_for(name))
    return np.dtype((Element, list(fields)))


@cache
def type_of(declared: type) -> np.dtype[Any]:
    """A field is an int, a float, or `Annotated[its type for mypy, its numpy type, its shape]`."""
    hints = get_type_hints(declared, include_extras=True).items()
    return record_type(
        *((name, *get_args(hint)[1:]) if get_origin(hint) is Annotated else (name, hint) for name, hint in hints)
    )


def new_record(declared: type[Kind]) -> Kind:
    """Filled with zeros."""
    return np.zeros(1, type_of(declared))[0]  # type: ignore[arg-type]
