"""The page of a lesson that is being read."""

from dataclasses import replace
from enum import Enum

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from gui import widgets
from gui.panels.question_form import QuestionForm
from gui.panels.sliders import Sliders
from gui.theme.look import Look
from gui.theme.palette import blend
from gui.widgets.prose_view import PIXELS, ProseView
from simulation.teaching.lesson import Lesson
from simulation.teaching.prose import Prose

ALONE = 1.25
LONGEST_LINE = 600
"""In pixels, for a page that has the window to itself."""


class PlayButton(Enum):
    PLAY = "Play"
    PAUSE = "Pause"
    AGAIN = "Again"


class LessonPanel(QWidget):
    turned = Signal(int)
    play_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._look = Look()
        self._is_alone = False
        self.where = widgets.label(role="note")
        self.title = widgets.label()
        self.text = ProseView("Text")
        self.sliders = Sliders(margin=0)
        self.question = QuestionForm()
        self.conclusion = ProseView("Conclusion")
        self.truth_note = widgets.label("You have hidden the truth. T shows it again.", "note")
        self.score = widgets.label(role="note")
        self.detour_note = widgets.label()
        self.way_back = QPushButton("Back to the page's run", autoDefault=True)
        self.previous = widgets.named(widgets.button("◀", lambda: self.turned.emit(-1)), "Previous page")
        self.play = widgets.button("Play", self.play_asked.emit)
        self.next = widgets.button("Next ▶", lambda: self.turned.emit(1))
        self._detour = QFrame()
        self._detour.setObjectName("detour")
        self._detour.setLayout(widgets.column(self.detour_note, widgets.row(self.way_back, None), margin=6))
        self._ending = QFrame()
        self._ending.setObjectName("ending")
        ending = widgets.column(self.conclusion)
        ending.setContentsMargins(9, 2, 0, 0)
        self._ending.setLayout(ending)
        parts = (self.where, self.title, self.text, self.sliders, self.question, self._ending, self.score)
        self.area = widgets.scrolling(widgets.holder(widgets.column(*parts, None, margin=12)))
        foot = widgets.column(
            self.truth_note, self._detour, widgets.row(self.previous, self.play, None, self.next), margin=8
        )
        self._page = widgets.holder(widgets.column(self.area, foot, spacing=0))
        centred = widgets.row(None, self._page, None, spacing=0)
        centred.setStretch(1, 1000)
        self.setLayout(centred)
        for button in (self.previous, self.play, self.next, self.way_back):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the run

    def set_look(self, look: Look) -> None:
        self._look = look
        self._restyle()

    def stand_alone(self, is_alone: bool) -> None:
        """With the window to itself, the page has larger type."""
        if is_alone != self._is_alone:
            self._is_alone = is_alone
            self._restyle()

    def _restyle(self) -> None:
        look = replace(self._look, scale=self._look.scale * (ALONE if self._is_alone else 1))
        theme = look.theme
        for view in (self.text, self.conclusion, self.question, self.sliders):
            view.set_look(look)
        self._page.setMaximumWidth(round(LONGEST_LINE * look.scale))
        self.setStyleSheet(
            f"QLabel, QLineEdit {{ font-size: {round(PIXELS * look.scale)}px; }}"
            f"QPushButton {{ font-size: {round(12 * look.scale**0.5)}px; }}"
            f"#ending {{ border: 0 solid {theme.weight}; border-left: 3px solid {theme.weight}; }}"
            f"#detour {{ background: {blend(theme.paper, theme.weight, 0.13)}; border-radius: 5px; }}"
        )
        self.where.setStyleSheet(f"font-size: {round(11 * look.scale)}px;")
        self.title.setStyleSheet(f"font-size: {round(17 * look.scale)}px; font-weight: bold;")

    def show_page(self, lesson: Lesson, index: int) -> None:
        page = lesson.pages[index]
        self.where.setText(f"{lesson.title} · {index + 1} of {len(lesson.pages)}")
        self.title.setText(page.title)
        self.text.show_prose(page.text)
        self.sliders.only = page.episode.sliders if page.episode else ()
        self.sliders.setVisible(bool(self.sliders.only))
        self.question.ask(None)
        self.conclude(Prose())
        self.show_detour("")
        self.show_score("")
        self.previous.setEnabled(index > 0)
        self.next.setText("Next ▶" if index + 1 < len(lesson.pages) else "Finish")
        self.area.verticalScrollBar().setValue(0)

    def conclude(self, words: Prose, *, is_in_doubt: bool = False) -> None:
        is_new = bool(words) and self._ending.isHidden()
        self.conclusion.show_prose(words, is_muted=is_in_doubt)
        self._ending.setVisible(bool(words))
        if is_new:
            self.bring_up(self.question.verdict if self.question.isVisible() else self._ending)

    def bring_up(self, part: QWidget) -> None:
        """Scroll to the end, but no further than to where that part begins."""

        def scroll() -> None:
            content = self.area.widget()
            assert content
            self.area.verticalScrollBar().setValue(part.mapTo(content, part.rect().topLeft()).y() - 8)

        QTimer.singleShot(20, self, scroll)  # once it has been laid out

    def show_detour(self, note: str) -> None:
        self.detour_note.setText(note)
        self._detour.setVisible(bool(note))

    def show_score(self, score: str) -> None:
        widgets.show_text(self.score, score)

    def offer(self, play: PlayButton | None, *, leads_on: bool) -> None:
        """The likely next thing to press stands out."""
        self.play.setText(play.value if play else "")
        self.play.setVisible(bool(play))
        for button, is_primary in ((self.play, play is PlayButton.PLAY and not leads_on), (self.next, leads_on)):
            if button.property("primary") != is_primary:
                button.setProperty("primary", is_primary)
                button.style().polish(button)
