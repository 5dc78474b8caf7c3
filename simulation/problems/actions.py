"""Find the action that is rewarded most often."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from simulation.core.difficulty import Difficulty
from simulation.core.errand import reporting
from simulation.core.errors import InputError
from simulation.core.events import CONVERGED, PURSUED_CHANGED
from simulation.core.notation import one_line, subscript, whereabouts
from simulation.core.notes import Note
from simulation.core.parameters import Values, check_table
from simulation.core.rules import Records
from simulation.core.samples import Sample
from simulation.core.tree import Floats, level, position
from simulation.files.tables import MAX_ACTIONS, Reading
from simulation.problems import schedule
from simulation.problems.problem import Problem
from simulation.problems.reward_sources import (
    ACTIONS,
    REWARD,
    REWARDS_SEED,
    is_file,
    is_source,
    read_source,
    require_enough,
)
from simulation.problems.schedule import Schedule

MAX_REWARDS = 4 * MAX_ACTIONS
_PARAMETERS = (ACTIONS, REWARDS_SEED, *schedule.PARAMETERS)


@dataclass(frozen=True, eq=False)
class Actions(Problem):
    kind = "actions"
    title = "Find the best action"
    keys = ("rewards", "names", "columns", *(each.name for each in _PARAMETERS))
    example: ClassVar[Values] = {"rewards": [0.3, 0.9, 0.5]}
    switching_example: ClassVar[Values] = {"rewards": [[0.3, 0.9, 0.5], [0.8, 0.2, 0.5]]}
    era_words = "lists of rewards"
    truth_parameter = REWARD
    shapes = ("tree", "vector", "chain")
    plots = ("best", "levels", "reward")
    outcomes = ("reward_rate", "padding", "action")
    places = ("sampled", "pursued", "best", "root")
    default_steps = 10_000_000
    has_longer_steps = False
    answer_words = ("Penalty", "Reward")
    prediction_question = "Which action will it pursue?"
    how_to_change_the_truth = "Drag an action's true reward, or select its leaf and type one."
    glossary: ClassVar[dict[str, str]] = {
        "p": "The probability with which an automaton chooses an action.",
        "d": "The estimate of an action's chance of a reward.",
        "R": "The number of actions.",
        "eₘ": "The vector with 1 for action m, and 0 for all others.",
        "eᵢ": "The vector with 1 for action i, and 0 for all others.",
    }

    rewards: Floats
    """A row for each era, a column for each action."""
    names: tuple[str, ...]
    schedule: Schedule
    recipe: Values | None
    """The keys that make these rewards again, if they are bundled or random."""
    readings: tuple[str, ...] = ()

    @classmethod
    def parse(cls, table: Values, folder: Path) -> "Actions":
        """`rewards` may be an Actions, whose rewards and names are then kept without being read again."""
        values = check_table(table, _PARAMETERS, "environment", cls.keys)
        given = table.get("rewards", [])
        if isinstance(given, Actions):
            kept = given._first(values["actions"])
            return replace(kept, schedule=Schedule.parse(values))
        switches = isinstance(given, list) and given and all(is_source(entry) for entry in given)
        sources = given if switches else [given]
        if "columns" in table and not any(map(is_file, sources)):
            raise InputError("environment.columns is only for rewards that come from a file.", "columns")
        lists: list[Reading] = []
        for era, source in enumerate(sources):
            lists.append(read_source(source, era, values, folder, table.get("columns")))
            if len(lists[0].rewards) * len(sources) > MAX_REWARDS:
                raise InputError(f"environment.rewards may hold {MAX_REWARDS:,} numbers over all its lists.", "rewards")
        if len({len(each.rewards) for each in lists}) > 1:
            raise InputError("environment.rewards: every list must have the same number of actions.", "rewards")
        rewards = np.array([each.rewards for each in lists])
        names = table.get("names", list(lists[0].names))
        is_text = isinstance(names, list) and all(isinstance(name, str) for name in names)
        if not is_text or len(names) not in (0, rewards.shape[1]):
            raise InputError(f"environment.names must be a list of {rewards.shape[1]} texts.", "names")
        made = all(isinstance(source, str) and not is_file(source) for source in sources)
        recipe: Values = {key: table[key] for key in ("rewards", "actions", "rewards_seed") if key in table}
        return cls(
            rewards,
            tuple(map(one_line, reporting(names, len(names), 0.8, 1))),
            Schedule.parse(values),
            recipe if made else None,
            tuple(f"{source}: {each.words}" for source, each in zip(sources, lists, strict=True) if is_file(source)),
        )

    @classmethod
    def of(cls, reading: Reading) -> "Actions":
        return cls(reading.rewards[np.newaxis], tuple(map(one_line, reading.names)), Schedule(None, "steps"), None)

    def _first(self, wanted: int | None) -> "Actions":
        if wanted is None:
            return self
        require_enough(wanted, self.count)
        recipe = self.recipe and {**self.recipe, "actions": wanted}
        return replace(self, rewards=self.rewards[:, :wanted], names=self.names[:wanted], recipe=recipe)

    def as_table(self) -> Values:
        """Rewards from a file are written out, so that a saved run does not depend on that file."""
        rewards = self.recipe or {"rewards": (self.rewards if len(self.rewards) > 1 else self.rewards[0]).tolist()}
        return {**rewards, **({"names": list(self.names)} if self.names else {})}

    def has_same_rewards(self, other: "Actions") -> bool:
        """With the same names, and made in the same way."""
        return (self.recipe, self.names) == (other.recipe, other.names) and np.array_equal(self.rewards, other.rewards)

    @property
    def count(self) -> int:
        return self.rewards.shape[1]

    @property
    def depth(self) -> int:
        return (self.count - 1).bit_length()

    @property
    def truth_shape(self) -> tuple[int, int]:
        return len(self.rewards), self.count

    def depth_for(self, values: Values) -> int:
        return self.depth

    def difficulty(self) -> Difficulty:
        return Difficulty.of(self.rewards)

    def truth(self) -> Floats:
        """A row for each era, padded with actions that are never rewarded."""
        return np.pad(self.rewards, ((0, 0), (0, 2**self.depth - self.count)))

    def action_name(self, action: int) -> str:
        if action >= self.count:
            return f"padding leaf {action + 1}"
        return f"action {action + 1}" + (f" ({self.names[action]})" if self.names and self.names[action] else "")

    def node_name(self, node: int, depth: int) -> str:
        if level(node) < depth:
            return f"A{subscript(node)}: the automaton at {whereabouts(node)}"
        return f"α{subscript(node)}: {self.action_name(position(node) - 1)}, at {whereabouts(node)}"

    def short_name(self, node: int, depth: int) -> str:
        return f"action {position(node)}" if level(node) == depth else f"automaton A{subscript(node)}"

    def say_question(self, note: Note, depth: int) -> str:
        return f"It tries {self.action_name(int(note.question))}. Is it rewarded?"

    def say_answer(self, note: Note, depth: int) -> str:
        return f"It tries {self.action_name(int(note.question))}, and gets a {self._word(note.answer)}."

    def say_grade(self, note: Note, grade: float) -> str:
        tried = self.action_name(int(note.question))
        coin = self._word(note.answer)
        return f"It tries {tried}, and gets the grade {grade:.3f}. A coin with that chance makes it a {coin}."

    def _word(self, answer: float) -> str:
        return self.answer_words[int(answer)].lower()

    def say_given_answer(self, answer: int, query: int) -> str:
        return f"you gave a {self._word(answer)} for the next trial"

    def say_truth_change(self, index: int, value: float) -> str:
        return f"reward of action {index + 1} set to {value:g}"

    def say_step(self, sample: Sample) -> str:
        return f"action {int(sample.question) + 1}, {self._word(sample.answer)}"

    def say_events(self, answers: Sequence[Note], recent: Records, truth: Floats, depth: int) -> str:
        last = recent[-1]
        action = int(last.question)
        is_best = action < self.count and truth[action] == truth.max()
        earlier = recent[:-1]
        text = self.action_name(action)
        if is_best:
            text += ", the best,"
        elif not last.answer and earlier["node"][-1] == (1 << depth) + action:
            text += ", the leader,"
        text += " was rewarded" if last.answer else " was penalised"
        trials = earlier[(earlier["question"] == action) & (earlier["step"] > 0)]
        if len(trials) and trials["answer"][-1] == last.answer:
            text += " again"
        elif not len(trials) and recent["step"][0] == 0:
            text += " on its first trial"
        if last.events & CONVERGED:
            return f"{text}, and the learner converged"
        if last.events & PURSUED_CHANGED and last.node:
            leader = position(last.node) - 1
            return f"{text}, and {'' if leader == action else self.action_name(leader) + ' '}took the lead"
        return text

    def say_score(self, sample: Sample) -> str:
        return f"reward rate {sample.rewards / max(sample.step - sample.padding, 1):.3f}"

    def say_result(self, action: int) -> str:
        return self.action_name(action)

    def say_judgement(self, was_right: bool, is_outdated: bool, best_action: int | None) -> str:
        if was_right and not is_outdated:
            return ", the best."
        if best_action is None:
            return ". Wrong: it was not the best then."
        if is_outdated:
            return f", the best then. Now the best is {self.action_name(best_action)}."
        return f". Wrong: the best is {self.action_name(best_action)}."

    def trace_columns(self, rows: Records, depth: int) -> dict[str, Any]:
        return {
            "action": rows["question"].astype(int) + 1,
            "reward": rows["answer"],
            "pursued": np.where(rows["node"], rows["node"] - (1 << depth) + 1, None),
            "p_best": rows["measure"],
        }
