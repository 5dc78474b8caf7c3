"""The tables and figures of the HSSL thesis (Shahbazi, 2012). Its target is 0.947 throughout."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from simulation.experiments.chain import Chain
from simulation.experiments.ensemble import Ensemble
from simulation.experiments.exact import exact
from simulation.notation import interval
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
from simulation.tree import level, node_at, point_in

TARGET, CLOSE, STEP_TOLERANCE, SWITCH_EVERY = 0.947, 0.001, 0.15, 250
DEPTHS = range(6, 13)
WALKERS = ("la-hssl", "hssl-jumps", "hssl")
LIMIT_RULE = "A match is a published value within 0.001 of the exact one."
UNFOUNDED = "The published value does not follow from the thesis's rules."
REACHING = "Steps until the mean estimate reaches 98% of the target, at N = 4096 and p = 0.93."
LA_LIMIT = "LA-HSSL settles on the target's leaf, so its exact limit is that leaf's midpoint."


def _scenario(name: str, p: float, depth: int, steps: int, switching: bool = False, **values: Any) -> Scenario:
    where = {"targets": [TARGET, 0.053], "switch_every": SWITCH_EVERY} if switching else {"target": TARGET}
    learner = {"name": name, "depth": depth, **values}
    return Scenario.parse({"environment": {"p": p, **where}, "learner": learner, "stop": {"steps": steps}})


def _limits(bench: Bench, name: str, cases: list[tuple[float, int]], steps: int = 600) -> list[tuple[Ensemble, float]]:
    """For each p and depth, runs that are long enough to have settled, and the exact limit."""
    if name == "la-hssl":
        ensembles = bench.ensembles([_scenario(name, p, depth, 30_000) for p, depth in cases], 100)
        return [
            (each, (math.floor(TARGET * 2**depth) + 0.5) / 2**depth)
            for each, (_, depth) in zip(ensembles, cases, strict=True)
        ]
    ensembles = bench.ensembles([_scenario(name, p, depth, steps) for p, depth in cases], 10_000)
    return [(each, exact(each.scenario).estimate_limit) for each in ensembles]


def _limit_rows(bench: Bench, name: str, p: float, values: list[float]) -> list[Row]:
    rows = []
    for value, (ensemble, limit) in zip(values, _limits(bench, name, [(p, depth) for depth in DEPTHS]), strict=True):
        scenario, gap = ensemble.scenario, value - limit
        remark = f"Published less exact: {gap:+.4f}."
        if abs(gap) > CLOSE:
            remark += f" {UNFOUNDED}"
        if "Trap" in scenario.caution:
            remark += " At this odd depth, the first leaf reached is a trap."
        case = f"{scenario.learner.title}, N = {2**scenario.depth}, p = {p}"
        rows.append(
            Row(
                case,
                verdict(abs(gap) <= CLOSE),
                value,
                *mean_and_margin(ensemble.outcomes["estimate"]),
                limit,
                remark,
                ensemble,
            )
        )
    return rows


def table_2(bench: Bench) -> Section:
    rows = [
        row for p in (0.72, 0.93) for row in _limit_rows(bench, "la-hssl", p, published()["limits"][f"la-hssl {p}"])
    ]
    return Section(
        "HSSL thesis, Table 2", f"The mean estimate in the limit, with a = 0.05. {LA_LIMIT} {LIMIT_RULE}", rows
    )


def table_3(bench: Bench) -> Section:
    rows = [row for name in WALKERS for row in _limit_rows(bench, name, 0.93, published()["limits"][f"{name} 0.93"])]
    return Section("HSSL thesis, Table 3", f"The mean estimate in the limit. {LA_LIMIT} {LIMIT_RULE}", rows)


def table_4(bench: Bench) -> Section:
    walk, chain = published()["walk"], Chain.of(_scenario("hssl-jumps", 0.75, 6, 1))
    nodes = [node_at(round(-math.log2(high - low)), round(low / (high - low)) + 1) for low, high, _ in walk]
    moves, state = (
        chain.by_step(TARGET, 0.75),
        {node: at for at, node in enumerate(chain.nodes[chain.resting].tolist())},
    )
    rows = []
    for step, (origin, goal) in enumerate(pairwise(nodes), 1):
        chance, jumps = moves[state[origin], state[goal]], level(origin) - level(goal) > 1
        remark = f"{'A jump' if jumps else 'A move'} that the rule makes with chance {chance:.3f}."
        rows.append(
            Row(
                f"Step {step}: {interval(goal)}", verdict(chance > 0), walk[step][2], point_in(goal, 0.5), remark=remark
            )
        )
    method = (
        "One walk with jumps, at depth 6 and p = 0.75. A match is a move that the rule allows. Published estimates are "
        ""
        "shown beside ours. They are not the intervals' midpoints, so they do not follow from its rules."
    )
    chart = Chart("step", "level", [Series("the published walk", range(len(nodes)), [level(node) for node in nodes])])
    return Section("HSSL thesis, Table 4", method, rows, [chart])


def _first_at(share: float, means: Any) -> float:
    reached = np.flatnonzero(means >= share * TARGET)
    return float(reached[0]) if reached.size else math.nan


def _reach(ensemble: Ensemble, share: float) -> tuple[float, float]:
    """When the mean estimate first reaches a share of the target, and half the range that its 95% band allows."""
    curve = ensemble.curve
    band = 1.96 * curve.std / math.sqrt(ensemble.runs)
    return _first_at(share, curve.mean), (_first_at(share, curve.mean - band) - _first_at(share, curve.mean + band)) / 2


def _curves(ensembles: list[Ensemble], names: list[str]) -> Chart:
    series = []
    for ensemble, name in zip(ensembles, names, strict=True):
        series.append(Series(name, ensemble.curve.moments, ensemble.curve.mean))
        if ensemble.scenario.learner.markov:
            series.append(Series("exact", ensemble.curve.moments, exact(ensemble.scenario).curve, "dashed"))
    return Chart("step", "mean estimate", series)


def _steps_to_reach(bench: Bench, name: str, share: float, steps: int, switching: bool) -> tuple[list[Row], Chart]:
    cases = published()["steps_to_reach"][name]
    ensembles = bench.ensembles(
        [_scenario(name, p, depth, steps, switching) for depth, p, _ in cases], 20_000, curve=True
    )
    names, rows = [f"N = {2**depth}, p = {p}" for depth, p, _ in cases], []
    for case, ensemble, (_, _, value) in zip(names, ensembles, cases, strict=True):
        ours, margin = _reach(ensemble, share)
        solved, remark = None, f"Ours is {ours / value - 1:+.0%} off."
        if ensemble.scenario.learner.markov:
            curve = exact(ensemble.scenario).curve
            solved, again = _first_at(share, curve), _first_at(share, curve[2 * SWITCH_EVERY :])
            remark = f"After a switch it takes exactly {again:.0f}. {UNFOUNDED}"
        rows.append(
            Row(case, verdict(abs(ours / value - 1) <= STEP_TOLERANCE), value, ours, margin, solved, remark, ensemble)
        )
    return rows, _curves(ensembles, names)


def figure_6(bench: Bench) -> Section:
    rows, chart = _steps_to_reach(bench, "la-hssl", 0.98, 200, False)
    method = (
        "Steps until LA-HSSL's mean estimate reaches 98% of the target. A match is within 15% of the published count."
    )
    return Section("HSSL thesis, Figure 6", method, rows, [chart])


def _reach_rows(ensembles: list[Ensemble], names: list[str]) -> list[Row]:
    return [
        Row(
            name,
            NOT_COMPARABLE,
            None,
            *_reach(each, 0.98),
            _first_at(0.98, exact(each.scenario).curve) if each.scenario.learner.markov else None,
            "",
            each,
        )
        for name, each in zip(names, ensembles, strict=True)
    ]


def figure_7(bench: Bench) -> Section:
    rates = (0.05, 0.1, 0.2, 0.5)
    ensembles = bench.ensembles([_scenario("la-hssl", 0.93, 12, 200, a=a) for a in rates], 20_000, curve=True)
    names = [f"a = {a}" for a in rates]
    rows = _reach_rows(ensembles, names)
    slower = claim(
        "A larger a converges more slowly",
        (np.diff(np.nan_to_num(np.array([row.ours for row in rows]), nan=1e9)) > 0).all(),
    )
    method = f"LA-HSSL. {REACHING} The values of a are our choice."
    return Section("HSSL thesis, Figure 7", method, [slower, *rows], [_curves(ensembles, names)])


def figure_8(bench: Bench) -> Section:
    rows, chart = _steps_to_reach(bench, "hssl-jumps", 0.93, 4 * SWITCH_EVERY, True)
    method = "Steps until the mean estimate with jumps reaches 93% of the target, which switches every 250 steps."
    return Section("HSSL thesis, Figure 8", f"{method} A match is within 15% of the published count.", rows, [chart])


def figure_9(bench: Bench) -> Section:
    ps, rows, series, errors = (0.65, 0.72, 0.79, 0.86, 0.93, 1.0), [], [], []
    for name in WALKERS:
        found = _limits(bench, name, [(p, 12) for p in ps], 1500)
        title, measured = (
            found[0][0].scenario.learner.title,
            [mean_and_margin(each.outcomes["estimate"]) for each, _ in found],
        )
        for p, (ensemble, limit), (ours, margin) in zip(ps, found, measured, strict=True):
            rows.append(Row(f"{title}, p = {p}", NOT_COMPARABLE, None, ours, margin, limit, "", ensemble))
        series += [
            Series(title, ps, [ours for ours, _ in measured]),
            Series("exact", ps, [limit for _, limit in found], "dashed"),
        ]
        errors.append(np.mean([abs(limit - TARGET) for _, limit in found]))
    best = claim(
        "LA-HSSL is the most accurate", np.argmin(errors) == 0, "By the exact limits' mean distance from the target."
    )
    return Section(
        "HSSL thesis, Figure 9",
        "The mean estimate in the limit, at N = 4096.",
        [best, *rows],
        [Chart("p", "mean estimate", series)],
    )


def figure_10(bench: Bench) -> Section:
    ensembles = bench.ensembles([_scenario(name, 0.93, 12, 100) for name in WALKERS], 20_000, curve=True)
    names = [each.scenario.learner.title for each in ensembles]
    rows = _reach_rows(ensembles, names)
    slower = claim(
        "Jumps converge more slowly than HSSL", (rows[1].exact or 0) > (rows[2].exact or 0), "By the exact counts."
    )
    return Section("HSSL thesis, Figure 10", REACHING, [slower, *rows], [_curves(ensembles, names)])
