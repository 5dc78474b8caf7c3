"""A frame as a picture on any painter: the stage, the plots, or both under a title."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter

from gui.plots.run_plot import RunPlot
from gui.plots.series import KINDS
from gui.stage import legend, panes
from gui.stage.canvas import LEFT, RIGHT, Canvas
from gui.stage.painting import Viewport, draw_stage, eased
from gui.stage.scene import Scene
from gui.theme.look import Look, color
from simulation import InputError, Scenario
from simulation.core.errors import unknown
from simulation.debugger import narration
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.hiding import without_truth
from simulation.debugger.snapshot import Frame

TITLE_HEIGHT = 34
PLOT_SHARE = 0.22


def parts_of(scenario: Scenario) -> tuple[str, ...]:
    return ("view", "tree", *scenario.problem.plots)


class Figure:
    """Close it when done, since its plots are widgets."""

    def __init__(
        self, scenario: Scenario, part: str, size: QSize, look: Look, viewports: Sequence[Viewport] = ()
    ) -> None:
        """With `viewports`, the trees keep the zoom and stretch that they have in the window."""
        if part not in parts_of(scenario):
            raise unknown("part", part, parts_of(scenario))
        if not (200 <= size.width() <= 8000 and 150 <= size.height() <= 8000):
            raise InputError("The size must be from 200x150 to 8000x8000.", "size")
        self.scenario = scenario
        self.size = size
        self.look = look
        self.density = 1
        """Pixels for each unit of `size`, in a PNG."""
        self.hides_truth = False
        self._follows = not viewports
        self._viewports = [Viewport(copy.deepcopy(each.zoom)) for each in viewports] or [
            Viewport() for _ in scenario.entrants
        ]
        self._has_title = part == "view"
        self._has_stage = part in ("view", "tree")
        kinds = {"view": scenario.problem.plots, "tree": ()}.get(part, (part,))
        plot_share = PLOT_SHARE if self._has_stage else 1
        self._plot_height = round(size.height() * plot_share) if kinds else 0
        self.plots = [RunPlot(KINDS[kind]) for kind in kinds]
        for plot in self.plots:
            plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            plot.density = 1
            plot.set_look(look)
            plot.resize(size.width() // len(kinds), self._plot_height)
            plot.show()

    def close(self) -> None:
        for plot in self.plots:
            plot.hide()
            plot.deleteLater()

    def take(self, frame_maker: FrameMaker, seconds: float = math.inf) -> Frame:
        """The session's present frame, with the nodes that this figure shows after `seconds` more of following."""
        frame = self._as_shown(frame_maker.take())
        for viewport, lane, (rect, scale) in zip(self._viewports, frame.lanes, self._panes(frame), strict=False):
            if self._follows:
                viewport.follow(lane, rect, scale)
                viewport.zoom.ease(seconds)
        return frame_maker.take([scene.layout.ids for scene in self._scenes(frame, 1)])

    def _as_shown(self, frame: Frame) -> Frame:
        return without_truth(frame) if self.hides_truth else frame

    def _stage_and_legend(self, frame: Frame) -> tuple[QRectF, QRectF]:
        width = self.size.width()
        bottom = self.size.height() - self._plot_height
        top = TITLE_HEIGHT * self.look.scale if self._has_title else 0
        height = legend.height(legend.entries(frame), width, self.look.scale)
        return QRectF(0, top, width, bottom - top - height), QRectF(0, bottom - height, width, height)

    def _panes(self, frame: Frame) -> list[tuple[QRectF, float]]:
        rects = panes.pane_rects(self._stage_and_legend(frame)[0], len(frame.lanes)) if self._has_stage else []
        scales = [panes.pane_scale(rect, self.look.scale) for rect in rects]
        return [(panes.below_header(rect, frame, scale), scale) for rect, scale in zip(rects, scales, strict=True)]

    def _scenes(self, frame: Frame, progress: float) -> list[Scene]:
        parts = zip(self._viewports, frame.lanes, self._panes(frame), strict=False)
        return [Scene(lane, viewport.layout(lane, *pane), eased(progress)) for viewport, lane, pane in parts]

    def paint(self, painter: QPainter, frame: Frame, progress: float = 1.0) -> None:
        frame = self._as_shown(frame)
        painter.fillRect(0, 0, self.size.width(), self.size.height(), color(self.look.theme.paper))
        if self._has_title:
            self._paint_title(Canvas(painter, self.look), frame)
        if self._has_stage:
            stage, key = self._stage_and_legend(frame)
            for index, scene in enumerate(self._scenes(frame, progress)):
                canvas = Canvas(painter, replace(self.look, scale=scene.layout.scale))
                draw_stage(canvas, scene)
                if frame.scenario.is_race:
                    panes.draw_header(canvas, frame, index, panes.pane_rects(stage, len(frame.lanes))[index])
            legend.draw(Canvas(painter, self.look), legend.entries(frame), key)
        for index, plot in enumerate(self.plots):
            plot.show_frame(frame)
            plot.paint_onto(
                painter, QRectF(index * plot.width(), self.size.height() - plot.height(), plot.width(), plot.height())
            )

    def _paint_title(self, canvas: Canvas, frame: Frame) -> None:
        scale = canvas.scale
        scenario = frame.scenario
        y = TITLE_HEIGHT * canvas.scale / 2
        verdict = "" if scenario.is_race else narration.verdict(frame.lane)
        where = "  ·  ".join(filter(None, (verdict, f"{frame.unit} {frame.now:,}", f"seed {scenario.seed}")))
        room = self.size.width() - canvas.width_of(where, 12) - 40 * scale
        canvas.text(12 * scale, y, canvas.elide(scenario.heading, room, 15, True), canvas.theme.ink, 15, LEFT, True)
        canvas.text(self.size.width() - 12 * scale, y, where, canvas.theme.muted, 12, RIGHT)
