"""What a question can be about. Each subject works out its right answer, and the reason, from the run."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.notation import interval, point_text, precise, side, subscript, tally
from simulation.core.notes import ANSWER, Role
from simulation.core.tree import ROOT, contains, leaf_holding, leaf_range, level, path_to
from simulation.core.work import Work
from simulation.debugger import narration, standings
from simulation.debugger.breakpoints import Alarm, Breakpoint
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Frame, Snapshot
from simulation.scenario import Scenario
from simulation.teaching import predict
from simulation.teaching.episode import LONGEST_PAGE
from simulation.teaching.narrowing import has_narrowed_down
from simulation.teaching.prose import Prose
from simulation.teaching.question import Asked, Key, Kind, Option, Question

DEEPEST_OPTIONS = 4
"""Among more than 16 actions, the student picks one of 16 groups."""
ROUNDING = 1e-9
"""An answer at the very edge of the tolerance counts."""


class Posed(NamedTuple):
    asked: Asked
    key: Key


class Subject(NamedTuple):
    about: str
    needs: str
    fits: Callable[[Scenario, Scenario], object]
    """Given the page's scenario, and that of its learner in focus."""
    solve: Callable[[Question, Session], Work[Posed]]
    """From the moment of asking. It leaves the session where the answer shows."""
    enter_step: Callable[[Session], Work[None]] | None = None
    """If it is asked inside a step: goes on to that phase."""
    is_about_truth: bool = False


def _frame(session: Session, *nodes: int) -> Frame:
    wanted = np.array([*range(ROOT, 2 << DEEPEST_OPTIONS), *nodes])
    return FrameMaker(session, Nodes.TIME, waits=False).take([wanted] * len(session.lanes))


def _finish_step(session: Session, *nodes: int) -> Work[tuple[Snapshot, Snapshot]]:
    """The lane in focus as it is asked about, and once its step is whole."""
    before = _frame(session, *nodes).lane
    yield from session.step(1)
    return before, _frame(session, *nodes).lane


def _after_the_answer(session: Session) -> Work[None]:
    """Of the next step that tries a real action."""
    while True:
        session.phase = None
        yield from session.step(1)
        notes = session.lane.run.notes
        at = next(at for at, note in enumerate(notes) if note.kind == ANSWER)
        if notes[at].question < session.scenario.problem.count:
            session.phase = at
            return


def _before_the_gain(session: Session) -> Work[None]:
    return predict.pose(session) if predict.can_predict(session.lane.run.learner) else _after_the_answer(session)


def _asked(kind: Kind, text: str, hint: str = "", options: tuple[Option, ...] = ()) -> Asked:
    return Asked(kind, Prose.of_text(text), hint, options)


def _exactly(*values: int) -> tuple[tuple[float, float], ...]:
    return tuple((value, value) for value in values)


def _around(value: float, within: float) -> tuple[tuple[float, float], ...]:
    return ((value - within - ROUNDING, value + within + ROUNDING),)


def _to_within(within: float) -> str:
    return f"Answer to within {np.format_float_positional(within, trim='-')}"


def _numbered(labels: list[str]) -> tuple[Option, ...]:
    return tuple(Option(*each) for each in enumerate(labels, 1))


def _groups_of_actions(scenario: Scenario) -> tuple[Option, ...]:
    first = 1 << min(scenario.depth, DEEPEST_OPTIONS)
    problem = scenario.problem
    options = []
    for node in range(first, 2 * first):
        low, high = leaf_range(node, scenario.depth)
        high = min(high, problem.count)
        if low < high:
            options.append(Option(node, problem.say_result(low) if high == low + 1 else f"actions {low + 1} to {high}"))
    return tuple(options)


def _way(origin: int, goal: int) -> str:
    climbed = level(origin) - level(goal)
    if origin == goal:
        return "stay at"
    if not climbed:
        return f"{side(goal > origin)}, to"
    if climbed < 0:
        return f"down {side(goal & 1)}, to"
    return "up, to" if climbed == 1 else f"up {climbed} levels, to"


def _moves(lane: Snapshot) -> tuple[Option, ...]:
    with lane.scenario.axis.in_force():
        return tuple(Option(node, f"{_way(lane.node, node)} {interval(node)}") for node in sorted(lane.moves))


def _next(question: Question, session: Session) -> Work[Posed]:
    lane, _ = yield from _finish_step(session)
    problem = lane.scenario.problem
    options = _groups_of_actions(lane.scenario) if problem.count else _moves(lane)
    asked = _asked(Kind.NODE, problem.prediction_question, options=options)
    right = [option.value for option in options if predict.judge(lane, option.value).is_right]
    outcome = predict.outcome(lane)
    answer = " or ".join(map(asked.label_of, right))
    return Posed(asked, Key(_exactly(*right), answer, predict.judge(lane, outcome).reason, outcome))


def _direction(question: Question, session: Session) -> Work[Posed]:
    lane, after = yield from _finish_step(session)
    options = _numbered(["It goes down", "It stays on its level", "It goes up"])
    right = options[1 + int(np.sign(level(lane.node) - level(after.node)))]
    reason = predict.judge(lane, after.node).reason
    asked = _asked(Kind.CHOICE, "Which way will the walker go?", options=options)
    return Posed(asked, Key(_exactly(right.value), right.label, reason, after.node))


def _next_level(question: Question, session: Session) -> Work[Posed]:
    lane, after = yield from _finish_step(session)
    asked = _asked(Kind.NUMBER, "On which level will the walker stand after this step?", "The root is on level 0.")
    reached = level(after.node)
    accepted = _around(reached, question.within or 0)
    return Posed(asked, Key(accepted, str(reached), predict.judge(lane, after.node).reason, after.node))


def _said_next(before: Snapshot, after: Snapshot, reading: str, node: int) -> str:
    """The sentences of the phases that change a reading; if one of them is about that very node, only that."""
    phases = before.scenario.learner.phases
    coming = [note for note in before.notes[len(before.shown) :] if note.kind != ANSWER]
    changing = [note for note in coming if reading in phases[note.kind].reveals] or coming
    own = [note for note in changing if note.node == node] or [note for note in changing if note.node == node ^ 1]
    return " ".join(narration.say(after, note) for note in own or changing)


def _next_estimate(question: Question, session: Session) -> Work[Posed]:
    before, after = yield from _finish_step(session)
    leaf = before.sampled
    old = before.at(leaf)
    if "estimate" not in after.at(leaf):
        raise InputError(f"question: {before.scenario.learner.title} keeps no estimates.", "answer")
    within = question.within or 0.005
    name = before.scenario.problem.say_result(leaf - (1 << before.scenario.depth))
    hint = f"{_to_within(within)}."
    if {"rewards", "trials"} <= old.keys():
        hint = f"Its counts before this step: trials {tally(old['trials'])}, rewards {tally(old['rewards'])}. {hint}"
    value = float(after.at(leaf)["estimate"])
    asked = _asked(Kind.NUMBER, f"What will the estimate of {name} be after this step?", hint)
    return Posed(asked, Key(_around(value, within), precise(value), _said_next(before, after, "estimate", leaf), leaf))


def _is_drawn_by_lot(lane: Snapshot, node: int) -> bool:
    """Whether estimates tie where that decides if the node gains."""
    if "estimate" not in lane.readings:
        return False
    if lane.scenario.learner.shape == "tree":
        return any(lane.at(each).get("estimate") == lane.at(each ^ 1).get("estimate") for each in path_to(node)[1:])
    estimates = lane.readings["estimate"][lane.ids >> lane.scenario.depth > 0]
    return bool((estimates == np.nanmax(estimates)).sum() > 1)


def _next_probability(question: Question, session: Session) -> Work[Posed]:
    scenario = session.lane.scenario
    learner = scenario.learner
    has_branches = learner.samples_branches and learner.shape == "tree"
    node = question.node or (2 if has_branches else 1 << scenario.depth)
    before, after = yield from _finish_step(session, *path_to(node), *(each ^ 1 for each in path_to(node)[1:]))
    if has_branches and node != ROOT:
        reading = "branch"
        chooser = "the root" if node >> 1 == ROOT else f"A{subscript(node >> 1)}"
        name = f"the probability that {chooser} chooses {side(node & 1)}"
    else:
        reading = "value"
        name = f"the chance of trying {scenario.problem.short_name(node, scenario.depth)}"
    rates = {each.symbol or each.name: before.values[each.name] for each in learner.parameters if each.is_rate}
    least = min((rate for rate in rates.values() if rate > 0), default=1)
    digits = max(3, 1 - math.floor(math.log10(least)))
    within = question.within or 10.0**-digits
    old, new = (float(lane.at(node)[reading]) for lane in (before, after))
    given = [f"It is {old:.{digits + 1}f} now", *(f"{symbol} = {rate:g}" for symbol, rate in rates.items())]
    asked = _asked(Kind.NUMBER, f"After this step, what is {name}?", f"{', '.join(given)}. {_to_within(within)}.")
    answer = f"{new:.{digits + 1}f}"
    reason = f"{_said_next(before, after, reading, node)} So {name} goes from {old:.{digits + 1}f} to {answer}."
    return Posed(asked, Key(_around(new, within), answer, reason, node, not _is_drawn_by_lot(after, node)))


def _target(question: Question, session: Session) -> Work[Posed]:
    yield from session.restore()
    lane = _frame(session).lane
    axis = lane.scenario.axis
    depth = lane.scenario.depth
    within = question.within or float(f"{0.05 * (axis.high - axis.low):.2g}")
    target = axis.value_at(lane.truth.target)
    with axis.in_force():
        answer = point_text(lane.truth.target, depth)
    hint = f"{axis.with_unit(_to_within(within))}."
    is_close = abs(axis.value_at(lane.estimate) - target) <= within / 2
    is_fair = is_close and has_narrowed_down(lane, session, within / (axis.high - axis.low))
    reason = (
        f"The learner has followed {lane.queries:,} answers, so where it stands is the best clue. "
        f"{narration.standing(lane)}"
    )
    key = Key(_around(target, within), answer, reason, leaf_holding(lane.truth.target, depth), is_fair)
    return Posed(_asked(Kind.NUMBER, "Where is the target?", hint), key)


def _best(question: Question, session: Session) -> Work[Posed]:
    yield from session.restore()
    scenario = session.lane.scenario
    options = _groups_of_actions(scenario)
    lane = _frame(session).lane
    truth = lane.truth
    right = [node for node, _ in options if lane.at(node)["truth"] == truth.target]
    leaves = (1 << scenario.depth) + np.arange(scenario.problem.count)
    favourite = int(leaves[session.lane.run.read(leaves)["value"].argmax()])
    say = scenario.problem.say_result
    reason = (
        f"The best is {say(truth.best_action)}, which is rewarded with chance {truth.target:g}. "
        f"The learner favours {say(favourite - int(leaves[0]))}."
    )
    asked = _asked(Kind.NODE, "Which action is the best?", options=options)
    is_fair = any(contains(node, favourite) for node in right)
    answer = " or ".join(map(asked.label_of, right))
    return Posed(asked, Key(_exactly(*right), answer, reason, int(leaves[truth.best_action]), is_fair))


def _outcome(question: Question, session: Session) -> Work[Posed]:
    if _frame(session).lane.convergence:
        raise InputError("question: the learner has already converged when this is asked.", "answer")
    moment, hit = yield from session.lane.find_next(Alarm.of([Breakpoint("convergence")]), session.now + LONGEST_PAGE)
    if not hit:
        raise InputError(f"question: the learner does not converge within {LONGEST_PAGE:,} steps.", "answer")
    yield from session.seek(moment)
    lane = _frame(session).lane
    options = _numbered(["It converges rightly", "It converges wrongly"])
    right = options[0 if lane.convergence and lane.convergence.is_right else 1]
    asked = _asked(Kind.CHOICE, "How will this run end?", options=options)
    return Posed(asked, Key(_exactly(right.value), right.label, narration.verdict(lane), lane.node))


def _winner(question: Question, session: Session) -> Work[Posed]:
    asked_at = session.now
    if standings.winners(_frame(session)):
        raise InputError("question: the race is already won when this is asked.", "answer")
    while not (winners := standings.winners(frame := _frame(session))):
        gone = session.now - asked_at
        if gone >= LONGEST_PAGE:
            raise InputError(f"question: nobody wins within {LONGEST_PAGE:,} queries.", "answer")
        yield from session.seek(session.now + 1 + gone // 8)
    yield from session.seek(standings.won_at(frame))
    labels = session.labels()
    feat = "converge on the best action" if session.scenario.problem.count else "reach the target"
    asked = _asked(Kind.CHOICE, f"Who will {feat} first?", options=_numbered(labels))
    answer = " or ".join(labels[lane] for lane in winners)
    return Posed(asked, Key(_exactly(*(lane + 1 for lane in winners)), answer, standings.answer(frame)))


def _walks_a_tree(page: Scenario, solo: Scenario) -> object:
    return solo.learner.moves and solo.learner.shape == "tree"


def _has_probabilities(page: Scenario, solo: Scenario) -> object:
    roles = {phase.role for phase in solo.learner.phases.values()}
    return solo.problem.count and solo.learner.shape != "chain" and roles & {Role.PURSUE, Role.UPDATE}


def _can_be_won(page: Scenario, solo: Scenario) -> object:
    return page.is_race and (not page.problem.count or any(each.learner.emits & CONVERGED for each in page.entrants))


_WALKER = "a learner that walks the tree"
SUBJECTS = {
    "next": Subject(
        "where it goes next, or which path gains (a node)",
        "a learner that walks or pursues",
        lambda page, solo: predict.can_predict(solo.learner),
        _next,
        predict.pose,
    ),
    "direction": Subject("whether it goes down or up (a choice)", _WALKER, _walks_a_tree, _direction, predict.pose),
    "next-level": Subject("its level after the step (a number)", _WALKER, _walks_a_tree, _next_level, predict.pose),
    "next-estimate": Subject(
        "the tried action's new estimate (a number)",
        "a learner that estimates rewards",
        lambda page, solo: (
            solo.problem.count and any("estimate" in each.reveals for each in solo.learner.phases.values())
        ),
        _next_estimate,
        _after_the_answer,
    ),
    "next-probability": Subject(
        "a probability after the step (a number)",
        "a learner that keeps probabilities of actions",
        _has_probabilities,
        _next_probability,
        _before_the_gain,
    ),
    "target": Subject(
        "the hidden target (a number)", "the line", lambda page, solo: not solo.problem.count, _target, None, True
    ),
    "best": Subject("the best action (a node)", "actions", lambda page, solo: solo.problem.count, _best, None, True),
    "outcome": Subject(
        "whether it will converge rightly (a choice)",
        "a learner that converges",
        lambda page, solo: solo.learner.emits & CONVERGED,
        _outcome,
    ),
    "winner": Subject("who will win the race (a choice)", "a race that can be won", _can_be_won, _winner),
}


def own_choice(question: Question) -> Posed:
    options = _numbered(list(question.choices))
    key = Key(_exactly(question.right), question.choices[question.right - 1], question.reason)
    return Posed(Asked(Kind.CHOICE, question.ask, options=options), key)
