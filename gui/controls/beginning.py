"""Offering the three-minute start, opening it, and leading on from it to the tree and to a lesson."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.file_menu import FileMenu
from gui.controls.view_menu import ViewMenu
from gui.panels.catalogue import lessons
from gui.state.modes import Mode
from gui.widgets.banner import PLAIN, Message, Source
from resources import bundled
from simulation.debugger.recording import Recording

if TYPE_CHECKING:
    from gui.beginning.dialog import BeginningDialog
    from simulation.teaching.games.game import Game

ANSWERED = "beginning/answered"
OFFER = "New here? Play against the machine, and learn what the tree is for. Or press Space."


class Beginning(QObject):
    def __init__(
        self, window: QMainWindow, commands: Commands, file_menu: FileMenu, view_menu: ViewMenu, settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window = window
        self._file_menu = file_menu
        self._document = file_menu.document
        self._view_menu = view_menu
        self._settings = settings
        self.dialog: BeginningDialog | None = None
        self.bar: QToolBar | None = None
        commands.add("Help", "beginning", "The three-minute start…", self.open)
        self._document.state.mode_changed.connect(self._show_bar)

    def offer(self) -> None:
        """At each launch, until it is taken or declined. The bar leaves the keys with the run."""
        if self._settings.value(ANSWERED, False, bool):
            return
        self.bar = QToolBar("The three-minute start", movable=False)
        self.bar.setObjectName("offer")
        text = widgets.label(OFFER)
        text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        take = widgets.button("Take the three-minute start", self.open, primary=True)
        decline = widgets.button("No, thanks", self._withdraw_offer)
        for button in (take, decline):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        content = widgets.row(text, take, decline)
        content.setContentsMargins(4, 0, 0, 0)
        holder = widgets.holder(content)
        holder.setFixedHeight(2 * text.fontMetrics().lineSpacing())
        self.bar.addWidget(holder)
        self._window.addToolBarBreak()
        self._window.addToolBar(self.bar)

    def _show_bar(self) -> None:
        if self.bar:
            self.bar.setVisible(not self._document.state.is_in(Mode.PRESENTING))

    def _withdraw_offer(self) -> None:
        self._settings.setValue(ANSWERED, True)
        if self.bar:
            self._window.removeToolBar(self.bar)
            self.bar.deleteLater()
            self.bar = None

    def open(self) -> None:
        from gui.beginning.dialog import BeginningDialog  # most starts never need it

        self._withdraw_offer()
        if self.dialog:
            return
        self._document.simulator.play(0)
        self.dialog = dialog = BeginningDialog(self._window, self._view_menu.look)
        dialog.wants_run.connect(self._watch)
        dialog.wants_lesson.connect(self._learn)
        dialog.finished.connect(self._closed)
        dialog.open()

    def _closed(self) -> None:
        if self.dialog:
            self.dialog.deleteLater()
            self.dialog = None

    def _leave(self) -> None:
        if self.dialog:
            self.dialog.accept()
        self._document.state.show_run()

    def _watch(self, game: "Game") -> None:
        scenario = game.scenario
        if not self._document.open(Recording(scenario)):
            return
        self._leave()
        paths = [bundled("lessons")[name] for name in game.lessons]
        offers = [(f"Lesson: {lessons()[path].title}", partial(self._file_menu.open, path)) for path in paths]
        story = f"This is the run that you played against. {scenario.about}"
        self._document.banner.say(Source.STORY, Message(scenario.heading, story, offers, PLAIN))
        self._document.simulator.play(1)

    def _learn(self, game: "Game") -> None:
        if self._file_menu.open(bundled("lessons")[game.lessons[0]]):
            self._leave()
