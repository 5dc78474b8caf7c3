"""The fields of a page that shows an experiment."""

from contextlib import suppress
from functools import partial

from gui.editor.rows import Ticks, number_reader
from gui.editor.run_rows import ScenarioRows
from gui.widgets.fields import caption
from simulation import InputError, Scenario
from simulation.core.parameters import Parameter, Values
from simulation.core.typed_numbers import typed_numbers
from simulation.experiments.measures import MEASURES
from simulation.experiments.variables import parse_values, variable, variables
from simulation.teaching.drafting.runs import Run
from simulation.teaching.drafting.source import value_at
from simulation.teaching.experiment import RUNS

AXES = ("vary", "vary.2")
VARY = ("experiment", "vary")


def _label(name: str, parameter: Parameter) -> str:
    """A full name says whose parameter it is."""
    return caption(parameter) if name == parameter.name else f"{caption(parameter)} ({name})"


class ExperimentRows(ScenarioRows):
    def __init__(self) -> None:
        super().__init__()
        self._axes: Values = {}
        self._scenario: Scenario | None = None
        self.add_scenario()
        runs = self.line(self.typing(("experiment", "runs"), number_reader(RUNS)), str(RUNS.default))
        self.add("runs", "Runs", runs, tip=RUNS.help)
        for at, name in enumerate(AXES):
            self.add(name, "And vary" if at else "Vary", self.menu(partial(self._choose, at)))
            self.add(f"{name}.values", "Values", self.line(partial(self._type, at), "0.6, 0.7, 0.8"))
        measures = Ticks(self)
        measures.chosen.connect(self.choosing(("experiment", "measures")))
        self.add("measures", "Charts", measures, tip="With none ticked, the usual two show.")

    def _choose(self, at: int, name: str) -> None:
        if name in self._axes or not self._scenario:
            self.changed.emit({}, False)  # the menu goes back to what the page says
            return
        axes = list(self._axes.items())
        axes[at : at + 1] = [(name, [])] if name else []
        self.changed.emit({VARY: dict(axes) or None}, False)

    def _type(self, at: int, text: str) -> None:
        name = list(self._axes)[at]
        values: list[object] = [text] if text.strip() else []  # for the check to refuse, unless it can be read
        if self._scenario and values:
            with suppress(InputError):
                values = typed_numbers(text, variable(self._scenario, name).parameter)
                values = parse_values(self._scenario, name, text)
        self.changed.emit({(*VARY, name): values}, True)

    def show_page(self, table: Values, run: Run, scenario: Scenario | None) -> None:
        axes = value_at(table, VARY)
        self._axes = axes if isinstance(axes, dict) else {}
        self._scenario = scenario
        self.show_scenario(run, scenario)
        self.put("runs", value_at(table, ("experiment", "runs")))
        offered = variables(scenario) if scenario else {}
        labels = {name: _label(name, each.parameter) for name, each in offered.items()}
        names = list(self._axes)
        for at, row in enumerate(AXES):
            name = names[at] if at < len(names) else ""
            self.put(row, name, {"": "Nothing", **labels}, is_shown=at <= len(names))
            self.put(f"{row}.values", self._axes.get(name), is_shown=bool(name))
        measures = {key: each.label for key, each in MEASURES.items() if scenario and each.suits(scenario.problem)}
        self.put("measures", value_at(table, ("experiment", "measures")), measures)

    def row_of(self, field: str) -> str:
        """The row of values that a mistake in that parameter is about, or ''."""
        for row, (name, values) in zip(AXES, self._axes.items(), strict=False):
            if name.split(".")[-1] == field or (field == "vary" and not values):
                return f"{row}.values"
        return ""
