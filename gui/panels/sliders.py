"""Sliders for what can be changed in the middle of a run. Each move is a What if change."""

import math
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from gui import widgets
from gui.panels.what_if import adjustable
from gui.theme.look import Look
from gui.widgets.fields import caption
from simulation.core.parameters import Parameter
from simulation.debugger.snapshot import Frame
from simulation.debugger.study import ONLY_WHAT_HAPPENED

NOTCHES = 100
REACH = 100
"""A logarithmic slider goes from the scenario's value over this to that value times this."""
SMALL_SHARE = 0.05
"""A value below this share of its range would be lost among even notches."""
HIDDEN = "The environment's sliders are hidden with the truth."
NOTHING_TO_CHANGE = "This run has no parameter that can change while it runs."


def notches(parameter: Parameter, start: float) -> list[float]:
    """The values on a slider, in order. All are allowed, and the scenario's own, `start`, is among them."""
    span = parameter.high - parameter.low
    if start > 0 and (parameter.is_rate or parameter.default < SMALL_SHARE * span):
        values = [float(f"{start * REACH ** (2 * at / NOTCHES - 1):.2g}") for at in range(NOTCHES + 1)]
    else:
        values = [round(parameter.low + span * at / NOTCHES, 10) for at in range(NOTCHES + 1)]
    if parameter.kind is int:
        values = [math.ceil(value) for value in values]
    return sorted({start, *filter(parameter.accepts, values)})


@dataclass(frozen=True)
class Dial:
    """What a slider changes."""

    parameter: Parameter
    index: int
    start: float
    owner: str


class ParameterSlider(QWidget):
    asked = Signal(str, float, int, bool)

    def __init__(self, dial: Dial) -> None:
        super().__init__()
        self.dial = dial
        self.values = notches(dial.parameter, dial.start)
        self.label = widgets.label()
        self.slider = widgets.named(QSlider(Qt.Orientation.Horizontal), dial.parameter.label)
        self.slider.setMaximum(len(self.values) - 1)
        self.slider.setToolTip(widgets.plain_tip(dial.parameter.help))
        self.setLayout(widgets.column(self.label, self.slider, spacing=2))
        self._is_dragging = False
        self._in_force: float | None = None
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderReleased.connect(self._released)

    def _moved(self, notch: int) -> None:
        continues = self._is_dragging
        self._is_dragging = self.slider.isSliderDown()
        self.asked.emit(self.dial.parameter.name, self.values[notch], self.dial.index, continues)

    def _released(self) -> None:
        self._is_dragging = False

    def show_value(self, value: float) -> None:
        if value == self._in_force:
            return
        self._in_force = value
        self.label.setText(f"{self.dial.owner}{caption(self.dial.parameter)} = {value:g}")
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(min(range(len(self.values)), key=lambda at: abs(self.values[at] - value)))
            self.slider.blockSignals(False)


class Sliders(QWidget):
    asked = Signal(str, float, int, bool)

    def __init__(self, margin: int = 10) -> None:
        super().__init__()
        self.only: tuple[str, ...] = ()
        """The names of the parameters to offer, if not all."""
        self.rows: list[ParameterSlider] = []
        self.note = widgets.label(role="note")
        self._layout = widgets.column(None, self.note, None, margin=margin)
        self.setLayout(self._layout)

    def set_look(self, look: Look) -> None:
        self.setStyleSheet(f"QLabel {{ font-size: {round(12 * look.scale)}px; }}")

    def take_focus(self) -> None:
        if self.rows:
            self.rows[0].slider.setFocus()

    def show_frame(self, frame: Frame) -> None:
        in_force = adjustable(frame.lane)
        dials = [_dial(parameter, frame) for parameter in in_force if parameter.name in self.only or not self.only]
        if dials != [row.dial for row in self.rows]:
            self._rebuild(dials)
        if dials:
            widgets.show_text(self.note, "")
        elif frame.study:
            widgets.show_text(self.note, ONLY_WHAT_HAPPENED)
        else:
            widgets.show_text(self.note, NOTHING_TO_CHANGE if frame.has_truth else HIDDEN)
        for row in self.rows:
            row.show_value(in_force[row.dial.parameter])

    def _rebuild(self, dials: list[Dial]) -> None:
        for row in self.rows:
            widgets.discard(row)
        self.rows = [ParameterSlider(dial) for dial in dials]
        for row in self.rows:
            row.asked.connect(self.asked)
            self._layout.insertWidget(self._layout.indexOf(self.note), row)
            row.show()


def _dial(parameter: Parameter, frame: Frame) -> Dial:
    scenario = frame.lane.scenario
    if not parameter.is_rate:
        return Dial(parameter, 0, scenario.environment.values[parameter.name], "")
    owner = f"{frame.scenario.labels()[frame.focus]}: " if frame.scenario.is_race else ""
    return Dial(parameter, frame.focus, scenario.values[parameter.name], owner)
