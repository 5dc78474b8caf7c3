"""A scenario's [environment]: a problem, and the model that answers for it."""

from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from simulation.core.errors import InputError, unknown
from simulation.core.parameters import Parameter, Values, check_table
from simulation.core.records import record_type
from simulation.core.rules import Record
from simulation.core.tree import Floats
from simulation.environments import MODELS
from simulation.environments.declaration import STEADY, TARGET, Eras, Model, no_law
from simulation.problems import PROBLEMS, Actions, Problem

TARGET_KEYS = ("target", "targets")
TRUTH_KEYS = {*TARGET_KEYS, "rewards"}


@dataclass(frozen=True, eq=False)
class Environment:
    problem: Problem
    model: Model
    values: Values
    """The model's parameters."""
    has_truth: bool = True
    """If not, the problem holds a stand-in for the engine's sake, which must never be shown or judged by."""

    @classmethod
    def parse(cls, table: Any, folder: Path, is_race: bool) -> "Environment":
        if not isinstance(table, dict):
            raise InputError('[environment] is missing. It needs kind = "actions" or kind = "line".', "environment")
        kind = table.get("kind", _implied_kind(table))
        if not isinstance(kind, str) or kind not in PROBLEMS:
            raise unknown("environment.kind", kind, PROBLEMS)
        name = table.get("model", STEADY)
        if not isinstance(name, str) or name not in MODELS[kind]:
            raise unknown("environment.model", name, MODELS[kind], "If it is your own, load its file first.")
        problem = PROBLEMS[kind]
        model = MODELS[kind][name]
        read = {each.name: each.resolved(table[each.name], folder) for each in model.parameters if each.name in table}
        values = check_table(table | read, model.parameters, "environment", ("kind", "model", *problem.keys))
        own = {key: value for key, value in table.items() if key in problem.keys}
        if model.outside and not own.keys() & TRUTH_KEYS:
            return cls(problem.parse(own | _stand_in(model), folder), model, values, has_truth=False)
        if model.own_target:
            if given := own.keys() & set(TARGET_KEYS):
                raise InputError(f"Leave environment.{min(given)} out: model '{name}' sets the target.", "target")
            own["target"] = model.own_target(values)
        if model.eras is not Eras.SCHEDULED and "switch_every" in own:
            raise InputError(f"environment.switch_every does not go with model '{name}'.", "switch_every")
        if is_race:
            own = {"switch_unit": "queries", **own}
            if problem.has_longer_steps and own["switch_unit"] == "steps" and "switch_every" in own:
                message = "environment.switch_unit must be queries in a race, so that all switch at once."
                raise InputError(message, "switch_unit")
        parsed = problem.parse(own, folder)
        if model.actions and parsed.count != len(model.actions):
            message = f"environment.rewards needs a number for each of the {len(model.actions)} actions of '{name}'."
            raise InputError(message, "rewards")
        _check_eras(parsed, model)
        return cls(parsed, model, values)

    def as_table(self) -> Values:
        problem = self.problem
        model = {} if self.model.name == STEADY else {"model": self.model.name}
        left_out = TARGET_KEYS if self.model.own_target else ()
        own = {key: value for key, value in problem.as_table().items() if key not in left_out}
        truth = {**own, **problem.schedule.as_table()} if self.has_truth else {}
        return {"kind": problem.kind, **model, **self.values, **truth}

    def is_same_as(self, other: "Environment") -> bool:
        if self.model is not other.model:
            return False
        mine = self.problem
        theirs = other.problem
        if not (isinstance(mine, Actions) and isinstance(theirs, Actions) and self.has_truth and other.has_truth):
            return self.as_table() == other.as_table()
        # A million rewards would take a tenth of a second to put in a table.
        has_same_schedule = mine.schedule.as_table() == theirs.schedule.as_table()
        return self.values == other.values and has_same_schedule and mine.has_same_rewards(theirs)

    @property
    def has_law(self) -> bool:
        """Whether the chance of each answer is known."""
        return self.has_truth and self.model.chance is not no_law

    def require_truth(self, consequence: str) -> None:
        if not self.has_truth:
            key = self.problem.truth_parameter.name
            raise InputError(
                f"'{self.model.name}' has no known truth, so {consequence}. "
                f"If you know it, give it as `{key}` in [environment]."
            )

    def with_values(self, **values: Any) -> "Environment":
        return replace(self, values=check_table({**self.values, **values}, self.model.parameters, "environment"))

    @property
    def moves(self) -> bool:
        return bool(self.problem.schedule.every or self.model.move)

    @property
    def switches(self) -> bool:
        return self.problem.truth_shape[0] > 1

    @property
    def truth_moves(self) -> bool:
        return bool(self.problem.schedule.every or (self.model.move and not self.model.keeps_truth))

    @property
    def changeable(self) -> tuple[Parameter, ...]:
        return tuple(each for each in self.model.parameters if each.changeable)

    @property
    def p(self) -> float:
        """On the line: the chance of a true answer at the start, at whichever end of the line that is lower."""
        truth = self.problem.truth()[0]
        return min(self.model.chance(self._first_state(), truth, end) for end in (0.0, 1.0))

    def chances_of_right(self, points: Floats, era: int) -> Floats:
        """On the line, for a model that does not move."""
        e = self._first_state()
        truth = self.problem.truth()[era]
        distinct, places = np.unique(points, return_inverse=True)
        return np.array([chance_of_right(self.model, e, truth, point) for point in distinct.tolist()])[places]

    def _first_state(self) -> Record:
        """As plain attributes, which Python reads ten times sooner than a record's."""
        zeros = np.zeros(1, record_type(*self.model.state))[0]
        stored = {each.name: each.stored(self.values[each.name]) for each in self.model.parameters}
        return SimpleNamespace(**stored, **{name: zeros[name] for name, *_ in self.model.state})


def _implied_kind(table: Values) -> str:
    kinds = [
        kind for kind, models in MODELS.items() if str(table.get("model")) in models and models[table["model"]].outside
    ]
    return "actions" if "rewards" in table or kinds == ["actions"] else "line"


def _stand_in(model: Model) -> Values:
    if model.problem == "line":
        return {"target": 0.5}
    if not model.actions:
        raise InputError(f"'{model.name}' names no `actions`, so it needs environment.rewards.", "rewards")
    return {"rewards": [0.5] * len(model.actions), "names": list(model.actions)}


def _check_eras(problem: Problem, model: Model) -> None:
    eras = problem.truth_shape[0]
    field = problem.truth_parameter.name
    if model.eras is Eras.SCHEDULED:
        problem.schedule.require_fit(eras, problem.era_words)
    elif model.eras is Eras.OWN and eras == 1:
        raise InputError(f"Model '{model.name}' needs two or more {problem.era_words} to switch between.", field)
    elif model.eras is Eras.ONE and eras > 1:
        raise InputError(f"Model '{model.name}' cannot switch between {problem.era_words}. Give only one.", field)


def chance_of_right(model: Model, e: Record, truth: Floats, point: float) -> float:
    truthfulness = float(model.chance(e, truth, point))
    return truthfulness if truth[TARGET] >= point else 1 - truthfulness


def small_environment(model: Model) -> Values:
    """An [environment] table for trying a model out."""
    defaults = {each.name: each.default for each in model.parameters}
    problem = PROBLEMS[model.problem]
    truth = problem.switching_example if model.eras is Eras.OWN else problem.example
    is_truth_needed = not model.outside or (model.problem == "actions" and not model.actions)
    given = truth if is_truth_needed and not model.own_target else {}
    return {"kind": model.problem, "model": model.name, **defaults, **given}
