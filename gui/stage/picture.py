"""A whole frame as marks: a pane for each learner, on one map, over the legend. The window and exports both use it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from gui.stage.map.grid import Grid, unit_for
from gui.stage.map.steady_map import SteadyMap
from gui.stage.marks import Box, Mark
from gui.stage.parts import header, legend, pane
from gui.stage.parts.scene import Pointers, Scene
from gui.stage.sheet import Style
from simulation.debugger.snapshot import Frame

MOST_FOR_THE_LEGEND = 0.25
"""Of the height. In less room than it needs, its type is made smaller."""
FOR_A_HALL = 1.3
"""A wide stage keeps room for a legend and headers at this scale, however low it is."""


def eased(progress: float) -> float:
    return progress**2 * (3 - 2 * progress)


@lru_cache(maxsize=16)
def _legend_room(style: Style, entries: tuple[legend.Entry, ...], box: Box) -> tuple[float, float]:
    """The largest scale that the legend may have, and its height at that scale."""
    scale = max(unit_for(box), min(box.width / 1000, FOR_A_HALL))
    while True:
        height = legend.height(style._replace(scale=scale), entries, box.width)
        if height <= MOST_FOR_THE_LEGEND * box.height or scale < 0.3:
            return scale, height
        scale *= 0.9


_legend_marks = lru_cache(maxsize=16)(legend.marks)
_same_grid = lru_cache(maxsize=64)(Grid)


class Picture:
    def __init__(self, frame: Frame, steady_map: SteadyMap, box: Box, style: Style, *, stacks: bool = False) -> None:
        """With `stacks`, the panes lie one under another, as on a phone."""
        self.frame = frame
        self.map = steady_map
        self.box = box
        self.style = style
        self._stacks = stacks
        for has_close_ups in (False, True):
            self._entries = legend.entries(frame, has_close_ups)
            self._legend_scale, height = _legend_room(style._replace(scale=1), self._entries, box)
            self.grids = self._grids(box._replace(bottom=box.bottom - height))
            if self.grids[0].tiers == 1:
                break

    def _grids(self, box: Box) -> list[Grid]:
        lanes = self.frame.lanes
        self._panes = _panes(box, len(lanes), self._stacks)
        first = self._panes[0]
        header_height = header.HEIGHT * max(unit_for(first), min(first.width / 330, FOR_A_HALL))
        above = min(header_height, first.height / 4) if len(lanes) > 1 else 0
        boxes = [each._replace(top=each.top + above) for each in self._panes]
        learners = [lane.scenario.learner for lane in lanes]
        wants_side = any(learner.samples_branches and learner.shape == "tree" for learner in learners)
        depth = max(lane.scenario.depth for lane in lanes)
        actions = self.frame.scenario.problem.count
        has_tree = any(learner.shape == "tree" for learner in learners)
        filled = actions / (1 << depth) if actions and not has_tree else 1
        return [_same_grid(each, depth, bool(actions), wants_side, self.map.magnified, filled) for each in boxes]

    def follow(self, seconds: float, pointers: Mapping[int, Pointers] | None = None) -> None:
        """Let the map catch up with the frame."""
        self.map.follow(self.grids[0], self.frame.lanes, _pointed_nodes(pointers or {}, self.frame), seconds)

    def scenes(
        self,
        progress: Sequence[float] = (),
        pointers: Mapping[int, Pointers] | None = None,
        *,
        is_fleeting: bool = False,
    ) -> list[Scene]:
        """Progress and pointers are by lane."""
        return [
            Scene(
                lane,
                self.map.layout(grid, lane),
                eased(progress[index]) if progress else 1.0,
                (pointers or {}).get(index, Pointers()),
                f"lane-{index + 1}-node-" if index else "node-",
                self.frame.scenario.is_race,
                is_fleeting,
                self.frame.twin_of(index),
            )
            for index, (lane, grid) in enumerate(zip(self.frame.lanes, self.grids, strict=True))
        ]

    def marks(self, scenes: Sequence[Scene]) -> list[Mark]:
        opacities = {root: each.opacity for root, each in self.map.close_ups.open.items()}
        marks = []
        for index, scene in enumerate(scenes):
            marks += pane.marks(self.style, scene, opacities)
            if len(scenes) > 1:
                band = self._panes[index]._replace(bottom=scene.layout.grid.box.top)
                marks += header.marks(self.style, self.frame, index, band)
        return marks + self.legend_marks()

    def legend_marks(self) -> list[Mark]:
        style = self.style._replace(scale=min(self.style.scale, self._legend_scale))
        within = self.box._replace(top=self.grids[-1].box.bottom)
        return _legend_marks(style, self._entries, within, self.frame.has_truth)


def _panes(box: Box, count: int, stacks: bool) -> list[Box]:
    if stacks:
        height = box.height / count
        return [box._replace(top=box.top + height * at, bottom=box.top + height * (at + 1)) for at in range(count)]
    width = box.width // count
    return [box._replace(left=box.left + width * at, right=box.left + width * (at + 1)) for at in range(count)]


def _pointed_nodes(pointers: Mapping[int, Pointers], frame: Frame) -> list[int]:
    """Those that the user, a lesson or Predict needs to have on the map."""
    callouts = [each.callout[0] for each in pointers.values() if each.callout]
    moves = [node for lane, each in pointers.items() for node in each.choices if node in frame.lanes[lane].moves]
    selected = [each.selected for each in pointers.values() if each.shows_selection]
    return selected + moves + callouts
