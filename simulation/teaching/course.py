"""How a page goes: where playing pauses, what is asked there, and where the conclusion holds."""

from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.work import Work
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Frame
from simulation.teaching.episode import Episode, Event
from simulation.teaching.lesson import Page
from simulation.teaching.question import Kind, Question
from simulation.teaching.subjects import SUBJECTS, Posed, own_choice


class Position(NamedTuple):
    moment: int = 0
    phase: int | None = None
    """None for the whole step."""

    @classmethod
    def of(cls, frame: Frame) -> "Position":
        return cls(frame.now, None if frame.lane.is_whole else frame.lane.phase)

    def reach(self, session: Session) -> Work[None]:
        yield from session.seek(self.moment)
        session.phase = self.phase


class Course(NamedTuple):
    """On a page without a run, all its moments are 0."""

    goal: int = 0
    """The last moment that shows whole before `rest`. Playing pauses here, and `rest` then comes at once."""
    rest: Position = Position()
    """Where the page waits: with its question, or else with its conclusion."""
    end: Position = Position()
    """Where the conclusion holds, and the pointer shows. A question's answer shows by then."""
    posed: Posed | None = None

    def pointer(self, episode: Episode, shown: Frame) -> tuple[int, str] | None:
        """For the frame at the end: the node to point at, and the label."""
        if node := episode.pointed_node(shown.lanes[episode.focus]):
            return node, episode.say
        if not (self.posed and self.posed.key.node):
            return None
        asked, key = self.posed
        return key.node, f"the answer: {key.answer}" if asked.kind is Kind.NUMBER else "the answer"


def work_out(page: Page) -> Work[Course]:
    try:
        return (yield from _work_out(page.episode, page.question))
    except InputError as error:
        raise InputError(f"Page '{page.title}', {error}", error.field) from error


def _work_out(episode: Episode | None, question: Question | None) -> Work[Course]:
    own = own_choice(question) if question and not question.subject else None
    if not episode:
        return Course(posed=own)
    session = yield from episode.go_to_its_end()
    subject = SUBJECTS[question.subject] if question and question.subject else None
    if subject and subject.enter_step:
        if isinstance(episode.until, Event):  # the question is about the event's own step
            yield from session.seek(max(session.lane.previous, episode.start))
        yield from subject.enter_step(session)
    elif episode.phase is not None and episode.phase < len(session.lane.run.notes) - 1 and session.now:
        session.phase = episode.phase
    rest = Position(session.now, session.phase)
    goal = rest.moment if rest.phase is None else max(session.lane.previous, episode.start)
    if not (subject and question):
        return Course(goal, rest, rest, own)
    asked, key = yield from subject.solve(question, session)
    posed = Posed(asked._replace(text=question.ask or asked.text), key)
    return Course(goal, rest, Position(session.now, session.phase), posed)
