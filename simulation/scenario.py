"""A scenario says everything about a run. It is read from, and written to, one TOML file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from resources import bundled
from simulation.core.axis import PLAIN, Axis
from simulation.core.errors import InputError, unknown
from simulation.core.events import CONVERGED
from simulation.core.notation import one_line
from simulation.core.parameters import Parameter, Values, check_table, count
from simulation.core.plugin import Plugin
from simulation.engine.linking import Pairing
from simulation.environments.environment import Environment
from simulation.files.tables import TABLE_SUFFIXES
from simulation.files.toml import read_toml, write_toml
from simulation.learners import LEARNERS
from simulation.learners.declaration import Learner
from simulation.problems import Actions, Problem, labels
from simulation.user_files import register_sent

FORMAT = 1
MAX_LEARNERS = 4
LIMIT_FOR_CONVERGING = 100_000
SEED = count("seed", "Seed", 1, "The same scenario and seed always give the same run.", low=0)
HEADER = (
    count("format", "Format", FORMAT, "The version of the file format."),
    Parameter("title", "Title", "", "Shown in menus and above the tree.", str),
    Parameter("about", "About", "", "What to watch for.", str),
    SEED,
)
STOP = (
    count("steps", "After steps", None, "Stop after this many steps. A race counts queries."),
    count("queries", "After queries", None, "Stop once a step ends at or after this many queries."),
    Parameter("on_convergence", "On convergence", True, "Stop when the learner has converged.", bool),
)
SPEED = Parameter("speed", "Speed", 20.0, "Steps a second when it starts to play.", above_low=True, high=10**12)


@dataclass(frozen=True)
class Entrant:
    """A learner with its parameters filled in."""

    learner: Learner
    values: Values
    chosen: tuple[str, ...] = field(default=(), compare=False)
    """The rates that were left out, and so were chosen to suit the rewards."""

    @classmethod
    def parse(cls, table: Any, environment: Environment, where: str = "learner") -> "Entrant":
        if not isinstance(table, dict) or "name" not in table:
            raise InputError(f"{where}.name is missing. Choose one of: {', '.join(LEARNERS)}.", "name")
        if not isinstance(table["name"], str) or table["name"] not in LEARNERS:
            raise unknown(f"{where}.name", table["name"], LEARNERS, "If it is your own, load its file first.")
        learner = LEARNERS[table["name"]]
        problem = environment.problem
        if learner.problem != problem.kind:
            fitting = ", ".join(name for name, other in LEARNERS.items() if other.problem == problem.kind)
            message = f"{where}.name '{learner.name}' does not fit kind '{problem.kind}'. Use: {fitting}."
            raise InputError(message, "name")
        values = check_table(table, learner.parameters, where, ("name",), problem.count)
        chosen = {}
        for parameter in learner.parameters:
            if (
                environment.has_truth
                and parameter.suited
                and parameter.name not in table
                and (difficulty := problem.difficulty())
            ):
                chosen[parameter.name] = parameter.suited(difficulty, values)
        return cls(learner, {**values, **chosen}, tuple(chosen))

    def as_given(self) -> Values:
        """Without the rates that were chosen, so that they can follow the rewards."""
        return {name: value for name, value in self.as_table().items() if name not in self.chosen}

    def describe_choice(self) -> str:
        if not self.chosen:
            return ""
        rates = " and ".join(f"{name} = {self.values[name]:g}" for name in self.chosen)
        return f"{self.learner.title}'s {rates} was chosen to suit these rewards, which it does not know itself."

    def as_table(self) -> Values:
        return {"name": self.learner.name, **self.values}


@dataclass(frozen=True)
class Stop:
    steps: int | None
    queries: int | None
    on_convergence: bool

    def in_queries(self) -> "Stop":
        """A race has one clock, and it counts queries."""
        limits = [limit for limit in (self.steps, self.queries) if limit]
        return Stop(None, min(limits, default=None), self.on_convergence)

    def describe_limit(self) -> str:
        return f"{self.steps:,} steps" if self.steps else f"{self.queries:,} queries"


@dataclass(frozen=True)
class Scenario:
    environment: Environment
    entrants: tuple[Entrant, ...]
    """The learner, and its rivals if this is a race."""
    stop: Stop
    seed: int
    speed: float
    title: str
    about: str
    axis: Axis = PLAIN
    is_study: bool = False
    """True for an agent's, whose answers come from the world. Its target or rewards then only size the tree."""

    @classmethod
    def parse(cls, document: Values, folder: Path = Path(), *, any_rivals: bool = False) -> "Scenario":
        """Check a scenario given as a dict. Files that it names are relative to `folder`.

        A sweep takes `any_rivals`: more than can race.
        """
        document = _without_numpy(document)
        refuse_newer(document.get("format"), FORMAT)
        header = check_table(document, HEADER, "", ("environment", "learner", "rivals", "stop", "view"))
        rivals = document.get("rivals", [])
        if not isinstance(rivals, list) or (len(rivals) >= MAX_LEARNERS and not any_rivals):
            message = f"rivals must be up to {MAX_LEARNERS - 1} tables, each written [[rivals]]."
            raise InputError(f"{message} Only a sweep takes more.", "rivals")
        environment = Environment.parse(document.get("environment"), folder, is_race=bool(rivals))
        first = Entrant.parse(document.get("learner"), environment)
        entrants = (first, *(Entrant.parse(rival, environment, "rivals") for rival in rivals))
        stop = Stop(**check_table(document.get("stop", {}), STOP, "stop"))
        if rivals:
            stop = stop.in_queries()
        view = document.get("view", {})
        speed = check_table(view, (SPEED,), "view", labels.KEYS)["speed"]
        axis = labels.parse_axis(view, environment.problem)
        title = one_line(header["title"])
        return cls(environment, entrants, stop, header["seed"], speed, title, one_line(header["about"]), axis)

    def as_document(self) -> Values:
        """The scenario with every default filled in, and no reference to another file."""
        return {
            "format": FORMAT,
            **{key: text for key, text in (("title", self.title), ("about", self.about)) if text},
            "seed": self.seed,
            "environment": self.environment.as_table(),
            "learner": self.entrants[0].as_table(),
            **({"rivals": [rival.as_table() for rival in self.entrants[1:]]} if self.is_race else {}),
            "stop": {key: value for key, value in vars(self.stop).items() if value is not None},
            "view": {"speed": self.speed, **labels.axis_as_table(self.axis)},
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """Sent to a cluster's workers as plain data, with the source of any plugin that it uses."""
        return _rebuild, (self.as_document(), self.plugins)

    def __deepcopy__(self, memo: object) -> "Scenario":
        return self  # it never changes

    def save(self, path: str | Path) -> None:
        write_toml(Path(path), self.as_document())

    @property
    def problem(self) -> Problem:
        return self.environment.problem

    @property
    def pairing(self) -> Pairing:
        return Pairing(self.learner, self.environment.model)

    @property
    def learner(self) -> Learner:
        return self.entrants[0].learner

    @property
    def values(self) -> Values:
        return self.entrants[0].values

    @property
    def depth(self) -> int:
        return self.problem.depth_for(self.values)

    @property
    def has_truth(self) -> bool:
        return self.environment.has_truth and not self.is_study

    @property
    def is_race(self) -> bool:
        return len(self.entrants) > 1

    @property
    def visits_every_action(self) -> bool:
        """Whether a step takes time in proportion to the number of actions."""
        return self.learner.visits_every_action or self.environment.model.visits_every_action

    @property
    def is_judged_at_the_end(self) -> bool:
        """Where the environment moves and the run goes on, an early convergence says nothing about the result."""
        stops_on_convergence = self.stop.on_convergence and self.learner.emits & CONVERGED
        return self.environment.moves and not stops_on_convergence

    @property
    def plugins(self) -> tuple[Plugin, ...]:
        """The environment's, and then the learners'."""
        plugins = (self.environment.model.plugin, *(each.learner.plugin for each in self.entrants))
        return tuple(dict.fromkeys(filter(None, plugins)))

    @property
    def heading(self) -> str:
        return self.title or " against ".join(self.labels())

    @property
    def caution(self) -> str:
        caution = self.learner.caution
        return caution(self.values, self.environment) if caution and self.environment.has_law else ""

    def is_same_case(self, other: "Scenario") -> bool:
        """Whether the environment and the learners are the same. Seed, limits and words may differ."""
        return self.entrants == other.entrants and self.environment.is_same_as(other.environment)

    def gives_same_runs(self, other: "Scenario") -> bool:
        return self.is_same_case(other) and (self.seed, self.stop) == (other.seed, other.stop)

    def shares_answers_with(self, other: "Scenario") -> bool:
        """Whether answers from outside that were logged for one hold for the other."""
        one, two = (each.environment.model for each in (self, other))
        is_same_model = (one.problem, one.name, one.actions) == (two.problem, two.name, two.actions)
        has_same_settings = self.environment.values.keys() == other.environment.values.keys()
        return bool(one.outside and two.outside) and is_same_model and has_same_settings and self.seed == other.seed

    def solos(self) -> tuple["Scenario", ...]:
        """One scenario for each learner."""
        return tuple(replace(self, entrants=(entrant,)) for entrant in self.entrants)

    def labels(self) -> list[str]:
        """A name for each learner, with the parameters that tell it from others of its kind."""
        labels = []
        for entrant in self.entrants:
            twins = [other.values for other in self.entrants if other.learner is entrant.learner]
            differing = [
                f"{parameter.symbol or parameter.name} = {entrant.values[parameter.name]}"
                for parameter in entrant.learner.parameters
                if len({values[parameter.name] for values in twins}) > 1
            ]
            labels.append(", ".join([entrant.learner.title, *differing]))
        return labels

    def with_seed(self, seed: int) -> "Scenario":
        return replace(self, seed=SEED.check(seed))

    def with_values(self, **values: Any) -> "Scenario":
        """The same scenario with some of the learner's parameters changed."""
        first = Entrant.parse({**self.entrants[0].as_given(), **values}, self.environment)
        return replace(self, entrants=(first, *self.entrants[1:]))

    def with_limit(self) -> "Scenario":
        """A scenario that is sure to end, as commands need."""
        if self.stop.steps or self.stop.queries:
            return self
        limit = self.problem.default_steps
        if any(entrant.learner.emits & CONVERGED for entrant in self.entrants):
            limit = max(limit, LIMIT_FOR_CONVERGING)
        stop = replace(self.stop, steps=limit)
        return replace(self, stop=stop.in_queries() if self.is_race else stop)


def _without_numpy(value: Any) -> Any:
    """As a TOML file would give it: arrays and tuples become lists, and numpy's numbers Python's."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {key: _without_numpy(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        is_plain = set(map(type, value)) <= {int, float, str}  # quick, for a million rewards
        return list(value) if is_plain else [_without_numpy(entry) for entry in value]
    return value


def _rebuild(document: Values, plugins: tuple[Plugin, ...]) -> Scenario:
    for plugin in plugins:
        register_sent(plugin)
    return Scenario.parse(document)


def refuse_newer(version: object, known: int) -> None:
    if isinstance(version, int) and version > known:
        raise InputError(f"This file has format {version}; this Treewalk reads up to {known}. Upgrade it.", "format")


def locate(name: str | Path, *folders: str) -> Path:
    """A path, or the name of a bundled file in one of these folders, or else among the scenarios."""
    path = Path(name)
    known = {key: file for folder in folders or ("scenarios",) for key, file in bundled(folder).items()}
    if str(name) in known and not path.is_file():
        return known[str(name)]
    if not path.suffix and len(path.parts) == 1 and not os.path.lexists(path):
        raise unknown("file or bundled name", name, known)
    return path


def document_for_table(path: Path, read: Actions | None = None) -> Values:
    """The scenario that a reward table stands for. `read` is its rewards, if it has been read already."""
    environment = {"rewards": read or path.name}
    return {"title": path.stem, "environment": environment, "learner": {"name": "hdpa"}, "view": {"speed": 10_000}}


def read_document(path: Path) -> Values:
    """Files that it names are relative to its folder."""
    return document_for_table(path) if path.suffix.lower() in TABLE_SUFFIXES else read_toml(path)


def load(name: str | Path, *, any_rivals: bool = False) -> Scenario:
    """Read a scenario or a reward table from a path, or a bundled scenario by its name."""
    path = locate(name)
    document = read_document(path)
    if "agent" in document:
        raise InputError(f"{path.name} is an agent's file, with no environment to run. Use the window or Agent.load.")
    if "pages" in document or "recording" in document:
        kind = "lesson" if "pages" in document else "recording of one run"
        raise InputError(f"{path.name} is a {kind}. Open it in the window, and use File > Save the scenario alone.")
    return Scenario.parse(document, path.parent, any_rivals=any_rivals)


def pairings_of(scenarios: Iterable[Scenario]) -> list[Pairing]:
    return list(dict.fromkeys(solo.pairing for scenario in scenarios for solo in scenario.solos()))
