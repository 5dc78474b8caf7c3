"""Between the page that is being edited and the run on show: each can be made to match the other."""

from collections.abc import Callable, Sequence

from gui.controls.document import Document
from gui.state.view_state import ViewState
from gui.thread.worker import Task
from simulation import InputError
from simulation.core.parameters import Values
from simulation.core.work import Work
from simulation.debugger.recording import Recording
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Frame
from simulation.teaching.course import Course, work_out
from simulation.teaching.drafting import capture
from simulation.teaching.drafting.checking import Checked
from simulation.teaching.drafting.draft import Draft
from simulation.teaching.drafting.runs import Run
from simulation.teaching.lesson import Page

Outcome = Course | InputError
ANOTHER_RUN = "The run on show is not this page's. Press Show to bring that back, or give the page the one on show."


class EditorStage:
    def __init__(self, state: ViewState, document: Document) -> None:
        self._state = state
        self._document = document
        self._simulator = document.simulator
        self._is_selection_used = False
        """Whether the selected node is a page's pointer already. It is then not meant for the next page."""
        state.selection_changed.connect(self._notice_selection)

    def _notice_selection(self) -> None:
        self._is_selection_used = False

    def use_up_selection(self) -> None:
        self._is_selection_used = True

    @property
    def frame(self) -> Frame:
        """One that can be a page."""
        frame = self._simulator.frame
        if not frame:
            raise InputError("The run is not ready yet.")
        capture.require_a_page(frame)
        return frame

    def shows_run_of(self, checked: Checked) -> bool:
        frame = self._simulator.frame
        if not (frame and checked.scenario) or frame.other or frame.study:
            return False
        return capture.is_same_run(frame.scenario, checked.scenario)

    def show(self, checked: Checked, then: Callable[[Outcome], None]) -> None:
        """The page's run, at the page's end, with the node that it points at selected."""
        if not checked.scenario:
            return
        page = checked.page
        episode = page.episode if page else None
        frame = self._simulator.frame
        has_its_changes = not episode or (frame and frame.interventions == episode.interventions)
        is_open = self.shows_run_of(checked) and has_its_changes
        if not (is_open or self._document.open(episode.recording if episode else Recording(checked.scenario))):
            return
        self._state.show_run()
        if not (page and episode):
            return

        def go(session: Session) -> Work[Outcome]:
            outcome = yield from _worked_out(page)
            if isinstance(outcome, Course):
                yield from outcome.rest.reach(session)
            return outcome

        def arrive(outcome: Outcome) -> None:
            if shown := self._state.frame:
                self._state.select(episode.focus, episode.pointed_node(shown.lanes[episode.focus]), follow=True)
                self.use_up_selection()
            then(outcome)

        self._state.set_speed(episode.scenario.speed)
        self._state.select(episode.focus, 0)
        self._simulator.do(Task(go, "Going to the page", arrive, supersedes="page"))

    def try_out(self, checked: Checked, then: Callable[[Outcome], None]) -> None:
        """Some mistakes show only once the page is played. The run on show stays where it is."""
        page = checked.page
        if page and page.episode and self.shows_run_of(checked):
            task = Task(lambda session: _worked_out(page), "Trying the page", then, pauses=False, supersedes="trial")
            self._simulator.do(task)

    def page_keys(self, before: Checked | None, course: Course | None) -> Values:
        """`course` is that of the page before, if it has been worked out."""
        state = self._state
        episode = before.page.episode if before and before.page else None
        its_end = episode.until if episode and isinstance(episode.until, int) else None
        node = 0 if self._is_selection_used else state.selection
        moment = capture.Moment(self.frame, state.speed, state.hides_truth, state.nodes, node)
        return capture.page_keys(moment, episode, course.end.moment if course else its_end)

    def run(self, draft: Draft | None, checks: Sequence[Checked], *, is_experiment: bool = False) -> Run:
        """The nearest earlier page that has this scenario says how to write it."""
        known = []
        if draft:
            runs = draft.runs
            for at in (*range(draft.index, -1, -1), *range(draft.index + 1, len(runs))):
                if (run := runs[at]) and (scenario := checks[at].scenario) and checks[at].page:
                    known.append((run, scenario))
        return capture.run_for(self.frame.scenario, None if is_experiment else self._state.speed, known)

    def note_kept(self) -> None:
        """A page holds a run's scenario and What ifs, but not its bookmarks or breakpoints."""
        frame = self._simulator.frame
        if frame and not (frame.bookmarks or frame.breakpoints):
            self._document.count_as_saved()


def _worked_out(page: Page) -> Work[Outcome]:
    try:
        return (yield from work_out(page))
    except InputError as error:
        return InputError(str(error.__cause__ or error), error.field)
