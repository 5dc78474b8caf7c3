"""Plays every page, and checks what it says: of the run shown, and of many seeds where it speaks in general."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from resources import bundled
from simulation import InputError, Run
from simulation.chains.chain import Chain
from simulation.chains.exact import exact
from simulation.core.events import JUMP, LIE
from simulation.core.notes import ANSWER
from simulation.core.tree import level, position
from simulation.core.work import finish
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.files.disk import read_toml
from simulation.guarantees.scope import theorem_case
from simulation.guarantees.surveys import Courses
from simulation.guarantees.theorems import Gains, q_of
from simulation.learners import LEARNERS
from simulation.learners.shared.walk import majority_chance
from simulation.reproduce.passage import mean_passage
from simulation.scenario import Stop
from simulation.teaching import predict
from simulation.teaching.course import work_out
from simulation.teaching.lesson import load_lesson
from tests.helpers import on_actions, on_line


class Played:
    def __init__(self, page, lab):
        self.title, self.page, self.lab = page.title, page.episode, lab
        self.session = session = page.episode.recording.session()
        finish(finish(work_out(page)).end.reach(session))
        self.frame = FrameMaker(session, Nodes.TIME).take([np.arange(1, 64)] * 4)
        self.now, self.lanes, self.lane = session.now, self.frame.lanes, self.frame.lane
        self.errors = [abs(lane.estimate - lane.truth.target) for lane in self.lanes]
        self.mean_errors = [lane.recent[-1]["error_sum"] / lane.queries for lane in self.lanes]

    def goals(self, seeds=250, **changes):
        """When the page's event comes, on other seeds."""
        page = replace(self.page, **changes)
        goals = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("simulation.debugger.replay.BUDGET", 0)  # checkpoints would take most of the time
            for seed in range(100, 100 + seeds):
                goals.append(finish(replace(page, scenario=page.scenario.with_seed(seed)).go_to_its_end()).now)
        return np.array(goals)

    def ensembles(self, runs=300, converging=False, **values):
        """Of each learner, up to the page's end or to convergence."""
        scenario = self.page.scenario
        limit = (None, self.now) if scenario.is_race else (self.now, None)
        stop = Stop(None, 10**7, True) if converging else Stop(*limit, False)
        return [
            self.lab.ensemble(replace(solo, stop=stop).with_values(**values), runs, curve=True)
            for solo in scenario.solos()
        ]

    def usual_errors(self, runs=300):
        return [ensemble.statistics()["error_mean"] for ensemble in self.ensembles(runs)]

    def final_errors(self):
        return [np.abs(each.outcomes["estimate"] - self.lane.truth.target) for each in self.ensembles()]

    def share_on_target(self):
        return self.session.lane.run.read(np.array([target_leaf(self.lane.scenario)]))["value"][0]

    def run_through(self, lane=0):
        """A run of one learner, after each of its steps up to the page's end."""
        run = Run(self.page.scenario.solos()[lane])
        while run.step < self.lanes[lane].step:
            run.advance()
            yield run


def target_leaf(scenario):
    leaves = 2**scenario.depth
    return leaves + int(scenario.problem.targets[0] * leaves)


def passage(scenario):
    return mean_passage(Chain.of(scenario), target_leaf(scenario), scenario.environment)


def answers(run):
    return [note for note in run.notes if note.kind == ANSWER]


def searching_with_a_liar(walk, astray, caught, finer):
    assert walk.now == 46 and walk.errors[0] < 1 / 64
    assert astray.lane.node == 2 and astray.lane.recent["events"][-1] & LIE
    assert (caught.now, caught.lane.queries) == (14, 42) and caught.lane.recent["node"][3] == 1
    assert finer.errors[1] < 0.01 and finer.lanes[0].estimate - 0.5 < 0.447 / 3
    linear, halving = finer.final_errors()
    assert np.median(halving) < 0.01 and linear.min() > 0.447 * 2 / 3
    assert passage(caught.page.scenario).queries == approx(passage(walk.page.scenario).queries, rel=0.2)
    linear, halving = ([passage(solo.with_values(depth=d)) for d in (8, 9, 10)] for solo in finer.page.scenario.solos())
    assert linear[2].steps / linear[1].steps == approx(2, rel=0.02)
    assert halving[2].steps - halving[1].steps == approx(halving[1].steps - halving[0].steps, rel=0.02)


def the_golden_ratio(honest, poor, voting):
    chain = Chain.of(honest.page.scenario)
    nodes = chain.nodes[chain.resting].tolist()
    moves = chain.by_step(honest.page.scenario.environment)
    for right_way in (target_leaf(honest.page.scenario) >> up for up in range(9)):
        goals = (right_way, right_way ^ 1, right_way >> 2)
        assert [moves[nodes.index(right_way >> 1), nodes.index(goal)] for goal in goals] == approx([0.64, 0.16, 0.2])
    # The detour adds nothing: the time spent on a level of the target's branch grows by 0.64 / 0.2 a level.
    shares = exact(honest.page.scenario).occupancy
    assert shares[15] / shares[7] == approx(0.64 / 0.2)
    balanced = exact(on_line("hssl", (5**0.5 - 1) / 2, depth=6)).occupancy
    assert balanced[15] == approx(balanced[7])
    assert honest.share_on_target() > 0.5 and np.median(honest.final_errors()[0]) < 2**-10
    assert (
        poor.share_on_target() < 0.1 and level(poor.lane.node) < 10 and (poor.final_errors()[0] < 2**-11).mean() < 0.1
    )
    assert majority_chance(0.55, 25) == approx(0.69, abs=0.005)
    assert voting.errors[1] < 0.005 and voting.mean_errors[1] < voting.mean_errors[0] / 2
    alone, votes = voting.usual_errors(100)
    assert votes < alone / 2


def multilevel_jumps(jump, switch, plain, jumping, noisy, trap):
    assert jump.lane.recent["events"][-1] & JUMP and jump.lane.node == jump.lane.recent["node"][-2] >> 2
    asked = [answers(run) for run in jump.run_through()]
    assert [len(step) for step in asked] == [1, 1, 3, 1, 3]  # from levels 0 to 4
    assert [note.c for note in asked[-1]] == [1, 0, 0]
    assert jump.lane.recent["node"][-2] == target_leaf(jump.page.scenario) >> 8
    assert switch.lanes[1].node == 2 and switch.lanes[0].estimate > 0.5 and switch.now > 120
    assert (switch.goals(start=120).mean() - 120) / (switch.goals(start=120, focus=0).mean() - 120) == approx(
        0.5, abs=0.08
    )
    assert (plain.now, jumping.now) == (24, 33)
    assert (plain.lane.queries, jumping.lane.queries) == (72, 65)
    assert passage(plain.page.scenario) == approx((32, 95), abs=0.5)
    assert passage(jumping.page.scenario) == approx((37, 79), abs=0.5)
    assert (plain.goals().mean(), jumping.goals().mean()) == approx((32, 37), rel=0.1)
    depths = [lane.recent[-1]["level_sum"] / lane.step for lane in noisy.lanes]
    assert depths[0] > depths[1] and noisy.mean_errors[0] < noisy.mean_errors[1] and level(noisy.lane.node) < 12
    assert np.diff(noisy.usual_errors()) > 0
    assert trap.errors[0] > 1 / 64 and trap.lane.moves == approx({trap.lane.node: 1})
    assert exact(trap.page.scenario).occupancy[target_leaf(trap.page.scenario)] < 0.6
    balanced = exact(on_line("hssl-jumps", 0.6823278, depth=8)).occupancy
    assert balanced[124] == approx(balanced[31], rel=1e-4)


def la_hssl_remembers(settles, steady, moved):
    assert settles.errors[0] < 2**-9 and ((settles.lane.at(settles.lane.node)["automata"] > 0.5) == [1, 0, 0]).all()
    assert len(set(steady.lanes[0].recent["node"][-100:])) > 2 and len(set(steady.lanes[1].recent["node"][-101:])) == 1
    assert steady.final_errors()[1].max() < 2**-9
    assert moved.errors[0] < 0.02 and moved.lanes[1].node == steady.lanes[1].node
    follows, stuck = moved.final_errors()
    assert np.median(follows) < 0.01 and stuck.min() > 0.85


def pursuit(sample, other, changes, converges):
    assert sample.lane.last(None)[2:4] == (2, 0) and set(sample.lane.readings["branch"][1:]) == {0.5}
    assert other.lane.last(None)[2:4] == (2, 1) and position(other.lane.node) == 2
    assert (changes.now, position(changes.lane.node), changes.lane.truth.best_action) == (44, 6, 5)
    assert {position(node) for node in changes.lane.recent["node"][5:]} == {1, 2, 5, 6}
    assert changes.lane.at(13)["value"] > 0.08  # of the eighth that it began with
    assert converges.lane.convergence[2:] == (5, True)


def hcpa_and_hdpa(early, crossing, late):
    assert early.lanes[1].recent["measure"][-1] > early.lanes[0].recent["measure"][-1]
    assert np.diff([each.curve.mean[-1] for each in early.ensembles()]) > 0.08
    assert approx(0.0011, rel=0.02) == 0.0043 * (1 - 0.74) and approx(25, abs=1) == 0.0011 / (0.0043 * 0.01)
    assert crossing.lanes[0].convergence and not crossing.lanes[1].convergence
    assert all(lane.convergence.is_right for lane in late.lanes)
    discrete, continuous = (each.convergence_steps.mean() for each in late.ensembles(1000, converging=True))
    assert continuous / discrete == approx(1.6, abs=0.05)
    assert np.diff([each.convergence_steps.mean() for each in late.ensembles(3000, converging=True, threshold=0.9)]) < 0


def fast_and_wrong(bold, last_trial, patient):
    assert bold.lane.convergence[:3] == (99, 99, 7) and not bold.lane.convergence.is_right
    best = last_trial.lane.at(17)
    assert (best["trials"], best["rewards"], best["estimate"], bold.lane.at(17)["trials"]) == (3, 3, 0.8, 3)
    assert last_trial.lane.at(23)["estimate"] == approx(0.89, abs=0.005) and last_trial.lane.node == 23
    (fast,), (slow,) = bold.ensembles(3000, converging=True), patient.ensembles(3000, converging=True)
    assert 1 - fast.accuracy == approx(1 / 3, abs=0.03) and slow.accuracy > 0.99 and patient.lane.convergence.is_right
    assert slow.convergence_steps.mean() / fast.convergence_steps.mean() == approx(10, abs=1)


def no_rate_to_tune(quick, slow, tuned):
    assert [bool(lane.convergence) for lane in quick.lanes] == [False, False, True] and quick.lane.convergence.is_right
    assert np.median(quick.session.lane.run.leaves()["trials"]) < 10
    assert quick.session.lane.run.leaves()["trials"].min() >= 1
    assert all(lane.convergence.is_right for lane in slow.lanes)
    means = [each.convergence_steps.mean() for each in slow.ensembles(120, converging=True)]
    assert means[:2] == approx([105_000, 36_000], rel=0.04) and means[2] < 6500
    assert tuned.lanes[0].convergence.step < tuned.lanes[1].convergence.step and tuned.lane.convergence.is_right
    assert np.diff([each.convergence_steps.mean() for each in tuned.ensembles(converging=True)]) > 0


def a_belief_on_the_tree(still, moving, liar):
    assert still.share_on_target() > 0.5 and still.lane.recent["events"].max() & LIE
    assert moving.mean_errors[2] < min(moving.mean_errors[:2]) / 2 and moving.errors[2] < 2**-10
    *walkers, belief = moving.usual_errors(50)
    assert belief < min(walkers) / 2
    assert liar.errors[0] > 0.1 and liar.errors[1] < 2**-10
    assert liar.lanes[0].node == 1 and exact(liar.page.scenario.solos()[0]).occupancy[1:4].sum() > 0.8
    caught_at = next(run for run in liar.run_through(1) if run.machine.s["inverts"])
    assert answers(caught_at)[0].a in (0, 1) and liar.session.lane.run.machine.s["inverts"]
    lost, found = liar.final_errors()
    assert np.median(lost) > 0.1 and np.median(found) < 2**-10


def sixty_years(counter, linear, pursuit, hierarchy):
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


def why_a_small_delta_is_safe(bold, tried, sorted_out, gaining, safe):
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


@pytest.mark.parametrize("name", bundled("lessons"))
def test_what_each_page_claims_happens(name, lab):
    pages = [Played(page, lab) for page in load_lesson(name).pages]
    for played in pages:
        assert played.page.pointed_node(played.lane)
        assert 3 <= (played.now - played.page.start) / played.page.scenario.speed <= 25, played.title
    globals()[name[3:].replace("-", "_")](*pages)


@pytest.mark.parametrize("name", bundled("lessons"))
def test_no_page_rests_on_a_default_rate(name):
    for page in read_toml(bundled("lessons")[name])["pages"]:
        scenario = page.get("scenario")
        if isinstance(scenario, str):
            scenario = read_toml(bundled("scenarios")[scenario])
        for table in [scenario["learner"], *scenario.get("rivals", [])] if scenario else []:
            assert {each.name for each in LEARNERS[table["name"]].parameters if each.is_rate} <= set(table)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("until = 5\n", 'until = "jump"\n', "Page 2: until: this run can wait for"),
        ("until = 5\n", "", "Page 2: until is missing"),
        ("until = 5\n", "untill = 5\n", "Page 2: Unknown key in pages: 'untill'. Did you mean 'until'?"),
        ('point = "sampled"', "point = [9, 1]", "Page 1: point: the level must be"),
        ('plot = "levels"', 'plot = "depth"', "Page 4: plot must be one of best, levels, reward"),
        ('scenario = "hdpa-8"', "", "Page 1: scenario must be"),
        ("times = 4", "times = 0", "Page 3: until.times must be"),
    ],
)
def test_a_broken_lesson_names_the_page_and_the_field(tmp_path, old, new, words):
    (tmp_path / "mine.toml").write_text(bundled("lessons")["05-pursuit"].read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError) as refusal:
        load_lesson(tmp_path / "mine.toml")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "case", [on_line("hssl-jumps", 0.7, depth=6), on_line("la-hssl", depth=4), on_actions("hdpa", "E5")]
)
def test_a_prediction_is_posed_before_the_decision_and_judged_by_it(case):
    session = Session(case)
    for _ in range(30):
        finish(predict.pose(session))
        question = FrameMaker(session).take([np.arange(1, 32)]).lane
        assert not any(question.role(note) in predict.DECIDING for note in question.shown)
        outcome = int(session.lane.run.machine.s.node)
        assert predict.judge(question, outcome)[:2] == (True, outcome)
        worst = (
            16 + int(question.reading("estimate", list(range(16, 26))).argmin()) if not question.moves else outcome ^ 1
        )
        assert not predict.judge(question, worst).is_right
