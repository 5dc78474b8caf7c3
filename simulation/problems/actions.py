"""Find the action that is rewarded most often."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import numpy as np

from resources import bundled
from simulation.core.errors import InputError
from simulation.core.generator import REWARDS_STREAM, uniforms
from simulation.core.notation import one_line, subscript
from simulation.core.notes import Note
from simulation.core.parameters import Parameter, Values, check_table, count
from simulation.core.tree import Floats, level, position
from simulation.files.tables import MAX_ACTIONS, Reading, read_reward_file
from simulation.problems import schedule
from simulation.problems.schedule import Schedule

MAX_REWARDS = 4 * MAX_ACTIONS
RANDOM = "random"
REWARD = Parameter("rewards", "Rewards", None, "Each action's chance of a reward.")
ACTIONS = count("actions", "Actions", None, "How many rewards to draw, or to take from the list.", 2, MAX_ACTIONS)
REWARDS_SEED = count("rewards_seed", "Rewards seed", 1, "Picks the random rewards, whatever the run's seed.", low=0)


@dataclass(frozen=True, eq=False)
class Actions:
    kind: ClassVar[str] = "actions"
    title: ClassVar[str] = "Find the best action"
    plots: ClassVar[tuple[str, ...]] = ("best", "levels", "reward")
    default_steps: ClassVar[int] = 10_000_000
    parameters: ClassVar[tuple[Parameter, ...]] = (ACTIONS, REWARDS_SEED, *schedule.PARAMETERS)

    rewards: Floats
    """A row for each era, a column for each action."""
    names: tuple[str, ...]
    schedule: Schedule
    recipe: Values | None
    """The keys that make these rewards again, if they are bundled or random."""
    readings: tuple[str, ...] = ()
    """For each file that the rewards came from, how it was read."""

    @classmethod
    def parse(cls, table: Values, folder: Path) -> "Actions":
        """`rewards` may be an Actions, whose rewards and names are then kept without being read again."""
        values = check_table(table, cls.parameters, "environment", ("kind", "rewards", "names", "columns"))
        given = table.get("rewards", [])
        if isinstance(given, Actions):
            kept = given._first(values["actions"])
            return replace(kept, schedule=Schedule.parse(values, len(kept.rewards), "lists of rewards"))
        switches = isinstance(given, list) and given and all(_is_source(entry) for entry in given)
        sources = given if switches else [given]
        if "columns" in table and not any(map(_is_file, sources)):
            raise InputError("environment.columns is only for rewards that come from a file.", "columns")
        lists: list[Reading] = []
        for era, source in enumerate(sources):
            lists.append(_read_source(source, era, values, folder, table.get("columns")))
            if len(lists[0].rewards) * len(sources) > MAX_REWARDS:
                raise InputError(f"environment.rewards may hold {MAX_REWARDS:,} numbers over all its lists.", "rewards")
        if len({len(each.rewards) for each in lists}) > 1:
            raise InputError("environment.rewards: every list must have the same number of actions.", "rewards")
        rewards = np.array([each.rewards for each in lists])
        names = table.get("names", list(lists[0].names))
        is_text = isinstance(names, list) and all(isinstance(name, str) for name in names)
        if not is_text or len(names) not in (0, rewards.shape[1]):
            raise InputError(f"environment.names must be a list of {rewards.shape[1]} texts.", "names")
        made = all(isinstance(source, str) and not _is_file(source) for source in sources)
        recipe: Values = {key: table[key] for key in ("rewards", "actions", "rewards_seed") if key in table}
        return cls(
            rewards,
            tuple(map(one_line, names)),
            Schedule.parse(values, len(lists), "lists of rewards"),
            recipe if made else None,
            tuple(f"{source}: {each.words}" for source, each in zip(sources, lists, strict=True) if _is_file(source)),
        )

    @classmethod
    def of(cls, reading: Reading) -> "Actions":
        return cls(reading.rewards[np.newaxis], tuple(map(one_line, reading.names)), Schedule(None, "steps"), None)

    def _first(self, wanted: int | None) -> "Actions":
        if wanted is None:
            return self
        _require_enough(wanted, self.count)
        recipe = self.recipe and {**self.recipe, "actions": wanted}
        return replace(self, rewards=self.rewards[:, :wanted], names=self.names[:wanted], recipe=recipe)

    def as_table(self) -> Values:
        """Rewards from a file are written out, so that a saved run does not depend on that file."""
        rewards = self.recipe or {"rewards": (self.rewards if self.schedule.every else self.rewards[0]).tolist()}
        return {"kind": self.kind, **rewards, **({"names": list(self.names)} if self.names else {})}

    @property
    def count(self) -> int:
        return self.rewards.shape[1]

    @property
    def depth(self) -> int:
        return (self.count - 1).bit_length()

    def truth(self) -> Floats:
        """A row for each era, padded with actions that are never rewarded."""
        return np.pad(self.rewards, ((0, 0), (0, 2**self.depth - self.count)))

    def action_name(self, action: int) -> str:
        if action >= self.count:
            return f"padding leaf {action + 1}"
        return f"action {action + 1}" + (f" ({self.names[action]})" if self.names and self.names[action] else "")

    def node_name(self, node: int, depth: int) -> str:
        if level(node) < depth:
            return f"Automaton A{subscript(node)}"
        return f"α{subscript(node)}: {self.action_name(position(node) - 1)}"

    def say_answer(self, note: Note, depth: int, hide_truth: bool) -> str:
        return f"It tries {self.action_name(int(note.a))}, and gets a {'reward' if note.b else 'penalty'}."


def _is_source(entry: object) -> bool:
    return isinstance(entry, list) or (isinstance(entry, str) and any(map(str.isalpha, entry)))


def _is_file(source: object) -> bool:
    return isinstance(source, str) and source not in (RANDOM, *bundled("rewards"))


def _require_enough(wanted: int | None, given: int) -> None:
    if wanted is not None and wanted > given:
        raise InputError(f"environment.actions is {wanted}, but only {given} rewards are given.", "actions")


def _read_source(source: object, era: int, values: Values, folder: Path, columns: object) -> Reading:
    wanted = values["actions"]
    if source == RANDOM:
        if wanted is None:
            raise InputError(f"environment.actions is needed for random rewards: {ACTIONS.allowed}.", "actions")
        return Reading(uniforms(values["rewards_seed"] + era, REWARDS_STREAM, wanted))
    if isinstance(source, str) and _is_file(source):
        reading = read_reward_file(folder / source, columns)
    elif isinstance(source, str):
        reading = read_reward_file(bundled("rewards")[source])
    elif isinstance(source, list):
        listed = enumerate(source[: MAX_ACTIONS + 1], 1)
        reading = Reading(np.array([_check_reward(value, action) for action, value in listed]))
    else:
        raise InputError("environment.rewards must be a list of numbers, a file name, or 'random'.", "rewards")
    _require_enough(wanted, len(reading.rewards))
    rewards = reading.rewards[:wanted]
    if not 2 <= len(rewards) <= MAX_ACTIONS:
        found = "more" if len(rewards) > MAX_ACTIONS else len(rewards)
        raise InputError(f"environment.rewards must list 2 to {MAX_ACTIONS:,} actions, not {found}.", "rewards")
    return replace(reading, rewards=rewards, names=reading.names[:wanted])


def _check_reward(value: object, action: int) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(
            f"environment.rewards: action {action} must be {REWARD.allowed}, not {value!r:.60}.", "rewards"
        )
    return float(value)
