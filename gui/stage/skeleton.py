"""The tree itself, whatever the problem: subtrees too fine to draw, edges and nodes."""

from collections import defaultdict

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from gui.stage.canvas import RIGHT, SHADES, Canvas
from gui.stage.scene import Scene
from gui.theme.palette import blend
from simulation.core.notation import percent
from simulation.core.tree import Floats

LABEL_RADIUS = 11.5
EDGE_STEPS = 8


def shades(values: Floats) -> list[int]:
    """The square root keeps small probabilities visible. What was not read counts as nothing."""
    return np.ceil(np.sqrt(np.fmax(values, 0)) * SHADES - 0.2).clip(0, SHADES).astype(int).tolist()


def draw_levels(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    if layout.row >= 13 * canvas.scale:
        every = 1
    elif layout.row >= 7 * canvas.scale:
        every = 2
    else:
        every = 4
    x = layout.left - 12 * canvas.scale
    for at in range(0, layout.depth + 1, every):
        canvas.text(x, layout.y_of(at), str(at), canvas.theme.muted, 10, RIGHT)


def folded_ink(canvas: Canvas, shade: int = 0) -> str:
    theme = canvas.theme
    return blend(blend(theme.paper, theme.faint, 0.25), theme.weight, 0.6 * shade / SHADES)


def draw_folded(canvas: Canvas, scene: Scene) -> None:
    """A subtree without room is a curtain down to the leaves, tinted by all that lies in it."""
    layout = scene.layout
    folded = np.flatnonzero(layout.is_end & (layout.ids >> layout.depth == 0))
    bottom = layout.y_of(layout.depth)
    inside = np.where(scene.is_padding, 0, scene.reading("weight"))[folded]
    curtains: list[list[float]] = []
    for start, end, y, shade in zip(
        *(each[folded].tolist() for each in (layout.starts, layout.ends, layout.y)), shades(inside), strict=True
    ):
        if curtains and curtains[-1][1:] == [start, y, shade]:
            curtains[-1][1] = end
        else:
            curtains.append([start, end, y, shade])
    groups = defaultdict(list)
    for start, end, y, shade in curtains:
        groups[int(shade)].append(QRectF(start, y, end - start, bottom - y))
    for shade, boxes in groups.items():
        canvas.boxes(boxes, folded_ink(canvas, shade))


def draw_edges(canvas: Canvas, scene: Scene) -> None:
    """An edge is as thick as the probability, or the time, that flows down it."""
    layout = scene.layout
    theme = canvas.theme
    steps = (np.fmax(scene.reading("weight"), 0) ** 0.6 * EDGE_STEPS).round().astype(int)
    steps[scene.is_padding] = -1
    columns = (layout.x[layout.parents], layout.y[layout.parents], layout.x, layout.y, steps)
    groups = defaultdict(list)
    for x0, y0, x1, y1, step in zip(*(column[1:].tolist() for column in columns), strict=True):
        groups[max(step, 1) if step >= 0 else step].append(QLineF(x0, y0, x1, y1))
    for step, lines in sorted(groups.items()):
        plain = blend(theme.faint, theme.muted, 0.35)
        ink = theme.faint if step < 0 else blend(plain, theme.weight, min((step - 1) / 3, 1))
        canvas.lines(lines, ink, 0.55 * step if step > 1 else 0)


def draw_nodes(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    theme = canvas.theme
    values = scene.reading("value")
    has_automata = "automata" in scene.snapshot.readings
    tones = np.where(scene.is_padding, -1, shades(values)).tolist()
    xs = layout.x.tolist()
    ys = layout.y.tolist()
    radii = layout.radii.tolist()
    groups = defaultdict(list)
    for x, y, radius, tone in zip(xs, ys, radii, tones, strict=True):
        groups[tone, radius].append((x, y))
    for (tone, radius), centres in groups.items():
        if tone < 0:
            canvas.discs(centres, radius, theme.faint, None)
        else:
            edge = blend(blend(theme.faint, theme.muted, 0.5), theme.weight, min(tone / 3, 1))
            canvas.discs(centres, radius, canvas.shade(tone // 4 if has_automata else tone), edge)
    if has_automata:
        automata = scene.reading("automata")
        for at in np.flatnonzero((layout.radii >= 7 * canvas.scale) & (np.abs(automata - 0.5).sum(1) > 0)).tolist():
            canvas.automata(QPointF(xs[at], ys[at]), automata[at].tolist(), 0.3 * radii[at])
        return
    labelled = np.flatnonzero((layout.radii >= LABEL_RADIUS * canvas.scale) & ~scene.is_padding & (values > 0))
    for at, value in zip(labelled.tolist(), values[labelled].tolist(), strict=True):
        ink = theme.paper if tones[at] > 0.72 * SHADES else theme.ink
        canvas.text(xs[at], ys[at], percent(value), ink, min(0.68 * radii[at] / canvas.scale, 12))


def draw_branch_nodes(canvas: Canvas, scene: Scene, branch: list[int], edge: str) -> None:
    """The learner's own branch is drawn as nodes even where the layout has no room for them."""
    radius = min(4.5 * canvas.scale, scene.layout.largest)
    for node in branch:
        if not scene.layout.radius(node):
            tone = shades(np.array([scene.snapshot.at(node).get("value", 0)]))[0]
            canvas.disc(scene.layout.place(node), radius, canvas.shade(tone), edge)
