"""The user's own environment: a law that is compiled, or a function whose answers are logged."""

import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from main import main
from resources import bundled
from simulation import InputError, Run, Scenario, ensemble, load, load_plugin, sweep
from simulation.core.errors import OutsideError, RuleError
from simulation.core.work import finish
from simulation.debugger.breakpoints import Breakpoint
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.hiding import as_shown
from simulation.debugger.other_run import with_opposite_answer
from simulation.debugger.recording import Recording, load_recording
from simulation.debugger.session import Session
from simulation.debugger.trace import trace_session
from simulation.environments import MODELS
from simulation.experiments.lineup import with_model
from simulation.experiments.variables import variables
from simulation.plugins.model_conformance import check_model
from simulation.plugins.renewing import renewed
from simulation.user_files import read_plugin, register
from tests.simulation.plugins.test_plugins import EXAMPLE

LAW = bundled("examples")["my_environment"].read_text("utf-8")
FUNCTION = """\
import random
from simulation.kit import Model, Parameter

asked = []
trouble = {}


def measure(values, question):
    asked.append(question)
    if len(asked) in trouble:
        return trouble.pop(len(asked))()
    return random.Random(len(asked)).random() < (values["sure"] if question <= 0.7 else 1 - values["sure"])


SURE = Parameter("sure", "Sure", 0.9, "", changeable=True)
MODEL = Model("bench", "Bench", "line", "", (SURE,), outside=measure)
"""
ON_ACTIONS = FUNCTION.replace('"line", "", (SURE,)', '"actions", "", (SURE,), actions=("a", "b", "c")')


def declared(folder, source=FUNCTION):
    (folder / "mine.py").write_text(source, "utf-8")
    return register(read_plugin(folder / "mine.py"))


def bench(folder, source=FUNCTION):
    """The questions so far, and what is to happen at a call."""
    names = declared(folder, source).model.outside.__globals__
    return names["asked"], names["trouble"]


def case(learner="hssl", steps=10, rivals=(), model="bench", **environment):
    document = {"environment": {"model": model, **environment}, "learner": {"name": learner}}
    return Scenario.parse({**document, "rivals": [{"name": name} for name in rivals], "stop": {"steps": steps}})


def recorded(session):
    return Recording.of(FrameMaker(session).take())


def test_a_law_is_listed_sent_to_workers_and_named_in_recordings(tmp_path, uncompiled, capsys):
    declared(tmp_path, LAW)
    race = case(model="foggy", target=0.3, rivals=["spl"])
    assert main(["list"]) == 0 and "From mine.py." in capsys.readouterr().out
    Recording.of(FrameMaker(Session(race), waits=False).take()).save(tmp_path / "run.toml")
    sent = pickle.dumps(race)
    del MODELS["line"]["foggy"]
    with pytest.raises(InputError, match=r"needs the plugin mine\.py"):
        load_recording(tmp_path / "run.toml")
    assert ensemble(pickle.loads(sent), 2).rivals[0].finished == 2
    declared(tmp_path, LAW.replace("min(distance", "min(2 * distance"))
    assert "mine.py has changed" in finish(load_recording(tmp_path / "run.toml").session_at())[1]


def test_one_file_sets_both_and_a_reload_keeps_only_the_users_own_values(tmp_path):
    declared(tmp_path, EXAMPLE + LAW)
    old = case("doubter", model="foggy", target=0.3, p=0.7)
    new = renewed(old, declared(tmp_path, EXAMPLE + LAW.replace("0.05", "0.25").replace("0.9,", "0.8,")))
    assert new.environment.as_table() == {"kind": "line", "model": "foggy", "p": 0.7, "fog": 0.25, "target": 0.3}
    assert new.learner is not old.learner and len(new.plugins) == 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (LAW.replace('"foggy"', '"steady"'), "built-in environment"),
        (LAW.replace("    chance=chance,\n", ""), "needs `chance`"),
        (LAW.replace('"line"', '"plane"'), "problem must be"),
        (LAW.replace("MODEL =", "MINE ="), "or MODEL"),
        (FUNCTION.replace('"line"', '"actions"'), "two or more actions"),
        (FUNCTION.replace("outside=measure", "outside=1"), "the function itself"),
    ],
)
def test_a_wrong_declaration_is_refused(tmp_path, source, words):
    with pytest.raises(RuleError, match=words):
        declared(tmp_path, source)


def test_the_trial_names_the_line_of_a_mistake_in_a_law(tmp_path):
    (tmp_path / "mine.py").write_text(LAW.replace("e.fog", "e.fug"), "utf-8")
    with pytest.raises(RuleError, match=r"mine\.py, line \d+ \(return 0\.5 .*fug"):
        load_plugin(tmp_path / "mine.py")
    assert "foggy" not in MODELS["line"]


def test_a_law_that_fails_only_later_is_stopped(tmp_path, uncompiled):
    declared(tmp_path, LAW.replace("min(distance / e.fog, 1.0)", "distance / e.fog"))
    with pytest.raises(RuleError, match=r"mine\.py.*outside \[0, 1\].*step 1"):
        Run(case(model="foggy", target=0.3)).finish()


@pytest.mark.parametrize("source", [FUNCTION, ON_ACTIONS], ids=["line", "actions"])
def test_checking_never_calls_the_function(tmp_path, source):
    model = declared(tmp_path, source).model
    check_model(model)
    assert not model.outside.__globals__["asked"]


def test_the_example_function_answers(tmp_path):
    model = register(read_plugin(bundled("examples")["my_function"])).model
    assert model.outside({"budget": 1000}, 0.0) == 1 and model.outside({"budget": 0}, 0.01) == 0


@settings(max_examples=20)
@given(st.lists(st.integers(0, 12), min_size=1, max_size=5))
def test_each_answer_is_asked_for_once_whatever_the_way(tmp_path, moments):
    asked, _ = bench(tmp_path)
    asked.clear()
    session = Session(case())
    for moment in moments:
        finish(session.seek(moment))
    assert len(asked) == len(session.log) == 3 * max(moments)


@pytest.mark.parametrize(
    ("source", "learners"), [(FUNCTION, ["hssl"]), (FUNCTION, ["hssl", "spl"]), (ON_ACTIONS, ["hdpa"])], ids=range(3)
)
def test_a_recording_replays_its_answers_and_asks_for_none(tmp_path, source, learners):
    asked, _ = bench(tmp_path, source)
    session = Session(case(learners[0], rivals=learners[1:]))
    finish(session.seek(9))
    finish(session.seek(6))
    finish(session.intervene("sure", 0.6))
    finish(session.seek(12))
    recorded(session).save(tmp_path / "run.toml")
    count = len(asked)
    reopened, warning = finish(load_recording(tmp_path / "run.toml").session_at())
    assert not warning and reopened.log.answers == session.log.answers
    finish(reopened.undo())
    finish(reopened.seek(9))
    with pytest.raises(InputError, match="needs a new answer"):
        finish(reopened.find((Breakpoint("step", value=500),), 1))
    assert len(asked) == count


@pytest.mark.parametrize(("old", "new"), [("answer = [", "answer = [1,"), ("about = [\n    0.0", "about = [\n    7")])
def test_a_damaged_log_is_refused(tmp_path, old, new):
    bench(tmp_path)
    session = Session(case())
    finish(session.seek(2))
    (tmp_path / "run.toml").write_text(recorded(session).as_text().replace(old, new))
    with pytest.raises(InputError, match=r"recording\.answers"):
        load_recording(tmp_path / "run.toml")


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (lambda: 1 / 0, r"mine\.py, line 11 .*ZeroDivisionError.*query 5"),
        (lambda: None, r"mine\.py, line 8 .*returned None.*RIGHT"),
        (lambda: 0.7, "returned 0.7"),
        (lambda: "left", "returned 'left'"),
        (exit, "SystemExit"),
    ],
)
def test_after_a_failure_a_run_goes_on_from_the_same_question(tmp_path, mishap, words):
    asked, trouble = bench(tmp_path)
    trouble[5] = mishap
    run = Run(case())
    with pytest.raises(OutsideError, match=words):
        run.finish()
    assert (run.step, run.queries) == (1, 3)
    run.finish()
    assert (run.queries, len(asked)) == (30, 31) and asked[4] == asked[5]


@pytest.mark.parametrize("rivals", [[], ["spl"]])
@pytest.mark.parametrize("goal", [5, 9, 130])
def test_a_session_that_got_no_answer_is_as_it_was_and_then_as_its_replay(tmp_path, rivals, goal):
    asked, trouble = bench(tmp_path)
    session = Session(case(rivals=rivals))
    finish(session.seek(3))
    before = (session.fingerprint(), session.lane.run.notes)
    trouble[len(asked) + 2] = lambda: None
    with pytest.raises(OutsideError):
        finish(session.seek(goal))
    assert (session.fingerprint(), session.lane.run.notes) == before
    finish(session.seek(goal))
    replayed, warning = finish(recorded(session).session_at())
    assert not warning and replayed.lane.whole_run().tobytes() == session.lane.whole_run().tobytes()


def test_no_truth_is_shown_saved_or_judged(tmp_path):
    asked, _ = bench(tmp_path)
    scenario = case()
    session = Session(scenario)
    finish(session.seek(5))
    assert "target" not in scenario.as_document()["environment"] and not scenario.caution
    assert not as_shown(FrameMaker(session).take(), False).has_truth
    assert not Breakpoint("lie").can_happen(scenario)
    for refused in (lambda: ensemble(scenario, 2), lambda: finish(session.intervene("target", 0.2))):
        with pytest.raises(InputError, match="no known truth"):
            refused()
    with pytest.raises(InputError, match="come from outside"):
        with_opposite_answer(session)
    finish(session.seek(0))
    (columns,) = trace_session(session, 5)
    assert "target" not in columns and "lie" not in str(columns["events"]) and len(asked) == 15


def test_with_a_truth_an_ensemble_asks_once_for_each_seed_and_never_again_after_a_failure(tmp_path):
    asked, trouble = bench(tmp_path)
    assert ensemble(case(target=0.7), 3).finished == 3 and len(asked) == 90
    trouble[91] = lambda: None
    with pytest.raises(OutsideError):
        ensemble(case(target=0.7), 1)
    assert len(asked) == 91


def test_a_sweep_asks_for_no_more_than_its_runs(tmp_path, lab):
    asked, _ = bench(tmp_path)
    with pytest.raises(InputError, match="no known truth"):
        sweep(lab, case(), {"sure": [0.7, 0.9]}, 2)
    sweep(lab, case(target=0.7), {"sure": [0.7, 0.9]}, 2)
    assert len(asked) == 2 * 2 * 30


@pytest.fixture
def safety_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("simulation.commands.running_outside.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "answers"


def test_without_an_output_a_failure_loses_no_answers_and_a_success_leaves_no_file(tmp_path, capsys, safety_folder):
    asked, trouble = bench(tmp_path)
    case().save(tmp_path / "case.toml")
    trouble[8] = lambda: 1 / 0
    assert main(["run", str(tmp_path / "case.toml")]) == 2
    (kept,) = safety_folder.iterdir()
    assert f"so far are kept in {kept}" in capsys.readouterr().err and len(load_recording(kept).answers) == 7
    assert main(["run", str(kept)]) == 0 and len(asked) == 31
    assert list(safety_folder.iterdir()) == [kept]


def test_the_command_line_keeps_answers_through_a_failure_and_goes_on(tmp_path, monkeypatch, capsys, safety_folder):
    monkeypatch.chdir(tmp_path)
    asked, trouble = bench(tmp_path)
    case().save("case.toml")
    trouble[8] = lambda: 1 / 0
    assert main(["run", "case.toml", "-o", "kept.toml"]) == 2
    assert len(load_recording("kept.toml").answers) == 7
    for refused in (["-o", "kept.toml"], ["-o", "runs.csv"], ["--runs", "2"]):
        assert main(["run", "case.toml", *refused]) == 2
    assert main(["trace", "case.toml", "--steps", "3"]) == 2
    assert main(["run", "kept.toml", "-o", "kept.toml", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["asked"] == 23 and len(asked) == 31
    assert main(["run", "kept.toml"]) == 0 and "estimate" in capsys.readouterr().out and len(asked) == 31


def test_a_notebook_and_a_sweep_make_up_no_truth(tmp_path):
    bench(tmp_path)
    run = Run(case())
    run.advance(2)
    assert "<circle" in run._repr_svg_() and "target" not in run._repr_svg_()
    assert "target" not in variables(case())
    with pytest.raises(InputError, match="truth is not that of"):
        with_model(load("hssl-12"), case().environment.model.name)


def test_a_reopened_run_has_the_timeline_of_all_its_answers(tmp_path):
    asked, _ = bench(tmp_path)
    session = Session(case())
    for moment in (6, 3):
        finish(session.seek(moment))
    recorded(session).save(tmp_path / "run.toml")
    again, warning = finish(load_recording(tmp_path / "run.toml").session_at())
    assert (again.now, again.frontier, warning, len(asked)) == (3, 6, "", 18)
