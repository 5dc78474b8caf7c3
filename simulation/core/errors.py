"""The errors that users are meant to read."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause; `field` is the key at fault, if there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class RuleError(InputError):
    """A mistake in the user's own learner or law. A run that raised it cannot go on."""


class OutsideError(InputError):
    """The user's function gave no answer, or may not be asked. Nothing was logged, so it can be asked again."""


def unknown(what: str, name: object, known: Collection[str], advice: str = "") -> InputError:
    """An error for a name that is not known, with the nearest that is."""
    nearest = get_close_matches(str(name).lower(), known, n=1, cutoff=0.5)
    hint = f"Did you mean '{nearest[0]}'? " if nearest else ""
    return InputError(f"Unknown {what} '{name}'. {hint}Allowed: {', '.join(known)}. {advice}".strip(), str(name))


def missing_extra(what: str, extra: str, field: str = "") -> InputError:
    """Gives both ways, since an environment that uv made has no pip."""
    ways = f'uv run --extra {extra} treewalk, or pip install ".[{extra}]"'
    return InputError(f"{what} needs an extra. In the Treewalk folder, run: {ways}", field)


def refuse_unknown_keys(keys: Iterable[str], known: Collection[str], where: str) -> None:
    for key in keys:
        if key not in known:
            raise unknown(f"key in {where}:", key, known)
