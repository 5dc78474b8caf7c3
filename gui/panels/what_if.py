"""Changes to the run as it stands, as opposed to Setup, which starts it again."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from gui import widgets
from gui.widgets.fields import Form
from simulation import InputError
from simulation.core.parameters import Parameter, Values
from simulation.core.tree import position
from simulation.debugger.interventions import Intervention
from simulation.debugger.snapshot import Frame
from simulation.problems import line
from simulation.problems.actions import REWARD

MOST_LISTED = 200
HINTS = {
    "line": "Change the run from this moment on. You can also drag the target.",
    "actions": "Change the run from this moment on. Drag an action's true reward, or select its leaf and type one.",
}


class WhatIfPanel(QWidget):
    asked = Signal(str, float, int, bool)

    def __init__(self) -> None:
        super().__init__()
        self.node = 0
        self._frame: Frame | None = None
        self._parameters: tuple[Parameter, ...] = ()
        self._values: Values = {}
        self._listed: tuple[Intervention, ...] = ()
        self._hint, self.error = widgets.label(role="note"), widgets.label(role="error")
        self.form = Form()
        self.list = widgets.named(QListWidget(), "Interventions")
        self.list.setWordWrap(True)
        heading = widgets.label("Changes so far", "heading")
        self._layout = widgets.column(self._hint, self.form, self.error, heading, self.list, margin=10)
        self.setLayout(self._layout)
        self.error.hide()

    def add_buttons(self, button: QWidget) -> None:
        self._layout.addWidget(button)

    def show_frame(self, frame: Frame, hide_truth: bool) -> None:
        old, self._frame, lane = self._frame, frame, frame.lane
        problem = lane.scenario.environment.kind
        parameters = [each for each in lane.scenario.learner.parameters if each.is_rate]
        values = {each.name: lane.values[each.name] for each in parameters}
        if problem == "line" and not hide_truth:
            parameters += [line.P, line.TARGET]
            values |= {"p": float(lane.truth.p), "target": float(lane.truth.target)}
        elif self.node >> lane.scenario.depth and not hide_truth and "truth" in (found := lane.at(self.node)):
            parameters.append(replace(REWARD, label=f"Action {position(self.node)}"))
            values["rewards"] = float(found["truth"])
        if tuple(parameters) != self._parameters:
            self._parameters, self._values, replaced = tuple(parameters), {}, self.form
            self.form = Form(parameters)
            self.form.edited.connect(self._apply)
            self._layout.replaceWidget(replaced, self.form)
            widgets.discard(replaced)
        is_typing = any(isinstance(field, QLineEdit) and field.isModified() for field in self.form.fields.values())
        if values != self._values and not is_typing:
            self._values = values
            self.form.set_values(values)
        self._hint.setText("Change the run from this moment on." if hide_truth else HINTS[problem])
        listed = () if hide_truth else frame.interventions
        if not old or listed != self._listed:
            self._listed = listed
            self.list.clear()
            for each in listed[-MOST_LISTED:]:
                self.list.addItem(f"{frame.unit} {each.at:,}: {each.describe(problem)}")
            self.list.scrollToBottom()

    def _apply(self) -> None:
        typed, error = self.form.values(), None
        try:
            for parameter in self._parameters:
                value = parameter.check(typed.get(parameter.name, ""))
                if value != self._values[parameter.name] and self._frame:
                    index = (
                        position(self.node) - 1
                        if parameter.name == "rewards"
                        else self._frame.focus * parameter.is_rate
                    )
                    self.asked.emit(parameter.name, value, index, False)
        except InputError as refused:
            error = refused
        widgets.show_text(self.error, str(error or ""))
        self.form.blame(error.field if error else "")
