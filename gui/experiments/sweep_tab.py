"""One parameter as a curve, or two as a heat map."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem

from gui import widgets
from gui.experiments.runner import Job, Runner
from gui.experiments.tab import ExperimentTab
from gui.plots.themed import ThemedPlot
from gui.theme.look import color
from gui.theme.palette import blend
from simulation import InputError, Lab, Scenario
from simulation.core.parameters import Parameter
from simulation.experiments.ensemble import RUNS
from simulation.experiments.sweep import HOURS, Axes, Sweep, parse_values, sweep, variables

NOTHING = "nothing"
VALUES_HELP = "A list such as 0.1, 0.2; or first:last:count, with :log for even ratios."
STATISTICS = {
    "accuracy": "Accuracy",
    "converged": "Runs that converged",
    "convergence_steps_mean": "Mean steps to converge",
    "error_mean": "Mean error",
    "estimate_mean": "Mean final estimate",
    "reward_mean": "Reward rate",
}


class Result(NamedTuple):
    axes: Axes
    values: dict[str, np.ndarray]


def _result(grid: Sweep) -> Result:
    found = {name: grid.values(name) for name in STATISTICS}
    return Result(grid.axes, {name: values for name, values in found.items() if np.isfinite(values).any()})


def _suggestion(parameter: Parameter, value: float) -> str:
    if parameter.choices:
        return ", ".join(parameter.choices)
    if parameter.is_rate:
        return f"{value / 2:.2g}:{min(value * 16, parameter.high):.2g}:8:log"
    usual = {
        "p": "0.55:1:10",
        "threshold": "0.9:0.999:8",
        "votes": "1, 3, 5, 9",
        "depth": "4, 6, 8, 10, 12",
        "jump": "1, 2, 3, 4",
    }
    return usual.get(parameter.name, str(value))


class SweepTab(ExperimentTab):
    title = "Sweep"
    about = "Varies one parameter into a curve, or two into a heat map. Every cell uses the same seeds."

    def __init__(self) -> None:
        super().__init__(
            Parameter("first", "Vary", "", "", choices=(NOTHING,)),
            Parameter("first_values", "over", "", VALUES_HELP, kind=str),
            Parameter("second", "and", "", "", choices=(NOTHING,)),
            Parameter("second_values", "over", "", VALUES_HELP, kind=str),
            replace(RUNS, default=200),
        )
        self._scenario: Scenario | None = None
        self.statistic = widgets.combo("What to show")
        self.plot = ThemedPlot("Sweep")
        self.statistic.setMinimumWidth(200)
        self.map = widgets.named(QTableWidget(), "Heat map")
        self.caption = widgets.label(role="note")
        self.map.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        for header in (self.map.horizontalHeader(), self.map.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.map.horizontalHeader().setMinimumSectionSize(64)
        self.setLayout(widgets.column(widgets.row(self.statistic, self.caption), self.plot, self.map, margin=10))
        self.map.hide()
        self.statistic.activated.connect(lambda: self.draw())
        for which in ("first", "second"):
            self._fields(which)[0].activated.connect(lambda _, which=which: self._suggest(which))

    def _fields(self, which: str) -> tuple[QComboBox, QLineEdit]:
        name = self.form.fields[which]
        values = self.form.fields[f"{which}_values"]
        assert isinstance(name, QComboBox) and isinstance(values, QLineEdit)
        return name, values

    def adopt(self, scenario: Scenario) -> None:
        old = self._scenario
        self._scenario = scenario
        if not old or old.learner is not scenario.learner:
            names = {name: name for name in variables(scenario)}
            for which, offered in (("first", names), ("second", {NOTHING: NOTHING, **names})):
                widgets.fill(self._fields(which)[0], offered)
                widgets.choose(self._fields(which)[0], "p" if which == "first" else NOTHING)
                self._suggest(which)

    def _suggest(self, which: str) -> None:
        name, values = self._fields(which)
        parameter = variables(self._scenario).get(name.currentData()) if self._scenario else None
        values.setEnabled(bool(parameter))
        values.setText(
            _suggestion(parameter, self._scenario.values.get(parameter.name, 0)) if parameter and self._scenario else ""
        )
        values.setCursorPosition(0)

    def job(self, scenario: Scenario) -> Job:
        typed = self.form.values()
        if typed["first"] == typed["second"]:
            raise InputError("Vary two different parameters.", "second")
        chosen = [which for which in ("first", "second") if typed[which] != NOTHING]
        axes = {
            typed[which]: parse_values(scenario, typed[which], typed.get(f"{which}_values", "")) for which in chosen
        }
        runs = RUNS.check(typed.get("runs", 200))

        def work(lab: Lab, runner: Runner) -> Result:
            def so_far(ensembles: object) -> Result:
                self.ensembles = ensembles  # type: ignore[assignment]
                return _result(Sweep(axes, self.ensembles))

            runner.digest = lambda progress: so_far(progress.ensembles)
            return so_far(sweep(lab, scenario, axes, runs, HOURS.default).ensembles)

        return work

    def draw(self) -> None:
        axes, found = self.result
        if list(found) != [self.statistic.itemData(at) for at in range(self.statistic.count())]:
            widgets.fill(self.statistic, {name: STATISTICS[name] for name in found})
        self.plot.setVisible(len(axes) == 1)
        self.map.setVisible(len(axes) == 2)
        self.caption.setText("Rows: {}. Columns: {}. Stronger is larger.".format(*axes) if len(axes) == 2 else "")
        if found:
            (self._draw_curve if len(axes) == 1 else self._draw_map)(axes, found[self.statistic.currentData()])

    def _draw_curve(self, axes: Axes, values: np.ndarray) -> None:
        ((name, steps),) = axes.items()
        x = np.arange(len(steps), dtype=float)
        ink = self.look.theme.weight
        self.plot.set_heading(f"{STATISTICS[self.statistic.currentData()]}, by {name}", [])
        self.plot.set_places("bottom", [_short(step) for step in steps])
        self.plot.set_axis("left", 0, float(np.nanmax(values)) or 1)
        self.plot.curve("line", x, values, ink)
        self.plot.marks("dots", x[np.isfinite(values)], values[np.isfinite(values)], ink, size=9)
        self.plot.finish()

    def _draw_map(self, axes: Axes, values: np.ndarray) -> None:
        theme = self.look.theme
        (rows, columns) = axes.values()
        self.map.setRowCount(len(rows))
        self.map.setColumnCount(len(columns))
        self.map.setVerticalHeaderLabels([_short(value) for value in rows])
        self.map.setHorizontalHeaderLabels([_short(value) for value in columns])
        shares = np.nan_to_num((values - np.nanmin(values)) / (np.nanmax(values) - np.nanmin(values) or 1)).round(2)
        for (row, column), value in np.ndenumerate(values):
            item = QTableWidgetItem(_cell_text(value))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setBackground(color(blend(theme.paper, theme.weight, float(shares[row, column]))))
            item.setForeground(color(theme.paper if shares[row, column] > 0.7 else theme.ink))
            self.map.setItem(row, column, item)


def _cell_text(value: float) -> str:
    if np.isnan(value):
        return "–"
    return f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"


def _short(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)
