"""The one line that stands in for the debugger's panel while presenting."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui.theme.look import Look
from simulation.debugger import narration, standings
from simulation.debugger.snapshot import Frame

READABLE_SECONDS = 0.4


def _line(frame: Frame, sentences: list[str]) -> str:
    moment = f"{frame.unit.capitalize()} {frame.now:,}"
    said = " ".join(sentences)
    return f"{moment}:  {said}" if said else moment


class Caption(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("This step")

    def set_look(self, look: Look) -> None:
        theme = look.theme
        self.setStyleSheet(f"background: {theme.panel}; padding: 4px 12px; font-size: {round(12 * look.scale)}px;")

    def show_frame(self, frame: Frame, step_seconds: float) -> None:
        sentences = [standings.answer(frame)]
        if step_seconds >= READABLE_SECONDS and not frame.scenario.is_race:
            sentences = narration.gist(frame.lane)
        room = self.width() - 30
        text = _line(frame, sentences)
        if self.fontMetrics().horizontalAdvance(text) > room:  # the reason gives way to the move
            text = _line(frame, sentences[-1:])
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
