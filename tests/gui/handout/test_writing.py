"""What a hand-out holds, and what it must not."""

import json
from dataclasses import replace

import pytest

import simulation
from gui.handout import reels, site, stretch
from gui.handout.views import BOTH, apart
from gui.handout.writing import write_handout
from gui.theme.palette import DARK, LIGHT, blend
from main import main
from simulation import InputError, load, load_plugin
from simulation.core.events import JUMP
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.interventions import Intervention
from simulation.debugger.other_run import OtherRun
from simulation.debugger.outlook import survey
from simulation.debugger.recording import Recording
from simulation.debugger.session import Session
from simulation.documents import load_document
from simulation.teaching import homework
from tests.browser import unpacked
from tests.gui.handout.samples import MARKUP, PAGES, REASON, lesson_of, short, stops_of, words_in, written
from tests.helpers import PROJECT, scenario


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(reels, "BYTES", 80_000)


def test_one_colour_mixes_as_each_theme_does():
    both = apart(blend(BOTH.paper, BOTH.lane(2), 0.37))
    assert both == tuple(blend(theme.paper, theme.lane(2), 0.37) for theme in (LIGHT, DARK))


def test_a_long_run_is_thinned_and_keeps_its_start_its_end_and_events(tmp_path):
    recording = short("jumps-chase", 300, at=123, phase=0)
    path = tmp_path / "long.html"
    remark = finish(write_handout(recording, path))
    blocks = unpacked(path)
    reel = blocks["reel-0"]
    stops = stops_of(reel)
    assert "thinned" in remark and remark in blocks["contents"]["pages"][0]["versions"][0]["run"]["notes"]
    assert stops[:3] == ["Step 0", "Step 1", "Step 2"] and stops[-1] == "Step 300" and len(stops) < 40
    assert reel["shots"][reel["opening"]]["heading"] == "Step 123, phase 1"
    assert {"Step 40", "Step 41"} <= set(stops)  # the first switch
    session = recording.session()
    finish(session.seek(300))
    jumps = {f"Step {row['step']}" for row in session.lane.samples_around(300) if row["events"] & JUMP}
    shots = zip(reel["shots"], blocks["wide-0"]["shots"], strict=True)
    assert any(len(drawn["pictures"]) > 6 for shot, drawn in shots if shot["heading"] in jumps)


def test_a_scenario_ends_at_convergence_and_a_run_too_large_is_recorded_again(tmp_path, monkeypatch):
    monkeypatch.setattr(reels, "BYTES", 40_000)
    monkeypatch.setattr(reels, "BYTES_A_PICTURE", 600)
    path = written(Recording(load("hdpa-8")), tmp_path)
    reel = unpacked(path)["reel-0"]
    assert "Converged at step" in reel["texts"][reel["shots"][-1]["caption"]]
    assert "Converged at step" not in reel["texts"][reel["shots"][-1 - 20]["caption"]]
    data = [line for line in path.read_text("utf-8").splitlines() if 'id="data-' in line and "contents" not in line]
    assert sum(map(len, data)) < 40_500


def test_two_runs_side_by_side_with_a_what_if(tmp_path):
    recording = short("jumps-chase", 3, at=2, interventions=(Intervention(1, "target", 0.25),))
    other = OtherRun(recording.scenario, (), "moved to 0.25", "as it was", tells_truth=True)
    blocks = unpacked(written(replace(recording, other=other), tmp_path))
    assert {"moved to 0.25", "as it was", "target 0.25", "target 0.947"} <= words_in(blocks["wide-0"])
    assert "moved to" not in json.dumps(unpacked(written(replace(recording, other=other), tmp_path, hides_truth=True)))


def test_an_agents_file_ends_with_its_answers(tmp_path, uncompiled):
    agent = simulation.Agent("hdpa", actions=[MARKUP, "b"])
    for _ in range(3):
        agent.tell(agent.ask() == "b")
    agent.save(tmp_path / "agent.toml")
    blocks = unpacked(written(load_document(tmp_path / "agent.toml")[0], tmp_path))
    assert stops_of(blocks["reel-0"])[-1] == "Step 3"
    assert not any("true reward" in name for names in blocks["values-0"]["names"] for name in names)
    story = [blocks["reel-0"]["texts"][text] for shot in blocks["reel-0"]["shots"] for text in shot["story"]]
    assert "&lt;/script&gt;" in "".join(story) and "<img" not in "".join(story)


def test_answers_from_outside_are_replayed_and_never_asked_for(tmp_path, uncompiled):
    load_plugin(PROJECT / "resources" / "examples" / "my_function.py")
    sorting = scenario({"kind": "line", "model": "sorting"}, "hssl", depth=3)
    with pytest.raises(InputError, match="no answers yet"):
        written(Recording(sorting), tmp_path)
    session = Session(sorting)
    finish(session.seek(2))
    recording = Recording.of(FrameMaker(session).take())
    assert stops_of(unpacked(written(recording, tmp_path))["reel-0"]) == ["Step 0", "Step 1", "Step 2"]


@pytest.mark.parametrize("name", ["jumps-chase", "hdpa-8"])
def test_a_hidden_truth_leaves_no_trace(name, tmp_path):
    """Two runs with the same answers give the same file, whatever their truths."""
    given = tuple(Intervention(0, "answer", 1, query) for query in range(3))
    recording = short(name, 1, interventions=given)
    environment = recording.scenario.environment
    table = environment.as_table()
    table |= {"rewards": [0.5] * 7 + [0.6]} if name == "hdpa-8" else {"targets": [0.2, 0.7]}
    changed = replace(recording.scenario, environment=type(environment).parse(table, tmp_path, False))
    twins = (recording, replace(recording, scenario=changed))
    hidden = [unpacked(written(each, tmp_path, hides_truth=True)) for each in twins]
    shown = [unpacked(written(each, tmp_path)) for each in twins]
    assert hidden[0] == hidden[1] and shown[0] != shown[1]


def test_homework_holds_no_answer(tmp_path):
    lesson = lesson_of(*PAGES[:4])
    path = written(lesson, tmp_path, variants=2)
    blocks = unpacked(path)
    everything = json.dumps(blocks, ensure_ascii=False)
    pages = blocks["contents"]["pages"]
    assert [len(page["versions"]) for page in pages] == [1, 2, 2, 1]
    assert [page["then"] for page in pages] == ["<p>Words alone.</p>\n", "", "", ""]
    assert not any(word in everything for word in ('"key"', REASON, "laterPlots", '" the answer "', "Jumps chase"))
    assert "<img src=x" not in path.read_text("utf-8")
    for number, variant in [(1, 1), (1, 2), (2, 1), (2, 2)]:
        page, course = finish(homework.as_homework(lesson, lesson.pages[number], variant))
        run = pages[number]["versions"][variant - 1]["run"]["id"]
        reel = blocks[f"reel-{run}"]
        own = json.dumps([block for name, block in blocks.items() if name.endswith(f"-{run}")], ensure_ascii=False)
        phase = "" if course.rest.phase is None else f", phase {course.rest.phase + 1}"
        assert reel["shots"][-1]["heading"] == f"Step {course.rest.moment}{phase}"
        assert len(blocks[f"wide-{run}"]["shots"]) == len(reel["shots"]) == reel["rest"] + 1
        assert course.posed.key.reason not in own and str(page.episode.scenario.seed) not in everything
        for plot in reel["plots"]:
            album = plot["album"]
            pens = [album["pens"][mark[0]] for mark in album["marks"]]
            curves = [mark for mark, pen in zip(album["marks"], pens, strict=True) if pen["width"] == 1.8]
            cursor = (plot["left"] + plot["stride"] * reel["shots"][-1]["plotted"]) * album["width"]
            assert max(x for curve in curves for x in curve[1::2]) / album["grain"] == pytest.approx(cursor, abs=0.2)
        if page.episode.hides_truth:
            assert not any(word in own for word in ("target 0", "The target is", "a lie", "is true", "being next"))
        else:
            assert "It jumps" not in own and reel["shots"][-1]["seconds"] < 0.3  # a jump would be slowed


@pytest.mark.parametrize(
    ("document", "variants", "complaint"),
    [
        (lambda: short("jumps-chase", 10**8), 0, "at most 10,000,000 steps"),
        (lambda: short("jumps-chase", 5, at=10**9), 0, "at most 10,000,000 steps"),
        (lambda: short("jumps-chase", 5), 3, "Only a lesson"),
        (lambda: lesson_of(PAGES[0]), 3, "asks no question"),
        (lambda: lesson_of(), 200, "401 runs.*that fit is 199"),
        (lambda: lesson_of(), -1, "variants"),
    ],
)
def test_refusals_leave_nothing(document, variants, complaint, tmp_path):
    with pytest.raises(InputError, match=complaint):
        written(document(), tmp_path, variants)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "until"), [("hdpa-too-fast", 1), ("hdpa-too-fast", 2), ("race-walkers", 6)])
def test_the_outlook_stops_before_a_step_that_is_not_whole(name, until, tmp_path):
    page = {**PAGES[3], "scenario": name, "until": until, "phase": 1, "outlook": True}
    reel = unpacked(written(lesson_of(page), tmp_path, variants=1))["reel-0"]
    plot = reel["plots"][0]
    album = plot["album"]
    plotted = reel["shots"][-1]["plotted"]
    cursor = (plot["left"] + plot["stride"] * plotted) * album["width"] * album["grain"]
    curves = [mark for mark in album["marks"] if album["pens"][mark[0]]["width"] == 1.5]
    assert plot["title"].startswith("Outlook") and plotted < until
    assert all(moment <= plotted for moment, _ in plot["notes"])
    assert all(x <= cursor + 1 for curve in curves for x in curve[1::2])


def test_a_page_that_can_have_no_outlook_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MOST_FOR_THE_FIRST_PASS", 0)
    page = {"title": "Luck", "scenario": "hdpa-too-fast", "until": 1, "outlook": True}
    blocks = unpacked(written(lesson_of(page), tmp_path))
    assert survey.TOO_LONG in blocks["contents"]["pages"][0]["versions"][0]["run"]["notes"]


def test_a_run_that_would_take_too_long_is_refused_early(tmp_path, monkeypatch):
    monkeypatch.setattr(stretch, "LONGEST_SECONDS", 0)
    monkeypatch.setattr(stretch, "SLICE_SECONDS", 0)
    with pytest.raises(InputError, match="would take"):
        written(short("jumps-chase", 10**6), tmp_path)


def test_a_run_that_does_not_converge_in_time_is_cut_off_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(stretch, "LONGEST_RUN", 2)
    assert "It ends at 2," in finish(write_handout(Recording(load("hdpa-8")), tmp_path / "cut.html"))
    assert stops_of(unpacked(tmp_path / "cut.html")["reel-0"])[-1] == "Step 2"


def test_giving_up_keeps_the_old_file(tmp_path):
    path = tmp_path / "old.html"
    path.write_text("old")
    work = write_handout(lesson_of(), path)
    while next(work) < 0.5:
        pass
    work.close()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_the_command_takes_a_seed_and_spares_its_input(tmp_path, capsys):
    source = tmp_path / "run.html"
    short("jumps-chase", 1).scenario.save(source)
    before = source.read_bytes()
    assert main(["handout", str(source), "-o", str(source)]) == 2
    assert main(["handout", str(source), "-o", str(tmp_path / "run.toml")]) == 2
    assert "would replace" in capsys.readouterr().err and source.read_bytes() == before
    assert main(["handout", str(source), "--seed", "7", "-o", str(tmp_path / "out.html")]) == 0
    assert unpacked(tmp_path / "out.html")["contents"]["pages"][0]["versions"][0]["run"]["caption"] == "Seed 7"


def test_the_site_is_the_same_from_several_processes(tmp_path, monkeypatch):
    lessons = {name: tmp_path / f"{name}.toml" for name in "ab"}
    for name, source in lessons.items():
        source.write_text(f'format = 2\ntitle = "{name}"\n[[pages]]\ntitle = "Words"\n')
    written = []
    for workers in (1, 2):
        monkeypatch.setattr(site.os, "cpu_count", lambda workers=workers: workers)
        finish(site.write_site(lessons, tmp_path / str(workers)))
        written.append({path.name: path.read_bytes() for path in (tmp_path / str(workers)).iterdir()})
    assert written[0] == written[1] and len(written[0]) == 3


def test_the_site_links_each_lesson(tmp_path, monkeypatch):
    source = tmp_path / "a #1.toml"
    source.write_text('format = 2\ntitle = "<One>"\n[[pages]]\ntitle = "Words"\n')
    monkeypatch.setattr(site, "bundled", lambda folder: {source.stem: source})
    assert main(["site", "-o", str(tmp_path / "site")]) == 0
    assert '<a href="a%20%231.html">&lt;One&gt;</a>' in (tmp_path / "site" / "index.html").read_text("utf-8")
    assert unpacked(tmp_path / "site" / "a #1.html")["contents"]["title"] == "<One>"


def test_homework_keeps_a_short_run_whole_and_the_lead_up_of_a_long_one(tmp_path, monkeypatch):
    monkeypatch.setattr(reels, "BYTES", 1)
    pages = [{**PAGES[3], "scenario": "hdpa-8", "until": until} for until in (41, 200)]
    blocks = unpacked(written(lesson_of(*pages), tmp_path, variants=1))
    assert stops_of(blocks["reel-0"]) == [f"Step {step}" for step in range(42)]
    phased = {shot["heading"].split(",")[0] for shot in blocks["reel-0"]["shots"] if shot["isPhase"]}
    assert phased == {"Step 1", "Step 2", "Step 40", "Step 41"}
    kept = {int(stop.split()[1]) for stop in stops_of(blocks["reel-1"])}
    (note,) = blocks["contents"]["pages"][1]["versions"][0]["run"]["notes"]
    assert kept >= set(range(190, 201)) and f"After step {min(set(range(200)) - kept) - 1} " in note


def test_the_remark_gives_the_size_and_names_a_page_whose_variants_share_their_answer(tmp_path):
    outcome = {"title": "Sure", "scenario": "hdpa-8", "until": 1, "question": {"answer": "outcome"}}
    remark = finish(write_handout(lesson_of(PAGES[2] | {"scenario": "jumps-chase"}, outcome), tmp_path / "a.html", 2))
    size = (tmp_path / "a.html").stat().st_size / 1e6
    assert remark == f"The file has {size:.1f} MB. On page 2, 'Sure', the same answer is right in every variant."


def test_an_unknown_name_is_answered_with_the_lessons_too(tmp_path, capsys):
    assert main(["handout", "03", "-o", str(tmp_path / "a.html")]) == 2
    said = capsys.readouterr().err
    assert "03-multilevel-jumps" in said and "hdpa-8" in said


def test_no_ring_is_clipped_at_the_top(tmp_path):
    blocks = unpacked(written(short("hdpa-8", 1), tmp_path))
    for album in (blocks["wide-0"]["album"], blocks["phone-0"]["album"]):
        for number, *places in album["marks"]:
            pen = album["pens"][number]
            if pen["kind"] == "discs":
                assert min(places[1::2]) / album["grain"] >= pen["radius"] + pen["width"] / 2
