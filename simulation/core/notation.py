"""Names and numbers as the publications write them."""

import re

from simulation.core.axis import axis_in_force
from simulation.core.tree import level, point_in, position

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = {lowered: digit for digit, lowered in _LOWERED.items()}
_NODE_KINDS = {"A": "automaton", "α": "action", "I": "node"}
"""The thesis calls a node I and its interval Δ. Only the first is used here, since Δ is also HDPA's rate."""
NODE_SYMBOL = f"[{''.join(_NODE_KINDS)}][₀-₉]+,[₀-₉]+"


def one_line(text: str) -> str:
    """The user's text without control characters, which no label can show and no SVG may hold."""
    if text.isprintable() and "  " not in text:  # quick, for a million names
        return text.strip()
    return re.sub(r"[\x00-\x1f\x7f\s]+", " ", text).strip()


def subscript(node: int) -> str:
    """A node's level and place. Unicode has no lowered comma."""
    return f"{level(node)},{position(node)}".translate(_LOWERED)


def plain_digits(text: str) -> str:
    return text.translate(_RAISED)


def whereabouts(node: int) -> str:
    """What a node's subscript means."""
    return f"level {level(node)}, place {position(node):,} of {1 << level(node):,}"


def explain_node(symbol: str) -> str:
    """For text that matches NODE_SYMBOL."""
    at_level, place = plain_digits(symbol[1:]).split(",")
    return f"The {_NODE_KINDS[symbol[0]]} at level {at_level}, in place {place} from the left. The root is at level 0."


def point_text(x: float, at_level: int) -> str:
    """A point, with just enough digits to tell neighbours at that level apart."""
    axis = axis_in_force()
    return axis.with_unit(axis.number(x, at_level))


def interval(node: int) -> str:
    axis = axis_in_force()
    low, high = (axis.number(point_in(node, end), level(node)) for end in (0, 1))
    return axis.with_unit(f"[{low}, {high})")


def side(right: float) -> str:
    return "right" if right else "left"


def letter(right: float) -> str:
    return "R" if right else "L"


def duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 1):.0f} s"


def percent(share: float) -> str:
    """Short enough for a node, and never a bare zero for what is only small."""
    value = 100 * share
    if value == 0 or value >= 100:
        return f"{value:.0f}%"
    if value >= 99.5:
        return ">99%"
    if value >= 9.5:
        return f"{value:.0f}%"
    return f"{value:.1f}%" if value >= 0.1 else "<.1%"


def precise(share: float) -> str:
    return f"{share:.4f}" if share == 0 or share >= 0.001 else f"{share:.2e}"


def tally(total: float, thousands: str = "") -> str:
    """A count, or a sum of grades."""
    return f"{total:{thousands}.{2 if total % 1 else 0}f}"
