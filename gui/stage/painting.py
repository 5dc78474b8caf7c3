"""One learner's stage, from the back to the front."""

from PySide6.QtCore import QRectF

from gui.stage import action_strip, line_strip, pointers, pursuit_marks, skeleton, walker_marks
from gui.stage.canvas import Canvas
from gui.stage.layout import Layout, least_share, tree_area
from gui.stage.scene import Scene
from gui.stage.walker_marks import TRAIL
from gui.stage.zoom import Zoom
from simulation.core.tree import ROOT, contains, point_in
from simulation.debugger.snapshot import Snapshot

WIDEST_STRETCH = 40
STRETCHED_SHARE = 0.66


def eased(progress: float) -> float:
    return progress**2 * (3 - 2 * progress)


def draw_stage(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    painter = canvas.painter
    is_line = scene.snapshot.scenario.problem.kind == "line"
    marks, strip = (walker_marks, line_strip) if is_line else (pursuit_marks, action_strip)
    skeleton.draw_levels(canvas, scene)
    if layout.has_side:
        marks.draw_side(canvas, scene)
    strip.draw(canvas, scene)
    if layout.zoom.factor > 1:
        painter.setClipRect(QRectF(layout.left - 6, layout.rect.top(), layout.width + 12, layout.rect.height()))
    skeleton.draw_folded(canvas, scene)
    marks.draw_under(canvas, scene)
    skeleton.draw_edges(canvas, scene)
    marks.draw_between(canvas, scene)
    skeleton.draw_nodes(canvas, scene)
    marks.draw_over(canvas, scene)
    pointers.draw(canvas, scene)
    painter.setClipping(False)


class Viewport:
    """Keeps a zoom on one learner, and the layout that goes with it."""

    def __init__(self, zoom: Zoom | None = None) -> None:
        self.zoom = zoom or Zoom()
        self._layout: tuple[object, Layout] | None = None

    def follow(self, snapshot: Snapshot, rect: QRectF, scale: float, node: int = 0) -> None:
        """Stretch around the learner's branch, or around `node`, if the leaves would otherwise lack room."""
        problem = snapshot.scenario.problem.kind
        depth = snapshot.scenario.depth
        width = tree_area(rect, problem, scale).width()
        node = node or snapshot.node or ROOT
        least = min(WIDEST_STRETCH * scale / width, STRETCHED_SHARE / (depth + 1))
        fits = 2.0**-depth >= least_share(width, scale)
        # A walker that climbs its branch leaves the picture still, so that its jumps can be followed.
        below = [each for each in snapshot.recent["node"][-TRAIL:].tolist() if each and contains(node, each)]
        focus = self.zoom.focus if contains(node, self.zoom.focus) else max([node, *below])
        self.zoom.aim(ROOT if fits else focus, depth, least)
        if self.zoom.factor > 1:
            self.zoom.keep_in_view(point_in(node, 0.5))

    def layout(self, snapshot: Snapshot, rect: QRectF, scale: float) -> Layout:
        problem = snapshot.scenario.problem.kind
        depth = snapshot.scenario.depth
        key = (rect.getRect(), problem, depth, scale, self.zoom.key)
        if not self._layout or self._layout[0] != key:
            self._layout = (key, Layout(rect, problem, depth, self.zoom, scale))
        return self._layout[1]
