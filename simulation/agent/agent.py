"""Ask and tell, for either problem."""

import copy
from collections.abc import Iterable
from typing import Any

import numpy as np

from simulation.agent.on_actions import ActionsStudy
from simulation.agent.on_line import LineStudy
from simulation.agent.study import Study
from simulation.core.errors import InputError, unknown
from simulation.core.events import CONVERGED, STEP_DONE
from simulation.core.parameters import Parameter, check_table
from simulation.engine.by_hand import ask_once, tell_once
from simulation.learners import LEARNERS
from simulation.run import Run
from simulation.scenario import Scenario

HONEST = Parameter("honest", "Honest", True, "Answers are true more often than not.", bool)
STUDIES: dict[str, type[Study]] = {"actions": ActionsStudy, "line": LineStudy}


class Agent:
    """`actions` is a count or a list of anything. A learner for the line takes a range `between` instead.

    Its defaults suit a problem that stands still. With `honest=False`, the learner may decide that it is lied to.
    """

    def __init__(
        self,
        learner: str,
        *,
        actions: int | Iterable[Any] | None = None,
        between: tuple[float, float] | None = None,
        seed: int = 1,
        honest: bool = True,
        **parameters: Any,
    ) -> None:
        if learner not in LEARNERS:
            raise unknown("learner", learner, LEARNERS, "If it is your own, load its file first.")
        declared = LEARNERS[learner]
        self._study = STUDIES[declared.problem](learner, actions, between)
        # Every value is filled in here, so that no rate is chosen to suit an environment that is never asked.
        given = {**declared.for_fixed_problem, **parameters}
        values = check_table(given, declared.parameters, learner, actions=len(self._study.actions))
        document = {"environment": self._study.placeholder, "learner": {"name": learner, **values}, "seed": seed}
        self._run = Run(Scenario.parse(document), track_time=False)
        self._study.begin(self._run, HONEST.check(honest))
        self._question: Any = None
        self._result: int | None = None
        self.steps = self.queries = 0
        self.converged = False

    def __copy__(self) -> "Agent":
        """A copy goes on by itself. Only the user's actions are shared."""
        return copy.deepcopy(self, {id(self._study.actions): self._study.actions})

    def ask(self) -> Any:
        """The action to try, or the point to ask about. It stays the same until `tell` is called."""
        if self._question is None:
            self._question = self._study.own_question(self.queries)
        while self._question is None:
            self._question = self._run.loop(ask_once)(self._run.machine)
            if self._study.is_padding(self._question):
                self._learn(0)
        return self._study.as_given(self._question)

    def tell(self, answer: bool) -> None:
        """True for a reward, or for 'the target is at or above that point'."""
        if self._question is None:
            raise InputError("There is no question to answer. Call ask() first.")
        if not isinstance(answer, int | float | np.generic) or answer not in (0, 1):
            raise InputError(f"The answer must be True or False, not {answer!r}.")
        to_tell = self._study.hear(self._question, int(answer))
        if self._study.own_question(self.queries) is None:
            self._learn(to_tell)
        self._question = None
        self.queries += 1

    def _learn(self, answer: int) -> None:
        events = self._run.loop(tell_once)(self._run.machine, answer)
        self._question = None
        self.steps += bool(events & STEP_DONE)
        if events & CONVERGED and not self.converged:
            self.converged = True
            self._result = int(self._run.machine.s.result)

    @property
    def estimate(self) -> float | None:
        """On the line: its guess at the target."""
        return self._study.estimate()

    @property
    def result(self) -> Any:
        """For actions: the one that it converged on, or None."""
        return self._study.actions[self._result] if self._study.actions and self._result is not None else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """On the line: a 95% interval for the target, or None if the learner holds no belief."""
        return self._study.interval()

    @property
    def doubt(self) -> str | None:
        """A sentence on why its result should not be trusted, or None."""
        return self._study.doubt(self._result)
