"""The numbers that the publications, exact solutions and independent implementations give."""

from dataclasses import replace

import numpy as np
import pytest

from simulation.core.notation import interval
from simulation.core.work import finish
from simulation.debugger.interventions import Intervention
from simulation.debugger.session import Session
from tests.helpers import on_actions, on_line


def benchmark(actions):
    return {"rewards": "benchmark-64", "actions": actions}


@pytest.mark.parametrize(
    ("name", "rewards", "rate", "threshold", "published", "runs"),
    [
        ("hdpa", benchmark(16), 0.0011, 0.992, 868.25, 3000),
        ("hcpa", benchmark(16), 0.0043, 0.992, 1366.61, 3000),
        ("hdpa", benchmark(32), 0.00015, 0.992, 6172.38, 600),
        ("hcpa", benchmark(32), 0.00057, 0.992, 10281.84, 600),
        ("hdpa", benchmark(64), 9.9e-6, 0.992, 100638.41, 400),
        ("hcpa", benchmark(64), 3.6e-5, 0.992, 169839.67, 150),
        ("hdpa", "E3", 0.00026, 0.999, 6813.09, 1000),
        ("hdpa", benchmark(64), 9.5e-6, 0.999, 104884.60, 300),
    ],
)
def test_hierarchical_pursuit_matches_the_paper(lab, name, rewards, rate, threshold, published, runs):
    values = {"delta" if name == "hdpa" else "lambda": rate, "threshold": threshold}
    ensemble = lab.ensemble(on_actions(name, rewards, **values), runs)
    assert len(ensemble.convergence_steps) == runs
    assert ensemble.convergence_steps.mean() == pytest.approx(published, rel=0.03)
    assert ensemble.accuracy >= 0.99


EXACT = {
    ("hssl", 0.93, 10): (0.945361960, 0.946402439, 0.946213109, 0.946213109),
    ("hssl", 0.93, None): (0.946127395, 0.947421251, 0.946740840, 0.946908556),
    ("hssl", 0.72, None): (0.927040358, 0.941847474, 0.945342795, 0.946459265),
    ("hssl-jumps", 0.93, 10): (0.942365683, 0.943808911, 0.943676926, 0.943676926),
    ("hssl-jumps", 0.93, None): (0.946925051, 0.947333249, 0.946802836, 0.946896748),
    ("hssl-jumps", 0.72, None): (0.829485074, 0.866653378, 0.890575761, 0.906696839),
}


@pytest.mark.parametrize(("name", "p", "steps"), EXACT)
def test_simulated_walkers_agree_with_the_exact_means(lab, name, p, steps):
    for depth, exact in zip((6, 8, 10, 12), EXACT[name, p, steps], strict=True):
        case = on_line(name, p, depth=depth, stop={"steps": steps or (1500 if p < 0.8 else 100)})
        estimates = lab.ensemble(case, 50_000 if steps else 3000).outcomes["estimate"]
        assert abs(estimates.mean() - exact) < 4 * estimates.std() / np.sqrt(len(estimates))


@pytest.mark.parametrize(("depth", "p", "independent"), [(12, 0.93, 49), (8, 0.93, 48), (8, 0.82, 94), (12, 0.82, 102)])
def test_la_hssl_reaches_98_percent_when_the_independent_version_does(lab, depth, p, independent):
    curve = lab.ensemble(on_line("la-hssl", p, depth=depth, stop={"steps": 150}), 10_000, curve=True).curve
    assert curve.moments[np.argmax(curve.mean >= 0.98 * 0.947)] == pytest.approx(independent, rel=0.15)


def test_la_hssl_settles_on_the_target_leaf(lab):
    estimates = lab.ensemble(on_line("la-hssl", 0.82, depth=6, stop={"steps": 3000}), 300).outcomes["estimate"]
    assert set(estimates) == {0.9453125}


def test_the_walk_of_the_thesis_table_4_replays_from_scripted_answers():
    walk = [
        ("R", 0.5, 1), ("L", 0.5, 0.75), ("RRL", 0.625, 0.75), ("L", 0.625, 0.6875), ("RRR", 0.5, 0.75),
        ("RRR", 0, 1), ("R", 0.5, 1), ("R", 0.75, 1), ("RLL", 0.75, 0.875), ("L", 0.75, 0.8125),
        ("RLL", 0.75, 0.78125), ("L", 0.75, 0.765625), ("RRR", 0.75, 0.8125), ("RRR", 0.75, 1), ("RRL", 0.875, 1),
        ("L", 0.875, 0.9375), ("RRR", 0.75, 1), ("RRL", 0.875, 1), ("R", 0.9375, 1), ("RLL", 0.9375, 0.96875),
        ("L", 0.9375, 0.953125),
    ]  # fmt: skip
    session = Session(on_line("hssl-jumps", 0.75, depth=6))
    script = [Intervention(at, "answer", letter == "R") for at, (said, _, _) in enumerate(walk) for letter in said]
    session.set_interventions(tuple(replace(answer, index=query) for query, answer in enumerate(script)))
    for _, low, high in walk:
        finish(session.step(1))
        node = int(session.lane.run.machine.s.node)
        assert (session.lane.run.estimate, 2.0 ** (1 - node.bit_length())) == ((low + high) / 2, high - low), interval(
            node
        )
    assert session.lane.run.machine.run.jumps == 5
    assert session.lane.run.queries == len(script)
