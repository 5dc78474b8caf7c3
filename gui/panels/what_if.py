"""Changes to the run as it stands, as opposed to Setup, which starts it again."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from gui import widgets
from gui.state.view_state import ViewState
from gui.widgets.fields import Form
from simulation import InputError
from simulation.core.parameters import MAX_DEPTH, Parameter, Values
from simulation.core.tree import position
from simulation.debugger.interventions import Intervention
from simulation.debugger.snapshot import Frame, Snapshot
from simulation.debugger.study import ONLY_WHAT_HAPPENED
from simulation.problems.line import TARGET

MOST_LISTED = 200
HINT = "Change the run from this moment on."


def adjustable(lane: Snapshot) -> dict[Parameter, float]:
    """The learning rates and the environment's changeable parameters, with the values in force."""
    if lane.scenario.is_study:
        return {}
    found = {each: lane.values[each.name] for each in lane.scenario.learner.parameters if each.is_rate}
    if lane.has_truth:
        found |= {each: lane.truth.values[each.name] for each in lane.scenario.environment.changeable}
    return found


class WhatIfPanel(QWidget):
    asked = Signal(str, float, int, bool)

    def __init__(self, state: ViewState) -> None:
        super().__init__()
        self._state = state
        self._frame: Frame | None = None
        self._parameters: tuple[Parameter, ...] = ()
        self._values: Values = {}
        self._listed: tuple[Intervention, ...] = ()
        self._hint = widgets.label(role="note")
        self.error = widgets.label(role="error")
        self.form = Form()
        self.list = widgets.named(QListWidget(), "Interventions")
        self.list.setWordWrap(True)
        heading = widgets.label("Changes so far", "heading")
        self._layout = widgets.column(self._hint, self.form, self.error, heading, self.list, margin=10)
        self.setLayout(self._layout)
        self.error.hide()

    def add_buttons(self, button: QWidget) -> None:
        self._layout.addWidget(button)

    def show_frame(self, frame: Frame) -> None:
        old = self._frame
        self._frame = frame
        lane = frame.lane
        problem = lane.scenario.problem
        offered = adjustable(lane)
        if lane.has_truth:
            offered |= self._truth_on_offer(lane)
        parameters = list(offered)
        values = {each.name: value for each, value in offered.items()}
        if tuple(parameters) != self._parameters:
            self._parameters = tuple(parameters)
            self._values = {}
            replaced = self.form
            self.form = Form(parameters)
            self.form.edited.connect(self._apply)
            self._layout.replaceWidget(replaced, self.form)
            widgets.discard(replaced)
        is_typing = any(isinstance(field, QLineEdit) and field.isModified() for field in self.form.fields.values())
        if values != self._values and not is_typing:
            self._values = values
            self.form.set_values(values)
        self._hint.setText(f"{HINT} {problem.how_to_change_the_truth}" if lane.has_truth else HINT)
        if frame.study:
            self._hint.setText(ONLY_WHAT_HAPPENED)
        listed = frame.interventions
        if not old or listed != self._listed:
            self._listed = listed
            self.list.clear()
            with lane.scenario.axis.in_force():
                for each in listed[-MOST_LISTED:]:
                    self.list.addItem(f"{frame.unit} {each.at:,}: {each.describe(problem)}")
            self.list.scrollToBottom()

    def _truth_on_offer(self, lane: Snapshot) -> dict[Parameter, float]:
        """The target, or the reward of the selected action."""
        parameter = lane.scenario.problem.truth_parameter
        if not lane.scenario.problem.count:
            axis = lane.scenario.axis
            label = f"{parameter.label} ({axis.unit})" if axis.unit else parameter.label
            in_units = replace(parameter, label=label, low=axis.low, high=axis.high)
            # With the digits that the deepest tree needs. A drifting target has more than a field can show.
            return {in_units: float(axis.number(lane.truth.target, MAX_DEPTH))}
        if self._state.selection >> lane.scenario.depth and "truth" in (found := lane.at(self._state.selection)):
            return {replace(parameter, label=f"Action {position(self._state.selection)}"): float(found["truth"])}
        return {}

    def _index_of(self, parameter: Parameter, frame: Frame) -> int:
        problem = frame.scenario.problem
        if problem.count and parameter.name == problem.truth_parameter.name:
            return position(self._state.selection) - 1
        return frame.focus if parameter.is_rate else 0

    def _apply(self) -> None:
        typed = self.form.values()
        error = None
        try:
            for parameter in self._parameters:
                value = parameter.check(typed.get(parameter.name, ""))
                if value != self._values[parameter.name] and self._frame:
                    if parameter.name == TARGET.name:
                        value = float(self._frame.scenario.axis.share_of(value))
                    self.asked.emit(parameter.name, value, self._index_of(parameter, self._frame), False)
        except InputError as refused:
            error = refused
        widgets.show_text(self.error, str(error or ""))
        self.form.blame(error.field if error else "")
