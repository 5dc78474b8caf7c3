"""An error, in words for the window."""

from simulation import InputError


def explain(error: BaseException) -> str:
    """Only an InputError is worded for users. Any other needs its type, and may have no message at all."""
    if isinstance(error, InputError):
        return str(error)
    return ": ".join(filter(None, (type(error).__name__, str(error))))
