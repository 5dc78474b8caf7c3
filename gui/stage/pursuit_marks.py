"""Actions: the sampled path, the pursued path, and the numbers on the tree."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from gui.stage import skeleton
from gui.stage.canvas import DASHED, LEFT, Canvas
from gui.stage.scene import Scene
from gui.theme.palette import blend
from simulation.core.notation import precise
from simulation.core.notes import Role
from simulation.core.tree import path_to

BAND_WIDTH = 14
LABELLED_SPAN = 52


def pursued_ink(canvas: Canvas, is_gaining: bool = True) -> str:
    return blend(canvas.theme.paper, canvas.theme.pursuit, 0.62 if is_gaining else 0.36)


def _grown(scene: Scene, path: list[int], role: Role, start: float, end: float) -> list[QPointF]:
    """A path as far as the animation has drawn it: in a phase its last edge grows, in a whole step all of it."""
    snapshot = scene.snapshot
    points = [scene.layout.place(node) for node in path]
    edges = len(points) - 1
    if snapshot.phase is None:
        reach = edges * min(max((scene.progress - start) / (end - start), 0), 1)
    else:
        reach = edges - (1 - scene.progress) * (snapshot.role(snapshot.shown[-1]) is role if snapshot.shown else 0)
    whole = int(reach)
    return (
        points if whole >= edges else [*points[: whole + 1], QLineF(*points[whole : whole + 2]).pointAt(reach - whole)]
    )


def draw_under(canvas: Canvas, scene: Scene) -> None:
    """The pursued path is a broad band: strong in a step where it gains, pale where it only lingers."""
    width = round(min(BAND_WIDTH, 0.5 * scene.layout.row / canvas.scale))
    is_gaining = scene.snapshot.last(Role.PURSUE) is not None
    if scene.snapshot.phase is None or not is_gaining:
        canvas.stroke([scene.layout.place(node) for node in scene.branch], pursued_ink(canvas, False), width)
    if is_gaining:
        canvas.stroke(_grown(scene, scene.branch, Role.PURSUE, 0.5, 1), pursued_ink(canvas), width)


def draw_between(canvas: Canvas, scene: Scene) -> None:
    if scene.sampled:
        points = _grown(scene, path_to(scene.sampled), Role.SAMPLE, 0, 0.5)
        canvas.stroke(points, canvas.theme.paper, 4)
        canvas.stroke(points, canvas.theme.active, 3, DASHED)


def draw_over(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    snapshot = scene.snapshot
    theme = canvas.theme
    scale = canvas.scale
    skeleton.draw_branch_nodes(canvas, scene, scene.branch, theme.pursuit)
    if scene.branch:
        tip = scene.branch[-1]
        canvas.disc(layout.place(tip), max(layout.radius(tip), 3 * scale) + 2 * scale, None, theme.pursuit, 4)
    if scene.sampled and (snapshot.phase is not None or scene.progress >= 0.5):
        centre = layout.place(scene.sampled)
        radius = max(layout.radius(scene.sampled), 3 * scale)
        canvas.disc(centre, radius + 1.5 * scale, None, theme.active, 3)
        if answer := snapshot.last(None):
            canvas.outcome(QPointF(centre.x(), layout.area.bottom() + 6 * scale), bool(answer.answer))
    if snapshot.phase is not None and snapshot.shown:
        current = snapshot.shown[-1]
        touched = {Role.UPDATE: [current.node], Role.CARRY: path_to(current.node)}.get(snapshot.role(current), [])  # type: ignore[arg-type]
        for node in touched[::-1][: int(scene.progress * len(touched)) + 1]:
            canvas.disc(layout.place(node), max(layout.radius(node), 3 * scale) + 5 * scale, None, theme.pursuit, 2.5)
    if snapshot.node and "memory" in (held := snapshot.at(snapshot.node)):
        text = f"depth {held['memory']:.0f} in memory"
        leaf = layout.place(snapshot.node)
        box = canvas.tag_box(leaf.x(), leaf.y() - layout.radius(snapshot.node) - 14 * scale, text, bold=True)
        canvas.tag(box, text, theme.pursuit, bold=True)
        scene.taken.append(box)
    _draw_numbers(canvas, scene)


def _draw_numbers(canvas: Canvas, scene: Scene) -> None:
    """Branch probabilities on the edges and estimates beside the nodes, wherever there is room."""
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    room = LABELLED_SPAN * scale
    in_view = (layout.x > layout.left) & (layout.x < layout.area.right())
    above_x = layout.x[layout.parents]
    above_y = layout.y[layout.parents]
    branches = scene.reading("branch")
    is_long = np.hypot(layout.x - above_x, layout.y - above_y) > 2 * layout.radii + 32 * scale
    shown = in_view & is_long & (layout.spans >= room) & (layout.spans[layout.parents] >= 2.6 * room) & (branches >= 0)
    shown &= ~scene.is_padding[layout.parents] & scene.snapshot.scenario.learner.samples_branches
    for x, y, branch in zip(
        *(each[shown].tolist() for each in ((layout.x + above_x) / 2, (layout.y + above_y) / 2, branches)), strict=True
    ):
        text = f"{branch:.3f}" if 0.994 < max(branch, 1 - branch) < 1 else f"{branch:.2f}"
        canvas.tag(canvas.tag_box(x, y, text), text, theme.weight)
    estimates = scene.reading("estimate")
    shown = in_view & (layout.spans >= 1.6 * room) & (estimates >= 0) & (not layout.zoom.is_stretched)
    # Away from the edge to the parent if there is room; else all on one side, so that none is taken for another's.
    ways = np.where((layout.ids & 1 == 0) & (layout.spans > 3 * room), -1, 1)
    beside = layout.x + ways * (layout.radii + 5 * scale)
    for x, y, way, estimate in zip(
        *(each[shown].tolist() for each in (beside, layout.y, ways, estimates)), strict=True
    ):
        canvas.text(x, y - 4 * scale, f"d {estimate:.2f}", theme.pursuit, align=way < 0)


def draw_side(canvas: Canvas, scene: Scene) -> None:
    """The pursued path's probability at every level, however fine the tree is there."""
    layout = scene.layout
    theme = canvas.theme
    x = layout.area.right() + 24 * canvas.scale
    if not scene.snapshot.scenario.learner.samples_branches:
        return
    if scene.branch:
        canvas.text(x, layout.y_of(0), "p pursued", theme.pursuit, 10, LEFT, True)
    if layout.row >= 11 * canvas.scale:
        for at, branch in enumerate(scene.snapshot.reading("branch", scene.branch[1:]).tolist(), 1):
            canvas.text(x, layout.y_of(at), precise(branch), theme.ink, 11, LEFT)
