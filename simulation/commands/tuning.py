"""treewalk tune"""

import json
from argparse import Namespace

from simulation.commands.progress import Meter
from simulation.commands.running import csv_path, scenario_of
from simulation.experiments.lab import Lab, Progress
from simulation.experiments.results import write_runs
from simulation.experiments.tune import Trial, tune


def command(arguments: Namespace) -> None:
    scenario = scenario_of(arguments)
    output = csv_path(arguments)
    meter = Meter()
    trials: list[Trial] = []

    def show(progress: Progress) -> None:
        meter.show(f"{len(trials)} rates tried, down to {trials[-1].rate:g}" if trials else "trying the first rate")

    with Lab(arguments.workers, show, arguments.scheduler) as lab:
        tuning = tune(lab, scenario, arguments.runs, arguments.accuracy, arguments.start, trials.append)
        if output:
            write_runs(output, [tuning.fresh])
    if arguments.json:
        found = {"parameter": tuning.parameter.name, "rate": tuning.rate, "seed": scenario.seed, "runs": arguments.runs}
        print(json.dumps({**found, "trials": [each._asdict() for each in trials], "fresh": tuning.fresh.summary()}))
    else:
        print(tuning.describe())
