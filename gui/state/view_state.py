"""The one object that says what the user is looking at."""

from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state import modes
from gui.state.modes import Event, Mode, Modes
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.hiding import as_shown
from simulation.debugger.outlook.results import Outlook
from simulation.debugger.snapshot import Frame


class FrontPage(Enum):
    RUN = auto()
    EXPERIMENTS = auto()
    WORDS = auto()  # a page of a lesson that is text alone
    FINDINGS = auto()  # a lesson's experiment


LESSON_PAGES = (FrontPage.WORDS, FrontPage.FINDINGS)


class Callout(NamedTuple):
    lane: int
    node: int
    text: str


class Choices(NamedTuple):
    """The nodes that Predict or a lesson asks the user to choose from."""

    lane: int = 0
    nodes: tuple[int, ...] = ()


NO_CHOICES = Choices()


class ViewState(QObject):
    """Anyone may read its attributes, but only its methods change them. Each signal comes after the change."""

    frame_changed = Signal(object)
    selection_changed = Signal()
    """The focus, or the selected node."""
    speed_changed = Signal()
    mode_changed = Signal(object, bool)
    """A mode, and whether it is now on. Those that end are told before one that begins."""
    pointers_changed = Signal()
    """The callout, or the choices."""
    truth_changed = Signal()
    nodes_changed = Signal()
    outlook_changed = Signal()
    front_page_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        """As it is to be shown: without the truth, while that is hidden."""
        self.focus = 0
        """The lane that phases, breakpoints and the inspector are about."""
        self.selection = 0
        """A node of that lane, or 0."""
        self.follows_selection = False
        """Whether close-ups open to show that node."""
        self.speed = 1.0
        self.modes: Modes = frozenset()
        self.hides_truth = False
        self.has_truth = True
        """False while an agent's file is open. The truth then counts as hidden, whatever the user has chosen."""
        self._wants_truth_hidden = False
        self.nodes = Nodes.CROWD
        """What a walker's nodes show."""
        self.front_page = FrontPage.RUN
        self.choices = NO_CHOICES
        self._callouts: dict[Mode, Callout | None] = {}
        self._whole_frame: Frame | None = None
        self._outlook: Outlook | None = None
        self._before_comparing: tuple[int, bool] | None = None

    def start_run(self, focus: int, has_truth: bool = True) -> None:
        self.frame = None
        self._whole_frame = None
        self._before_comparing = None
        self.notice(Event.START)
        self.select(focus, 0)
        self.has_truth = has_truth
        self._hide_truth(self._wants_truth_hidden or not has_truth)

    def show_frame(self, whole_frame: Frame) -> None:
        self._whole_frame = whole_frame
        self.frame = self.as_shown(whole_frame)
        self._keep_selection(whole_frame)
        self.frame_changed.emit(self.frame)

    def _keep_selection(self, frame: Frame) -> None:
        """When a comparison ends, the selection is again what it was."""
        if frame.other and not self._before_comparing:
            self._before_comparing = (self.selection, self.follows_selection)
        elif self._before_comparing and not frame.other:
            node, follows = self._before_comparing
            self._before_comparing = None
            self.select(0, node, follow=follows)

    def as_shown(self, frame: Frame) -> Frame:
        return as_shown(frame, self.hides_truth)

    def set_hides_truth(self, hides: bool) -> None:
        if self.has_truth and hides != self.hides_truth:
            self._wants_truth_hidden = hides
            self._hide_truth(hides)

    def _hide_truth(self, hides: bool) -> None:
        if hides == self.hides_truth:
            return
        self.hides_truth = hides
        if self._whole_frame:
            self.show_frame(self._whole_frame)
        self.truth_changed.emit()
        self.outlook_changed.emit()
        self.pointers_changed.emit()

    @property
    def outlook(self) -> Outlook | None:
        """Of the lane in focus. It is made from the truth, and so is hidden with it."""
        return None if self.hides_truth else self._outlook

    def set_outlook(self, outlook: Outlook | None) -> None:
        if outlook is not self._outlook:
            self._outlook = outlook
            self.outlook_changed.emit()

    def set_nodes(self, nodes: Nodes) -> None:
        if nodes is not self.nodes:
            self.nodes = nodes
            self.nodes_changed.emit()

    def select(self, lane: int, node: int, *, follow: bool = False) -> None:
        if (lane, node, follow) != (self.focus, self.selection, self.follows_selection):
            self.focus = lane
            self.selection = node
            self.follows_selection = follow
            self.selection_changed.emit()

    def set_speed(self, speed: float) -> None:
        if speed != self.speed:
            self.speed = speed
            self.speed_changed.emit()

    def set_front_page(self, page: FrontPage) -> None:
        if page is not self.front_page:
            self.front_page = page
            self.front_page_changed.emit()

    def show_run(self) -> None:
        self.set_front_page(FrontPage.RUN)

    def is_in(self, mode: Mode) -> bool:
        return mode in self.modes

    def set_mode(self, mode: Mode, on: bool) -> None:
        keeps_a_page = mode is Mode.PRESENTING and self.front_page in LESSON_PAGES
        if on and not self.is_in(mode) and not keeps_a_page:
            self.show_run()  # every mode is about the run
        self._set_modes(modes.switched(self.modes, mode, on))

    def notice(self, event: Event) -> None:
        if event in (Event.PLAY, Event.COMPARE):
            self.show_run()
        self._set_modes(modes.after(self.modes, event))

    def _set_modes(self, new: Modes) -> None:
        old = self.modes
        if new == old:
            return
        self.modes = new
        self._callouts = {mode: callout for mode, callout in self._callouts.items() if mode in new}
        if (old ^ new) & {Mode.PREDICT, Mode.LESSON}:
            self.choices = NO_CHOICES
        for mode in old - new:
            self.mode_changed.emit(mode, False)
        for mode in new - old:
            self.mode_changed.emit(mode, True)
        self.pointers_changed.emit()

    @property
    def pointing_mode(self) -> Mode:
        return modes.pointing_mode(self.modes)

    @property
    def callout(self) -> Callout | None:
        """The one that shows."""
        return self._callouts.get(self.pointing_mode)

    def set_callout(self, mode: Mode, callout: Callout | None) -> None:
        """Each mode has its own, which goes when the mode ends."""
        if self.is_in(mode):
            self._callouts[mode] = callout
            self.pointers_changed.emit()

    def set_choices(self, choices: Choices) -> None:
        self.choices = choices
        self.pointers_changed.emit()
