"""One control from an animated step every two seconds to flat out."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from gui import widgets
from gui.plots.ticks import short_number
from gui.state.view_state import ViewState

STOPS = (0.5, *(factor * 10**decade for decade in range(6) for factor in (1, 2, 5)), 10**6, math.inf)


class SpeedControl(QWidget):
    def __init__(self, state: ViewState) -> None:
        super().__init__()
        self._state = state
        self._units = ("step", "steps")
        self.slider = widgets.named(QSlider(Qt.Orientation.Horizontal), "Speed")
        self.slider.setMaximum(len(STOPS) - 1)
        self.slider.setPageStep(3)
        self.slider.setMinimumWidth(80)
        self.setMaximumWidth(250)
        self.slider.setToolTip("Speed (+ and −)")
        self._label = widgets.label(wrap=False)
        self._label.setFixedWidth(104)
        self.setLayout(widgets.row(self.slider, self._label))
        self.slider.valueChanged.connect(lambda stop: state.set_speed(STOPS[stop]))
        state.speed_changed.connect(self._show_speed)
        self._show_speed()

    def set_units(self, units: tuple[str, str]) -> None:
        """The singular and the plural."""
        self._units = units
        self._show_speed()

    def _show_speed(self) -> None:
        speed = self._state.speed
        self.slider.blockSignals(True)
        self.slider.setValue(next(at for at, stop in enumerate(STOPS) if stop >= speed))
        self.slider.blockSignals(False)
        one, many = self._units
        unit = one if speed == 1 else many
        self._label.setText("flat out" if speed == math.inf else f"{short_number(speed)} {unit}/s")

    def faster(self) -> None:
        speed = self._state.speed
        self._state.set_speed(min((stop for stop in STOPS if stop > speed), default=speed))

    def slower(self) -> None:
        speed = self._state.speed
        self._state.set_speed(max((stop for stop in STOPS if stop < speed), default=speed))
