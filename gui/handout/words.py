"""What is said beside a picture: the pseudo-code, the step in sentences, and the picture itself for a screen reader."""

from html import escape

from gui.handout.coding import Json, Table
from gui.panels.notation_markup import marked_up
from gui.stage.facts import node_title
from simulation.core.notation import point_text
from simulation.core.notes import ANSWER, Role
from simulation.debugger import narration, standings
from simulation.debugger.snapshot import Frame, Snapshot


def _as_term(shown: str, meaning: str) -> str:
    return f'<span class="term" title="{escape(meaning)}">{shown}</span>'


def rules_of(lane: Snapshot) -> Json:
    learner = lane.scenario.learner
    glossary = narration.glossary(lane)
    return {
        "title": marked_up(f"{learner.title}, each step", {}, _as_term),
        "lines": [
            {"indent": len(line) - len(line.lstrip()), "html": marked_up(line.strip(), glossary, _as_term)}
            for line in learner.pseudocode
        ],
        "table": [[escape(answers), marked_up(outcome, glossary, _as_term)] for answers, outcome in learner.table],
    }


def _sentence(lane: Snapshot, phase: int, text: str) -> str:
    has_users_names = lane.notes[phase].kind == ANSWER and lane.scenario.problem.names
    return escape(text) if has_users_names else marked_up(text, {}, lambda shown, meaning: shown)


def story_of(lane: Snapshot) -> list[str]:
    """As HTML."""
    return [_sentence(lane, phase, text) for phase, text in narration.story(lane)]


def heading_of(frame: Frame) -> str:
    """It does not say how many phases are to come, since that can tell what the learner will do."""
    heading = f"{frame.unit.capitalize()} {frame.now:,}"
    lane = frame.lane
    return f"{heading}, phase {len(lane.shown)}" if lane.phase is not None and lane.shown else heading


def _caption(frame: Frame) -> str:
    if not frame.now:
        return "The run has not started."
    if frame.scenario.is_race and frame.lane.phase is None and (winner := standings.answer(frame)):
        return winner
    gist = " ".join(narration.gist(frame.lane))
    if len(frame.lanes) > 1:
        return f"{frame.labels[frame.focus]}: {gist}"
    return f"{gist} {narration.verdict(frame.lane)}".strip()


def _describe_lane(lane: Snapshot) -> str:
    scenario = lane.scenario
    parts = [narration.standing(lane), narration.verdict(lane)]
    if lane.node and scenario.learner.walks:
        parts.insert(0, f"It stands at {node_title(lane, lane.node)}.")
    elif lane.node and scenario.problem.count:
        parts.insert(0, f"It is at {node_title(lane, lane.node)}.")
    return " ".join(filter(None, parts))


def description_of(frame: Frame) -> str:
    scenario = frame.scenario
    problem = scenario.problem
    parts = [f"{problem.count:,} actions." if problem.count else "A line with a hidden point."]
    parts += [f"{label}. {_describe_lane(lane)}" for label, lane in zip(frame.labels, frame.lanes, strict=True)]
    if frame.has_truth and problem.count:
        parts.append(f"The best is {problem.say_result(frame.lane.truth.best_action)}.")
    elif frame.has_truth:
        with scenario.axis.in_force():
            parts.append(f"The target is {point_text(frame.lane.truth.target, scenario.depth)}.")
    return " ".join(parts)


def words_of(frame: Frame, texts: Table[str]) -> Json:
    """Each text is given by its number in `texts`."""
    lane = frame.lane
    decision = lane.last(Role.TABLE)
    return {
        "heading": heading_of(frame),
        "caption": texts.index(_caption(frame)),
        "description": texts.index(description_of(frame)),
        "story": list(map(texts.index, story_of(lane))),
        "lines": [narration.line_of(lane, note) - 1 for note in lane.shown[-1 if lane.phase is not None else 0 :]],
        "row": decision.row if decision else None,
    }
