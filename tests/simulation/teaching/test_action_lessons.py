"""What the lessons about actions say: of the run shown, and of many seeds where they speak in general."""

import numpy as np
from pytest import approx

from simulation import load
from simulation.core.tree import position
from simulation.guarantees.scope import theorem_case
from simulation.guarantees.surveys import Courses
from simulation.guarantees.theorems import Gains, q_of
from tests.helpers import on_actions
from tests.simulation.teaching.played import play


def rewards(scenario):
    return scenario.problem.rewards[0].tolist()


def check_the_estimate(played, head_start):
    """The page's formula gives the answer. With a head start of 1, an action begins with one reward in two trials."""
    leaf = played.lane.at(played.key.node)
    assert played.key.accepts((leaf["rewards"] + head_start) / (leaf["trials"] + 2 * head_start))


def check_the_largest_estimate_gains(played):
    estimates = played.session.lane.run.leaves()["estimate"]
    assert played.key.answer == f"action {np.nanargmax(estimates) + 1}"


def check_the_roots_step(played, if_pursued, if_not):
    *_, before, _ = (run.read(np.array([2]))["value"][0] for run in played.run_through())
    estimates = played.session.lane.run.leaves()["estimate"]
    assert estimates[:4].max() != estimates[4:].max()
    rule = if_pursued if estimates.argmax() < 4 else if_not
    assert played.key.accepts(rule(before))


def test_pursuit(lab):
    story, sample, score, other, gains, changes, converges, hidden = play("05-pursuit", lab)
    assert story.lane.convergence == converges.lane.convergence and rewards(story.page.scenario)[5] == 0.85
    check_the_estimate(score, 1)
    check_the_largest_estimate_gains(gains)
    assert gains.key.node != gains.lane.sampled  # or a student could be right for the wrong reason
    assert hidden.key.is_fair
    assert sample.lane.last(None)[2:4] == (2, 0) and set(sample.lane.readings["branch"][1:]) == {0.5}
    assert other.lane.last(None)[2:4] == (2, 1) and position(other.lane.node) == 2
    assert (changes.now, position(changes.lane.node), changes.lane.truth.best_action) == (44, 6, 5)
    assert {position(node) for node in changes.lane.recent["node"][5:]} == {1, 2, 5, 6}
    assert changes.lane.at(13)["value"] > 0.08  # of the eighth that it began with
    assert converges.lane.convergence[2:] == (5, True)


def test_hcpa_and_hdpa(lab):
    story, _, fixed, shrinking, early, crossing, late, faster = play("06-hcpa-and-hdpa", lab)
    assert rewards(story.page.scenario) == rewards(load("radio-channels"))
    assert story.lane.convergence[2:] == (43, True) and story.now > 2000
    check_the_roots_step(fixed, lambda p: p + 0.01, lambda p: p - 0.01)
    check_the_roots_step(shrinking, lambda p: p + 0.02 * (1 - p), lambda p: p - 0.02 * p)
    assert [0.0043 * (1 - p) for p in (0.5, 0.99)] == approx([0.00215, 0.000043])
    assert late.page.scenario.values["threshold"] == 0.992
    content = late.ensembles(converging=True, threshold=0.8)
    assert faster == "HCPA" and np.diff([each.convergence_steps.mean() for each in content]) < 0
    assert early.lanes[1].recent["measure"][-1] > early.lanes[0].recent["measure"][-1]
    assert np.diff([each.curve.mean[-1] for each in early.ensembles()]) > 0.08
    assert approx(0.0011, rel=0.02) == 0.0043 * (1 - 0.74) and approx(25, abs=1) == 0.0011 / (0.0043 * 0.01)
    assert crossing.lanes[0].convergence and not crossing.lanes[1].convergence
    assert all(lane.convergence.is_right for lane in late.lanes)
    discrete, continuous = (each.convergence_steps.mean() for each in late.ensembles(1000, converging=True))
    assert continuous / discrete == approx(1.6, abs=0.05)
    assert np.diff([each.convergence_steps.mean() for each in late.ensembles(3000, converging=True, threshold=0.9)]) < 0


def test_fast_and_wrong(lab):
    story, _, score, bold, last_trial, cure, patient, (accuracy, steps) = play("07-fast-and-wrong", lab)
    assert rewards(story.page.scenario) == rewards(load("headlines"))[:4]
    assert story.lane.truth.best_action == 2 and not story.lane.convergence.is_right
    check_the_estimate(score, 1)
    scored = score.lane.at(score.key.node)
    assert abs(scored["estimate"] - scored["truth"]) > 0.2
    assert bold.outlook()[0] == approx(2 / 3, abs=0.05)
    assert cure == "A smaller Δ" and all(np.diff(accuracy) < 0) and all(np.diff(steps) < 0)
    assert bold.lane.convergence[:3] == (99, 99, 7) and not bold.lane.convergence.is_right
    best = last_trial.lane.at(17)
    assert (best["trials"], best["rewards"], best["estimate"], bold.lane.at(17)["trials"]) == (3, 3, 0.8, 3)
    assert last_trial.lane.at(23)["estimate"] == approx(0.89, abs=0.005) and last_trial.lane.node == 23
    (fast,), (slow,) = bold.ensembles(3000, converging=True), patient.ensembles(3000, converging=True)
    assert 1 - fast.accuracy == approx(1 / 3, abs=0.03) and slow.accuracy > 0.99 and patient.lane.convergence.is_right
    assert slow.convergence_steps.mean() / fast.convergence_steps.mean() == approx(10, abs=1)


def test_no_rate_to_tune(lab):
    story, score, hidden, quick, slow, tuned, _ = play("08-no-rate-to-tune", lab)
    assert rewards(story.page.scenario) == rewards(load("headlines"))
    assert story.lane.convergence[2:] == (2, True)
    check_the_estimate(score, 0)
    assert hidden.key.is_fair
    assert sorted(rewards(tuned.page.scenario))[-2:] == [0.5, 0.55]
    assert [bool(lane.convergence) for lane in quick.lanes] == [False, False, True] and quick.lane.convergence.is_right
    assert np.median(quick.session.lane.run.leaves()["trials"]) < 10
    assert quick.session.lane.run.leaves()["trials"].min() >= 1
    assert all(lane.convergence.is_right for lane in slow.lanes)
    means = [each.convergence_steps.mean() for each in slow.ensembles(120, converging=True)]
    assert means[:2] == approx([105_000, 36_000], rel=0.04) and means[2] < 6500
    assert tuned.lanes[0].convergence.step < tuned.lanes[1].convergence.step and tuned.lane.convergence.is_right
    assert np.diff([each.convergence_steps.mean() for each in tuned.ensembles(converging=True)]) > 0


def test_sixty_years(lab):
    _, counter, linear, score, gains, pursuit, hierarchy, nodes = play("10-sixty-years", lab)
    assert sorted(rewards(counter.page.scenario))[-2:] == [0.76, 0.84]
    assert set(next(run for run in score.run_through() if run.step == 100).leaves()["trials"][:10]) == {10}
    check_the_estimate(score, 0)
    check_the_largest_estimate_gains(gains)
    assert hierarchy.page.scenario.depth == 6 and 2 ** int(nodes) == 1024
    held = counter.lane.at(counter.lane.node)
    assert 0.5 < held["truth"] < 0.84 and held["memory"] > 4
    (slow,) = linear.ensembles(2000, converging=True)
    assert linear.lane.convergence.is_right and slow.convergence_steps.mean() == approx(5100, rel=0.04)
    assert 1 - linear.ensembles(2000, converging=True, a=0.05)[0].accuracy > 0.25
    assert pursuit.lanes[1].convergence.step < pursuit.lanes[0].convergence.step
    both = pursuit.ensembles(3000, converging=True)
    assert [each.convergence_steps.mean() for each in both] == approx([4600, 2400], rel=0.04)
    assert min(each.accuracy for each in (slow, *both)) >= 0.99
    assert hierarchy.lane.convergence.is_right
    trials = hierarchy.ensembles(100, converging=True)[0].convergence_steps.mean()
    assert trials == approx(100_000, rel=0.05)
    flat = hierarchy.lab.ensemble(on_actions("dgpa", "benchmark-64", resolution=100), 50)
    assert flat.accuracy == 1 and flat.convergence_steps.mean() / trials == approx(1 / 3, abs=0.02)


def test_why_a_small_delta_is_safe(lab):
    bold, _, tried, sorted_out, gains, step, gaining, safe, (accuracy, steps) = play(
        "11-why-a-small-delta-is-safe", lab
    )
    check_the_largest_estimate_gains(gains)
    check_the_roots_step(step, lambda p: p + 0.002, lambda p: p - 0.002)
    assert all(np.diff(accuracy) < 0) and all(np.diff(steps) < 0)
    best = 13
    assert bold.lane.convergence[:3] == (18, 18, 7) and bold.lane.truth.best_action == 5
    assert (bold.lane.at(best)["trials"], bold.lane.at(best)["value"]) == (0, 0)
    assert bold.page.scenario.values["delta"] * 8 > 0.5 > bold.page.scenario.values["delta"] * 7
    assert 1 - bold.ensembles(3000, converging=True)[0].accuracy == approx(0.3, abs=0.03)
    assert tried.page.scenario.values["delta"] * 32 == bold.page.scenario.values["delta"]
    assert tried.page.scenario.values["delta"] * tried.now == 0.2
    assert all(run.leaves()["value"].min() >= 0.3**3 - 1e-12 for run in tried.run_through())
    assert tried.session.lane.run.leaves()["trials"].min() == 7
    pursued = [int(run.machine.s.node) for run in gaining.run_through()]
    assert position(pursued[sorted_out.page.start - 1]) == 2 and set(pursued[sorted_out.now - 1 :]) == {best}
    (courses,) = safe.lab.fill([Courses(theorem_case(safe.page.scenario), 1000, [40, 100, 300])])
    assert q_of(courses).value == approx([0.9, 1], abs=0.025) and q_of(courses, 1).value > 0.99
    assert [each.lane.at(best)["value"] for each in (sorted_out, gaining)] == approx([0.17, 0.46], abs=0.005)
    assert all(Gains.of(courses, at, 1).measured.value == approx(0.5, abs=0.07) for at in (1, 2, 3))
    assert safe.lane.convergence[:3] == (472, 472, 5) and safe.lane.convergence.is_right
    (slow,) = safe.ensembles(20_000, converging=True)
    assert slow.accuracy > 0.999
    (fast,) = bold.ensembles(3000, converging=True)
    assert slow.convergence_steps.mean() / fast.convergence_steps.mean() == approx(15, abs=1.5)
