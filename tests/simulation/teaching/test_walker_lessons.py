"""What the lessons about the line say: of the run shown, and of many seeds where they speak in general."""

from itertools import product

import numpy as np
from pytest import approx

from simulation import Run, load
from simulation.chains.chain import Chain
from simulation.chains.exact import exact
from simulation.core.events import JUMP, LIE
from simulation.core.notes import ANSWER
from simulation.core.tree import ROOT, level
from simulation.debugger.crowds.walkers import crowd
from simulation.learners.shared.walk import majority_chance
from simulation.reproduce.passage import mean_passage
from tests.helpers import on_line
from tests.simulation.teaching.played import play, target_leaf


def passage(scenario):
    return mean_passage(Chain.of(scenario), target_leaf(scenario), scenario.environment)


def answers(run):
    return [note for note in run.notes if note.kind == ANSWER]


def said(run):
    return "".join("LR"[int(note.b)] for note in answers(run))


def lies(run):
    return [note.c for note in answers(run)]


def walk_of(played):
    """The nodes, from the page's start to its end."""
    return [ROOT, *(int(run.machine.s.node) for run in played.run_through())][played.page.start :]


def check_the_two_jumps(played):
    assert played.page.scenario.environment.as_table()["switch_every"] == 8
    assert [level(node) for node in walk_of(played)[2:]] == [4, 2, 0]
    steps = [(said(run), any(lies(run))) for run in played.run_through()]
    assert steps[8:] == [("LLL", False)] * 2
    assert all(played.lane.recent["events"][-2:] & JUMP)


def check_the_dose(scenario):
    story = load("half-dose")
    assert (scenario.environment.as_table(), scenario.axis) == (story.environment.as_table(), story.axis)


def test_the_rule_that_the_lessons_give_is_the_walkers():
    run = Run(on_line("hssl", 0.6, depth=3))
    seen = set()
    for _ in range(600):
        origin = int(run.machine.s.node)
        run.advance()
        left, middle, right = said(run)
        outer = left if middle == "L" else right
        child = 2 * origin + (middle == "R") if level(origin) < 3 else origin
        assert run.machine.s.node == (max(origin // 2, ROOT) if outer == middle else child)
        seen.add((left, middle, right))
    assert seen == set(product("LR", repeat=3))


def test_a_jumper_checks_on_even_levels_and_goes_down_from_the_others():
    run = Run(on_line("hssl-jumps", 0.7, depth=6))
    moves = set()
    for _ in range(600):
        origin = level(int(run.machine.s.node))
        run.advance()
        moves.add((origin, len(answers(run)), level(int(run.machine.s.node))))
    checking = {(2, 3, 0), (2, 3, 3), (4, 3, 2), (4, 3, 5), (6, 3, 4), (6, 3, 6)}
    assert moves == checking | {(origin, 1, origin + 1) for origin in (0, 1, 3, 5)}


def test_searching_with_a_liar(lab):
    story, walk, astray, caught, _, jumps, finer, hidden = play("01-searching-with-a-liar", lab)
    axis = story.page.scenario.axis
    assert axis.value_at(story.lane.truth.target) == approx(0.31)
    assert axis.value_at(story.lane.estimate) == approx(0.31, abs=0.005)
    check_the_two_jumps(jumps)
    assert crowd(caught.page.scenario, caught.now).argmax() == target_leaf(caught.page.scenario)
    assert hidden.key.accepts(np.median([run.estimate for run in hidden.run_through()]))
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


def test_the_golden_ratio(lab):
    story, _, _, honest, lowest, poor, (errors,), voting, hidden = play("02-the-golden-ratio", lab)
    check_the_dose(story.page.scenario)
    assert story.errors[0] < 0.05 and np.mean([level(node) == 8 for node in walk_of(story)]) < 0.2
    assert float(lowest) == min(p for p in (0.51, 0.55, 0.6, 0.65, 0.75) if p**2 > 1 - p)
    assert approx([0.36, 0.42], abs=0.005) == [0.6**2, 0.65**2]
    assert crowd(honest.page.scenario, honest.now)[target_leaf(honest.page.scenario)] > 0.5
    assert all(np.diff(errors) < 0) and errors[-1] < errors[0] / 10
    assert hidden.key.accepts(np.median([run.estimate for run in hidden.run_through()]))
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


def test_multilevel_jumps(lab):
    story, _, _, jumps, lie, switch, jumping, noisy, trap = play("03-multilevel-jumps", lab)
    assert [story.page.scenario.axis.value_at(target) for target in story.page.scenario.problem.targets] == [0.35, 0.1]
    assert level(walk_of(story)[15]) >= 3 and ROOT in walk_of(story)[15:] and story.errors[0] < 1 / 32
    check_the_two_jumps(jumps)
    assert walk_of(lie)[-2] == target_leaf(lie.page.scenario) and lie.key.answer == "2"
    assert sum(lies(lie.session.lane.run)) == 1
    assert trap.outlook()[0] > trap.outlook()[-1] == 0
    plain = on_line("hssl", 0.82, depth=12)
    assert switch.lanes[1].node == 2 and switch.lanes[0].estimate > 0.5 and switch.now > 120
    assert (switch.goals(start=120).mean() - 120) / (switch.goals(start=120, focus=0).mean() - 120) == approx(
        0.5, abs=0.08
    )
    assert (jumping.now, jumping.lane.queries) == (33, 65)
    assert passage(plain) == approx((32, 95), abs=0.5)
    assert passage(jumping.page.scenario) == approx((37, 79), abs=0.5)
    assert jumping.goals().mean() == approx(37, rel=0.1)
    depths = [lane.recent[-1]["level_sum"] / lane.step for lane in noisy.lanes]
    assert depths[0] > depths[1] and noisy.mean_errors[0] < noisy.mean_errors[1] and level(noisy.lane.node) < 12
    assert np.diff(noisy.usual_errors()) > 0 and noisy.lanes[1].arrival.took < noisy.lanes[0].arrival.took
    assert trap.errors[0] > 1 / 64 and trap.lane.moves == approx({trap.lane.node: 1})
    assert exact(trap.page.scenario).occupancy[target_leaf(trap.page.scenario)] < 0.6
    balanced = exact(on_line("hssl-jumps", 0.6823278, depth=8)).occupancy
    assert balanced[124] == approx(balanced[31], rel=1e-4)


def test_la_hssl_remembers(lab):
    story, _, _, settles, hidden, steady, who, moved = play("04-la-hssl-remembers", lab)
    on_target = np.array(walk_of(story)) == target_leaf(story.page.scenario)
    assert (on_target[:-1] & ~on_target[1:]).sum() > 5
    assert hidden.key.is_fair and len(set(walk_of(hidden)[-20:])) == 1
    assert who == "Only HSSL will follow it"
    assert crowd(steady.page.scenario, 1000).max() < 0.8
    assert settles.errors[0] < 2**-9 and ((settles.lane.at(settles.lane.node)["automata"] > 0.5) == [1, 0, 0]).all()
    assert len(set(steady.lanes[0].recent["node"][-100:])) > 2 and len(set(steady.lanes[1].recent["node"][-101:])) == 1
    assert steady.final_errors()[1].max() < 2**-9
    assert moved.errors[0] < 0.02 and moved.lanes[1].node == steady.lanes[1].node
    follows, stuck = moved.final_errors()
    assert np.median(follows) < 0.01 and stuck.min() > 0.85


def test_a_belief_on_the_tree(lab):
    story, still, hidden, moving, where, liar, flaky = play("09-a-belief-on-the-tree", lab)
    check_the_dose(story.page.scenario)
    axis = story.page.scenario.axis
    assert axis.value_at(story.lane.truth.target) == approx(74)
    assert story.lane.queries == 300 and axis.value_at(story.lane.estimate) == approx(74, abs=3)
    assert hidden.key.is_fair and flaky.key.is_fair and where == "At an end of the line"
    # To find the bad commit, a believer must see the test fail each time that it tries a bad one.
    bad_ones_tried = f"{target_leaf(flaky.page.scenario):b}".count("0")
    assert 0.3**bad_ones_tried < 0.5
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
