import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation import Run
from simulation.core.work import finish
from simulation.debugger import arrival, standings
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.hiding import without_truth
from simulation.debugger.session import Session
from tests.helpers import on_actions, scenario

DEPTH = 8


def walkers(every=1500, p=0.9):
    line = {"p": p, "targets": [0.947, 0.053], "switch_every": every}
    rivals = [{"name": "hssl-jumps", "depth": DEPTH}, {"name": "spl", "depth": DEPTH}]
    return scenario(line, "hssl", rivals=rivals, depth=DEPTH)


def frame_at(race, moment):
    session = Session(race)
    finish(session.seek(moment))
    return FrameMaker(session, Nodes.TIME).take()


def stepped(solo, now):
    """The last switch and the queries from there to the target, by looking at a plain run after every step."""
    schedule = solo.problem.schedule
    run = Run(solo)
    since = max(now - 1, 0) // schedule.every * schedule.every
    took = None
    while run.queries < now:
        run.advance(1)
        is_there = abs(run.estimate - solo.problem.targets[run.machine.run.era]) <= 0.5**DEPTH
        if took is None and is_there and since < run.queries <= now:
            took = run.queries - since
    return since, took


@settings(max_examples=12)
@given(
    st.sampled_from([200, 1501]),
    st.lists(st.integers(0, 5000), min_size=1, max_size=4),
)
def test_arrivals_are_exact_after_any_leaps_forward_and_back(every, moments):
    race = walkers(every)
    session = Session(race)
    maker = FrameMaker(session, Nodes.TIME)
    for moment in moments:
        finish(session.seek(moment))
        fingerprint = session.fingerprint()
        frame = maker.take()
        assert [lane.arrival[:2] for lane in frame.lanes] == [stepped(solo, moment) for solo in race.solos()]
        assert frame.fingerprint == fingerprint


def test_the_race_says_who_was_there_first_and_then_who_was_back_first():
    race = walkers()
    for moment, where, feat in ((1500, "there", "reached"), (3000, "back", "got back to")):
        frame = frame_at(race, moment)
        took = [stepped(solo, moment)[1] for solo in race.solos()]
        first = took.index(min(took))
        assert standings.answer(frame) == f"{race.labels()[first]} {feat} the target first, in {min(took)} queries."
        assert standings.score(frame, frame.lanes[first]).startswith(f"1st: {where} in {min(took)} queries, mean error")
        assert standings.score(frame, frame.lanes[2]).startswith("3rd")
    frame = frame_at(race, 1501)
    assert not standings.answer(frame)
    assert all(standings.score(frame, lane).startswith("not back yet") for lane in frame.lanes)


def test_what_if_starts_the_race_again_and_undo_brings_the_result_back():
    session = Session(walkers())
    maker = FrameMaker(session, Nodes.TIME)
    finish(session.seek(1400))
    before = standings.answer(maker.take())
    finish(session.seek(600))
    finish(session.intervene("target", 0.4))
    assert [lane.arrival for lane in maker.take().lanes] == [(600, None, False)] * 3
    finish(session.seek(1400))
    took = maker.take().lanes[0].arrival.took
    finish(session.seek(600 + took))
    assert maker.take().lanes[0].estimate == pytest.approx(0.4, abs=0.5**DEPTH)
    finish(session.undo())
    finish(session.seek(1400))
    assert standings.answer(maker.take()) == before != ""


def test_a_walker_that_never_arrives_is_given_up():
    frame = frame_at(walkers(every=10**6, p=0), 2 * arrival.PATIENCE)
    assert standings.score(frame, frame.lanes[2]).startswith("not there in 100,000 queries")


def test_nothing_is_said_of_a_hidden_target():
    frame = without_truth(frame_at(walkers(), 3000))
    assert not standings.answer(frame)
    assert [standings.score(frame, lane) for lane in frame.lanes] == [f"step {lane.step:,}" for lane in frame.lanes]


def test_converging_wrongly_wins_nothing_and_is_not_given_away():
    rivals = [{"name": "hdpa", "delta": 0.001}]
    frames = (frame_at(on_actions("hdpa", "E5", delta=0.5, rivals=rivals, seed=seed), 20_000) for seed in range(30))
    frame = next(each for each in frames if [lane.convergence.is_right for lane in each.lanes] == [False, True])
    hasty, careful = frame.scenario.labels()
    assert standings.score(frame, frame.lanes[0]).endswith("✗ wrong")
    assert standings.score(frame, frame.lanes[1]).startswith("1st")
    assert standings.answer(frame).startswith(f"{careful} converged first on the best action")
    hidden = without_truth(frame)
    assert standings.answer(hidden).startswith(f"{hasty} converged first, in")
    assert [standings.score(hidden, lane)[:3] for lane in hidden.lanes] == ["1st", "2nd"]
