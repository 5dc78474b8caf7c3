"""What-if changes to a run. They are part of its definition, so they replay exactly."""

from dataclasses import dataclass

import numpy as np

from simulation.core.errors import InputError
from simulation.core.parameters import Parameter, count
from simulation.engine.machine import NEVER, best_actions
from simulation.problems import Actions, line
from simulation.problems.actions import REWARD
from simulation.run import Run
from simulation.scenario import Scenario

ANSWER = count("answer", "Answer", None, "1 for a reward or Right, else 0.", 0, 1)
ANSWER_WORDS = {"line": ("Left", "Right"), "actions": ("Penalty", "Reward")}
"""What the answers 0 and 1 are called. Users see only these, since the publications write 0 for a reward."""


@dataclass(frozen=True)
class Intervention:
    at: int
    """It takes effect when the clock stands here, before the next step."""
    what: str
    """target, p, rewards, answer, or the name of a learning rate."""
    value: float
    index: int = 0
    """The action or the query, counted from 0; for a learning rate, the learner."""
    era: int = 0
    """Which of a switching environment's targets or lists it changes."""

    @property
    def key(self) -> tuple[int, str, int, int]:
        return self.at, self.what, self.index, self.era

    def check(self, scenario: Scenario) -> "Intervention":
        environment = scenario.environment
        allowed: dict[str, tuple[Parameter, int]]
        if isinstance(environment, Actions):
            allowed, eras = {"rewards": (REWARD, environment.count)}, len(environment.rewards)
        else:
            allowed, eras = {"target": (line.TARGET, 1), "p": (line.P, 1)}, len(environment.targets)
        if not scenario.is_race:
            allowed["answer"] = (ANSWER, NEVER)
        if self.index < len(scenario.entrants):
            parameters = scenario.entrants[self.index].learner.parameters
            allowed |= {each.name: (each, len(scenario.entrants)) for each in parameters if each.is_rate}
        if self.what not in allowed or self.index >= allowed[self.what][1] or self.era >= eras:
            raise InputError(f"This run has no '{self.what}' number {self.index + 1} to change.", self.what)
        allowed[self.what][0].check(self.value)
        return self

    def describe(self, problem: str) -> str:
        if self.what == "answer":
            word = ANSWER_WORDS[problem][int(self.value)]
            if problem == "actions":
                return f"you gave a {word.lower()} for the next trial"
            return f"you answered {word} to query {self.index + 1:,}"
        subject = f"reward of action {self.index + 1}" if self.what == "rewards" else self.what
        return f"{subject} set to {self.value:g}"


class Intervener:
    """Keeps one run in line with a list of interventions as it moves through time."""

    def __init__(self, run: Run, lane: int) -> None:
        self._run, self._lane = run, lane
        self._originals: dict[tuple[int, int], float] = {}
        self.changes: list[Intervention] = []
        self.truth_version = 0
        self.values = run.scenario.values
        """The learner's parameters at this moment."""

    def adopt(self, interventions: tuple[Intervention, ...]) -> None:
        self.changes = [each for each in interventions if each.what != "answer"]
        answers = sorted((each.index, int(each.value)) for each in interventions if each.what == "answer")
        self._run.machine = self._run.machine._replace(script=np.array([*answers, (NEVER, 0)]))

    def next_after(self, clock: int) -> int:
        return min((each.at for each in self.changes if each.at > clock), default=NEVER)

    def catch_up(self, clock: int) -> None:
        """Put the run as the interventions up to this moment leave it. Doing so twice changes nothing."""
        m = self._run.machine
        m.run.script_at = np.searchsorted(m.script[:, 0], m.run.queries)
        m.run.script_query = m.script[m.run.script_at, 0]
        cells, values = dict(self._originals), dict(self._run.scenario.values)
        for each in self.changes:
            if each.at > clock:
                break
            if each.what == "p":
                cells |= {(era, line.P_COLUMN): each.value for era in range(len(m.truth))}
            elif each.what == "rewards":
                cells[each.era, each.index] = each.value
            elif each.what == "target":
                cells[each.era, line.TARGET_COLUMN] = each.value
                if each.at > m.run.target_moved_at:
                    m.run.target_moved_at, m.run.era_start = each.at, m.run.step
            elif each.index == self._lane:
                values[each.what] = each.value
        self.values = values
        self._run.set_parameters(values)
        if any(m.truth[cell] != value for cell, value in cells.items()):
            for cell, value in cells.items():
                self._originals.setdefault(cell, m.truth[cell])
                m.truth[cell] = value
            m.best[:] = best_actions(m.truth)
            self.truth_version += 1
