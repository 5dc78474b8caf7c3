"""Follows the run of a lesson's page: pauses it where the page does, asks the question, and gives the conclusion."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from gui.panels.lesson_panel import LessonPanel, PlayButton
from gui.state.modes import Mode
from gui.state.view_state import NO_CHOICES, Callout, Choices, ViewState
from gui.thread.simulator import Simulator
from gui.thread.worker import Task
from simulation import Scenario
from simulation.core.tree import contains
from simulation.core.work import Work
from simulation.debugger.hiding import as_shown
from simulation.debugger.session import Halt, Reason, Session
from simulation.debugger.snapshot import Frame
from simulation.teaching.course import Course, Position, work_out
from simulation.teaching.episode import Episode, Event
from simulation.teaching.lesson import Page
from simulation.teaching.prose import Prose
from simulation.teaching.question import Kind
from simulation.teaching.subjects import SUBJECTS

ANOTHER_SEED = "This is another seed, so what the page says of its own run may not hold."
CHANGED = "You have changed the run, so what the page says of it may not hold."
LEFT_THE_QUESTION = "The question is about another moment than the one on show."


class PageRun(QObject):
    judged = Signal(bool)
    """Whether an answer was correct."""

    def __init__(self, state: ViewState, simulator: Simulator, panel: LessonPanel) -> None:
        super().__init__(panel)
        self._state = state
        self._simulator = simulator
        self._panel = panel
        self._written: Page | None = None
        self._page: Page | None = None
        """As it is written, or on another seed."""
        self.course: Course | None = None
        self._is_answered = False
        self._awaits_findings = False
        self.has_concluded = False
        state.frame_changed.connect(self._show)
        simulator.halted.connect(self._go_on_to_rest)
        simulator.direction_changed.connect(self._show)
        panel.question.answered.connect(self._take_answer)

    def begin(self, page: Page | None) -> None:
        """Its run has just been opened. None ends the following."""
        self._written = page
        self.has_concluded = False
        self._awaits_findings = bool(page and page.experiment)
        self._follow(page)

    def restarted(self, scenario: Scenario) -> None:
        """On another seed the page goes to the same event, and asks its question again."""
        written = self._written
        if not written or not written.episode:
            return
        if not scenario.is_same_case(written.episode.scenario):
            self._follow(None)
            return
        self._state.select(written.episode.focus, 0)
        if written.question and written.episode.hides_truth:  # answering may have shown it
            self._state.set_hides_truth(True)
        self._follow(replace(written, episode=replace(written.episode, scenario=scenario)))

    def _follow(self, page: Page | None) -> None:
        self._page = page
        self.course = None
        self._is_answered = False
        self._panel.question.ask(None)
        self._state.set_callout(Mode.LESSON, None)
        self._state.set_choices(NO_CHOICES)
        if not page:
            return

        def prepare(session: Session) -> Work[Course]:
            course = yield from work_out(page)
            if page.episode:
                is_still = course.goal == page.episode.start
                yield from _begin_at(course.rest if is_still else Position(page.episode.start), page.episode, session)
                session.goal = course.goal
            return course

        def look_ahead(session: Session) -> Work[Course]:
            course = yield from work_out(page)
            if self._page is page:  # the lesson may have been left since
                session.goal = course.goal
            return course

        episode = page.episode
        if episode and _may_start_at_once(episode, page):
            self._simulator.do(Task(partial(_begin_at, Position(episode.start), episode), "Preparing", pauses=False))
            self._simulator.do(Task(look_ahead, then=partial(self._take_late_course, page), is_aside=True))
        else:
            self._simulator.do(Task(prepare, "Preparing", self._take_course, pauses=False))

    def _take_course(self, course: Course) -> None:
        self.course = course
        self._show()

    def _take_late_course(self, page: Page, course: Course) -> None:
        if self._page is not page:
            return
        self._take_course(course)
        frame = self._simulator.frame
        if frame and self._simulator.direction > 0 and frame.now >= course.goal:  # playing has overtaken the search
            self._simulator.do(Task(course.rest.reach))

    def _is_on_its_run(self, frame: Frame, page: Page | None) -> bool:
        return bool(page and page.episode and page.episode.is_run_of(frame))

    def _go_on_to_rest(self, halt: Halt) -> None:
        frame = self._simulator.frame
        course = self.course
        if not (course and frame and halt.reason is Reason.GOAL and self._is_on_its_run(frame, self._page)):
            return
        if frame.now == course.goal and Position.of(frame) != course.rest and not self._is_answered:
            self._simulator.do(Task(course.rest.reach))

    def callout_rule(self) -> Callable[[Frame], Callout | None]:
        """For whole frames. It goes on describing this page when another is on show, as an export needs."""
        course = self.course
        page = self._page
        if not (course and page and page.episode) or self._is_asking:
            return lambda frame: None
        episode = page.episode if page is self._written else replace(page.episode, point="")
        hides_truth = self._state.hides_truth

        def callout_at(frame: Frame) -> Callout | None:
            if not episode.is_run_of(frame) or Position.of(frame) != course.end:
                return None
            pointer = course.pointer(episode, as_shown(frame, hides_truth))
            return Callout(episode.focus, *pointer) if pointer else None

        return callout_at

    @property
    def _is_asking(self) -> bool:
        return bool(self.course and self.course.posed) and not self._is_answered

    def _show(self, *_: object) -> None:
        frame = self._simulator.frame
        written = self._written
        if not written or not frame:
            return
        course = self.course
        is_on_course = bool(course) and (not written.episode or self._is_on_its_run(frame, self._page))
        here = Position.of(frame) if written.episode else Position()
        if course and is_on_course:
            self._show_question(course, here)
            has_arrived = here == course.end or here.moment > course.end.moment
            is_waiting = self._is_asking or self._awaits_findings
            self.has_concluded |= has_arrived and not is_waiting and self._page is written
        else:
            self._panel.question.hide()
        self._point(frame, self.is_waiting_for_an_answer)
        is_own = not written.episode or self._is_on_its_run(frame, written)
        self._panel.conclude(written.then if self.has_concluded else Prose(), is_in_doubt=not is_own)
        self._panel.show_detour(self._detour(is_own, is_on_course))
        self._panel.truth_note.setVisible(
            bool(self._state.hides_truth and written.episode and not written.episode.hides_truth)
        )
        play = PlayButton.PAUSE if self._simulator.direction else PlayButton.PLAY
        play = PlayButton.AGAIN if self.is_at_its_end else play
        self._panel.offer(play if written.episode else None, leads_on=self.has_concluded)
        if self._panel.sliders.only and self._state.frame:
            self._panel.sliders.show_frame(self._state.frame)

    def _detour(self, is_own: bool, is_on_course: bool) -> str:
        if not is_own:
            return ANOTHER_SEED if is_on_course else CHANGED
        return LEFT_THE_QUESTION if self._has_left_the_question else ""

    @property
    def is_waiting_for_an_answer(self) -> bool:
        if self._page and not self._page.episode:
            return self._is_asking
        frame = self._simulator.frame
        if not (frame and self.course and self._is_asking and self._is_on_its_run(frame, self._page)):
            return False
        return Position.of(frame) == self.course.rest and not self._simulator.direction

    @property
    def _has_left_the_question(self) -> bool:
        frame = self._simulator.frame
        if not (frame and self.course and self._is_asking and self._is_on_its_run(frame, self._written)):
            return False
        return bool(self._panel.question.asked) and Position.of(frame) != self.course.rest

    def return_to_the_question(self) -> bool:
        """Returns whether the reader had only moved away from it."""
        if not (self.course and self._has_left_the_question):
            return False
        self._simulator.do(Task(self.course.rest.reach))
        return True

    def _show_question(self, course: Course, here: Position) -> None:
        form = self._panel.question
        if not course.posed:
            return
        is_past = here.moment > course.rest.moment or (here == course.end != course.rest)
        if here == course.rest or is_past or form.asked:
            is_new = not form.asked
            form.ask(course.posed.asked)
            if is_new:
                self._panel.bring_up(form)

    def _point(self, frame: Frame, offers_nodes: bool) -> None:
        callout = self.callout_rule()(frame)
        if callout != self._state.callout and self._state.pointing_mode is Mode.LESSON:
            self._state.set_callout(Mode.LESSON, callout)
        asked = self._panel.question.asked
        choices = NO_CHOICES
        if offers_nodes and asked and asked.kind is Kind.NODE:
            choices = Choices(frame.focus, tuple(option.value for option in asked.options))
        if choices != self._state.choices and not self._state.is_in(Mode.PREDICT):
            self._state.set_choices(choices)

    @property
    def is_at_its_end(self) -> bool:
        """Of a page that has played, and is resting."""
        frame = self._simulator.frame
        course = self.course
        episode = self._page.episode if self._page else None
        if not (frame and course and episode) or self._simulator.direction or course.end == Position(episode.start):
            return False
        return Position.of(frame) in (course.rest, course.end) or frame.now > course.end.moment

    def conclude(self) -> None:
        """For a page with an experiment, once that has run."""
        self._awaits_findings = False
        self._show()

    def take_click(self, lane: int, node: int) -> bool:
        """Returns whether it was taken as an answer. Among actions, a node stands for the group that holds it."""
        choices = self._state.choices
        frame = self._state.frame
        if not frame or lane != choices.lane or self._state.is_in(Mode.PREDICT):
            return False
        has_groups = frame.scenario.problem.count
        chosen = next((each for each in choices.nodes if each == node or (has_groups and contains(each, node))), 0)
        if chosen:
            self._take_answer(chosen)
        return bool(chosen)

    def _take_answer(self, given: float | None) -> None:
        course = self.course
        page = self._page
        if not (course and course.posed and page and page.question) or self._is_answered:
            return
        self._is_answered = True
        self._panel.question.judge(given, course.posed.key)
        self._panel.bring_up(self._panel.question)
        self.judged.emit(given is not None and course.posed.key.accepts(given))
        if page.question.subject and SUBJECTS[page.question.subject].is_about_truth:
            self._state.set_hides_truth(False)
        if course.end.moment > course.rest.moment:
            self._simulator.do(Task(lambda session: _aim_at_the_end(session, course), then=self._play))
        elif page.episode:
            self._simulator.do(Task(course.end.reach))
        self._show()

    def _play(self, _: object) -> None:
        self._simulator.play(1)


def _may_start_at_once(episode: Episode, page: Page) -> bool:
    """Convergence can take seconds to find while the learner is still being compiled."""
    runs_to_convergence = isinstance(episode.until, Event) and episode.until.breakpoint.kind == "convergence"
    return runs_to_convergence and not page.question and episode.phase is None


def _begin_at(position: Position, episode: Episode, session: Session) -> Work[None]:
    session.set_interventions(episode.interventions)  # a restart has none
    yield from position.reach(session)


def _aim_at_the_end(session: Session, course: Course) -> Work[None]:
    yield from course.rest.reach(session)
    session.goal = course.end.moment
