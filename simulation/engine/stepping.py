"""The loop that every run goes through: ask, answer, tell."""

from collections.abc import Callable
from typing import Any

from simulation.core.events import CONVERGED, JUMP, LIE, PURSUED_CHANGED, STEP_DONE, SWITCH, WATCH_HIT
from simulation.core.generator import ENVIRONMENT_STREAM, LEARNER_STREAM, stream_start, uniform
from simulation.core.notes import ANSWER, note
from simulation.core.rules import Records, rule
from simulation.core.tree import level
from simulation.engine.linking import hook
from simulation.engine.machine import NEVER, Machine
from simulation.engine.occupancy import follow_walker
from simulation.engine.watches import any_fires
from simulation.learners.declaration import Learner
from simulation.problems.line import P_COLUMN, TARGET_COLUMN


@rule
def sow(m: Machine, seed: int) -> None:
    m.s.rng = stream_start(seed, LEARNER_STREAM)
    m.run.rng = stream_start(seed, ENVIRONMENT_STREAM)


@rule
def _unless_scripted(m: Machine, answer: int) -> int:
    run = m.run
    if run.queries == run.script_query:
        answer = m.script[run.script_at, 1]
        run.script_at += 1
        run.script_query = m.script[run.script_at, 0]
    return answer


def _try_action(m: Machine, action: int) -> tuple[int, int]:
    # Padding is penalised whatever a script says.
    reward = _unless_scripted(m, int(uniform(m.run) < m.truth[m.run.era, action])) & (action < m.s.actions)
    m.run.rewards += reward
    m.run.padding += action >= m.s.actions
    return reward, 0


def _ask_oracle(m: Machine, x: float) -> tuple[int, int]:
    target, p = m.truth[m.run.era, TARGET_COLUMN], m.truth[m.run.era, P_COLUMN]
    m.run.error_sum += abs(m.s.estimate - target)
    truth = int(target >= x)
    answer = _unless_scripted(m, truth ^ int(uniform(m.run) >= p))
    return answer, answer ^ truth


def _after_trial(m: Machine) -> None:
    return


def _after_move(m: Machine) -> None:
    run, target = m.run, m.truth[m.run.era, TARGET_COLUMN]
    run.estimate_sum += m.s.estimate
    run.target_sum += target
    run.level_sum += level(m.s.node)
    if m.visits.size:
        follow_walker(m)


@rule
def is_best(m: Machine, action: int) -> bool:
    return m.truth[m.run.era, action] == m.truth[m.run.era, m.best[m.run.era, 0]]


def _is_best_action(m: Machine) -> bool:
    return is_best(m, m.s.result)


@rule
def is_within_a_leaf(m: Machine) -> bool:
    return abs(m.s.estimate - m.truth[m.run.era, TARGET_COLUMN]) <= 1 / (1 << m.s.depth)


def _by_problem(actions: Callable[..., Any], line: Callable[..., Any]) -> Callable[..., Any]:
    return hook(lambda learner: actions if learner.problem == "actions" else line)


def _asker(learner: Learner) -> Callable[..., Any]:
    own, is_line = learner.ask, learner.problem == "line"

    def checked(m: Machine) -> Any:
        question = own(m.s, m.nodes, m.trace)
        if not 0 <= question <= (1 if is_line else (1 << m.s.depth) - 1):
            raise ValueError("`ask` returned something that is no action, or no point from 0 to 1.")
        return question

    return checked if learner.plugin else lambda m: own(m.s, m.nodes, m.trace)


def _teller(learner: Learner) -> Callable[..., Any]:
    own, lowest = learner.tell, int(learner.problem == "line")

    def checked(m: Machine, answer: int) -> int:
        events = own(m.s, m.nodes, answer, m.trace)
        if not (lowest <= m.s.node < 2 << m.s.depth and 0 <= m.s.result < 1 << m.s.depth):
            raise ValueError("`tell` left s.node or s.result outside the tree.")
        return events

    return checked if learner.plugin else lambda m, answer: own(m.s, m.nodes, answer, m.trace)


ask, tell = hook(_asker), hook(_teller)
_respond = _by_problem(_try_action, _ask_oracle)
_after_step = _by_problem(_after_trial, _after_move)
_is_right = _by_problem(_is_best_action, is_within_a_leaf)


@rule
def _switch(m: Machine) -> None:
    run = m.run
    run.era = (run.era + 1) % m.truth.shape[0]
    run.era_start = run.step
    run.switches += 1
    if run.switch_step == NEVER:
        run.switch_query += run.switch_every
    else:
        run.switch_step += run.switch_every


@rule
def _step(m: Machine) -> int:
    run = m.run
    events = 0
    while not events & STEP_DONE:
        if run.step >= run.switch_step or run.queries >= run.switch_query:
            _switch(m)
            events |= SWITCH
        question = ask(m)
        answer, lie = _respond(m, question)
        note(m.trace, ANSWER, run.queries, question, answer, lie)
        run.queries += 1
        run.question, run.answer = question, answer
        events |= tell(m, answer) | lie * LIE
    run.step += 1
    _after_step(m)
    if events & (JUMP | PURSUED_CHANGED | CONVERGED):
        run.jumps += events & JUMP != 0
        run.changes += events & PURSUED_CHANGED != 0
        if run.converged_step:
            events &= ~CONVERGED  # only the first time counts
        elif events & CONVERGED:
            run.converged_step, run.converged_queries = run.step, run.queries
            run.result, run.is_right = m.s.result, _is_right(m)
    run.events = events
    return events


@rule
def take_steps(m: Machine, until_step: int, until_queries: int, stop_on: int, watches: Records) -> int:
    """Step until either clock reaches its limit, or one of the events in `stop_on` happens. Returns those."""
    while m.run.step < until_step and m.run.queries < until_queries:
        events = _step(m)
        if watches.size and any_fires(m, watches):
            events |= WATCH_HIT
        if events & stop_on:
            return events & stop_on
    return 0
