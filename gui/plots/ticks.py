"""Round numbers for an axis, and their labels."""

import math

from simulation.core.axis import PLAIN, Axis

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def short_number(value: float) -> str:
    for suffix, size in (("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if abs(value) >= (1e4 if suffix == "k" else size):
            return f"{value / size:.6g}{suffix}"
    return f"{value:,.6g}"


def power_of_ten(exponent: int) -> str:
    return "1" if exponent == 0 else "10" + str(exponent).translate(_SUPERSCRIPTS)


def round_ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    rough = max((high - low) / max(most, 1), 1 if whole else 1e-12)
    decade = 10 ** math.floor(math.log10(rough))
    gap = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= rough * (1 - 1e-9))
    return [round(gap * index, 12) for index in range(math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9) + 1)]


def rounded_up(end: float) -> float:
    ticks = round_ticks(0, max(end, 1), 6, True)
    return ticks[-1] if ticks[-1] >= end else ticks[-1] + ticks[1]


def labelled_ticks(
    low: float, high: float, most: int, whole: bool = False, powers: bool = False, labels: Axis = PLAIN
) -> list[tuple[float, str]]:
    """`labels` says what the values stand for."""
    ticks = round_ticks(labels.value_at(low), labels.value_at(high), most, whole or powers)
    texts = [power_of_ten(round(tick)) if powers else short_number(tick) for tick in ticks]
    return [((tick - labels.low) / (labels.high - labels.low), text) for tick, text in zip(ticks, texts, strict=True)]
