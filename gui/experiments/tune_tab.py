"""The fastest learning rate that keeps an accuracy."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gui import widgets
from gui.experiments.runner import Job, Runner
from gui.experiments.tab import ExperimentTab
from gui.plots.themed import ThemedPlot
from simulation import Lab, Scenario
from simulation.debugger.recording import Recording
from simulation.experiments.ensemble import RUNS
from simulation.experiments.tune import ACCURACY, Trial, rate_of, tune


class Result(NamedTuple):
    name: str
    trials: tuple[Trial, ...]
    text: str = ""
    tuned: Scenario | None = None


class TuneTab(ExperimentTab):
    title = "Tune"
    about = "Lowers the learning rate two digits at a time, as the HDPA paper does, until enough runs are right."

    def __init__(self) -> None:
        super().__init__(replace(RUNS, default=600), ACCURACY)
        self.text = widgets.label()
        self.plot = ThemedPlot("Rates tried")
        self.use = widgets.button("Use this rate", lambda: self.opened.emit(Recording(self.result.tuned)))
        top = widgets.row(self.text, self.use, margin=10)
        top.setStretch(0, 1)
        self.setLayout(widgets.column(top, self.plot, spacing=0))

    def job(self, scenario: Scenario) -> Job:
        values = self.values()
        name = rate_of(scenario).name
        trials = list[Trial]()

        def work(lab: Lab, runner: Runner) -> Result:
            def note(trial: Trial) -> None:
                trials.append(trial)
                runner.subject = f"below {trial.rate:g}" if isinstance(trial.rate, float) else f"above {trial.rate}"

            runner.digest = lambda progress: Result(name, tuple(trials))
            tuning = tune(lab, scenario, values["runs"], values["accuracy"], on_trial=note)
            self.ensembles = [tuning.fresh]
            tuned = replace(scenario.with_values(**{name: tuning.rate}), title="", about="")
            return Result(name, tuning.trials, tuning.describe(), tuned)

        return work

    def draw(self) -> None:
        result = self.result
        theme = self.look.theme
        self.text.setText(result.text or "Searching…")
        self.use.setEnabled(bool(result.tuned))
        if result.trials:
            rates, runs, wrong = np.array(result.trials).T
            x = np.log10(rates)
            right = 100 * (1 - wrong / runs)
            kept = slice(-1, None) if result.tuned else slice(0)
            self.plot.set_axis("bottom", np.floor(x.min()), max(np.ceil(x.max()), np.floor(x.min()) + 1), powers=True)
            self.plot.set_axis("left", 0, 100)
            self.plot.marks("dropped", x, right, theme.muted, size=5)
            self.plot.marks("kept", x[kept], right[kept], theme.weight, "star", 20)
        keys = [("●", theme.muted, "dropped"), ("★", theme.weight, "kept")]
        self.plot.set_heading(f"% of the runs tried that were right, by {result.name}", keys)
        self.plot.finish()
