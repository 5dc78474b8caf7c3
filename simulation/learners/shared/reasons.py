"""Why a walker's move follows from its three answers. The way is given, since a plugin may have a table of its own."""

from simulation.core.tree import point_in

POINTS = ("left end", "midpoint", "right end")
_PLACES = {
    "LLL": ("left of this interval", "up"),
    "RLL": ("between the left end and the midpoint", "left"),
    "RRL": ("between the midpoint and the right end", "right"),
    "RRR": ("right of this interval", "up"),
}
"""For answers that agree with each other: where they put the target, and the way that leads there."""
_TRUSTED = {("RLR", "left"): "first two", ("LRL", "right"): "last two"}
"""For answers that do not: the two that enclose the half to which the table leads."""


def reason(node: int, answers: str, way: str, subject: str) -> str:
    """`answers` is such as "RLL", `way` is left, right or up, and `subject` says what the letters are."""
    said = f"{subject} {answers}"
    if answers not in _PLACES:
        return _contradiction(said, answers, way)
    place, leads_there = _PLACES[answers]
    if answers == "LLL" and point_in(node, 0) == 0:
        place = "below 0, where it cannot be"
    if answers == "RRR" and point_in(node, 1) == 1:
        place = "at 1 or beyond, where it cannot be"
    link = "so" if way == leads_there else "but"
    return f"{said} put the target {place}, {link} the table says go {way}."


def _contradiction(said: str, answers: str, way: str) -> str:
    at = answers.index("LR")
    clash = f"{said} contradict each other: nothing is left of the {POINTS[at]} and right of the {POINTS[at + 1]}"
    if way == "up":
        return f"{clash}, so the table says go up."
    if trusted := _TRUSTED.get((answers, way)):
        return f"{clash}. The table trusts the {trusted}, and says go {way}."
    return f"{clash}, but the table says go {way}."
