"""One lane's crowd: exact where that can be had and else from seeds, with the stretches of it that are known."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from simulation.core.errors import InputError
from simulation.core.parameters import count
from simulation.core.tree import Floats
from simulation.core.work import Work, finish
from simulation.debugger.crowds.changes import agree_until
from simulation.debugger.crowds.limits import FOR_PICTURES, FOR_PROGRAMS, Limits
from simulation.debugger.crowds.seeded import SeededCrowd
from simulation.debugger.crowds.spreads import Stretch
from simulation.debugger.ledger import Changes, Ledger
from simulation.engine.machine import NEVER
from simulation.scenario import Scenario

if TYPE_CHECKING:
    from simulation.debugger.crowds.solved import SolvedCrowd

STEP = count("step", "Step", None, "The step after which the crowd stands.", low=0)
STRETCHES_KEPT = 5


def has_crowd(scenario: Scenario) -> bool:
    """Answers from outside cannot be had for other runs."""
    is_walker = not scenario.learner.probability and not scenario.problem.count
    return is_walker and not scenario.environment.model.outside


class Crowd:
    """One thread may `find` while another one is at `fill`."""

    def __init__(
        self, scenario: Scenario, lane: int = 0, by_queries: bool = False, limits: Limits = FOR_PICTURES
    ) -> None:
        self._case = (scenario, lane, by_queries)
        self._limits = limits
        self._rates = {each.name for each in scenario.learner.parameters if each.is_rate}
        self._ledger = Ledger()
        self._stretches: tuple[Stretch, ...] = ()
        self._holding: tuple[tuple[Stretch, ...], Changes, list[int]] = ((), (), [])
        self.stretch_length = 0
        """Of the one that was last worked out."""
        self._given_up: tuple[int, Changes] | None = None

    @cached_property
    def _solved(self) -> "SolvedCrowd | None":
        if self._case[0].learner.markov:
            from simulation.debugger.crowds.solved import SolvedCrowd  # scipy is slow to import

            with suppress(InputError):
                return SolvedCrowd(*self._case, self._limits)
        return None

    @cached_property
    def _seeded(self) -> SeededCrowd:
        return SeededCrowd(*self._case, self._limits.seconds)

    def sources(self, changes: Changes) -> Iterator["SolvedCrowd | SeededCrowd"]:
        """The better one first. A new rate makes another chain, so it leaves only seeds."""
        self._ledger.follow(changes)
        changes_rate = any(self._ledger.in_force(NEVER, name) for name in self._rates)
        if not changes_rate and self._solved:
            yield self._solved
        yield self._seeded

    def find(self, moment: int, changes: Changes) -> tuple[int, Stretch] | None:
        """The known moment that is nearest to this one."""
        known = []
        for stretch, last in self._hold_until(changes):
            if stretch.first <= last:
                known.append((min(max(moment, stretch.first), last), stretch))
        return min(known, key=lambda found: abs(found[0] - moment), default=None)

    def _hold_until(self, changes: Changes) -> Iterator[tuple[Stretch, int]]:
        """Each stretch, with the last moment at which it holds. A frame asks this many times over."""
        stretches = self._stretches
        for_stretches, for_changes, lasts = self._holding
        if for_stretches is not stretches or for_changes is not changes:
            lasts = [min(each.last, agree_until(each.changes, changes)) for each in stretches]
            self._holding = (stretches, changes, lasts)
        return zip(stretches, lasts, strict=True)

    def knows(self, moment: int, changes: Changes) -> bool:
        found = self.find(moment, changes)
        return found is not None and found[0] == moment

    def is_too_far(self, moment: int, changes: Changes) -> bool:
        given_up = self._given_up
        return given_up is not None and moment >= given_up[0] and given_up[1] == changes

    def fill(self, moment: int, changes: Changes, furthest: int = NEVER) -> Work[None]:
        """Afterwards it knows the moment, or that it is too far."""
        for source in self.sources(changes):
            first = max(moment - 1, 0) // source.stretch_length * source.stretch_length
            last = min(first + source.stretch_length, furthest)
            if stretch := (yield from source.stretch(first, last, changes)):
                others = [each for each in self._stretches if each.first != first]
                self._stretches = (stretch, *others[: STRETCHES_KEPT - 1])
                self.stretch_length = source.stretch_length
                self._given_up = None
                return
        self._given_up = (min(first, moment), changes)


def crowd(scenario: Scenario, step: int) -> Floats:
    """For a walker, by node: the chance that it stands there after that step. Of a race, for its first learner."""
    if not isinstance(scenario, Scenario):
        raise InputError("crowd needs a Scenario, such as simulation.load('jumps-chase').", "scenario")
    step = STEP.check(step.item() if hasattr(step, "item") else step)
    solo = scenario.solos()[0]
    if solo.environment.model.outside:
        raise InputError(f"The answers of '{solo.environment.model.name}' come from outside, so it has no crowd.")
    if not has_crowd(solo):
        raise InputError(
            f"{solo.learner.title} is no walker, so it has no crowd. Run.leaves() gives its own probabilities.", "name"
        )
    for source in Crowd(solo, limits=FOR_PROGRAMS._replace(last_moment=step)).sources(()):
        if stretch := finish(source.stretch(step, step, ())):
            return stretch.at(step).everywhere(solo.depth)
    raise InputError(f"Step {step:,} is too far to follow this crowd to. Choose an earlier one.", "step")
