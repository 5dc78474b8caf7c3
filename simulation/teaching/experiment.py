"""An experiment that a page shows: its scenario on many seeds, as charts and a table."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from simulation.core.errors import InputError
from simulation.core.parameters import check_table, count
from simulation.scenario import Scenario

if TYPE_CHECKING:
    from simulation.experiments.chart import Chart
    from simulation.experiments.lab import Lab
    from simulation.experiments.tables import Table

RUNS = count("runs", "Runs", 200, "How many seeds.", 2, 100_000)
MOST_HOURS = 1 / 6
"""A reader is waiting."""


class Findings(NamedTuple):
    charts: list["Chart"]
    table: "Table"


@dataclass(frozen=True)
class Experiment:
    """The modules for experiments are imported on first use, since they would slow the window's start."""

    scenario: Scenario
    runs: int
    axes: dict[str, list[Any]]
    measures: tuple[str, ...]

    @classmethod
    def parse(cls, table: Any, scenario: Scenario) -> "Experiment":
        from simulation.experiments.measures import measures_named
        from simulation.experiments.variables import variable

        runs = check_table(table, (RUNS,), "experiment", ("vary", "measures"))["runs"]
        vary = table.get("vary", {})
        if not isinstance(vary, dict) or not all(isinstance(values, list) and values for values in vary.values()):
            raise InputError("experiment.vary must give lists of values, such as { p = [0.6, 0.7] }.", "vary")
        axes = {name: list(map(variable(scenario, name).parameter.check, values)) for name, values in vary.items()}
        names = table.get("measures", [])
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError('experiment.measures must be a list of names, such as ["accuracy"].', "measures")
        return cls(scenario, runs, axes, tuple(each.key for each in measures_named(names, scenario.problem)))

    def run(self, lab: "Lab") -> Findings:
        from simulation.experiments.measures import MEASURES
        from simulation.experiments.plots import measure_charts
        from simulation.experiments.sweep import sweep
        from simulation.experiments.tables import tables_of

        grid = sweep(lab, self.scenario, self.axes, self.runs, MOST_HOURS)
        measures = [MEASURES[key] for key in self.measures] or grid.usual_measures()[:2]
        charts = [chart for measure in measures for chart in measure_charts(grid, measure) if chart.series]
        return Findings(charts, tables_of(grid, measures)[0])
