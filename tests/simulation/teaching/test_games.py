from dataclasses import replace

import pytest

from resources import bundled
from simulation import Run
from simulation.core.tree import contains, leaf_holding
from simulation.teaching.games.channels import CHANCES, ChannelGame
from simulation.teaching.games.game import Turn
from simulation.teaching.games.leak import DEPTH, LENGTH, LeakGame

both = pytest.mark.parametrize("kind", [LeakGame, ChannelGame])


@both
@pytest.mark.parametrize("seed", range(3))
def test_the_machines_questions_get_the_user_the_machines_answers(kind, seed):
    game = kind(seed)
    for answer in game.machines_turn.answers:
        game.ask(answer.question)
    assert game.your_turn.answers == game.machines_turn.answers and len(game.answers) == game.budget
    assert [answer for move in game.moves for answer in move.answers] == game.answers
    with pytest.raises(ValueError, match="over"):
        game.ask(0)


@both
def test_the_machines_turn_is_the_compiled_run_of_its_scenario(kind):
    game = kind(7)
    run = Run(game.scenario)
    run.finish()
    assert (run.step, run.queries, run.machine.s.node) == (len(game.moves), game.budget, game.moves[-1].node)
    assert run.leaves()["weight"].tolist() == game.moves[-1].weights[1 << game.scenario.depth :].tolist()
    assert set(game.lessons) <= set(bundled("lessons"))


def test_the_sensor_lies_as_often_as_the_story_says():
    lies = []
    for game in map(LeakGame, range(60)):
        for _ in range(game.budget):
            answer = game.ask(0.5)
            assert answer.is_lie == (answer.is_yes != (game.target > 0.5))
            assert "lie" not in game.say_answer(answer)
            lies.append(answer.is_lie)
    assert "15%" in LeakGame.words.story and sum(lies) / len(lies) == pytest.approx(0.15, abs=0.025)


def test_a_dig_finds_the_leak_within_fifty_metres_as_a_walker_on_its_leaf_does():
    for game in map(LeakGame, range(20)):
        found = [game.has_found_it(Turn((), game.target + off / LENGTH)) for off in (-55, -45, 45, 55)]
        assert found == [False, True, True, False]
        assert game.moves[-1].node != leaf_holding(game.target, DEPTH) or game.has_found_it(game.machines_turn)


def test_what_is_said_of_a_climb_is_true():
    seen = set()
    for game in map(LeakGame, range(30)):
        has_been_lied_to = False
        climbs = []
        for step, move in enumerate(game.moves, 1):
            said = game.say_move(move)
            hears_a_lie = any(answer.is_lie for answer in move.answers)
            assert ("climbs back up" in said) == (move.node < move.origin)
            if "a lie fooled it" in said:
                assert hears_a_lie
                seen.add("fooled")
            if "undoes a wrong turn" in said:
                assert has_been_lied_to and not contains(move.origin, leaf_holding(game.target, DEPTH))
                seen.add("undoes")
            if move.node < move.origin:
                climbs.append(step)
            has_been_lied_to |= hears_a_lie
        assert [step for step in range(11) if game.holds_at(step)] == climbs[:1]
    assert seen == {"fooled", "undoes"}


def test_edges_change_only_on_a_reward_and_the_channels_are_shuffled():
    games = [ChannelGame(seed) for seed in range(5)]
    assert len({game.best for game in games}) > 1
    for game in games:
        assert sorted(game.chances) == list(CHANCES)
        for before, move in zip(game.moves, game.moves[1:], strict=False):
            if "no edge changes" in game.say_move(move):
                assert move.weights.tolist() == before.weights.tolist()


def test_smaller_steps_and_more_tries_are_wrong_far_less_often():
    scenario = ChannelGame(1).scenario
    patient = replace(scenario.with_values(delta=0.002), stop=replace(scenario.stop, steps=2000))
    wrong = []
    for each in (scenario, patient):
        runs = [Run(each.with_seed(seed)) for seed in range(100)]
        for run in runs:
            run.finish()
        wrong.append(sum(run.leaves()["weight"].argmax() != ChannelGame(1).best for run in runs))
    assert wrong[0] > 20 and wrong[1] < 4


@both
def test_the_verdict_and_the_other_seeds_are_counted(kind, monkeypatch):
    monkeypatch.setattr("simulation.teaching.games.game.OTHER_SEEDS", 12)
    game = next(game for game in map(kind, range(50)) if not game.has_found_it(game.machines_turn))
    game.choose(game.target if kind is LeakGame else game.best)
    assert game.verdict() == f"You found it, and {game.scenario.learner.title} did not"
    assert "%" not in game.say_other_seeds()
    while game.wants_other_seeds:
        game.try_another_seed()
    found = sum(map(game.has_found_it, game.other_turns))
    assert len(set(game.other_turns)) == 12 and f"found it {found} times" in game.say_other_seeds()
