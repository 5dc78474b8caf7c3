"""A learner that asks, and is told the answers by your own code or measurements."""

import copy
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from simulation.core.errors import InputError, unknown
from simulation.core.events import CONVERGED, STEP_DONE
from simulation.core.parameters import Parameter, check_table
from simulation.engine import linking
from simulation.engine.by_hand import ask_once, tell_once
from simulation.learners import LEARNERS
from simulation.problems.actions import ACTIONS
from simulation.problems.evidence import Evidence, central_interval
from simulation.run import Run
from simulation.scenario import Scenario

HONEST = Parameter("honest", "Honest", True, "Answers are true more often than not.", bool)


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
        self._is_line = declared.problem == "line"
        if self._is_line and actions is not None:
            raise InputError(f"{learner} takes between=(low, high), and no actions.")
        if not self._is_line and (actions is None or between is not None):
            raise InputError(f"{learner} takes actions=, and no range.")
        self._low, self._high = _checked_range(between)
        self._actions = _listed(actions)
        # The environment is never asked. It only gives the tree its size, so no rate may be chosen to suit it.
        unused = {"p": 1, "target": 0} if self._is_line else {"rewards": "random", "actions": len(self._actions)}
        given = {**declared.for_fixed_problem, **parameters}
        values = check_table(given, declared.parameters, learner, actions=len(self._actions))
        document = {"environment": unused, "learner": {"name": learner, **values}, "seed": seed}
        self._run = Run(Scenario.parse(document), track_time=False)
        self._is_honest: bool = HONEST.check(honest)
        stands_still = declared.for_fixed_problem.items() <= values.items()
        self._checks_the_ends = declared.holds_belief and self._is_honest and stands_still
        self._evidence = Evidence(self._run.scenario.depth)
        self._trials: Counter[int] = Counter()
        self._rewards: Counter[int] = Counter()
        self._question: Any = None
        self._result: int | None = None
        self.steps = self.queries = 0
        self.converged = False

    def __copy__(self) -> "Agent":
        """A copy goes on by itself. Only the user's actions are shared."""
        return copy.deepcopy(self, {id(self._actions): self._actions})

    def ask(self) -> Any:
        """The action to try, or the point to ask about. It stays the same until `tell` is called."""
        if self._question is None and (end := self._end_to_check()) is not None:
            self._question = end
        while self._question is None:
            self._question = linking.kernel(ask_once, self._run.learner)(self._run.machine)
            if not self._is_line and self._question >= len(self._actions):
                self._learn(0)  # padding is always penalised
        return self._scaled(self._question) if self._is_line else self._actions[self._question]

    def _end_to_check(self) -> float | None:
        """Near a smooth threshold, answers are coin flips. Only a few from far away tell that from no target at all."""
        root = math.isqrt(self.queries + 1)
        is_due = root > 1 and root**2 == self.queries + 1
        return float(root % 2) if is_due and self._checks_the_ends else None

    def tell(self, answer: bool) -> None:
        """True for a reward, or for 'the target is at or above that point'."""
        if self._question is None:
            raise InputError("There is no question to answer. Call ask() first.")
        if not isinstance(answer, int | float | np.generic) or answer not in (0, 1):
            raise InputError(f"The answer must be True or False, not {answer!r}.")
        was_a_check = self._end_to_check() is not None
        self.queries += 1
        told = int(answer)
        if self._is_line:
            self._evidence.add(self._question, told)
            if self._is_honest and self._evidence.points_beyond(self._question):
                # No rule expects a target outside the line. To the learner, it lies just inside this end.
                told = int(self._question == 0)
        else:
            self._trials[self._question] += 1
            self._rewards[self._question] += told
        if was_a_check:
            self._question = None
        else:
            self._learn(told)

    def _learn(self, answer: int) -> None:
        events = linking.kernel(tell_once, self._run.learner)(self._run.machine, answer)
        self._question = None
        self.steps += bool(events & STEP_DONE)
        if events & CONVERGED and not self.converged:
            self.converged = True
            self._result = int(self._run.machine.s.result)

    def _scaled(self, point: float) -> float:
        return self._low + point * (self._high - self._low)

    @property
    def estimate(self) -> float:
        """On the line: its guess at the target."""
        return self._scaled(self._run.estimate)

    @property
    def result(self) -> Any:
        """For actions: the one that it converged on, or None."""
        return None if self._is_line or self._result is None else self._actions[self._result]

    @property
    def interval(self) -> tuple[float, float] | None:
        """On the line: a 95% interval for the target, or None if the learner holds no belief."""
        if not self._run.learner.holds_belief:
            return None
        if self._checks_the_ends:
            low, high = self._evidence.interval()
        else:
            low, high = central_interval(self._run.leaves()["value"])
        return self._scaled(min(low, self._run.estimate)), self._scaled(max(high, self._run.estimate))

    @property
    def doubt(self) -> str | None:
        """A sentence on why its result should not be trusted, or None."""
        return self._doubt_on_the_line() if self._is_line else self._doubt_about_actions()

    def _doubt_on_the_line(self) -> str | None:
        leaf = 2.0**-self._run.scenario.depth
        for end, side in ((0.0, "below"), (1.0, "above")):
            is_at_the_end = abs(self._run.estimate - end) < leaf and not self._evidence.points_inside(end)
            if is_at_the_end or (self._is_honest and self._evidence.points_beyond(end)):
                return (
                    f"The answers put the target at or {side} {self._scaled(end):g}, the end of the range. "
                    "Widen `between`, and check that True means 'the target is at or above this point'."
                )
        if self._checks_the_ends and self._evidence.looks_like_noise():
            return "So far the answers look like coin flips, wherever it asks. There may be no target to find."
        return None

    def _doubt_about_actions(self) -> str | None:
        if self._result is None:
            return None
        if untried := len(self._actions) - len(self._trials):
            return f"It converged without ever trying {untried:,} of the actions. Use a slower rate."
        rates = {action: self._rewards[action] / trials for action, trials in self._trials.items()}
        leader = max(rates, key=rates.__getitem__)
        if rates[leader] > rates[self._result]:
            return (
                f"It converged on {self.result!r}, which was rewarded in {rates[self._result]:.1%} of its trials, "
                f"but {self._actions[leader]!r} was in {rates[leader]:.1%}."
            )
        return None


def _checked_range(between: Any) -> tuple[float, float]:
    try:
        low, high = (0.0, 1.0) if between is None else map(float, between)
    except (TypeError, ValueError):
        low = high = math.nan
    if not -math.inf < low < high < math.inf:
        raise InputError(f"between must be a low and a higher number, not {between}.", "between")
    return low, high


def _listed(actions: Any) -> Sequence[Any]:
    if actions is None:
        return ()
    if isinstance(actions, Integral) or not isinstance(actions, Iterable):
        return range(1, ACTIONS.check(actions) + 1)
    return list(actions)
