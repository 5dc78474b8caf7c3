"""The one map that all panes share. It opens close-ups where the learners, the truth and the user are."""

from collections.abc import Sequence
from dataclasses import replace

from gui.stage.map.close_ups import CloseUps
from gui.stage.map.grid import Grid
from gui.stage.map.layout import Layout
from simulation.core.tree import ROOT, leaf_holding, level
from simulation.debugger.snapshot import Snapshot

TRAIL = 12
HEAVY = 0.05
"""A close-up stays open while this much of the probability is in it."""


class SteadyMap:
    def __init__(self) -> None:
        self.follows = True
        self.is_held = False
        """While the user drags something, the map stays as it is."""
        self.pinned = 0
        """A node that the user has zoomed in on."""
        self.magnified = 0
        self.close_ups = CloseUps(())
        self._grid: Grid | None = None
        self._layouts: dict[object, Layout] = {}

    def forget(self) -> None:
        self.close_ups = CloseUps(())

    def follow(self, grid: Grid, lanes: Sequence[Snapshot], pointed: Sequence[int], seconds: float) -> None:
        """`pointed` are nodes that must show. With infinite `seconds`, nothing is left half open."""
        self._grid = grid
        asked = [self.pinned, *pointed]
        if grid.last_levels != self.close_ups.last_levels:
            self.close_ups = CloseUps(grid.last_levels)
            self._retrace(lanes, grid.depth)
        if self.follows and not self.is_held:
            wanted = _wanted(lanes, grid.depth, pointed, self.pinned)
            self.close_ups.show(wanted, lambda root: any(_is_heavy(lane, root) for lane in lanes))
        else:
            self.close_ups.show(asked, lambda root: True)
        self.close_ups.age(seconds)

    def _retrace(self, lanes: Sequence[Snapshot], depth: int) -> None:
        """Go through the recent steps, so that pictures of neighbouring steps agree even if made one by one."""
        lane = lanes[0]
        nodes = lane.recent["node"].tolist()
        for at, target in enumerate(lane.recent["target"].tolist(), 1):
            trail = nodes[max(at - _trail_length(lane), 0) : at][::-1]
            truth = [_true_leaf(lane, depth, target)]
            self.close_ups.show(truth + trail if len(lanes) > 1 else trail + truth)

    def layout(self, grid: Grid, lane: Snapshot) -> Layout:
        leaf_point = 0.0 if lane.scenario.learner.shape == "line" else 0.5
        key = (grid, self.close_ups.places, lane.scenario.depth, leaf_point)
        if key not in self._layouts:
            if len(self._layouts) > 32:
                self._layouts.clear()
            self._layouts[key] = Layout(*key)
        return self._layouts[key]

    def zoom_in(self, layout: Layout, node: int) -> None:
        """Open the next close-up on the way to a leaf. If the leaf shows already, give all nodes more room."""
        shown = layout.shown_for(node)
        if level(shown) < layout.depth:
            self.pinned = node >> (level(node) - level(shown) - 1)
            return
        self.pinned = node
        for more in range(self.magnified + 1, self.magnified + 6):
            if replace(layout.grid, magnified=more).last_levels != layout.grid.last_levels:
                self.magnified = more
                return

    def zoom_out(self) -> None:
        if self.magnified and self._grid:
            grid = self._grid
            while self.magnified and replace(grid, magnified=self.magnified).last_levels == grid.last_levels:
                self.magnified -= 1
        elif self.pinned:
            above = [at for at in self.close_ups.last_levels if at < level(self.pinned)]
            root = self.pinned >> (level(self.pinned) - above[-1]) if above else ROOT
            self.pinned = root if len(above) > 1 else 0
            self.close_ups.close(root)

    def pan(self, layout: Layout, across: int, leaf: int) -> None:
        """Move the user's close-up to the subtree beside it. If there is none yet, open one on the way to `leaf`."""
        above = [at for at in self.close_ups.last_levels[:-1] if at < level(self.pinned or ROOT)]
        if above:
            beside = self.pinned + (across << (level(self.pinned) - above[-1]))
            if beside > 0 and level(beside) == level(self.pinned):
                self.pinned = beside
        elif leaf and level(layout.shown_for(leaf)) < layout.depth:
            self.zoom_in(layout, leaf)

    def fit(self) -> None:
        while self.pinned or self.magnified:
            self.magnified = 0
            self.zoom_out()


def _trail_length(lane: Snapshot) -> int:
    return TRAIL + 1 if lane.scenario.learner.walks else 1


def _true_leaf(lane: Snapshot, depth: int, target: float) -> int:
    if not lane.has_truth:
        return 0
    return (1 << depth) + lane.truth.best_action if lane.scenario.problem.count else leaf_holding(target, depth)


def _is_heavy(lane: Snapshot, root: int) -> bool:
    """One that has not been read yet is given the benefit of the doubt."""
    return level(root) < lane.scenario.depth and bool(lane.at(root).get("weight", 1) >= HEAVY)


def _wanted(lanes: Sequence[Snapshot], depth: int, pointed: Sequence[int], pinned: int) -> list[int]:
    """Nodes to show, the most wanted first. In a race the truth comes before any one learner."""
    learners = [lane.node for lane in lanes]
    trails = [node for lane in lanes for node in lane.recent["node"][-_trail_length(lane) :][::-1].tolist()]
    truth = [_true_leaf(lanes[0], depth, lanes[0].truth.target)]
    moves = [node for lane in lanes for node in lane.moves]
    sampled = [lane.sampled for lane in lanes if lane.phase is not None]
    if len(lanes) > 1:
        return [pinned, *pointed, *sampled, *truth, *learners, *trails]
    return [pinned, *pointed, *learners, *sampled, *trails, *truth, *moves]
