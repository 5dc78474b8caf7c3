"""Keeps one run in line with a list of interventions as it moves through time.

Most changes are made in the run's memory, once, and so rewind with it. A truth that does not move is kept outside the
memory, where a million rewards need no copy in each checkpoint. Changes to that are made and taken back here.
"""

from bisect import bisect_right

import numpy as np

from simulation.core.parameters import Values
from simulation.debugger.interventions import Intervention
from simulation.engine.machine import NEVER, best_actions
from simulation.problems.line import TARGET
from simulation.run import Run


def _moment_of(change: Intervention) -> int:
    return change.at


class Intervener:
    def __init__(self, run: Run, lane: int) -> None:
        self._run = run
        self._lane = lane
        self._truth_name = run.scenario.problem.truth_parameter.name
        self._outside_memory: list[Intervention] = []
        self._overwritten: list[float] = []  # by those of them that have been made
        self._changed_eras: set[int] = set()
        self.changes: list[Intervention] = []
        self.truth_version = 0
        """Goes up whenever the truth outside the memory has changed."""

    def adopt(self, interventions: tuple[Intervention, ...], since: int) -> None:
        """A new list, in order of time, that differs from the last one from the moment `since` on."""
        self._patch_truth(min(len(self._overwritten), bisect_right(self._outside_memory, since - 1, key=_moment_of)))
        self.changes = [each for each in interventions if not each.is_answer]
        if not self._run.model.move:
            self._outside_memory = [each for each in self.changes if each.what == self._truth_name]
        answers = sorted((each.index, int(each.value)) for each in interventions if each.is_answer)
        self._run.machine = self._run.machine._replace(script=np.array([*answers, (NEVER, 0)]))
        state = self._run.machine.run
        state.changed_until = min(state.changed_until, since - 1)

    def next_after(self, clock: int) -> int:
        due = bisect_right(self.changes, clock, key=_moment_of)
        return self.changes[due].at if due < len(self.changes) else NEVER

    def catch_up(self, clock: int) -> None:
        """Make the changes up to this moment that the run lacks. Doing so twice changes nothing."""
        m = self._run.machine
        m.run.script_at = int(np.searchsorted(m.script[:, 0], m.run.queries))
        m.run.script_query = m.script[m.run.script_at, 0]
        made = bisect_right(self.changes, m.run.changed_until, key=_moment_of)
        due = bisect_right(self.changes, clock, key=_moment_of)
        for change in self.changes[made:due]:
            self._change_memory(change)
        m.run.changed_until = self.changes[due - 1].at if due else -1
        self._patch_truth(bisect_right(self._outside_memory, clock, key=_moment_of))
        if self._changed_eras:
            eras = sorted(self._changed_eras)
            m.best[eras] = best_actions(m.truth[eras])
            self._changed_eras.clear()
            self.truth_version += 1

    def _change_memory(self, change: Intervention) -> None:
        m = self._run.machine
        if change.what == self._truth_name:
            if self._run.model.move:
                m.truth[change.era, change.index] = change.value
            if change.what == TARGET.name:  # shares of time count from here, as after a switch
                m.run.era_start = m.run.step
        elif any(change.what == each.name for each in self._run.scenario.environment.changeable):
            m.e[change.what] = change.value
        elif change.index == self._lane:
            self._run.set_parameters(self._parameters_after(change))

    def _parameters_after(self, change: Intervention) -> Values:
        """All of them, since a learner's `configure` may have converted any in place."""
        values = dict(self._run.scenario.values)
        for each in self.changes[: bisect_right(self.changes, change.at, key=_moment_of)]:
            if each.what in values and each.index == self._lane:
                values[each.what] = each.value
        return values

    def _patch_truth(self, count: int) -> None:
        """Until just the first `count` changes outside the memory are in place."""
        truth = self._run.machine.truth
        while len(self._overwritten) > count:
            change = self._outside_memory[len(self._overwritten) - 1]
            truth[change.era, change.index] = self._overwritten.pop()
            self._changed_eras.add(change.era)
        for change in self._outside_memory[len(self._overwritten) : count]:
            self._overwritten.append(truth[change.era, change.index])
            truth[change.era, change.index] = change.value
            self._changed_eras.add(change.era)
