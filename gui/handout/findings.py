"""A page's experiment, run and set as charts over a table."""

from concurrent.futures import ThreadPoolExecutor, wait

from gui.handout.coding import Json
from simulation.core.work import Work
from simulation.experiments import figures, tables
from simulation.experiments.lab import Lab
from simulation.teaching.experiment import Experiment

SLICE_SECONDS = 0.02


def findings_of(experiment: Experiment) -> Work[Json]:
    done = [0.0]
    lab = Lab(on_progress=lambda progress: done.append(progress.fraction))
    with ThreadPoolExecutor(1) as pool:  # a lab works in one long call
        running = pool.submit(experiment.run, lab)
        try:
            while wait([running], SLICE_SECONDS).not_done:
                yield done[-1]
        finally:
            lab.cancel()
    findings = running.result()
    charts = []
    for chart in findings.charts:
        charts.append({"title": chart.title, "svg": figures.as_svg(chart)})
        yield 1
    return {"charts": charts, "table": tables.as_html(findings.table)}
