"""The tables and figures of the HDPA paper (Omslandseter et al., 2022)."""

import numpy as np

from simulation.experiments.ensemble import Ensemble
from simulation.parameters import Values
from simulation.reproduce.findings import (
    NOT_COMPARABLE,
    Bench,
    Chart,
    Row,
    Section,
    Series,
    claim,
    mean_and_margin,
    published,
    verdict,
)
from simulation.scenario import Scenario

TOLERANCE, LEAST_ACCURACY = 0.03, 0.99
RULE = "A match is a mean within 3% of the published one, with at least 99% of runs on the best action."
SWITCH_AT = 13_000
BENCHMARK = {"rewards": "benchmark-64"}


def _scenario(environment: Values, learner: Values) -> Scenario:
    return Scenario.parse({"environment": environment, "learner": learner, "stop": {"steps": 10**8}})


def _pair(delta: float, rate: float, threshold: float) -> list[Scenario]:
    learners = ({"name": "hdpa", "delta": delta}, {"name": "hcpa", "lambda": rate})
    return [_scenario(BENCHMARK, {**learner, "threshold": threshold}) for learner in learners]


def _steps_row(case: str, ensemble: Ensemble, judged: str, mean: float | None = None, remark: str = "") -> Row:
    ours, margin = mean_and_margin(ensemble.convergence_steps)
    measured = (
        f"Std {np.std(ensemble.convergence_steps):,.1f}; {ensemble.accuracy:.1%} right in {ensemble.runs:,} runs."
    )
    return Row(case, judged, mean, ours, margin, None, f"{measured} {remark}".strip(), ensemble)


def _table_rows(bench: Bench, entries: list[Values], runs: int) -> list[Row]:
    ensembles = bench.ensembles([_scenario(entry["environment"], entry["learner"]) for entry in entries], runs)
    rows = []
    for entry, ensemble in zip(entries, ensembles, strict=True):
        scenario, gap = ensemble.scenario, ensemble.convergence_steps.mean() / entry["mean"] - 1
        rate = scenario.learner.parameters[0]
        case = f"{scenario.learner.title}, {entry['case']}, {rate.symbol} = {scenario.values[rate.name]:g}"
        if scenario.environment.as_table()["rewards"] == "random":
            rows.append(_steps_row(case, ensemble, NOT_COMPARABLE, entry["mean"], "Stand-in rewards."))
        else:
            judged = verdict(abs(gap) <= TOLERANCE and ensemble.accuracy >= LEAST_ACCURACY)
            remark = f"Mean {gap:+.1%}. Published std {entry['std']:,}. {entry.get('remark', '')}"
            rows.append(_steps_row(case, ensemble, judged, entry["mean"], remark))
    return rows


def table_2(bench: Bench) -> Section:
    method = (
        "Steps to convergence at threshold 0.992, which every node on the most probable path must reach. Algorithm 1 "
        f"can also be read as stopping when any node passes, but the published numbers fit this reading. {RULE}"
    )
    return Section("HDPA paper, Table II", method, _table_rows(bench, published()["table_2"], 1000))


def stand_ins(bench: Bench) -> Section:
    method = (
        "The paper shows its 128, 256 and 512 rewards only as pictures. These are seeded uniform stand-ins, with rates "
        "from `treewalk tune --runs 100`. The steps depend on the gap between the best two, "
        "so the means cannot be compared."
    )
    rows = _table_rows(bench, published()["stand_ins"], 100)
    faster = all(
        (discrete.ours or 0) < (continuous.ours or 0)
        for discrete, continuous in zip(rows[::2], rows[1::2], strict=True)
    )
    return Section(
        "HDPA paper, Table II: stand-ins", method, [*rows, claim("HDPA is the faster at every size", faster)]
    )


def table_3(bench: Bench) -> Section:
    rows = _table_rows(bench, published()["table_3"], 1000) + _table_rows(bench, published()["table_3_stand_ins"], 40)
    return Section(
        "HDPA paper, Table III",
        f"HDPA against AlgJu3, at threshold 0.999. {RULE} The stand-ins' rates are tuned for them.",
        rows,
    )


def figure_9(bench: Bench) -> Section:
    before = _scenario(BENCHMARK, {"name": "hdpa"}).environment.truth()[0]
    after = np.where(before == before.min(), 0.995, before / 2)
    environment = {"rewards": [before.tolist(), after.tolist()], "switch_every": SWITCH_AT}
    stop, learners = (
        {"steps": 2 * SWITCH_AT, "on_convergence": False},
        ({"name": "lela", "resolution": 100}, {"name": "hdpa", "delta": 9.5e-6}),
    )
    scenarios = [Scenario.parse({"environment": environment, "learner": learner, "stop": stop}) for learner in learners]
    curves = [each.curve for each in bench.ensembles(scenarios, 100, curve=True)]
    eliminating, hierarchical = (curve.mean[curve.moments > SWITCH_AT] for curve in curves)
    rows = [
        claim("AlgJu3 has discarded the action that becomes the best", eliminating.max() == 0),
        claim("HDPA still tries it", hierarchical.min() > 0, f"At the end, with chance {hierarchical[-1]:.4f}."),
    ]
    series = [
        Series(each.learner.title, curve.moments, curve.mean) for each, curve in zip(scenarios, curves, strict=True)
    ]
    method = (
        f"The figure's environment was not published. In this stand-in, after {SWITCH_AT:,} steps "
        "the benchmark's worst action becomes the best, at 0.995, and the others are halved."
    )
    return Section(
        "HDPA paper, Figure 9", method, rows, [Chart("step", "chance of the action that is best then", series)]
    )


def figures_4_and_5(bench: Bench) -> Section:
    ensembles = bench.ensembles(_pair(9.4e-6, 3.8e-5, 0.999), 1000)
    discrete, continuous = (each.convergence_steps for each in ensembles)
    share = float((discrete <= 140_000).mean())
    rows = [
        *(
            _steps_row(each.scenario.learner.title, each, NOT_COMPARABLE, None, "No mean was published.")
            for each in ensembles
        ),
        claim(
            "About 90% of HDPA's runs end within 140,000 steps",
            abs(share - 0.9) <= TOLERANCE,
            f"Ours: {share:.1%}; 87% to 93% would count.",
        ),
        claim(
            "No run of HCPA ends within 200,000 steps",
            continuous.min() >= 200_000,
            f"Our quickest: {continuous.min():,}.",
        ),
    ]
    named = [(each.scenario.learner.title, each.convergence_steps) for each in ensembles]
    cumulative = [
        Series(name, np.sort(steps), 100 * np.arange(1, len(steps) + 1) / len(steps)) for name, steps in named
    ]
    scattered = [Series(name, np.arange(1, len(steps) + 1), steps, "dots") for name, steps in named]
    charts = [Chart("steps", "runs converged, %", cumulative), Chart("run", "steps", scattered)]
    return Section(
        "HDPA paper, Figures 4 and 5", "64 actions, threshold 0.999, Δ = 9.4e-6 and λ = 3.8e-5.", rows, charts
    )


def _by_threshold(bench: Bench, runs: dict[float, int]) -> tuple[list[Row], Chart, dict[float, float]]:
    """Also returns HCPA's mean less HDPA's, by threshold."""
    cases = [(threshold, scenario) for threshold in runs for scenario in _pair(1.0e-5, 5.3e-5, threshold)]
    ensembles = bench.lab.fill([Ensemble(scenario, bench.runs(runs[threshold])) for threshold, scenario in cases])
    rows = [
        _steps_row(f"{s.learner.title}, threshold {t}", e, NOT_COMPARABLE)
        for (t, s), e in zip(cases, ensembles, strict=True)
    ]
    means = np.array([row.ours for row in rows]).reshape(-1, 2)
    chart = Chart(
        "threshold", "mean steps", [Series(name, list(runs), means[:, at]) for at, name in enumerate(("HDPA", "HCPA"))]
    )
    return rows, chart, dict(zip(runs, means[:, 1] - means[:, 0], strict=True))


def figure_6(bench: Bench) -> Section:
    runs = {round(0.9 + 0.01 * at, 2): 1500 if at in (7, 8) else 100 for at in range(10)}
    rows, chart, lead = _by_threshold(bench, runs)
    crosses = all((gap > 0) == (threshold >= 0.98) for threshold, gap in lead.items())
    method = (
        "64 actions. The figure's own rates were not published, so these are Figure 7's: Δ = 1.0e-5 and λ = 5.3e-5."
    )
    return Section(
        "HDPA paper, Figure 6",
        method,
        [claim("HCPA is faster up to 0.97, and HDPA from 0.98", crosses), *rows],
        [chart],
    )


def figure_7(bench: Bench) -> Section:
    rows, chart, lead = _by_threshold(bench, {round(0.99 + 0.001 * at, 3): 100 for at in range(10)})
    gaps = np.array(list(lead.values()))
    claims = [
        claim("HDPA is faster at every threshold", (gaps > 0).all()),
        claim("Its lead grows with the threshold", (np.diff(gaps) > 0).all()),
    ]
    return Section("HDPA paper, Figure 7", "64 actions, Δ = 1.0e-5 and λ = 5.3e-5.", [*claims, *rows], [chart])
