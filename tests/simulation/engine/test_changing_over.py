"""Runs start as plain Python and go on compiled, and seeds go in pairs. None of that may change a bit."""

import json
import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resources import bundled
from simulation import InputError, Run, load
from simulation.core.work import finish
from simulation.debugger.crowds.seeded import Seeds
from simulation.debugger.interventions import Intervention
from simulation.engine import kernels
from simulation.engine.batch import run_batch
from simulation.engine.kernels import Kernel, Policy, compiled_at_once
from simulation.engine.machine import SAMPLE
from simulation.engine.tape import play
from simulation.experiments.batches import simulate
from simulation.learners import LEARNERS
from simulation.scenario import Stop
from tests.helpers import on_actions, on_line, treewalk

NO_CANCEL = np.zeros(1, np.int64)


def assert_changes_over(scenario, plain_steps, steps):
    changed = Run(scenario)
    changed.interpret(plain_steps)
    whole = Run(scenario)
    with compiled_at_once():
        changed.advance(steps - plain_steps)
        whole.advance(steps)
    assert np.array_equal(changed.machine.memory, whole.machine.memory)


@pytest.mark.parametrize("name", bundled("scenarios"))
def test_a_bundled_scenario_is_the_same_after_changing_over(name):
    for solo in load(name).solos():
        assert_changes_over(solo, 150, 300)


def values_for(parameter):
    if parameter.choices:
        return st.sampled_from(parameter.choices)
    if parameter.kind is float:
        return st.sampled_from([parameter.low, parameter.high, parameter.low + 1e-12]).filter(parameter.accepts)
    return (
        st.just(True)
        if parameter.kind is bool
        else st.integers(parameter.low, parameter.low + 4).filter(parameter.accepts)
    )


@pytest.mark.parametrize("name", LEARNERS)
@settings(max_examples=6)
@given(data=st.data())
def test_plain_python_forgives_what_compiled_code_does_at_the_ends_of_each_range(name, data):
    learner = LEARNERS[name]
    values = data.draw(st.fixed_dictionaries({}, optional={each.name: values_for(each) for each in learner.parameters}))
    chance = st.sampled_from([0.0, 1.0, 0.5])
    try:
        if learner.problem == "line":
            scenario = on_line(name, data.draw(chance), **{"depth": 4, **values})
        else:
            scenario = on_actions(name, data.draw(st.lists(chance, min_size=2, max_size=5)), **values)
    except InputError:
        return
    assert_changes_over(scenario, 60, 70)


@given(st.sampled_from(["hdpa-8", "hcpa-8", "hdpa-padded"]), st.integers(1, 7), st.integers(0, 10**6), st.booleans())
def test_runs_in_pairs_are_those_taken_one_by_one(name, runs, first, by_queries):
    scenario = replace(load(name), stop=Stop(None, 180, True))
    moments = np.array([1, 50, 51, 170, 180])
    together = simulate(scenario, first, runs, moments, by_queries, NO_CANCEL)
    alone = [simulate(scenario, first + at, 1, moments, by_queries, NO_CANCEL) for at in range(runs)]
    assert together.outcomes.tobytes() == b"".join(each.outcomes.tobytes() for each in alone)
    assert np.array_equal(together.sums, sum(each.sums for each in alone))
    run = Run(scenario.with_seed(scenario.seed + first + runs - 1))
    run.finish()
    assert together.outcomes[-1]["steps"] == run.step


def test_a_bands_seeds_in_pairs_are_those_taken_one_by_one(monkeypatch):
    changes = (Intervention(7, "rewards", 0.99, 2), Intervention(20, "delta", 0.05))
    found = []
    for in_pairs in (True, False):
        monkeypatch.setattr(Run, "goes_in_pairs", in_pairs)
        monkeypatch.setattr(kernels, "kernel", kernels.kernel if in_pairs else lambda loop, _: kernels.PlainLoop(loop))
        samples = np.zeros((5, 4), SAMPLE)
        finish(Seeds(load("hdpa-8"), 0, False).follow(5, np.array([5, 10, 30, 60]), changes, samples=samples))
        found.append(samples.tobytes())
    assert found[0] == found[1]


@pytest.fixture
def fresh_kernels(monkeypatch):
    """As in a new process, though the cache is full."""
    made = {}
    monkeypatch.setattr(Kernel, "has_numba_started", False)
    monkeypatch.setattr(kernels, "kernel", lambda *key: made.get(key) or made.setdefault(key, Kernel(*key)))


def test_a_batch_that_outlasts_plain_python_is_finished_compiled(fresh_kernels, monkeypatch):
    scenario = load("hdpa-32").with_limit()
    monkeypatch.setattr(kernels, "WORTH_STARTING_NUMBA", 0.03)
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0.03)
    moments = np.array([10, 5000])
    changed = simulate(scenario, 0, 3, moments, False, NO_CANCEL)
    kernel = kernels.kernel(run_batch, scenario.pairing)
    assert kernel.is_loaded and kernel._plain_seconds > 0
    whole = simulate(scenario, 0, 3, moments, False, NO_CANCEL)
    assert changed.outcomes.tobytes() == whole.outcomes.tobytes() and np.array_equal(changed.sums, whole.sums)


def test_while_another_process_compiles_short_calls_stay_plain(fresh_kernels, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0)
    kernel = kernels.kernel(play, load("hdpa-8").pairing)
    token = kernels.policy.set(Policy.ELSEWHERE)
    try:
        Run(load("hdpa-8")).advance(50)
    finally:
        kernels.policy.reset(token)
    assert not kernel.is_loaded and kernel.pick(1) is kernel.compiled


@pytest.mark.parametrize("words", [("run", "hdpa-8", "--json"), ("trace", "jumps-chase", "--steps", "50")])
def test_a_small_command_compiles_nothing(tmp_path, words):
    done = treewalk(*words, env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)})
    assert json.loads(done.stdout.splitlines()[-1]) and not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["hdpa-8", "hssl-small"])
def test_a_small_picture_compiles_nothing(tmp_path, name):
    cache = tmp_path / "cache"
    cache.mkdir()
    picture = tmp_path / "view.png"
    treewalk("render", name, "--step", "10", "-o", picture, env={**os.environ, "NUMBA_CACHE_DIR": str(cache)})
    assert picture.exists() and not list(cache.iterdir())
