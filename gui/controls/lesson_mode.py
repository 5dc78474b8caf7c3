"""Turning a lesson's pages, and setting the window up as each page wants it."""

from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from gui.controls.commands import Commands
from gui.controls.document import Document
from gui.controls.page_run import PageRun
from gui.panels.catalogue import OPENING, lessons
from gui.panels.left_column import LeftColumn
from gui.panels.lesson_panel import LessonPanel
from gui.state.modes import Mode
from gui.state.view_state import LESSON_PAGES, FrontPage, ViewState
from gui.theme.look import Look
from gui.widgets.banner import PLAIN, Message, Source
from simulation import load
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.recording import Recording
from simulation.scenario import Scenario
from simulation.teaching.episode import Episode
from simulation.teaching.lesson import Lesson, Page

if TYPE_CHECKING:
    from gui.experiments.findings import FindingsView


def _page_with_the_run(lesson: Lesson, index: int) -> Page:
    """Behind a page of text alone, the next run gets ready."""
    pages = (*lesson.pages[index:], *reversed(lesson.pages[:index]))
    return next((page for page in pages if page.episode or page.experiment), pages[0])


def _recording_for(page: Page) -> Recording:
    if page.episode:
        return page.episode.recording
    return Recording(page.experiment.scenario if page.experiment else load(OPENING))


class LessonMode(QObject):
    plot_chosen = Signal(int)
    outlook_wanted = Signal(bool)
    wanted = Signal(object)
    """The path of a lesson to open."""
    turned = Signal()
    """Another page is on show, or the lesson has ended."""

    def __init__(
        self, state: ViewState, commands: Commands, document: Document, left: LeftColumn, pages: QStackedWidget
    ) -> None:
        super().__init__(pages)
        self.state = state
        self.commands = commands
        self.document = document
        self.lesson: Lesson | None = None
        self.path: Path | None = None
        """Of the lesson's file."""
        self.index = 0
        self.panel = LessonPanel()
        self.panel.setParent(left)
        self.panel.hide()
        self.run = PageRun(state, document.simulator, self.panel)
        self.findings: FindingsView | None = None
        self._left = left
        self._pages = pages
        self._look = Look()
        self._first_answers: dict[int, bool] = {}
        self._is_turning = False
        self._view_before: tuple[bool, Nodes] | None = None
        """Whether the truth was hidden, and what the nodes showed, before a page changed either."""
        self._recording: Recording | None = None
        commands.add("Teach", "next_page", "Next page of the lesson", lambda: self.turn(1), "PgDown")
        commands.add("Teach", "previous_page", "Previous page", lambda: self.turn(-1), "PgUp")
        commands.add("Teach", "same_page", "Back to the page's run", self._go_back, "Backspace")
        commands.add("Teach", "leave_lesson", "Leave the lesson", lambda: state.set_mode(Mode.LESSON, False))
        self._enable()
        state.mode_changed.connect(self._switched)
        state.front_page_changed.connect(self._show_front_page)
        document.changed.connect(self._notice_restart)
        self.panel.turned.connect(self._turn_or_finish)
        self.panel.way_back.clicked.connect(lambda: self._go_back())
        self.panel.play_asked.connect(self._play)
        self.run.judged.connect(self._keep_score)

    @property
    def page(self) -> Page:
        assert self.lesson
        return self.lesson.pages[self.index]

    @property
    def caption(self) -> str:
        """For an export."""
        if not self.lesson:
            return ""
        return (self.page.then if self.run.has_concluded and self.page.then else self.page.text).plain

    def open(self, lesson: Lesson, index: int = 0, path: Path | None = None) -> bool:
        self._is_turning = True
        is_open = self.document.open(_recording_for(_page_with_the_run(lesson, index)), in_lesson=True)
        self._is_turning = False
        if not is_open:
            return False
        if lesson is not self.lesson:
            self._first_answers = {}
            self.path = path
        self.lesson = lesson
        self.index = index
        self._recording = self.document.opened
        self._left.add_guest(self.panel, "Lesson")
        self._left.bring_guest_forward(self.panel)
        self.state.set_mode(Mode.LESSON, True)
        self.panel.show_page(lesson, index)
        self._set_up(self.page)
        self.run.begin(self.page)
        self._enable()
        self.turned.emit()
        return True

    def turn(self, pages: int) -> None:
        if not (self.lesson and 0 <= self.index + pages < len(self.lesson.pages)):
            return
        left = self.document.recording
        episode = self.page.episode
        is_a_trial = episode and left.interventions not in ((), episode.interventions)
        if self.open(self.lesson, self.index + pages) and pages and is_a_trial:
            offer = ("Save that run…", partial(self.document.save_earlier, left))
            self.document.banner.announce("Your What ifs stay behind with that page.", offers=[offer])

    def _set_up(self, page: Page) -> None:
        assert self.lesson
        loaded = _page_with_the_run(self.lesson, self.index).episode
        self._show_as(page.episode, hides_truth=bool(loaded and loaded.hides_truth))
        if self.findings:
            self.findings.stop()
        if page.episode:
            self.plot_chosen.emit(page.episode.scenario.problem.plots.index(page.episode.plot))
            self._name_run(page.episode.scenario)
            self.state.show_run()
        elif page.experiment:
            self._findings_view().run(page.experiment)
            self.state.set_front_page(FrontPage.FINDINGS)
        else:
            self.state.set_front_page(FrontPage.WORDS)

    def _show_as(self, episode: Episode | None, *, hides_truth: bool = False) -> None:
        """What one page has changed, the next puts back. What the user has chosen stays."""
        state = self.state
        if self._view_before:
            hid_truth, nodes = self._view_before
            hid_truth &= state.hides_truth  # the user may have shown it since
            self._view_before = None
            if not hides_truth:  # or the truth would show for an instant
                state.set_hides_truth(hid_truth)
            state.set_nodes(nodes)
        else:
            hid_truth = state.hides_truth
        if hides_truth or (episode and episode.nodes is not Nodes.CROWD):
            self._view_before = (hid_truth, state.nodes)
            state.set_hides_truth(hid_truth or hides_truth)
            state.set_nodes(episode.nodes if episode else state.nodes)
        self.outlook_wanted.emit(bool(episode and episode.shows_outlook))

    def _findings_view(self) -> "FindingsView":
        if not self.findings:
            from gui.experiments.findings import FindingsView  # scipy and the rest would slow every start

            self.findings = FindingsView()
            self.findings.set_look(self._look)
            self.findings.found.connect(self.run.conclude)
            self._pages.addWidget(self.findings)
        return self.findings

    def _show_front_page(self) -> None:
        front = self.state.front_page
        self._pages.setVisible(front is not FrontPage.WORDS)
        self.panel.stand_alone(front is FrontPage.WORDS)
        if front is FrontPage.FINDINGS:
            self._pages.setCurrentWidget(self._findings_view())

    def _notice_restart(self) -> None:
        opened = self.document.opened
        if self.lesson and opened and opened is not self._recording and not self._is_turning:
            self._recording = opened
            self._name_run(opened.scenario)
            self.run.restarted(opened.scenario)

    def _name_run(self, scenario: Scenario) -> None:
        """Over the scenario's own story, which may tell an answer."""
        self.document.banner.say(Source.LESSON, Message(scenario.heading, tone=PLAIN))

    def take_play(self) -> bool:
        """Returns whether the run is to stay: at an open question, or on a page that has none, which turns instead."""
        if self.run.is_waiting_for_an_answer:
            self.panel.question.remind()
        elif self.state.front_page in LESSON_PAGES:
            self.turn(1)
        else:
            return False
        return True

    def _play(self) -> None:
        if self.run.is_at_its_end:
            self.turn(0)
        self.commands["play"].trigger()

    def _turn_or_finish(self, pages: int) -> None:
        lesson = self.lesson
        if not lesson or self.index + pages < len(lesson.pages):
            self.turn(pages)
            return
        following = dict(pairwise(lessons())).get(self.path or Path())
        score = self._score()
        if self.document.open(Recording(self.document.scenario)):
            offers = (
                [(f"Next: {lessons()[following].title}", partial(self.wanted.emit, following))] if following else []
            )
            self.document.banner.announce(f"You have finished “{lesson.title}”.", score, offers)

    def _keep_score(self, is_correct: bool) -> None:
        assert self.lesson
        self._first_answers.setdefault(self.index, is_correct)
        if len(self._first_answers) > 1:
            self.panel.show_score(self._score())

    def _score(self) -> str:
        answers = self._first_answers
        return f"Correct at the first try: {sum(answers.values())} of {len(answers)}." if answers else ""

    def _go_back(self) -> None:
        if not self.run.return_to_the_question():
            self.turn(0)

    def _switched(self, mode: Mode, on: bool) -> None:
        if mode is Mode.LESSON and not on:
            self.lesson = None
            self.path = None
            self.run.begin(None)
            self.shut_down()
            self._show_as(None)
            self._left.remove_guest(self.panel)
            self._enable()
            self.document.banner.clear(Source.LESSON)
            if self.state.front_page is not FrontPage.EXPERIMENTS:
                self.state.show_run()
            self.turned.emit()

    def _enable(self) -> None:
        self.commands["next_page"].setEnabled(bool(self.lesson and self.index + 1 < len(self.lesson.pages)))
        self.commands["previous_page"].setEnabled(bool(self.lesson and self.index))
        for name in ("same_page", "leave_lesson"):
            self.commands[name].setEnabled(bool(self.lesson))

    def set_look(self, look: Look) -> None:
        self._look = look
        self.panel.set_look(look)
        if self.findings:
            self.findings.set_look(look)

    def shut_down(self) -> None:
        if self.findings:
            self.findings.stop()
