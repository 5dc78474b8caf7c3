"""A walker's Markov chain, found by putting both answers to its own rule in every state that it can reach."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import sparse

from simulation.core.errors import InputError, RuleError
from simulation.core.events import STEP_DONE
from simulation.core.tree import Floats, Ids
from simulation.engine import kernels
from simulation.engine.by_hand import branch_out
from simulation.engine.linking import Pairing
from simulation.engine.machine import Machine
from simulation.environments.environment import Environment
from simulation.learners import LEARNERS
from simulation.run import Run
from simulation.scenario import Scenario

MOST_STATES = 1_500_000
CHAINS_KEPT = 4
NEGLIGIBLE = 1e-17
LONGEST_STEP = 1000
Matrix = Any


@dataclass(frozen=True, eq=False)
class Chain:
    """One transition is one query, so there are states in the middle of a step too. State 0 is the start."""

    questions: Floats
    followers: Ids
    """For each state, where the answers L and R lead."""
    ends_step: np.ndarray
    nodes: Ids
    estimates: Floats
    numbers: dict[bytes, int]
    """Of the states between two steps, by the bytes of the learner's `s`."""
    _known: dict[tuple[Environment, int], tuple[Matrix, Matrix]] = field(default_factory=dict)

    @classmethod
    def of(cls, scenario: Scenario, most_states: int = MOST_STATES) -> "Chain":
        cls.check(scenario, most_states)
        return _explore(scenario, _expected_states(scenario))

    @staticmethod
    def check(scenario: Scenario, most_states: int) -> None:
        """Raises InputError if the scenario has no chain, or one that looks too large."""
        if not scenario.learner.markov or scenario.problem.count:
            chains = ", ".join(learner.title for learner in LEARNERS.values() if learner.markov)
            raise InputError(
                f"{scenario.learner.title} has too many states to be solved. Exact answers exist for: {chains}.", "name"
            )
        model = scenario.environment.model
        if model.move or model.outside:
            raise InputError(f"The environment '{model.name}' is no fixed law, so it has no exact answers.", "model")
        if _expected_states(scenario) > most_states:
            raise _too_large()

    @cached_property
    def resting(self) -> Ids:
        """The states between two steps."""
        return np.fromiter(self.numbers.values(), np.int64)

    def step_lengths(self) -> list[int]:
        """How many queries a step can take."""
        states = self.resting
        lengths = []
        for queries in range(1, LONGEST_STEP):
            ending = self.ends_step[states]
            if ending.any():
                lengths.append(queries)
            states = np.unique(self.followers[states][~ending])
            if not states.size:
                return lengths
        raise InputError("Its steps can be of any length.")

    def by_query(self, environment: Environment, era: int = 0) -> tuple[Matrix, Matrix]:
        """The transitions that end a step, and those that do not."""
        if (environment, era) not in self._known:
            self._known[environment, era] = self.transitions(environment, era)
        return self._known[environment, era]

    def transitions(self, environment: Environment, era: int) -> tuple[Matrix, Matrix]:
        """As `by_query`, without keeping them."""
        right = environment.chances_of_right(self.questions, era)
        chances = np.column_stack([1 - right, right])
        size = len(right)
        origins = np.repeat(np.arange(size)[:, None], 2, axis=1)
        ending, continuing = (
            sparse.csr_array((chances[kept], (origins[kept], self.followers[kept])), shape=(size, size))
            for kept in (self.ends_step & (chances > 0), ~self.ends_step & (chances > 0))
        )
        return ending, continuing

    def queries_a_step(self, environment: Environment, era: int = 0) -> Floats:
        """In the mean, from each resting state."""
        _, continuing = self.by_query(environment, era)
        total = still_asking = np.ones(len(self.nodes))
        while (still_asking := continuing @ still_asking).max() > NEGLIGIBLE:
            total = total + still_asking
        return total[self.resting]

    def by_step(self, environment: Environment, era: int = 0) -> Matrix:
        """Between the resting states."""
        (ending, continuing) = self.by_query(environment, era)
        resting = self.resting
        under_way = sparse.eye_array(len(self.nodes), format="csr")[resting]
        arrived = under_way @ ending
        while (under_way := under_way @ continuing).nnz:
            arrived = arrived + under_way @ ending
        return arrived[:, resting]


def _too_large() -> InputError:
    return InputError(f"The chain would have more than {MOST_STATES:,} states. Lower the depth or the votes.", "depth")


@dataclass(frozen=True)
class _Start:
    """All that a chain follows from. The truth and the noise are no part of it, so cases that differ there share it."""

    pairing: Pairing
    memory: tuple[bytes, bytes]
    machine: Machine = field(compare=False)
    expected_states: int = field(compare=False)


def _expected_states(scenario: Scenario) -> int:
    """Each level doubles the states, so a shallow tree tells at once about how many the real one has."""
    if scenario.depth <= 2:
        return 0
    return len(_explore(scenario.with_values(depth=2), 0).nodes) << (scenario.depth - 2)


def _explore(scenario: Scenario, expected_states: int) -> Chain:
    m = Run(scenario, track_time=False).machine
    chain = _explore_from(_Start(scenario.pairing, (m.s.tobytes(), m.nodes.tobytes()), m, expected_states))
    return replace(chain, _known={})  # or the kept one would gather the matrices of every environment


@lru_cache(CHAINS_KEPT)
def _explore_from(start: _Start) -> Chain:
    m = start.machine
    learner = start.pairing.learner
    own = np.frombuffer(m.s.base.data, np.uint64)
    kernel = kernels.kernel(branch_out, start.pairing)
    key_type = np.dtype((np.void, own.nbytes))
    numbers = {own.tobytes(): 0}
    fresh = [own.tobytes()]
    layers = []
    nodes = m.nodes.view(np.uint8)
    first_nodes = nodes.copy()
    first_rng = int(m.s.rng)
    while fresh:
        states = np.frombuffer(bytearray().join(fresh), np.uint64).reshape(len(fresh), -1)
        questions = np.empty(len(fresh))
        events = np.empty((len(fresh), 2), np.int64)
        followers = np.empty((len(fresh), 2, own.size), np.uint64)
        loop = kernel.pick(max(len(fresh), start.expected_states - len(numbers)))
        if not loop(m, own, states, questions, followers, events, nodes, first_nodes):
            raise RuleError(learner.false_markov_claim("changes `nodes`"))
        if (np.frombuffer(followers.data, m.s.dtype)["rng"] != first_rng).any():
            raise RuleError(learner.false_markov_claim("draws random numbers"))
        keys: list[Any] = followers.view(key_type).ravel().tolist()
        fresh = [key for key in dict.fromkeys(keys) if key not in numbers]
        numbers.update(zip(fresh, range(len(numbers), len(numbers) + len(fresh)), strict=True))
        if len(numbers) > MOST_STATES:
            raise _too_large()
        records = np.frombuffer(states.data, m.s.dtype)
        goals = np.array([numbers[key] for key in keys]).reshape(-1, 2)
        layers.append((questions, goals, events & STEP_DONE > 0, records["node"].copy(), records["estimate"].copy()))
    asked, led_to, ends_step, standing, estimates = map(np.concatenate, zip(*layers, strict=True))
    keys = list(numbers)
    resting = {keys[state]: state for state in np.union1d([0], led_to[ends_step]).tolist()}
    return Chain(asked, led_to, ends_step, standing, estimates, resting)
