"""What both games share. Every answer comes from the engine, and the machine's turn is an ordinary run."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simulation.core.notes import ANSWER
from simulation.core.parameters import Values
from simulation.core.tree import ROOT, Floats
from simulation.engine.by_problem import respond
from simulation.run import Run
from simulation.scenario import Scenario

OTHER_SEEDS = 200


class Answer(NamedTuple):
    question: float
    """A point from 0 to 1, or an action counted from 0."""
    is_yes: bool
    """Right, or a reward."""
    is_lie: bool


class Move(NamedTuple):
    """One step of the machine."""

    answers: tuple[Answer, ...]
    origin: int
    node: int
    weights: Floats
    """By node, after the step."""


class Turn(NamedTuple):
    answers: tuple[Answer, ...]
    choice: float | None
    """None for a machine that is undecided."""


class Words(NamedTuple):
    title: str
    invitation: str
    story: str
    how_to_ask: str
    stop_asking: str
    how_to_choose: str
    machine_title: str
    machine: str
    moral: str


class Game(ABC):
    """A seed fixes the truth and the luck. The user's nth answer and the machine's use the same random number."""

    words: Words
    budget: int
    """Of queries, for each player."""
    lessons: tuple[str, ...]
    """The bundled ones to go on with."""

    def __init__(self, seed: int) -> None:
        self.scenario = Scenario.parse({"seed": seed, **self._document(seed)})
        self.answers: list[Answer] = []
        self.choice: float | None = None
        self.other_turns: list[Turn] = []
        """The machine's, on the same truth under other seeds."""
        self._environment = _plain_run(self.scenario)

    @property
    def questions_left(self) -> int:
        return self.budget - len(self.answers)

    @np.errstate(over="ignore")
    def ask(self, question: float) -> Answer:
        if not self.questions_left or self.choice is not None:
            raise ValueError("The time for questions is over.")
        machine = self._environment.machine
        is_yes, is_lie = respond(machine, int(question) if self.scenario.problem.count else question)
        machine.run.queries += 1
        self.answers.append(Answer(question, bool(is_yes), bool(is_lie)))
        return self.answers[-1]

    def choose(self, choice: float) -> None:
        self.choice = choice

    @property
    def your_turn(self) -> Turn:
        return Turn(tuple(self.answers), self.choice)

    @cached_property
    def moves(self) -> list[Move]:
        run = _plain_run(self.scenario)
        nodes = np.arange(ROOT, 2 << self.scenario.depth)
        moves = []
        while run.queries < self.budget:
            origin = int(run.machine.s.node)
            answers = _step(run)
            weights = np.concatenate([[0.0], run.read(nodes)["weight"]])
            moves.append(Move(answers, origin, int(run.machine.s.node), weights))
        return moves

    @cached_property
    def machines_turn(self) -> Turn:
        return self._play(self.scenario)

    def _play(self, scenario: Scenario) -> Turn:
        run = _plain_run(scenario)
        answers: list[Answer] = []
        while run.queries < self.budget:
            answers += _step(run)
        return Turn(tuple(answers), self._choice_of(run))

    @property
    def wants_other_seeds(self) -> bool:
        return len(self.other_turns) < OTHER_SEEDS

    def try_another_seed(self) -> None:
        """One at a time, so that a window can do it between two clicks."""
        seed = self.scenario.seed + 1 + len(self.other_turns)
        self.other_turns.append(self._play(self.scenario.with_seed(seed)))

    def verdict(self) -> str:
        name = self.scenario.learner.title
        return {
            (True, True): "You both found it",
            (True, False): f"You found it, and {name} did not",
            (False, True): f"{name} found it, and you did not",
            (False, False): "Neither of you found it",
        }[self.has_found_it(self.your_turn), self.has_found_it(self.machines_turn)]

    def say_other_seeds(self) -> str:
        if self.wants_other_seeds:
            return f"One round is partly luck, so the machine is playing it {OTHER_SEEDS} more times…"
        found = sum(map(self.has_found_it, self.other_turns))
        return (
            f"One round is partly luck. On this same problem under {OTHER_SEEDS} other seeds, "
            f"{self.scenario.learner.title} found it {found} times ({found / OTHER_SEEDS:.0%})."
        )

    def holds_at(self, step: int) -> bool:
        """Whether the machine's turn waits after this step, for the user to read."""
        return False

    @abstractmethod
    def _document(self, seed: int) -> Values:
        """The scenario that the machine plays."""

    @abstractmethod
    def _choice_of(self, run: Run) -> float | None: ...

    @abstractmethod
    def has_found_it(self, turn: Turn) -> bool: ...

    @abstractmethod
    def scores(self, turn: Turn) -> dict[str, str]:
        """A column of the table of scores, by the rows' names."""

    @abstractmethod
    def say_answer(self, answer: Answer) -> str:
        """Without giving the truth away."""

    @abstractmethod
    def say_result(self) -> str:
        """Of the user's turn."""

    @abstractmethod
    def say_move(self, move: Move) -> str: ...


def _plain_run(scenario: Scenario) -> Run:
    """As plain Python, so that nobody waits for the compiler."""
    run = Run(scenario, compiled=False)
    run.machine.trace.on = 1
    return run


def _step(run: Run) -> tuple[Answer, ...]:
    run.machine.trace.length = 0
    run.interpret(1)
    notes = (note for note in run.notes if note.kind == ANSWER)
    return tuple(Answer(note.question, bool(note.answer), bool(note.is_lie)) for note in notes)
