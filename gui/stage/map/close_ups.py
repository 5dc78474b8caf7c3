"""Which close-ups are open, and in which slots. One that is open never changes its slot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gui.stage.map.grid import SLOTS
from simulation.core.tree import contains, level, point_in

FADE_SECONDS = 0.25
FIRST_OPACITY = 0.3
LINGER_SECONDS = 1.0
"""So that a walker who keeps crossing a border does not make its close-up blink."""


@dataclass
class CloseUp:
    root: int
    slot: int
    opacity: float = FIRST_OPACITY
    unwanted_for: float | None = None


class CloseUps:
    def __init__(self, last_levels: tuple[int, ...]) -> None:
        self.last_levels = last_levels
        self.open: dict[int, CloseUp] = {}
        """By root."""

    @property
    def places(self) -> tuple[tuple[int, int], ...]:
        return tuple(sorted((each.root, each.slot) for each in self.open.values()))

    @property
    def is_changing(self) -> bool:
        return any(each.opacity < 1 or each.unwanted_for is not None for each in self.open.values())

    def show(self, nodes: Sequence[int], is_worth_keeping: Callable[[int], bool] = lambda root: False) -> None:
        """Open what these nodes need, as far as the slots go. The earlier ones win."""
        above: list[int] = []
        for at in self.last_levels[:-1]:
            roots = [node >> (level(node) - at) for node in nodes if level(node) > at]
            roots += [root for root in self.open if level(root) == at and is_worth_keeping(root)]
            roots = [root for root in dict.fromkeys(roots) if self._hangs_from(above, root)][:SLOTS]
            new = sorted(root for root in roots if root not in self.open)
            for slot, root in enumerate(new):
                self._open(root, roots, slot if len(new) == SLOTS else self._nearest_slot(root))
            for each in self.open.values():
                if level(each.root) == at:
                    each.unwanted_for = None if each.root in roots else each.unwanted_for or 0.0
            above = roots

    def _hangs_from(self, above: list[int], root: int) -> bool:
        return level(root) == self.last_levels[0] or any(contains(each, root) for each in above)

    def _nearest_slot(self, root: int) -> int:
        """Under the close-up that it hangs from, or on its own side of the line."""
        parents = [each for each in self.open.values() if contains(each.root, root)]
        return max(parents, key=lambda each: each.root).slot if parents else int(SLOTS * point_in(root, 0.5))

    def _open(self, root: int, wanted: list[int], nearest: int) -> None:
        """In the nearest slot that no wanted close-up holds."""
        held = {each.slot: each.root for each in self.open.values() if level(each.root) == level(root)}
        slot = min(
            (slot for slot in range(SLOTS) if held.get(slot) not in wanted), key=lambda slot: abs(slot - nearest)
        )
        if slot in held:
            self.close(held[slot])
        self.open[root] = CloseUp(root, slot)

    def close(self, root: int) -> None:
        self.open = {other: each for other, each in self.open.items() if not contains(root, other)}

    def age(self, seconds: float) -> None:
        for each in list(self.open.values()):
            if each.unwanted_for is not None:
                each.unwanted_for += seconds
            is_closing = (each.unwanted_for or 0) > LINGER_SECONDS
            each.opacity = min(each.opacity + (-seconds if is_closing else seconds) / FADE_SECONDS, 1)
            if each.opacity <= 0:
                self.close(each.root)
