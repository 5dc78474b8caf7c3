import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resources import ROOT, bundled
from simulation import InputError, Run, Scenario, load
from simulation.files.toml import read_toml

LINE = {"environment": {"kind": "line", "p": 0.9, "target": 0.5}, "learner": {"name": "hssl"}}
ACTIONS = {"environment": {"kind": "actions", "rewards": [0.1, 0.9]}, "learner": {"name": "hdpa"}}


def changed(document, table, **values):
    return {**document, table: {**document.get(table, {}), **values}} if table else {**document, **values}


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (changed(LINE, "environment", p=1.2), "environment.p must be a number from 0 to 1, not 1.2"),
        (changed(LINE, "environment", p=math.nan), "environment.p must be"),
        (changed(LINE, "environment", p="0.9"), "environment.p must be"),
        (changed(LINE, "environment", target=1), "target must be a number from 0 to below 1"),
        (changed(LINE, "environment", switch_every=5), "needs two or more targets"),
        (changed(LINE, "learner", depth=40), "learner.depth must be a whole number from 1 to 20"),
        (changed(LINE, "learner", votes=2), "an odd number"),
        (changed(LINE, "learner", dept=4), "'dept'. Did you mean 'depth'?"),
        (changed(LINE, "learner", name="hdpa"), "does not fit kind 'line'"),
        (changed(LINE, "learner", name="HSSL"), "Did you mean 'hssl'?"),
        (changed(LINE, "stop", steps=0), "stop.steps must be"),
        (changed(LINE, "", format=2), "Upgrade"),
        (changed(LINE, "", sed=2), "Did you mean 'seed'?"),
        (changed(ACTIONS, "environment", rewards=[]), "2 to 1,048,576 actions, not 0"),
        (changed(ACTIONS, "environment", rewards=[0.5, math.nan]), "action 2 must be a number from 0 to 1"),
        (changed(ACTIONS, "environment", rewards=[[0.5, 0.1], [0.1, 0.5]]), "switch_every is needed"),
        (changed(ACTIONS, "environment", rewards=[[0.5, 0.1], [0, 0, 0]], switch_every=1), "same number"),
        (changed(ACTIONS, "environment", rewards="random", actions=2**20 + 1), "actions must be"),
        (changed(ACTIONS, "environment", rewards="nowhere.csv"), "Cannot read nowhere.csv"),
        (changed(ACTIONS, "learner", delta=0), "above 0"),
        (changed(ACTIONS, "learner", threshold=0.5), "above 0.5"),
        ({"learner": {"name": "hdpa"}}, "[environment] is missing"),
    ],
)
def test_bad_input_names_the_field_and_what_is_allowed(document, words):
    with pytest.raises(InputError) as refusal:
        Scenario.parse(document)
    assert words in str(refusal.value)


JUNK = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text("ab01", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("name"), inner),
    max_leaves=4,
)
KEYS = "kind p target targets rewards names actions switch_every switch_unit name depth delta steps rivals seed learner"


@given(
    st.sampled_from([LINE, ACTIONS]),
    st.sampled_from(["", "environment", "learner", "stop"]),
    st.sampled_from(KEYS.split()),
    JUNK,
)
def test_any_value_is_either_accepted_whole_or_refused_cleanly(document, table, key, junk):
    try:
        accepted = Scenario.parse(changed(document, table, **{key: junk}))
    except InputError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert Scenario.parse(accepted.as_document()).as_document() == accepted.as_document()


def test_a_saved_scenario_does_not_depend_on_its_rewards_file(tmp_path):
    (tmp_path / "rewards.csv").write_text("0.2\n0.9\n0.4\n")
    (tmp_path / "a.toml").write_text('[environment]\nrewards = "rewards.csv"\n[learner]\nname = "hdpa"\n')
    load(tmp_path / "a.toml").save(tmp_path / "b.toml")
    (tmp_path / "rewards.csv").unlink()
    assert load(tmp_path / "b.toml").problem.rewards.tolist() == [[0.2, 0.9, 0.4]]


def test_the_menu_lists_every_bundled_scenario():
    assert sorted(name for names in read_toml(ROOT / "catalogue.toml").values() for name in names) == sorted(
        bundled("scenarios")
    )


@pytest.mark.parametrize("name", bundled("scenarios"))
def test_bundled_scenarios_tell_their_story_in_about_twenty_seconds(name):
    case = load(name)
    if case.problem.kind == "line" and case.problem.schedule.every and not (case.stop.steps or case.stop.queries):
        length = 3 * case.problem.schedule.every
    else:
        runs = [Run(solo) for solo in case.solos()]
        for run in runs:
            run.finish()
        length = max(run.queries if case.is_race else run.step for run in runs)
        if case.problem.kind == "actions" and runs[0].converged_step:
            assert bool(runs[0].machine.run.is_right) == (name != "hdpa-too-fast")
    assert 10 <= length / case.speed <= 30
