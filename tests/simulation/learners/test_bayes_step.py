import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import entr

from simulation import Agent, InputError, Run
from simulation.learners.bayes_step import ABOVE, BELOW, PRIOR
from tests.helpers import on_line
from tests.searches import covers, gradual, is_right, search, sharp


@pytest.mark.parametrize(("rates", "most"), [((0.2, 0.8), 65), ((0, 0.3), 95), ((0.5, 1), 60)])
def test_one_default_finds_each_kind_of_change_in_few_queries(rates, most):
    found = [search(sharp(*rates), seed) for seed in range(150)]
    assert np.mean([agent.queries for agent, _ in found]) <= most
    assert np.mean([is_right(*each) for each in found]) >= 0.93
    assert np.mean([covers(*each) and not each[0].doubt for each in found[:30]]) >= 0.85


def test_an_agent_by_default_goes_on_where_a_scenarios_threshold_stops_on_the_wrong_commit():
    flaky = sharp(0, 0.3)
    misled = [seed for seed in range(150) if not is_right(*search(flaky, seed))]
    assert misled and all(is_right(*search(flaky, seed, settings={})) for seed in misled)


def entropy(chance):
    return entr(chance) + entr(1 - chance)


@settings(max_examples=25)
@given(st.integers(1, 5), st.floats(0, 1), st.integers(0, 999))
def test_it_holds_the_full_posterior_and_asks_at_the_most_telling_edge(depth, p, seed):
    leaves = 2**depth
    run = Run(on_line("bayes-step", p, 0.4, depth=depth, seed=seed))
    joint = np.tile(PRIOR, (leaves, 1)) / (leaves * PRIOR.sum())
    lefts = np.array([np.where(np.arange(leaves)[:, None] < edge, ABOVE, BELOW) for edge in range(leaves + 1)])
    for _ in range(25):
        told = entropy((lefts * joint).sum(axis=(1, 2))) - (entropy(lefts) * joint).sum(axis=(1, 2))
        run.advance(1)
        asked = run.notes[1]
        edge = round(asked.question * leaves)
        assert told[edge] == pytest.approx(told.max(), abs=1e-12)
        joint *= 1 - lefts[edge] if asked.answer else lefts[edge]
        joint /= joint.sum()
        assert run.leaves()["value"] == pytest.approx(joint.sum(axis=1))


def test_a_flaky_test_is_traced_to_its_commit():
    luck = random.Random(1)
    agent = Agent("bayes-step", between=(0, 256))
    assert "not located" in agent.doubt
    while not agent.converged:
        agent.tell(not (agent.ask() >= 100 and luck.random() < 0.3))
    assert agent.interval == (99, 100) and agent.doubt is None


@pytest.mark.parametrize("rates", [(0, 0), (1, 1), (0.3, 0.3), (0.3, 0)])
def test_it_makes_up_no_change_where_there_is_none_or_it_goes_the_other_way(rates):
    for seed in range(3):
        agent, _ = search(sharp(*rates), seed, 400)
        assert not agent.converged and "no change inside the range" in agent.doubt


def test_a_change_in_the_first_leaf_is_said_to_be_at_the_end():
    agent = Agent("bayes-step", between=(10, 20))
    while not agent.converged:
        agent.tell(agent.ask() == 10)
    assert "at or beyond 10, the end of the range" in agent.doubt


def test_a_gradual_change_is_mostly_doubted_and_then_has_a_wide_interval():
    found = [search(gradual(0.04), seed) for seed in range(20)]
    doubted = [each for each in found if "gradually" in (each[0].doubt or "")]
    assert len(doubted) >= 14 and np.mean([covers(*each) for each in doubted]) >= 0.85


def test_a_tree_beyond_its_limit_is_refused():
    with pytest.raises(InputError, match="depth must be a whole number from 1 to 12, not 13"):
        Agent("bayes-step", depth=13)
    run = Run(on_line("bayes-step", 1, 0.3, depth=12))
    run.finish()
    assert run.estimate == pytest.approx(0.3, abs=2**-13)
