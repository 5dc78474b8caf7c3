import csv
import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster

from main import main
from simulation import InputError, Lab, Run, Scenario, load, sweep, tune
from simulation.experiments.lab import Cancelled
from simulation.experiments.tune import ladder
from tests.helpers import PROJECT, on_actions, on_line


def assert_same(one, other):
    assert one.outcomes.tobytes() == other.outcomes.tobytes()
    assert np.array_equal(one.curve.mean, other.curve.mean) and np.array_equal(one.curve.std, other.curve.std)


def test_one_worker_two_and_a_dask_cluster_give_the_same_results():
    results = []
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, processes=True
    ) as cluster:
        for options in ({"workers": 1}, {"workers": 2}, {"scheduler": cluster.scheduler_address}):
            with Lab(**options) as lab:
                results.append(lab.compare(load("race-pursuit"), 700, curve=True))
    for other in results[1:]:
        for one, same in zip(results[0], other, strict=True):
            assert_same(one, same)


def test_a_job_whose_workers_are_all_gone_says_so(monkeypatch):
    monkeypatch.setattr("simulation.experiments.cluster.DESERTED_SECONDS", 0)
    monkeypatch.setattr("simulation.experiments.cluster.LOOK_SECONDS", 0)
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None, processes=True) as cluster:
        lab = Lab(on_progress=lambda progress: cluster.scale(0), scheduler=cluster.scheduler_address)
        with pytest.raises(InputError, match="Every worker is gone"):
            lab.ensemble(load("hdpa-32"), 1_000_000)


def test_a_lab_works_outside_with_and_again_after_a_cancel(lab):
    loose = Lab(1)
    loose.cancel()
    with pytest.raises(Cancelled):
        loose.ensemble(load("hdpa-8"), 50, curve=True)
    for _ in range(2):
        assert_same(loose.ensemble(load("hdpa-8"), 50, curve=True), lab.ensemble(load("hdpa-8"), 50, curve=True))


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("simulation.experiments.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with (
            pytest.raises(InputError, match="No Dask scheduler answers"),
            Lab(scheduler="tcp://{}:{}".format(*unanswered.getsockname())),
        ):
            pass


@pytest.mark.parametrize("name", ["hdpa-16", "jumps-6"])
def test_run_i_of_an_ensemble_is_the_run_with_that_seed(lab, name):
    ensemble = lab.ensemble(load(name), 40, curve=True)
    runs = [Run(load(name).with_seed(load(name).seed + index)) for index in range(40)]
    for run, outcome in zip(runs, ensemble.outcomes, strict=True):
        run.finish()
        assert (run.step, run.queries, run.result or 0, run.estimate) == outcome[
            ["steps", "queries", "action", "estimate"]
        ].item()
    finals = [run.estimate or run.leaves()["value"][1] for run in runs]
    assert (ensemble.curve.mean[-1], ensemble.curve.std[-1]) == pytest.approx(
        (np.mean(finals), np.std(finals)), abs=1e-6
    )


def test_a_run_that_hits_its_limit_is_not_averaged_in(lab):
    summary = lab.ensemble(on_actions("hdpa", "E5", delta=0.001, stop={"steps": 1200}), 200).summary()
    assert 20 < summary["converged"] < 180 and sum(summary["wins"]) == summary["converged"]
    assert (
        summary["convergence_steps_mean"] < summary["steps_mean"] and summary["accuracy"] <= summary["converged"] / 200
    )


def test_a_cancelled_job_goes_on_where_it_was(lab, own_cache):
    seen = []

    def cancel_soon(progress):
        if progress.ensembles[0].finished > 30:
            seen.append(progress.ensembles[0])
            cancelled.cancel()

    with pytest.raises(Cancelled), Lab(2, cancel_soon) as cancelled:
        cancelled.ensemble(load("hdpa-32"), 2000, curve=True)
    first_report = []
    with Lab(1, lambda progress: first_report.append(progress.ensembles[0].finished)) as again:
        resumed = again.ensemble(load("hdpa-32"), 2000, curve=True)
    assert first_report[0] >= seen[0].finished > 30 and not stored_batches(own_cache)
    assert_same(resumed, lab.ensemble(load("hdpa-32"), 2000, curve=True))


def stored_batches(folder):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{Path(folder, 'jobs.sqlite').as_posix()}?mode=ro", uri=True)) as database,
    ):
        return database.execute("SELECT COUNT(*) FROM batches").fetchone()[0]


def test_a_killed_job_resumes_to_the_same_result(lab, own_cache):
    words = [sys.executable, PROJECT / "main.py", "run", "hdpa-64", "--runs", "400", "--workers", "1"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, env=os.environ) as job:
        while (stored_batches(own_cache) or 0) < 8:
            assert job.poll() is None
            time.sleep(0.02)
        job.kill()
    reports = []
    with Lab(2, lambda progress: reports.append(progress.ensembles[0].finished)) as again:
        resumed = again.ensemble(load("hdpa-64"), 400)
    assert reports[0] > 8
    assert resumed.outcomes.tobytes() == lab.ensemble(load("hdpa-64"), 400).outcomes.tobytes()


def test_a_sweep_is_an_ensemble_for_each_cell(lab):
    grid = sweep(lab, on_line("hssl", stop={"steps": 80}), {"p": [0.6, 0.9], "depth": [2, 4, 6]}, 50)
    alone = lab.ensemble(on_line("hssl", 0.9, depth=4, stop={"steps": 80}), 50)
    assert (
        grid.values("error_mean").shape == (2, 3)
        and grid.values("error_mean")[1, 1] == alone.statistics()["error_mean"]
    )


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        (["delta=1e-12:1e-11:50:log", "--runs", "100000"], "This grid would take"),
        (["delta=0.1:0.2:60", "--vary", "threshold=0.9:1:60"], "The grid is too large"),
        (["delta=0,0.1"], "delta must be"),
        (["delta=fast"], "Give delta as a list"),
        (["detla=0.1"], "Did you mean 'delta'?"),
    ],
)
def test_a_bad_or_endless_grid_is_refused_before_it_starts(capsys, vary, words):
    assert main(["sweep", "hdpa-16", "--vary", *vary]) == 2
    assert words in capsys.readouterr().err


def test_the_csv_carries_enough_to_repeat_any_run(tmp_path, capsys):
    assert (
        main(["sweep", "hdpa-8", "--vary", "delta=0.01,0.05", "--runs", "5", "--json", "-o", str(tmp_path / "a.csv")])
        == 0
    )
    assert [cell["delta"] for cell in json.loads(capsys.readouterr().out)["cells"]] == [0.01, 0.05]
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    run = Run(Scenario.parse(json.loads(rows[5]["scenario"])).with_seed(int(rows[8]["seed"])))
    run.finish()
    assert (len(rows), rows[8]["delta"], rows[8]["converged_step"]) == (10, "0.05", str(run.step))


def test_tuning_finds_the_first_rate_from_the_top_that_is_accurate_enough(lab):
    case = load("hdpa-16")
    tuning = tune(lab, case, 100, accuracy=0.97, start=0.01)
    rates = [rate for rate in ladder(tuning.parameter, 0.01) if rate >= tuning.rate]
    accuracies = [lab.ensemble(case.with_values(delta=rate), 100).accuracy for rate in rates]
    assert rates[:2] == [0.01, 0.0099] and max(accuracies[:-1]) < 0.97 <= accuracies[-1]
    assert tuning.fresh.scenario.seed == 101 and tuning.fresh.scenario.values["delta"] == tuning.rate


def test_tuning_says_when_no_rate_will_do(lab):
    with pytest.raises(InputError, match="No rate is accurate enough"):
        tune(lab, on_actions("hdpa", [0.5, 0.501], stop={"steps": 300}), 50)
