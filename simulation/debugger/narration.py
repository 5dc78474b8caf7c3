"""A step in words, from the notes that the rule wrote."""

from typing import NamedTuple

from simulation.core.events import LIE, SWITCH, event_names
from simulation.core.notation import point_text
from simulation.core.notes import ANSWER, Note
from simulation.core.rules import Record
from simulation.core.tree import level
from simulation.debugger.snapshot import Snapshot
from simulation.problems import Actions

ALL_SAID_UP_TO = 3


class Sentence(NamedTuple):
    phase: int
    text: str


def say(snapshot: Snapshot, note: Note, hide_truth: bool = False) -> str:
    scenario = snapshot.scenario
    if note.kind == ANSWER:
        return scenario.environment.say_answer(note, scenario.depth, hide_truth)
    return scenario.learner.phases[note.kind].say(note)


def line_of(snapshot: Snapshot, note: Note) -> int:
    learner = snapshot.scenario.learner
    return learner.answer_line if note.kind == ANSWER else learner.phases[note.kind].line


def story(snapshot: Snapshot, hide_truth: bool = False) -> list[Sentence]:
    """The step so far. Of a run of like phases, one for each level say, the last stands for all."""
    shown = snapshot.shown
    is_line = snapshot.scenario.environment.kind == "line"
    kinds = [note.kind for note in shown]
    return [
        Sentence(at, say(snapshot, note, hide_truth))
        for at, note in enumerate(shown)
        if kinds[at + 1 : at + 2] != [note.kind]
        or (is_line and note.kind == ANSWER and kinds.count(ANSWER) <= ALL_SAID_UP_TO)
    ][-12:]


def outline(snapshot: Snapshot, sample: Record, hide_truth: bool = False) -> str:
    """One step in a few words, from its sample."""
    if snapshot.scenario.environment.kind == "actions":
        did = f"action {int(sample['question']) + 1}, {'reward' if sample['answer'] else 'penalty'}"
    else:
        did = f"level {level(sample['node'])}, {point_text(sample['measure'], level(sample['node']))}"
    names = event_names(sample["events"] & ~((LIE | SWITCH) * hide_truth))
    return ", ".join([did, *names]).replace("pursued", "new pursuit")


def verdict(snapshot: Snapshot, hide_truth: bool = False) -> str:
    """What the learner converged on, and whether rightly."""
    done, environment = snapshot.convergence, snapshot.scenario.environment
    if done is None:
        return ""
    if not isinstance(environment, Actions):
        judged = "." if hide_truth else ", on the target." if done.is_right else ", but not on the target."
        if snapshot.is_outdated and not hide_truth:
            judged = ", on the target, which has moved since."
        return f"Converged at step {done.step:,}{judged}"
    text = f"Converged at step {done.step:,} on {environment.action_name(done.action)}"
    if hide_truth:
        return f"{text}."
    best = snapshot.truth.best_action
    if snapshot.is_outdated:
        return f"{text}, the best then. Now the best is {environment.action_name(best)}."
    if done.is_right:
        return f"{text}, the best."
    return f"{text}. Wrong: " + (
        f"the best is {environment.action_name(best)}." if best != done.action else "it was not the best then."
    )
