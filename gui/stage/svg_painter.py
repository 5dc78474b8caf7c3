"""Writes marks as SVG, in the picture's own coordinates."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gui.stage.marks import BASELINE, Boxes, Discs, Lines, Mark, Shapes, Text


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _add(parent: Element, tag: str, **attributes: str | float | None) -> Element:
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else _number(value)
        for name, value in attributes.items()
        if value is not None
    }
    return SubElement(parent, tag, written)


def font_list(family: str) -> str:
    """For a reader who lacks the font. Apple's own have names that start with a dot, and no page may ask for those."""
    name = re.sub(r"[^\w -]", "", family)
    return "system-ui, sans-serif" if family.startswith(".") else f"'{name}', sans-serif"


def as_svg_group(marks: Iterable[Mark], font_family: str) -> str:
    """Each mark is an element or a group, whose class is the mark's meaning."""
    root = Element("g", {"id": "stage", "font-family": font_list(font_family), "text-anchor": "middle"})
    for mark in marks:
        _element(root, mark).set("class", mark.meaning.value)
    indent(root, "")
    return tostring(root, encoding="unicode")


def _element(root: Element, mark: Mark) -> Element:
    match mark:
        case Text():
            if mark.back:
                _element(root, Boxes(mark.meaning, [mark.box], mark.back, 1))
            x, y = mark.box.centre
            weight = "bold" if mark.bold else None
            baseline = y + BASELINE * mark.pixels
            made = _add(root, "text", x=x, y=baseline, fill=mark.ink, font_size=mark.pixels, font_weight=weight)
            made.text = mark.text
        case Discs():
            made = _add(root, "g", fill=mark.fill or "none", stroke=mark.edge, stroke_width=mark.width)
            for (x, y), key in zip_longest(mark.centres, mark.keys):
                _add(made, "circle", id=key, cx=x, cy=y, r=mark.radius)
        case Lines():
            path = " ".join("M{} {}L{} {}".format(*map(_number, segment)) for segment in mark.segments)
            dashes = ",".join(_number(length * mark.width) for length in mark.dash) or None
            cap = "square" if mark.overshoots else "butt"
            stroke = {"stroke_width": mark.width, "stroke_dasharray": dashes, "stroke_linecap": cap}
            made = _add(root, "path", d=path, fill="none", stroke=mark.ink, **stroke)
        case Boxes():
            made = _add(root, "g", fill=mark.fill, fill_opacity=mark.opacity)
            for box in mark.boxes:
                _add(made, "rect", x=box.left, y=box.top, width=box.width, height=box.height)
        case Shapes():
            made = _add(root, "g", fill=mark.fill, stroke=mark.edge, stroke_width=mark.width, stroke_linejoin="round")
            for corners in mark.corners:
                _add(made, "polygon", points=" ".join(f"{_number(x)},{_number(y)}" for x, y in corners))
    return made
