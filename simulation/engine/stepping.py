"""The loop that every run goes through: ask, answer, tell."""

from typing import Any

from simulation.core.events import CONVERGED, JUMP, LIE, PURSUED_CHANGED, STEP_DONE, WATCH_HIT
from simulation.core.generator import ANSWER_STREAM, LEARNER_STREAM, MODEL_STREAM, stream_start
from simulation.core.notes import ANSWER, note
from simulation.core.rules import Records, rule
from simulation.engine.answering import before_query
from simulation.engine.by_problem import after_step, is_right, respond
from simulation.engine.linking import Function, hook
from simulation.engine.machine import Machine
from simulation.engine.unasked import unless_replaced
from simulation.engine.watches import any_fires
from simulation.environments.declaration import Model
from simulation.learners.declaration import Learner


@rule
def seed_streams(m: Machine, seed: int) -> None:
    m.run.seed = seed
    m.s.rng = stream_start(seed, LEARNER_STREAM)
    m.run.rng = stream_start(seed, ANSWER_STREAM)
    m.e.rng = stream_start(seed, MODEL_STREAM)


def _ask_by(learner: Learner, model: Model) -> Function:
    own = learner.ask

    def checked(m: Machine) -> Any:
        question = own(m.s, m.nodes, m.trace)
        highest = (1 << m.s.depth) - 1 if m.s.actions else 1
        if not 0 <= question <= highest:
            raise ValueError("`ask` returned something that is no action, or no point from 0 to 1.")
        return question

    return checked if learner.plugin else lambda m: own(m.s, m.nodes, m.trace)


def _tell_by(learner: Learner, model: Model) -> Function:
    own = learner.tell

    def checked(m: Machine, answer: int) -> int:
        events = own(m.s, m.nodes, answer, m.trace)
        lowest = 0 if m.s.actions else 1
        if not (lowest <= m.s.node < 2 << m.s.depth and 0 <= m.s.result < 1 << m.s.depth):
            raise ValueError("`tell` left s.node or s.result outside the tree.")
        return events

    return checked if learner.plugin else lambda m, answer: own(m.s, m.nodes, answer, m.trace)


ask = hook(_ask_by)
tell = hook(_tell_by)


@rule
def _answer(m: Machine, question: Any) -> tuple[int, int]:
    """The answer, and LIE or 0."""
    run = m.run
    answer, is_lie = respond(m, question)
    note(m.trace, ANSWER, run.queries, question, answer, is_lie)
    run.queries += 1
    run.question = question
    run.answer = answer
    return answer, is_lie * LIE


@rule
def _step(m: Machine) -> int:
    events = 0
    while not events & STEP_DONE:
        events |= before_query(m)
        answer, lie = _answer(m, unless_replaced(m, ask(m)))
        events |= tell(m, answer) | lie
    return _end_step(m, events)


@rule
def _end_step(m: Machine, events: int) -> int:
    run = m.run
    run.step += 1
    after_step(m)
    if events & (JUMP | PURSUED_CHANGED | CONVERGED):
        run.jumps += events & JUMP != 0
        run.changes += events & PURSUED_CHANGED != 0
        if run.converged_step:
            events &= ~CONVERGED  # only the first time counts
        elif events & CONVERGED:
            run.converged_step = run.step
            run.converged_queries = run.queries
            run.result = m.s.result
            run.is_right = is_right(m, m.s.result)
    run.events = events
    return events


@rule
def take_steps(m: Machine, until_step: int, until_queries: int, stop_on: int, watches: Records | None) -> int:
    """Step until either clock reaches its limit, or one of the events in `stop_on` happens. Returns those.

    With None for the watches, their code is not even compiled into the loop.
    """
    while m.run.step < until_step and m.run.queries < until_queries:
        if watches is not None and watches.size:
            m.trace.length = 0  # so that they see this step's notes alone
        events = _step(m)
        if watches is not None and watches.size and any_fires(m, watches):
            events |= WATCH_HIT
        if events & stop_on:
            return events & stop_on
    return 0


def goes_in_pairs(learner: Learner) -> bool:
    """Going down a tree, the processor waits for each level, and can work on another run meanwhile.

    Two runs stay in step only if a step is one query, which a plugin's need not be.
    """
    return (
        learner.problem == "actions"
        and learner.shape == "tree"
        and not learner.visits_every_action
        and not learner.plugin
    )


def _in_turn(m: Machine, other: Machine, until_step: int, stop_on: int) -> None:
    while m.run.step < until_step:
        events = before_query(m)
        others_events = before_query(other)
        question = ask(m)
        others_question = ask(other)
        answer, _ = _answer(m, question)
        others_answer, _ = _answer(other, others_question)
        events |= tell(m, answer)
        others_events |= tell(other, others_answer)
        if (_end_step(m, events) | _end_step(other, others_events)) & stop_on:
            return


take_steps_in_turn = hook(
    lambda learner, model: _in_turn if goes_in_pairs(learner) else lambda m, other, until_step, stop_on: None
)
"""take_steps_in_turn(m, other, until_step, stop_on): two runs that stand at the same step, until either has to stop."""
