"""Stops a step just before the learner decides, and judges a guess at what it will do."""

from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.notes import ANSWER, Role
from simulation.core.tree import contains, level, position
from simulation.core.work import Work
from simulation.debugger import narration
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Snapshot
from simulation.learners.declaration import Learner

DECIDING = (Role.DECIDE, Role.TABLE, Role.MOVE, Role.PURSUE)
MOST_SKIPPED = 500


class Verdict(NamedTuple):
    is_right: bool
    node: int
    """Where the learner went, or the leaf that gained."""
    reason: str


def can_predict(learner: Learner) -> bool:
    return bool(learner.moves) or any(phase.role is Role.PURSUE for phase in learner.phases.values())


def pose(session: Session) -> Work[None]:
    """Go on to the next step in which the learner moves or pursues, and rest just before it decides."""
    learner = session.lane.run.learner
    start = session.now
    if not can_predict(learner):
        raise InputError(f"{learner.title} neither walks the tree nor pursues a path, so there is nothing to predict.")
    if not session.scenario.environment.has_law:
        raise InputError("Predict is for simulated environments. These answers come from outside.")
    session.phase = None
    for _ in range(MOST_SKIPPED):
        yield from session.step(1)
        for at, note in enumerate(session.lane.run.notes):
            if note.kind != ANSWER and learner.phases[note.kind].role in DECIDING:
                session.phase = at - 1
                return
    yield from session.seek(start)
    raise InputError(f"Nothing is pursued in the next {MOST_SKIPPED} steps, so there is nothing to predict.")


def is_posed(lane: Snapshot) -> bool:
    """Whether the next phase is the one in which the learner decides."""
    return not lane.is_whole and lane.role(lane.notes[len(lane.shown)]) in DECIDING


def outcome(lane: Snapshot) -> int:
    """Of a posed question: where the learner goes, or the leaf that gains."""
    return [note for note in lane.notes if lane.role(note) in DECIDING][-1].node


def judge(lane: Snapshot, guess: int) -> Verdict:
    """`lane` is the snapshot of the posed question. A guess at an inner node of the actions stands for all below it."""
    deciding = [note for note in lane.notes if lane.role(note) in DECIDING]
    node = outcome(lane)
    if lane.role(deciding[-1]) is not Role.PURSUE:
        return Verdict(guess == node, node, " ".join(narration.say(lane, note) for note in deciding))
    best = lane.readings["estimate"][0] if "estimate" in lane.readings else None
    is_tied = best is not None and lane.at(guess).get("estimate") == best and not contains(guess, node)
    reason = f"No action has a larger estimate than action {position(node)}." if best is not None else ""
    if is_tied and level(guess):
        return Verdict(True, node, f"Your choice ties with action {position(node)}, which won the draw.")
    return Verdict(contains(guess, node), node, f"{reason} {narration.say(lane, deciding[-1])}".strip())
