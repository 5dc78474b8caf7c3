"""The stretch of a run that a hand-out shows: a lesson page's, or a whole recording's."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.notation import duration
from simulation.core.work import Work
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.recording import Recording
from simulation.debugger.session import Reason
from simulation.debugger.snapshot import Frame
from simulation.teaching.course import Course, Position
from simulation.teaching.episode import LONGEST_PAGE
from simulation.teaching.lesson import Page
from simulation.teaching.question import Kind
from simulation.teaching.subjects import SUBJECTS

LONGEST_RUN = LONGEST_PAGE
LONGEST_SECONDS = 120
"""To run it once. It is run several times."""
SLICE_SECONDS = 0.03
TIMED_FROM = 20
"""Slices, after which the rate is known."""


@dataclass(frozen=True)
class Stretch:
    recording: Recording
    start: int
    opening: Position
    """Where the reader finds it."""
    rest: Position
    """Where playing ends, unless a question has been answered."""
    sequel: Position | None = None
    """Where the answer to a question shows."""
    hides_truth: bool = False
    reveals_truth: bool = False
    """In the sequel."""
    nodes: Nodes = Nodes.CROWD
    choices: tuple[int, ...] = ()
    """The nodes that are offered at `rest`."""
    pointer: Callable[[Frame], tuple[int, str] | None] = lambda shown: None
    """For the last frame."""
    first_plot: str = ""
    shows_outlook: bool = False
    is_homework: bool = False
    """Students must be able to watch what they are asked about, whatever the size of the file."""

    @property
    def end(self) -> Position:
        return self.sequel or self.rest


def stretch_of_page(page: Page, course: Course, hides_truth: bool, is_homework: bool) -> Stretch:
    episode = page.episode
    assert episode
    is_nodes = course.posed and course.posed.asked.kind is Kind.NODE
    stretch = Stretch(
        episode.recording,
        episode.start,
        opening=course.rest if course.goal == episode.start else Position(episode.start),
        rest=course.rest,
        hides_truth=hides_truth or episode.hides_truth,
        nodes=episode.nodes,
        choices=tuple(option.value for option in course.posed.asked.options) if course.posed and is_nodes else (),
        first_plot=episode.plot,
        shows_outlook=episode.shows_outlook,
        is_homework=is_homework,
    )
    if page.question and is_homework:
        return stretch
    subject = SUBJECTS.get(page.question.subject) if page.question else None
    return replace(
        stretch,
        sequel=course.end if page.question else None,
        reveals_truth=bool(subject and subject.is_about_truth),
        pointer=lambda shown: course.pointer(episode, shown),
    )


def stretch_of_recording(recording: Recording, hides_truth: bool) -> Work[tuple[Stretch, str]]:
    """And a warning, if it does not replay as it was saved or had to be cut short."""
    if recording.at > LONGEST_RUN:
        raise InputError(f"This was saved at {recording.at:,}, but a hand-out holds at most {LONGEST_RUN:,} steps.")
    end, cut_short = yield from _end_of(recording)
    session, warning = yield from recording.session_at()
    opening = Position(session.now, session.phase)
    rest = Position(max(end, session.now))
    stretch = Stretch(recording, 0, opening, rest, hides_truth=hides_truth)
    return stretch, f"{warning} {cut_short}".strip()


def _end_of(recording: Recording) -> Work[tuple[int, str]]:
    if recording.agent:
        return recording.agent.steps, ""
    if (model := recording.scenario.environment.model).outside:
        if not recording.answers:
            raise InputError(f"'{model.name}' has given no answers yet. Play it in the window, and save a recording.")
        return max(recording.at, recording.reached or 0), ""
    scenario = recording.scenario.with_limit()
    limit = min(filter(None, (scenario.stop.steps, scenario.stop.queries)))
    may_converge = scenario.stop.on_convergence and all(each.learner.emits & CONVERGED for each in scenario.entrants)
    if limit > LONGEST_RUN and not may_converge:
        raise InputError(f"A hand-out holds at most {LONGEST_RUN:,} steps. Set a lower limit in [stop].", "stop")
    session = replace(recording, scenario=scenario, breakpoints=()).session()
    session.move_to(0)
    session.goal = LONGEST_RUN
    slices = 0
    while not (halt := session.play(max(int(session.rate * SLICE_SECONDS), 1))):
        slices += 1
        seconds = (limit - session.now) / session.rate
        if slices == TIMED_FROM and seconds > LONGEST_SECONDS and not may_converge:
            raise InputError(
                f"This run would take {duration(seconds)}, and a hand-out's may take {duration(LONGEST_SECONDS)}. "
                "Set a lower limit in [stop].",
                "stop",
            )
        yield session.now / limit
    is_cut = halt.reason is Reason.GOAL
    return session.now, f"It ends at {LONGEST_RUN:,}, the most that a hand-out holds." if is_cut else ""
