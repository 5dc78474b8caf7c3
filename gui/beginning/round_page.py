"""One round of a game: the user's turn, the machine's, and the scores."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from gui import widgets
from gui.beginning.board import YOUR_MOVE, Board, Phase
from gui.beginning.board_view import BoardView
from gui.theme.look import Look
from gui.widgets.message_strip import Offer
from gui.widgets.term_label import TermLabel
from simulation.teaching.games.game import Game

MACHINE_MILLISECONDS = 22_000
"""For all of its steps together."""
BETWEEN_SEEDS_MILLISECONDS = 15
PAUSE_BEFORE_CHOOSING_MILLISECONDS = 700
"""After the last question, a click too many must not become the user's choice."""
PARTS = {
    "1  You play": (Phase.ASKING, Phase.CHOOSING, Phase.RESULT),
    "2  The machine plays": (Phase.MACHINE,),
    "3  The scores": (Phase.SCORES,),
}


class RoundPage(QWidget):
    wants_games = Signal()
    wants_run = Signal(object)
    """With the game, as is `wants_lesson`."""
    wants_lesson = Signal(object)

    def __init__(self, board: Board, look: Look) -> None:
        super().__init__()
        self.game: Game = board.game
        self.phase = Phase.ASKING
        self.step = 0
        self._theme = look.theme
        self._parts = QLabel()
        self.heading = widgets.label(role="title")
        self.text = TermLabel(role="prose")
        self.status = widgets.label(role="status")
        self.table = QLabel()
        self.table.setProperty("role", "prose")
        self.luck = TermLabel(role="prose")
        self.moral = TermLabel(role="prose")
        self.view = BoardView(look)
        self.view.set_board(board)
        self.buttons: list[QPushButton] = []
        self._button_row = widgets.row(None)
        self.player = QTimer(self, interval=MACHINE_MILLISECONDS // len(self.game.moves))
        self.pause = QTimer(self, interval=PAUSE_BEFORE_CHOOSING_MILLISECONDS, singleShot=True)
        self._seeds = QTimer(self, interval=BETWEEN_SEEDS_MILLISECONDS)
        self._lay_out()
        self.view.picked.connect(self._pick)
        self.view.stepped.connect(self._step_by_hand)
        self._area.verticalScrollBar().rangeChanged.connect(self._keep_board_in_view)
        self.player.timeout.connect(self._play_on)
        self._seeds.timeout.connect(self._try_another_seed)
        self._enter(Phase.ASKING)

    def _lay_out(self) -> None:
        scores = widgets.row(self.table, self.luck, spacing=24)
        scores.setStretch(1, 1)
        body = widgets.column(self._parts, self.heading, scores, self.text, self.view, self.moral, spacing=10)
        body.setStretchFactor(self.view, 1)
        self._area = widgets.scrolling(widgets.holder(body))
        self.setLayout(widgets.column(self._area, self.status, self._button_row, spacing=8))

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        if phase is Phase.RESULT:
            self._seeds.start()
        if phase is not Phase.MACHINE:
            self.player.stop()
        self._show()
        self._show_buttons()
        self._area.verticalScrollBar().setValue(0)

    def _pick(self, question: float) -> None:
        if self.phase is Phase.ASKING:
            self.game.ask(question)
            if not self.game.questions_left:
                self.pause.start()
                self._enter(Phase.CHOOSING)
            self._show()
        elif not self.pause.isActive():
            self.game.choose(question)
            self._enter(Phase.RESULT)

    def _try_another_seed(self) -> None:
        if self.game.wants_other_seeds:
            self.game.try_another_seed()
        else:
            self._seeds.stop()
            self._show()

    def _play(self) -> None:
        self.player.start()
        self._play_on()
        self._show_buttons()

    def _stop(self) -> None:
        self.player.stop()
        self._show_buttons()

    def _play_on(self) -> None:
        self.step += 1
        self._show()
        if self.step == len(self.game.moves) or self.game.holds_at(self.step):
            self._stop()

    def _step_by_hand(self, way: int) -> None:
        self.step = min(max(self.step + way, 0), len(self.game.moves))
        self._show()
        self._stop()

    def _show(self) -> None:
        game = self.game
        words = game.words
        heading, text = {
            Phase.MACHINE: (words.machine_title, words.machine),
            Phase.SCORES: (game.verdict() if game.choice is not None else "", ""),
        }.get(self.phase, (words.title, words.story))
        self.heading.setText(heading)
        widgets.show_text(self.text, text)
        self._parts.setText(self._parts_as_html())
        has_scores = self.phase is Phase.SCORES
        widgets.show_text(self.table, self._scores_as_html() if has_scores else "")
        widgets.show_text(self.luck, game.say_other_seeds() if has_scores else "")
        widgets.show_text(self.moral, words.moral if has_scores else "")
        widgets.show_text(self.status, self._say_status())
        self.status.setMinimumHeight(2 * self.status.fontMetrics().lineSpacing() + 16)  # so that the board holds still
        self.view.setMinimumHeight(230 if self.phase is Phase.MACHINE else 140)
        self.view.setAccessibleDescription(self.status.text())
        self.view.show_phase(self.phase, self.step)
        self._keep_board_in_view()

    def _keep_board_in_view(self) -> None:
        """In a small window, the words above it give way once the machine plays."""
        if self.phase is Phase.MACHINE and self.step:
            self._area.ensureVisible(0, self.view.geometry().bottom(), 0, 0)

    def _say_status(self) -> str:
        game = self.game
        latest = game.say_answer(game.answers[-1]) if game.answers else ""
        match self.phase:
            case Phase.ASKING:
                return f"{latest or game.words.how_to_ask} You have {game.questions_left} of {game.budget} tries left."
            case Phase.CHOOSING:
                return game.words.how_to_choose if game.questions_left else f"{latest} {game.words.how_to_choose}"
            case Phase.RESULT:
                return game.say_result()
            case Phase.MACHINE if self.step:
                return f"Step {self.step} of {len(game.moves)}. {game.say_move(game.moves[self.step - 1])}"
            case Phase.MACHINE:
                return f"It gets the same problem and {game.budget} tries. You can see the truth now, but it cannot."
        return ""

    def _parts_as_html(self) -> str:
        theme = self._theme
        cells = (
            f'<td style="padding-right: 22px; color: {theme.weight if self.phase in phases else theme.muted}">'
            f"{f'<b>{name}</b>' if self.phase in phases else name}</td>"
            for name, phases in PARTS.items()
        )
        return f"<table><tr>{''.join(cells)}</tr></table>"

    def _scores_as_html(self) -> str:
        game = self.game
        yours = game.scores(game.your_turn)
        its = game.scores(game.machines_turn)
        rule = f"border-bottom: 1px solid {self._theme.faint}; padding: 4px 0 4px"

        def row(tag: str, name: str, *scores: str) -> str:
            cells = "".join(f'<{tag} align="right" style="{rule} 22px">{escape(each)}</{tag}>' for each in scores)
            return f'<tr><td style="{rule} 0">{escape(name)}</td>{cells}</tr>'

        rows = [row("th", "", "You", game.scenario.learner.title)]
        rows += [row("td", name, yours[name], its[name]) for name in yours]
        return f'<table style="border-collapse: collapse">{"".join(rows)}</table>'

    def _offers(self) -> Sequence[Offer]:
        """The last is the usual way on."""
        game = self.game
        games = ("Other game", self.wants_games.emit)
        scores = self._going_to(Phase.SCORES)
        match self.phase:
            case Phase.ASKING:
                return [games, (game.words.stop_asking, self._going_to(Phase.CHOOSING))]
            case Phase.CHOOSING:
                return [games, ("Keep trying", self._going_to(Phase.ASKING))] if game.questions_left else []
            case Phase.RESULT:
                return [("Now the machine's turn", self._going_to(Phase.MACHINE))]
            case Phase.MACHINE if self.step == len(game.moves):
                return [("See the scores", scores)]
            case Phase.MACHINE if self.player.isActive():
                return [("Skip to the scores", scores), ("Pause", self._stop)]
            case Phase.MACHINE:
                return [("Skip to the scores", scores), ("Go on" if self.step else "Let it play", self._play)]
        return [
            ("Another game", self.wants_games.emit),
            ("Go to the lesson", lambda: self.wants_lesson.emit(game)),
            ("Watch this run on the tree", lambda: self.wants_run.emit(game)),
        ]

    def _going_to(self, phase: Phase) -> Callable[[], None]:
        return lambda: self._enter(phase)

    def _show_buttons(self) -> None:
        self.view.setFocus(Qt.FocusReason.OtherFocusReason)
        for button in self.buttons:
            widgets.discard(button)
        offers = self._offers()
        leads_on = self.phase not in YOUR_MOVE
        self.buttons = [widgets.button(*offer, primary=leads_on and offer is offers[-1]) for offer in offers]
        for button in self.buttons:
            self._button_row.addWidget(button)
            button.show()
            button.setDefault(leads_on and button is self.buttons[-1])
