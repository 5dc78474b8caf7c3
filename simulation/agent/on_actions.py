"""An agent's actions, and how each has done."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from simulation.agent.study import Study
from simulation.core.errors import InputError
from simulation.problems.reward_sources import ACTIONS, RANDOM
from simulation.run import Run


class ActionsStudy(Study):
    def __init__(self, learner: str, actions: Any, between: Any) -> None:
        if actions is None or between is not None:
            raise InputError(f"{learner} takes actions=, and no range.")
        self.actions = list(actions) if isinstance(actions, Iterable) else range(1, ACTIONS.check(actions) + 1)
        self.placeholder = {"rewards": RANDOM, "actions": ACTIONS.check(len(self.actions))}

    def begin(self, run: Run, is_honest: bool) -> None:
        self._trials: Counter[int] = Counter()
        self._rewards: Counter[int] = Counter()

    def is_padding(self, question: int) -> bool:
        return question >= len(self.actions)

    def as_given(self, question: int) -> Any:
        return self.actions[question]

    def hear(self, question: int, answer: int) -> int:
        self._trials[question] += 1
        self._rewards[question] += answer
        return answer

    def doubt(self, result: int | None) -> str | None:
        if result is None:
            return None
        if untried := len(self.actions) - len(self._trials):
            return f"It converged without ever trying {untried:,} of the actions. Use a slower rate."
        rates = {action: self._rewards[action] / trials for action, trials in self._trials.items()}
        leader = max(rates, key=rates.__getitem__)
        if rates[leader] > rates[result]:
            return (
                f"It converged on {self.actions[result]!r}, which was rewarded in {rates[result]:.1%} of its trials, "
                f"but {self.actions[leader]!r} was in {rates[leader]:.1%}."
            )
        return None
