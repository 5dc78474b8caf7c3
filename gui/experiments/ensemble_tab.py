"""Many seeds of each learner, filling in live. Any run can be opened in the debugger."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QGridLayout, QLabel

from gui import widgets
from gui.experiments.digest import QUANTILES, Digest, digest
from gui.experiments.runner import Job, Runner
from gui.experiments.tab import ExperimentTab
from gui.plots.series import KINDS, thinned
from gui.plots.themed import SAMPLES, ThemedPlot
from gui.theme.look import LANE_STYLES
from simulation import Ensemble, Lab, Scenario
from simulation.core.events import CONVERGED
from simulation.core.rules import Record
from simulation.debugger.recording import Recording
from simulation.experiments.ensemble import RUNS, Curve

SYMBOLS = ("o", "s", "t1", "d")
NAMES = {"converged_step": "Steps to converge", "error": "Mean error", "reward_rate": "Reward rate"}
CLICK_PIXELS = 12


class Result(NamedTuple):
    scenario: Scenario
    digests: list[Digest | None]


def digests_of(scenario: Scenario, ensembles: Sequence[Ensemble]) -> Result:
    converges = any(entrant.learner.emits & CONVERGED for entrant in scenario.entrants)
    otherwise = scenario.problem.outcomes[0]
    steps_differ = scenario.is_race and scenario.problem.has_longer_steps
    is_fair = converges and not steps_differ and not all(each.scenario.is_judged_at_the_end for each in ensembles)
    return Result(scenario, [digest(each, "converged_step" if is_fair else otherwise) for each in ensembles])


def draw_means(plot: ThemedPlot, scenario: Scenario, curves: list[Curve | None]) -> list[tuple[str, str, str]]:
    """Each learner's mean, in a band of one standard deviation. Returns the keys for the heading."""
    theme = plot.look.theme
    end = max((int(curve.moments[-1]) for curve in curves if curve), default=1)
    plot.set_axis("bottom", 0, max(end, 1), whole=True)
    plot.set_axis("left", 0, 1)
    for index, curve in enumerate(curves):
        if curve:
            low, high = (np.clip(curve.mean + sign * curve.std, 0, 1) for sign in (-1, 1))
            plot.band(f"band {index}", curve.moments, low, high, theme.lane(index))
            plot.curve(
                index, *thinned(curve.moments.astype(float), curve.mean, 300), theme.lane(index), 2, LANE_STYLES[index]
            )
    return [("▬", theme.faint, "± one std")]


def mean_title(scenario: Scenario) -> str:
    unit = "queries" if scenario.is_race or (scenario.stop.queries and not scenario.stop.steps) else "steps"
    return f"{KINDS[scenario.problem.plots[0]].title}, mean by {unit}"


class EnsembleTab(ExperimentTab):
    title = "Ensemble"
    about = "Runs every learner in Setup on many seeds. Click any dot to open that run in the debugger."

    def __init__(self) -> None:
        super().__init__(RUNS)
        self.table = widgets.named(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True), "Summary")
        self.table.setMinimumWidth(1)  # or its longest words would widen the page
        self.mean, self.histogram, self.cumulative, self.scatter = plots = [
            ThemedPlot(name) for name in ("Mean curve", "Histogram", "Cumulative distribution", "Scatter by run")
        ]
        self.worst = widgets.button("Open the worst run", self._open_worst)
        grid = QGridLayout()
        grid.setSpacing(0)
        for at, plot in enumerate(plots):
            grid.addWidget(plot, at // 2, at % 2)
        top = widgets.row(self.table, self.worst, margin=10)
        top.setStretch(0, 1)
        layout = widgets.column(top, grid, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.scatter.setCursor(Qt.CursorShape.PointingHandCursor)
        self.scatter.clicked.connect(self._open_nearest)

    def job(self, scenario: Scenario) -> Job:
        runs = self.values()["runs"]

        def work(lab: Lab, runner: Runner) -> Result:
            runner.digest = lambda progress: digests_of(scenario, progress.ensembles)
            self.ensembles = Ensemble.for_each_learner(scenario, runs, curve=True)
            return digests_of(scenario, lab.fill(self.ensembles))

        return work

    def draw(self) -> None:
        scenario, digests = self.result
        self.table.setText(self._summary(scenario, digests))
        self.mean.set_heading(
            mean_title(scenario), draw_means(self.mean, scenario, [each and each.curve for each in digests])
        )
        self.mean.finish()
        ready = {index: each for index, each in enumerate(digests) if each}
        if ready:
            self._draw_spread(ready, scenario.seed)

    def _draw_spread(self, digests: dict[int, Digest], seed: int) -> None:
        theme = self.look.theme
        measure = next(iter(digests.values())).measure
        values = np.concatenate([each.quantiles for each in digests.values()])
        low, high = (values.min(), values.max()) if len(values) else (0, 1)
        low, high = (low, high) if high > low else (0, high * 2 or 1)
        tallest = max(each.histogram[1].max() for each in digests.values())
        self.histogram.set_heading(f"{NAMES[measure]}: % of runs", [])
        self.cumulative.set_heading(f"{NAMES[measure]}: % of runs at or below", [])
        for plot, top in ((self.histogram, tallest or 1), (self.cumulative, 100)):
            plot.set_axis("bottom", low, high)
            plot.set_axis("left", 0, top)
        self._ceiling = high
        for index, each in digests.items():
            ink = theme.lane(index)
            style = LANE_STYLES[index]
            (edges, shares) = each.histogram
            if len(each.quantiles):
                x, y = np.repeat(edges, 2), np.pad(np.repeat(shares, 2), 1)
                self.histogram.band(f"band {index}", x, 0 * y, y, ink)
                self.histogram.curve(index, x, y, ink, 1.5, style)
                self.cumulative.curve(index, each.quantiles, 100 * each.share_measured * QUANTILES, ink, 2, style)
            self.scatter.marks(
                index, each.dots["seed"] - seed + 1, self._heights(each, each.dots), ink, SYMBOLS[index], 5
            )
        for index, each in digests.items():
            self.scatter.marks(
                f"misses {index}",
                each.misses["seed"] - seed + 1,
                self._heights(each, each.misses),
                theme.ink,
                "x",
                11,
            )
        is_sample = any(len(each.dots) + len(each.misses) < each.runs for each in digests.values())
        has_misses = any(len(each.misses) for each in digests.values())
        self.worst.setText("Open a run that failed" if has_misses else "Open the worst run")
        title = f"{NAMES[measure]}, by run"
        if is_sample:
            title += " (a sample)"
        self.scatter.set_heading(title, [("✖", theme.ink, "wrong, or not converged")] if has_misses else [])
        self.scatter.set_axis("bottom", 0, max(each.runs for each in digests.values()) + 1, whole=True)
        self.scatter.set_axis("left", low, high)
        for plot in (self.histogram, self.cumulative, self.scatter):
            plot.finish()

    def _heights(self, each: Digest, outcomes: Record) -> np.ndarray:
        """A run that did not converge is drawn at the top."""
        values = outcomes[each.measure]
        return np.where(values > 0, values, self._ceiling) if each.measure == "converged_step" else values

    def _summary(self, scenario: Scenario, digests: list[Digest | None]) -> str:
        rows = []
        for index, (label, each) in enumerate(zip(scenario.labels(), digests, strict=True)):
            facts = _facts(each) if each else []
            sample = f'<span style="color:{self.look.theme.lane(index)}">{SAMPLES[LANE_STYLES[index]]}</span>'
            key = f"{sample} <b>{escape(label)}</b>"
            rows.append(
                "<tr>" + "".join(f'<td style="padding-right:16px">{cell}</td>' for cell in (key, *facts)) + "</tr>"
            )
        return f"<table>{''.join(rows)}</table>"

    def _open(self, lane: int, outcome: Record) -> None:
        scenario = self.result.scenario.with_seed(int(outcome["seed"]))
        self.opened.emit(Recording(scenario, int(outcome["queries" if scenario.is_race else "steps"]), focus=lane))

    def _open_nearest(self, at: QPointF) -> None:
        if not self.result:
            return
        across, up = self.scatter.item.vb.viewPixelSize()
        found = []
        for lane, each in enumerate(self.result.digests):
            # A miss is larger, and the one that people are after.
            for outcomes, weight in ((each.dots, 1.0), (each.misses, 0.3)) if each else ():
                runs = outcomes["seed"] - self.result.scenario.seed + 1
                gaps = weight * np.hypot((runs - at.x()) / across, (self._heights(each, outcomes) - at.y()) / up)
                if len(gaps):
                    found.append((gaps.min(), lane, outcomes[gaps.argmin()]))
        if found and (nearest := min(found, key=lambda each: each[0]))[0] <= CLICK_PIXELS:
            self._open(*nearest[1:])

    def _open_worst(self) -> None:
        ready = [(lane, each) for lane, each in enumerate(self.result.digests) if each] if self.result else []
        if ready:
            lane, each = max(ready, key=lambda entry: len(entry[1].misses))
            badness = each.dots[each.measure] * (-1 if each.measure == "reward_rate" else 1)
            self._open(lane, each.misses[0] if len(each.misses) else each.dots[badness.argmax()])


def _facts(each: Digest) -> list[str]:
    found = each.statistics
    facts = [f"{each.runs:,} runs"]
    if found["converged"] is not None:
        facts.append(f"{found['converged']:,} converged")
        if found["converged"]:
            facts.append(f"in {found['convergence_steps_mean']:,.0f} steps (std {found['convergence_steps_std']:,.0f})")
    if each.accuracy:
        facts.append(f"accuracy <b>{each.accuracy}</b>")
    if found["error_mean"] is not None:
        facts += [f"final estimate {found['estimate_mean']:.4f}", f"<b>mean error {found['error_mean']:.4f}</b>"]
    elif found["converged"] is None and found["reward_mean"] is not None:
        facts.append(f"<b>reward rate {found['reward_mean']:.4f}</b>")
    if found["padding_mean"]:
        facts.append(f"{found['padding_mean'] / found['steps_mean']:.1%} of steps on padding")
    return facts
