"""What ensembles report: accuracy, races, padding, suited rates and exact answers."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simulation
from main import main
from simulation import InputError, Run, Scenario, exact, sweep, tune
from simulation.core.work import finish
from simulation.debugger import narration
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.experiments.sweep import least_seconds_a_run
from simulation.learners import LEARNERS
from tests.helpers import BRISK, on_actions, on_line, scenario

SWAPPING = {"rewards": [[0.8, 0.2], [0.2, 0.8]], "switch_every": 5000}
GOING_ON = {"steps": 10_000, "on_convergence": False}
SUITED = [name for name, learner in LEARNERS.items() if any(each.suited for each in learner.parameters)]


def printed(capsys, tmp_path, case, *options):
    case.save(tmp_path / "case.toml")
    assert main(["run", str(tmp_path / "case.toml"), *options]) == 0
    return capsys.readouterr().out


def test_a_run_that_goes_on_after_a_switch_is_judged_at_its_end(lab):
    ensemble = lab.ensemble(scenario(SWAPPING, "hdpa", GOING_ON, delta=0.01), 200, curve=True)
    assert ensemble.summary()["converged"] == 200
    assert ensemble.accuracy == pytest.approx(ensemble.curve.mean[-1], abs=0.01) and ensemble.accuracy < 0.02
    assert ensemble.summary()["wins"][0] >= 196 and "right at the end" in ensemble.describe_accuracy()
    assert lab.ensemble(scenario(SWAPPING, "hdpa", {"steps": 10_000}, delta=0.01), 200).accuracy > 0.99


@pytest.mark.parametrize("name", [name for name, learner in LEARNERS.items() if learner.problem == "actions"])
def test_each_learner_is_judged_by_what_it_favours(lab, name, uncompiled):
    environment = {"rewards": [[0.1, 0.9, 0.2], [0.1, 0.2, 0.9]], "switch_every": 400}
    case = scenario(environment, name, {"steps": 700, "on_convergence": False}, **BRISK[name])
    for outcome in lab.ensemble(case, 3).outcomes:
        run = Run(case.with_seed(outcome["seed"]))
        run.finish()
        favoured = run.leaves()["estimate" if name == "top-two" else "value"].argmax() + 1
        assert (outcome["action"], outcome["is_right"]) == (favoured, favoured == 3)


def test_a_learner_that_favours_nothing_is_not_right(lab):
    case = scenario({"rewards": [[1, 0], [1, 0]], "switch_every": 2}, "cpa", {"steps": 5, "on_convergence": False})
    assert lab.ensemble(case, 5).summary()["accuracy"] == 0


def test_tuning_judges_the_end_too(lab):
    with pytest.raises(InputError, match="right at the end"):
        tune(lab, scenario(SWAPPING, "hdpa", GOING_ON), 20)
    sooner = scenario({**SWAPPING, "switch_every": 600}, "linear", {"steps": 1200, "on_convergence": False}, b=0.01)
    assert "right at the end in 20 of 20" in tune(lab, sooner, 20).describe()


def test_the_window_says_when_a_right_result_has_gone_out_of_date():
    session = Session(scenario(SWAPPING, "hdpa", GOING_ON, delta=0.01))
    for step, ending in ((5000, "on action 1, the best."), (5001, "the best then. Now the best is action 2.")):
        finish(session.seek(step))
        assert narration.verdict(FrameMaker(session, Nodes.TIME).take().lane).endswith(ending)


def test_runs_that_never_converged_have_no_accuracy(capsys, tmp_path):
    case = on_actions("hdpa", "E5", delta=1e-6, stop={"steps": 50})
    text = printed(capsys, tmp_path, case, "--runs", "20")
    assert "no run converged" in text and "0.00%" not in text
    assert json.loads(printed(capsys, tmp_path, case, "--json"))["accuracy"] is None
    some = replace(case.with_values(delta=0.001), stop=replace(case.stop, steps=1200))
    assert " not converged" in printed(capsys, tmp_path, some, "--runs", "50")


def test_a_race_gives_every_learner_the_same_queries():
    race = on_line("hssl", stop={"steps": 1000}, rivals=[{"name": "spl"}, {"name": "cpl-ads", "epoch": 10}])
    summary = simulation.ensemble(race, 20).summary()
    assert [each["queries_mean"] for each in (summary, *summary["rivals"])] == [1002, 1000, 1000]
    for focus in range(3):
        session = Session(race)
        session.focus = focus
        session.play(5000)
        assert 1000 <= session.now <= 1002


def test_an_exact_answer_keeps_the_rivals():
    race = on_line("hssl", depth=4, rivals=[{"name": "spl", "depth": 4}])
    assert exact(race).rivals[0].estimate_limit == exact(on_line("spl", depth=4)).estimate_limit


@pytest.mark.parametrize("unit", ["", "steps", "queries"])
def test_the_mean_error_is_per_query_everywhere(lab, unit):
    where = {"targets": [0.9, 0.2], "switch_every": 20, "switch_unit": unit} if unit else {"target": 0.9}
    case = scenario({"p": 0.72, **where}, "hssl-jumps", {unit or "steps": 20_000}, depth=4)
    ensemble = lab.ensemble(case, 100)
    assert exact(case).error_limit == pytest.approx(ensemble.summary()["error_mean"], rel=0.01)
    session = Session(case)
    finish(session.seek(int(ensemble.outcomes["steps"][0])))
    last = FrameMaker(session, Nodes.TIME).take().lane.recent[-1]
    assert last["error_sum"] / last["queries"] == ensemble.outcomes["error"][0]


def test_trials_of_padding_are_reported_apart(lab, capsys, tmp_path):
    case = on_actions("hdpa", [0.5, 0.52, 0.48], delta=1e-9, stop={"steps": 4000})
    summary = lab.ensemble(case, 100).summary()
    assert summary["reward_mean"] == pytest.approx(0.5, abs=0.003)
    assert summary["padding_mean"] == pytest.approx(1000, rel=0.01)
    assert "padding " in printed(capsys, tmp_path, case)


@pytest.mark.parametrize("name", SUITED)
@pytest.mark.parametrize(
    ("rewards", "most_steps"),
    [([0.2, 0.5, 0.8], 1000), ([0.5, 0.52, 0.48], 300_000), ([0.01, 0.02, 0.03, 0.04, 0.05], 300_000)],
)
def test_a_rate_that_is_left_out_suits_the_rewards(lab, name, rewards, most_steps):
    ensemble = lab.ensemble(on_actions(name, rewards), 60)
    assert ensemble.accuracy >= 0.96 and not ensemble.undecided and ensemble.convergence_steps.mean() < most_steps


@given(st.sampled_from(SUITED), st.lists(st.floats(0, 1), min_size=2, max_size=6))
def test_a_chosen_rate_is_valid_and_is_saved(name, rewards):
    case = on_actions(name, rewards)
    again = Scenario.parse(case.as_document())
    assert again.values == case.values and case.entrants[0].chosen and not again.entrants[0].chosen


def test_a_command_says_that_it_chose_the_rate(capsys, tmp_path):
    (tmp_path / "a.toml").write_text('[environment]\nrewards = [0.2, 0.5, 0.8]\n[learner]\nname = "hdpa"\n')
    assert main(["run", str(tmp_path / "a.toml"), "--json"]) == 0
    said = capsys.readouterr()
    assert "delta = 0.005 was chosen to suit" in said.err and json.loads(said.out)["chosen"] == ["delta"]


def test_cpl_ads_converges_within_the_default_limit(lab):
    assert lab.ensemble(on_line("cpl-ads", 0.8), 100).accuracy > 0.95


def test_a_sweep_does_not_take_the_limit_for_the_time_to_converge(lab):
    case = on_actions("top-two", {"rewards": "random", "actions": 512, "rewards_seed": 10}, stop={"steps": 10**15})
    assert least_seconds_a_run(case, 0.001) < 60
    assert sweep(lab, case, {"risk": [0.05, 0.1]}, 1, hours=0.1).values("converged").tolist() == [1, 1]


def test_a_sweep_that_must_run_to_a_far_limit_is_refused(lab):
    with pytest.raises(InputError, match="would take at least"):
        sweep(lab, on_line("hssl", stop={"steps": 10**15}), {"p": np.array([0.8, 0.9])}, 1)


def test_a_switch_just_past_the_limit_is_not_held_against_a_run(lab):
    environment = {"p": 0.9, "targets": [0.947, 0.053], "switch_every": 200, "switch_unit": "queries"}
    before, at = (lab.ensemble(scenario(environment, "hssl", {"queries": n}, depth=8), 200) for n in (999, 1000))
    assert before.accuracy > 0.95 and at.accuracy > 0.9


def test_a_chosen_rate_follows_the_other_parameters():
    rewards = [0.2, 0.25, 0.1]
    assert on_actions("cpa", rewards).with_values(form="RP").values == on_actions("cpa", rewards, form="RP").values


def test_a_sweep_is_not_priced_by_its_slowest_cell(lab):
    rates = [1e-6, *np.linspace(0.1, 0.2, 199)]
    grid = sweep(lab, on_actions("hdpa", [0.2, 0.5, 0.8]), {"delta": rates}, 4, hours=0.001)
    assert grid.values("converged").min() == 4
