"""Breakpoints on lines, rows and fields, against a scan that takes one step at a time."""

import operator
import tomllib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation import InputError, Run, Scenario
from simulation.core.notes import ANSWER, Role
from simulation.core.work import finish
from simulation.debugger.breakpoints import Breakpoint
from simulation.debugger.close_look import Request
from simulation.debugger.fields import TESTS, Field, fields_of, record_of
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording, load_recording
from simulation.debugger.session import Reason, Session
from simulation.debugger.source import listings
from simulation.debugger.walk_through import WalkThrough
from simulation.learners import LEARNERS
from simulation.scenario import Stop
from simulation.user_files import read_plugin, register
from tests.helpers import FIXTURES, PROJECT, eventful, on_actions, on_line

STEPS = 60
BUILT_IN = list(LEARNERS)
OPERATORS = dict(
    zip(TESTS[:6], (operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt), strict=True)
)


def short(case):
    return replace(case, stop=Stop(STEPS, None, False))


def scan(case):
    """For each step from 0, its notes and a copy of the machine."""
    run = Run(case)
    steps = []
    for _ in range(STEPS + 1):
        steps.append((run.notes, run.machine_in(run.machine.memory.copy())))
        run.advance(1)
    return steps


@cache
def scanned(name):
    case = short(eventful(name))
    return case, scan(case)


def noted(steps, learner, breakpoint):
    def is_met(note):
        if note.kind == ANSWER:
            return breakpoint.kind == "line" and learner.answer_line == breakpoint.value
        phase = learner.phases[note.kind]
        if breakpoint.kind == "line":
            return phase.line == breakpoint.value
        return phase.role is Role.TABLE and note.row + 1 == breakpoint.value

    return [(step, at) for step, (notes, _) in enumerate(steps) for at, note in enumerate(notes) if is_met(note)]


def compared(steps, field, test, bound):
    values = [field.read(machine) for _, machine in steps]
    if test == "changes":
        return [step for step in range(1, len(steps)) if repr(values[step]) != repr(values[step - 1])]
    holds = [OPERATORS[test](value, bound) for value in values]
    return [step for step in range(1, len(steps)) if holds[step] and not holds[step - 1]]


def walked(session, move, most=4):
    """The first few places at which a way of moving stops."""
    places = []
    while len(places) < most and session.now < STEPS + (move < 0):
        halt = finish(session.find(session.breakpoints, move)) if move else session.play(STEPS - session.now)
        if not halt or halt.reason is not Reason.BREAKPOINT:
            break
        places.append((session.now, session.phase))
    return places


def session_at(case, breakpoint, step, phase=None):
    session = Session(case)
    session.add_breakpoint(breakpoint)
    finish(session.seek(step))
    session.phase = phase
    return session


@pytest.mark.parametrize("name", BUILT_IN)
@settings(max_examples=6)
@given(st.data())
def test_lines_and_rows_stop_where_a_scan_does(name, data):
    case, steps = scanned(name)
    learner = case.learner
    lines = {learner.answer_line, *(each.line for each in learner.phases.values())}
    places = [("line", line) for line in sorted(lines)]
    if any(phase.role is Role.TABLE for phase in learner.phases.values()):
        places += [("row", row + 1) for row in range(len(learner.table))]
    kind, number = data.draw(st.sampled_from(places))
    breakpoint = Breakpoint(kind, value=number, learner=name)
    step = data.draw(st.integers(1, STEPS - 5))
    phase = data.draw(st.none() | st.integers(0, len(steps[step][0]) - 1))
    here = (step, np.inf if phase is None else phase)
    expected = noted(steps, learner, breakpoint)
    for move in (1, 0):
        found = walked(session_at(case, breakpoint, step, phase), move)
        ahead = [place for place in expected if place > here][:4]
        assert found == ahead or (found == ahead[: len(found)] and found[-1][0] == STEPS)
    behind = [place for place in reversed(expected) if place < here]
    assert walked(session_at(case, breakpoint, step, phase), -1) == behind[:4]


def check_field(case, steps, data):
    records = {record_of(case, node) for node in range(1, 2 << case.depth)}
    fields = [field for record in [*sorted(records - {None})[:6], None] for field in fields_of(case, record)]
    lively = [field for field in fields if compared(steps, field, "changes", 0)]
    field = data.draw(st.sampled_from(lively))
    test = data.draw(st.sampled_from(TESTS))
    seen = [float(field.read(machine)) for _, machine in steps]
    bound = data.draw(st.sampled_from([value for value in seen if np.isfinite(value)]))
    bound += data.draw(st.sampled_from([0, 0, 0.5]))
    breakpoint = Breakpoint("field", value=bound, field=str(field), test=test)
    step = data.draw(st.integers(0, STEPS - 1))
    expected = compared(steps, field, test, bound)
    for move in (1, 0, -1):
        found = walked(session_at(case, breakpoint, step), move, 3)
        wanted = [at for at in reversed(expected) if at <= step] if move < 0 else [at for at in expected if at > step]
        assert [at for at, _ in found] == wanted[:3]
        assert all(0 <= phase < len(steps[at][0]) for at, phase in found)


@pytest.mark.parametrize("name", BUILT_IN)
@settings(max_examples=6)
@given(st.data())
def test_fields_stop_where_a_scan_does(name, data):
    check_field(*scanned(name), data)


ODD_FIELDS = """
    s.small = -s.small + answer - 1
    s.half = s.half * -0.5 + answer if s.node % 5 else math.nan if answer else 0.0
    s.half = 1.0 if origin % 3 == 0 else s.half
    s.flag = answer == 1
    s.grid[answer, 1] -= 1.5
    nodes[origin].seen += 1
    note(trace, MOVE"""


@pytest.fixture
def odd_plugin(tmp_path):
    """Its fields are of many sizes, so that some lie across two words."""
    text = (PROJECT / "resources" / "examples" / "my_learner.py").read_text("utf-8")
    text = text.replace("\n    note(trace, MOVE", ODD_FIELDS).replace("from simulation", "import math\nfrom simulation")
    state = '(("small", "i2"), ("flag", bool), ("half", "f4"), ("grid", float, (2, 2)))'
    text = text.replace("    ask=ask,", f'    state={state},\n    node=(("seen", "u1"),),\n    ask=ask,')
    path = tmp_path / "odd.py"
    path.write_text(text, "utf-8")
    register(read_plugin(path))
    return path


def test_a_plugins_fields_of_any_type_stop_it_and_have_a_history(odd_plugin):
    case = short(on_line("doubter", depth=3))
    steps = scan(case)

    @settings(max_examples=60)
    @given(st.data())
    def check(data):
        check_field(case, steps, data)

    check()
    maker = FrameMaker(Session(case), waits=False)
    field = Field.parse("s.grid[1][1]")
    maker.close_looker.request = Request(fields=True, charted=field)
    finish(maker.session.seek(STEPS))
    look = maker.take().close_look
    assert dict(look.fields)[field] == field.read(steps[STEPS][1]) < 0
    assert look.history[1].tolist() == [field.read(machine) for _, machine in steps[1:]]

    odd_plugin.write_text("edited since", "utf-8")
    assert "    s.flag = answer == 1" in [line.text for each in listings(case.learner) for line in each.lines]


@pytest.mark.parametrize(
    ("name", "field", "line"),
    [("hdpa", "nodes[2].p", 6), ("hdpa", "nodes[9].v", 3), ("hdpa", "s.leaf", 1), ("hssl", "s.node", 3)],
)
def test_a_field_rests_at_the_line_that_changes_it(name, field, line):
    case, _ = scanned(name)
    session = session_at(case, Breakpoint("field", field=field, test="changes"), 0)
    session.play(STEPS)
    note = session.lane.run.notes[session.phase]
    assert case.learner.phases[note.kind].line == line
    assert field != "nodes[2].p" or note.node in (2, 3)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_lit_line_of_source_is_the_one_that_made_the_note(name):
    case, steps = scanned(name)
    lights = {line.site: line.lights for each in listings(case.learner) for line in each.lines}
    session = Session(case)
    for step in (1, 2, STEPS - 1, STEPS):
        finish(session.seek(step))
        sites = WalkThrough(session.lane, lambda m: None).sites
        own = {at: case.learner.phases[note.kind].line for at, note in enumerate(steps[step][0]) if note.kind != ANSWER}
        assert {at: lights[site] for at, site in sites.items()} == own
        assert session.lane.run.machine.memory.tobytes() == steps[step][1].memory.tobytes()


def test_slow_play_stops_at_the_same_phases():
    case, steps = scanned("hssl")
    breakpoint = Breakpoint("row", value=3, learner="hssl")
    session = session_at(case, breakpoint, 0)
    places = []
    while session.now < 20:
        if session.play_phase():
            places.append((session.now, session.phase))
    assert places == [place for place in noted(steps, case.learner, breakpoint) if place[0] < 20] != []


def test_a_breakpoint_inside_the_last_step_does_not_swallow_convergence():
    case = on_actions("hdpa", [0.1, 0.9], delta=0.1)
    session = session_at(case, Breakpoint("line", value=6, learner="hdpa"), 0)
    reasons = [session.play(1000).reason for _ in range(30)]
    assert reasons.count(Reason.CONVERGED) == 1


def test_in_a_race_a_line_belongs_to_its_learner():
    case = on_line("hssl", depth=4, rivals=[{"name": "la-hssl", "depth": 4}])
    session = session_at(case, Breakpoint("row", value=3, learner="hssl"), 0)
    assert session.play(500).reason is Reason.BREAKPOINT
    assert session.lane.run.notes[session.phase].row == 2
    finish(session.select(1, 0))
    assert session.play(500) is None


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"kind": "field", "field": "__import__('os').getcwd()", "test": "<"}, "Name a field as in"),
        ({"kind": "field", "field": "s.nod", "test": "<"}, "HSSL has no s.nod. Its fields"),
        ({"kind": "field", "field": "s.node[1]", "test": "<"}, "s.node is no array"),
        ({"kind": "field", "field": "s.node", "test": "is"}, "test must be one of"),
        ({"kind": "field", "field": "s.node", "test": "<", "value": float("nan")}, "value must be"),
        ({"kind": "line", "value": 9, "learner": "hssl"}, "lights line 9"),
        ({"kind": "row", "value": 1.5, "learner": "hssl"}, "no row 1.5"),
        ({"kind": "line", "value": 1, "learner": "hdpa"}, "for the learner 'hdpa'"),
        ({"kind": "step", "value": 1e30}, "whole number"),
    ],
)
def test_a_bad_breakpoint_in_a_file_is_refused_by_name(entry, message):
    document = {**on_line("hssl").as_document(), "recording": {"format": 2, "breakpoints": [entry]}}
    with pytest.raises(InputError, match=message):
        Recording.parse(document, FIXTURES)


def test_a_recording_has_the_oldest_format_that_holds_it():
    for version in (1, 2):
        path = FIXTURES / f"format-{version}" / "recording.toml"
        written = tomllib.loads(load_recording(path).as_text())
        assert written["recording"] == tomllib.loads(path.read_text("utf-8"))["recording"]
        assert written["recording"]["format"] == version
        assert Scenario.parse({key: written[key] for key in written if key != "recording"})


def test_a_plugins_helper_module_is_shown_as_it_was_loaded(tmp_path):
    helper = tmp_path / "my_points.py"
    helper.write_text("from simulation.kit import rule\n@rule\ndef half():\n    return 0.5\n", "utf-8")
    text = (PROJECT / "resources" / "examples" / "my_learner.py").read_text("utf-8")
    text = text.replace("return point_in(s.node, 0.5)", "return point_in(s.node, my_points.half())")
    (tmp_path / "mine.py").write_text(text.replace("\nMOVE =", "import my_points\nMOVE ="), "utf-8")
    learner = register(read_plugin(tmp_path / "mine.py")).learner
    helper.unlink()
    shown = listings(learner)
    assert [each.file for each in shown] == ["mine.py", "my_points.py", "mine.py"]
    assert [line.text for line in shown[1].lines] == ["def half():", "    return 0.5"]
