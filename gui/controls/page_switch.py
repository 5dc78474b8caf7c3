"""Going between the run and the Experiments page, which is built when it is first opened."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from gui.controls.commands import Commands
from gui.controls.document import Document
from gui.state.modes import Mode
from gui.state.view_state import FrontPage, ViewState
from gui.theme.look import Look
from gui.thread.worker import Task
from simulation.debugger.recording import Recording
from simulation.debugger.session import Session

if TYPE_CHECKING:
    from gui.experiments.page import ExperimentsPage


class PageSwitch(QObject):
    def __init__(self, state: ViewState, commands: Commands, document: Document, pages: QStackedWidget) -> None:
        super().__init__(pages)
        self.state = state
        self.document = document
        self._pages = pages
        self._look = Look()
        self._behind = FrontPage.RUN
        self.page: ExperimentsPage | None = None
        commands.separate("Run")
        self.switch = commands.add_switch("Run", "experiments", "Experiments", self._switched, "X")
        document.changed.connect(self._pass_scenario)
        state.front_page_changed.connect(self._show_front_page)

    def _switched(self, on: bool) -> None:
        front = self.state.front_page
        if on and front is not FrontPage.EXPERIMENTS:
            self._behind = front
            self.state.set_front_page(FrontPage.EXPERIMENTS)
        elif not on and front is FrontPage.EXPERIMENTS:
            self.state.set_front_page(self._behind if self.state.is_in(Mode.LESSON) else FrontPage.RUN)

    def _show_front_page(self) -> None:
        on = self.state.front_page is FrontPage.EXPERIMENTS
        self.switch.setChecked(on)
        if on and not self.page:
            from gui.experiments.page import ExperimentsPage  # scipy and the rest would slow every start

            self.page = ExperimentsPage()
            self.page.set_look(self._look)
            self.page.opened.connect(self._open)
            # Its results must not set a least size for the run's page too.
            self.page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._pages.addWidget(self.page)
            self._pass_scenario()
        if self.page and on:
            self._pages.setCurrentWidget(self.page)
            self.document.simulator.play(0)
        elif self.state.front_page is FrontPage.RUN:
            self._pages.setCurrentIndex(0)

    def _pass_scenario(self) -> None:
        if self.page:
            self.page.adopt(self.document.scenario)

    def _open(self, run: Recording) -> None:
        is_edit = run.scenario.entrants != self.document.scenario.entrants
        if self.document.restart(run.scenario, is_edit=is_edit, at=run.at, focus=run.focus):
            self.state.show_run()
            self.document.simulator.do(Task(Session.halt_here, then=self.document.simulator.halted.emit))

    def set_look(self, look: Look) -> None:
        self._look = look
        if self.page:
            self.page.set_look(look)

    def shut_down(self) -> None:
        if self.page:
            self.page.shut_down()
