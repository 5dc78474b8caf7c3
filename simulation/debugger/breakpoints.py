"""What a run can be stopped on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulation.core import events
from simulation.core.errors import InputError
from simulation.core.rules import Records
from simulation.core.tree import ROOT, level
from simulation.engine import watches
from simulation.scenario import Scenario


class Kind(NamedTuple):
    label: str
    """With {node} and {value} where it takes them."""
    event: int = 0
    watch: int | None = None
    problem: str = ""

    @property
    def takes_node(self) -> bool:
        return self.watch not in (None, watches.AT_STEP)

    @property
    def takes_value(self) -> bool:
        return self.watch in (watches.VALUE_CROSSES, watches.BRANCH_CROSSES, watches.AT_STEP)


KINDS = {
    "jump": Kind("a jump", events.JUMP),
    "lie": Kind("a lie", events.LIE, problem="line"),
    "switch": Kind("a switch", events.SWITCH),
    "pursued": Kind("a change of pursued action", events.PURSUED_CHANGED),
    "convergence": Kind("convergence", events.CONVERGED),
    "enter": Kind("entering {node}", watch=watches.ENTERS, problem="line"),
    "leave": Kind("leaving {node}", watch=watches.LEAVES, problem="line"),
    "tried": Kind("a trial of {node}", watch=watches.TRIED, problem="actions"),
    "value": Kind("the value of {node} crossing {value}", watch=watches.VALUE_CROSSES),
    "branch": Kind(
        "the branch probability of {node} crossing {value}", watch=watches.BRANCH_CROSSES, problem="actions"
    ),
    "step": Kind("step {value}", watch=watches.AT_STEP),
}


def possible_kinds(scenario: Scenario) -> list[str]:
    """The kinds that can happen to this scenario's learner."""
    can_happen = scenario.learner.emits | events.LIE | (events.SWITCH if scenario.problem.schedule.every else 0)
    return [
        name
        for name, kind in KINDS.items()
        if kind.problem in ("", scenario.problem.kind) and (not kind.event or kind.event & can_happen)
    ]


@dataclass(frozen=True)
class Breakpoint:
    kind: str
    node: int = ROOT
    value: float = 0
    enabled: bool = True

    def fits(self, scenario: Scenario) -> bool:
        """Whether the tree of some learner of the scenario has this node."""
        return any(level(self.node) <= solo.depth for solo in scenario.solos())

    def check(self, scenario: Scenario) -> "Breakpoint":
        if KINDS[self.kind].problem not in ("", scenario.problem.kind) or not self.fits(scenario):
            raise InputError(f"This run cannot break on {self.describe(scenario)}.", "kind")
        if self.kind == "step" and not (self.value >= 1 and self.value == int(self.value)):
            raise InputError(f"The step must be a whole number from 1, not {self.value:g}.", "value")
        if self.kind != "step" and not 0 <= self.value <= 1:
            raise InputError(f"A probability must be a number from 0 to 1, not {self.value:g}.", "value")
        return self

    def describe(self, scenario: Scenario) -> str:
        node = scenario.problem.short_name(self.node, scenario.depth)
        text = KINDS[self.kind].label.format(node=node, value=f"{self.value:,.15g}")
        return text if self.fits(scenario) else f"{text} (not in this learner's tree)"


class Alarm(NamedTuple):
    """Breakpoints as the stepping loop takes them."""

    stop_on: int
    watches: Records
    armed: tuple[Breakpoint, ...]

    @classmethod
    def of(cls, breakpoints: Iterable[Breakpoint]) -> "Alarm":
        stop_on = 0
        rows = []
        armed = tuple(each for each in breakpoints if each.enabled)
        for each in armed:
            kind = KINDS[each.kind]
            stop_on |= kind.event or events.WATCH_HIT
            if kind.watch is not None:
                rows.append((kind.watch, int(each.value) if each.kind == "step" else each.node, each.value, 0, 0))
        return cls(stop_on, np.array(rows, watches.WATCH), armed)

    def triggered(self, hit: int) -> list[Breakpoint]:
        """The breakpoints behind the events that have just stopped the loop."""
        fired = iter(self.watches["fired"])
        return [
            each for each in self.armed if (KINDS[each.kind].event & hit if KINDS[each.kind].event else next(fired))
        ]


SILENT = Alarm.of(())
