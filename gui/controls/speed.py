"""One control from an animated step every two seconds to flat out."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from gui import widgets
from gui.plots.themed import short_number

STOPS = (0.5, *(factor * 10**decade for decade in range(6) for factor in (1, 2, 5)), 10**6, math.inf)


class SpeedControl(QWidget):
    changed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.speed = 1.0
        self.units = ("step", "steps")
        self.slider = widgets.named(QSlider(Qt.Orientation.Horizontal), "Speed")
        self.slider.setMaximum(len(STOPS) - 1)
        self.slider.setPageStep(3)
        self.slider.setMinimumWidth(80)
        self.setMaximumWidth(250)
        self.slider.setToolTip("Speed (+ and −)")
        self._label = widgets.label(wrap=False)
        self._label.setFixedWidth(104)
        self.setLayout(widgets.row(self.slider, self._label))
        self.slider.valueChanged.connect(lambda stop: self.set_speed(STOPS[stop]))

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.slider.blockSignals(True)
        self.slider.setValue(next(at for at, stop in enumerate(STOPS) if stop >= speed))
        self.slider.blockSignals(False)
        self._label.setText("flat out" if speed == math.inf else f"{short_number(speed)} {self.units[speed != 1]}/s")
        self.changed.emit(speed)

    def nudge(self, direction: int) -> None:
        beyond = [stop for stop in STOPS if (stop > self.speed if direction > 0 else stop < self.speed)]
        if beyond:
            self.set_speed(beyond[0 if direction > 0 else -1])
