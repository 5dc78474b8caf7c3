"""A learner that asks, and is told the answers by your own code or measurements."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from simulation.engine import linking
from simulation.engine.by_hand import ask_once, tell_once
from simulation.errors import InputError
from simulation.events import CONVERGED, STEP_DONE
from simulation.learners import LEARNERS
from simulation.problems.actions import ACTIONS
from simulation.run import Run
from simulation.scenario import Scenario


class Agent:
    """`actions` is a count or a list of anything. A learner for the line takes a range `between` instead."""

    def __init__(
        self,
        learner: str,
        *,
        actions: int | Sequence[Any] | None = None,
        between: tuple[float, float] | None = None,
        seed: int = 1,
        **parameters: Any,
    ) -> None:
        is_line = LEARNERS[learner].problem == "line" if learner in LEARNERS else actions is None
        if is_line != (actions is None) or (between and not is_line):
            raise InputError(
                f"{learner} takes " + ("between=(low, high), and no actions." if is_line else "actions=, and no range.")
            )
        self._low, self._high = between or (0.0, 1.0)
        if not -math.inf < self._low < self._high < math.inf:
            raise InputError(f"between must be a low and a higher number, not {between}.", "between")
        self._actions = range(1, actions + 1) if isinstance(actions, int) else () if actions is None else list(actions)
        # The environment is never asked; it only gives the tree its size.
        unused = (
            {"p": 1, "target": 0} if is_line else {"rewards": "random", "actions": ACTIONS.check(len(self._actions))}
        )
        self._run = Run(
            Scenario.parse({"environment": unused, "learner": {"name": learner, **parameters}, "seed": seed}),
            track_time=False,
        )
        self._ask, self._tell = (linking.kernel(loop, self._run.learner) for loop in (ask_once, tell_once))
        self._question: Any = None
        self._result: int | None = None
        self.steps = self.queries = 0
        self.converged = False

    def ask(self) -> Any:
        """The action to try, or the point to ask about. It stays the same until `tell` is called."""
        while self._question is None:
            self._question = self._ask(self._run.machine)
            if self._actions and self._question >= len(self._actions):
                self._learn(0)  # padding is always penalised
        return self._actions[self._question] if self._actions else self._scaled(self._question)

    def tell(self, answer: bool) -> None:
        """True for a reward, or for 'the target is at or above that point'."""
        if self._question is None:
            raise InputError("There is no question to answer. Call ask() first.")
        if not isinstance(answer, int | float | np.generic) or answer not in (0, 1):
            raise InputError(f"The answer must be True or False, not {answer!r}.")
        self.queries += 1
        self._learn(int(answer))

    def _learn(self, answer: int) -> None:
        events, self._question = self._tell(self._run.machine, answer), None
        self.steps += bool(events & STEP_DONE)
        if events & CONVERGED and not self.converged:
            self.converged, self._result = True, int(self._run.machine.s.result)

    def _scaled(self, point: float) -> float:
        return self._low + point * (self._high - self._low)

    @property
    def estimate(self) -> float:
        """On the line: its guess at the target."""
        return self._scaled(self._run.estimate)

    @property
    def result(self) -> Any:
        """For actions: the one that it converged on, or None."""
        return self._actions[self._result] if self._actions and self._result is not None else None
