"""A step in words, from the notes that the rule wrote."""

from typing import NamedTuple

from simulation.core.events import event_names
from simulation.core.notes import ANSWER, Note
from simulation.core.rules import Record
from simulation.debugger.snapshot import Snapshot

ALL_SAID_UP_TO = 3


class Sentence(NamedTuple):
    phase: int
    text: str


def say(snapshot: Snapshot, note: Note) -> str:
    scenario = snapshot.scenario
    if note.kind == ANSWER:
        return scenario.problem.say_answer(note, scenario.depth)
    return scenario.learner.phases[note.kind].say(note)


def line_of(snapshot: Snapshot, note: Note) -> int:
    learner = snapshot.scenario.learner
    return learner.answer_line if note.kind == ANSWER else learner.phases[note.kind].line


def story(snapshot: Snapshot) -> list[Sentence]:
    """The step so far. Of a run of like phases, one for each level say, the last stands for all."""
    shown = snapshot.shown
    kinds = [note.kind for note in shown]
    return [
        Sentence(at, say(snapshot, note))
        for at, note in enumerate(shown)
        if kinds[at + 1 : at + 2] != [note.kind] or (note.kind == ANSWER and kinds.count(ANSWER) <= ALL_SAID_UP_TO)
    ][-12:]


def outline(snapshot: Snapshot, sample: Record) -> str:
    """One step in a few words, from its sample."""
    did = snapshot.scenario.problem.say_step(sample)
    names = event_names(sample["events"])
    return ", ".join([did, *names]).replace("pursued", "new pursuit")


def verdict(snapshot: Snapshot) -> str:
    """What the learner converged on, and whether rightly."""
    done = snapshot.convergence
    if done is None:
        return ""
    problem = snapshot.scenario.problem
    result = problem.say_result(done.action)
    text = f"Converged at step {done.step:,}" + (f" on {result}" if result else "")
    if done.is_right is None:
        return f"{text}."
    best = snapshot.truth.best_action
    return text + problem.say_judgement(done.is_right, snapshot.is_outdated, None if best == done.action else best)
