"""Sweeps with rivals, tuning, and their tables and figures."""

import csv
import json
import shutil
import subprocess
import tomllib
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

from main import main
from simulation import InputError, Lab, load, sweep, tune
from simulation.core.parameters import Parameter
from simulation.experiments.figures import write_figure
from simulation.experiments.plots import sweep_charts
from simulation.experiments.tables import Table, as_markdown, write_table
from simulation.experiments.tune import ladder
from simulation.files.latex import latex_text
from tests.helpers import on_actions, on_line, scenario

AWKWARD = r"=50% $a_b$ & #1 {x} \input{y} <b>|[z](w) *~^ Δ₂"


def cells(capsys, *words):
    assert main(["sweep", *map(str, words), "--runs", "10", "--json"]) == 0
    return json.loads(capsys.readouterr().out)["cells"]


def test_rivals_come_from_the_file_and_the_command_line_in_any_number(capsys, tmp_path):
    rivals = "".join(f'[[rivals]]\nname = "hssl"\ndepth = 5\nvotes = {votes}\n' for votes in (3, 5, 7, 9))
    path = tmp_path / "many.toml"
    path.write_text(f'[environment]\np = 0.8\ntarget = 0.3\n[learner]\nname = "hssl"\ndepth = 5\n{rivals}')
    (cell,) = cells(capsys, path, "--rival", "hssl-jumps:jump=3,votes=3", "--rival", "spl")
    assert [rival["learner"]["name"] for rival in cell["rivals"]] == ["hssl"] * 4 + ["hssl-jumps", "spl"]
    assert cell["rivals"][4]["learner"] == {"name": "hssl-jumps", "depth": 5, "jump": 3, "votes": 3}
    last = cell["rivals"][-1]
    assert last["differences"]["error_mean"]["mean"] == pytest.approx(last["error_mean"] - cell["error_mean"])
    with pytest.raises(InputError, match="Only a sweep takes more"):
        load(path)


def test_a_rival_in_a_sweep_runs_as_in_a_race(lab):
    race = load("race-walkers")
    grid = sweep(lab, race.solos()[0], {}, 10, rivals=["hssl-jumps", {"name": "la-hssl"}, "spl"])
    for ours, theirs in zip(grid.rows[0], lab.compare(race, 10), strict=True):
        assert ours.statistics() == theirs.statistics()


@pytest.mark.parametrize(
    ("case", "name", "value", "read"),
    [
        (on_line("hssl"), "target", 0.2, lambda case: case.problem.targets[0]),
        (on_line("hssl"), "environment.p", 0.7, lambda case: case.environment.p),
        (load("jumps-switching"), "switch_every", 70, lambda case: case.problem.schedule.every),
        (load("race-pursuit"), "actions", 20, lambda case: case.problem.count),
        (
            on_actions("hdpa", {"rewards": [0.1, 0.9, 0.5], "names": list("abc")}),
            "actions",
            2,
            lambda case: len(case.problem.names),
        ),
    ],
)
def test_the_environment_can_be_varied(lab, case, name, value, read):
    (ensemble,) = sweep(lab, case, {name: [value]}, 2).ensembles
    assert read(ensemble.scenario) == value


def test_a_name_reaches_every_learner_that_has_it_and_a_full_name_only_one(lab):
    case = on_line("hssl", stop={"steps": 30})
    grid = sweep(lab, case, {"depth": [3, 4], "2.votes": [3, 5]}, 2, rivals=["hssl"])
    found = [[(each.scenario.depth, each.scenario.values["votes"]) for each in row] for row in grid.rows]
    assert found == [[(depth, 1), (depth, votes)] for depth in (3, 4) for votes in (3, 5)]
    assert len(grid.distinct) == 6 and grid.labels == ["HSSL, votes = 1", "HSSL, votes = varied"]


def test_a_learner_and_a_model_can_be_chosen_without_a_file(capsys):
    found = cells(capsys, "jumps-6", "--learner", "hssl", "--environment", "drifting", "--vary", "drift=0,0.05")
    assert found[0]["label"] == "HSSL" and found[0]["error_mean"] < found[1]["error_mean"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--rival", "hcpaa"], "Did you mean 'hcpa'?"),
        (["--rival", "hssl"], "does not fit kind"),
        (["--rival", "hcpa:lamda=0.1"], "Did you mean 'lambda'?"),
        (["--rival", "hcpa:0.1"], "NAME:key=value"),
        (["--rival", "hcpa:lambda=2"], "lambda must be"),
        (["--vary", "delta=0.1", "--accuracy", "0.9"], "both varied and tuned"),
        (["--vary", "delta=0.1", "--vary", "hdpa.delta=0.2"], "two different parameters"),
        (["--vary", "actions=100"], "only 8 rewards"),
        (["--measure", "error_mean"], "Unknown measure"),
        (["--accuracy", "99"], "accuracy must be"),
        (["-o", "a.docx"], "Unknown file extension"),
        (["-o", "a.csv", "--table", "a.csv"], "named twice"),
    ],
)
def test_bad_input_is_named(capsys, monkeypatch, tmp_path, words, complaint):
    monkeypatch.chdir(tmp_path)
    assert main(["sweep", "hdpa-8", *words]) == 2
    assert complaint in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_league_has_the_rates_of_tune_and_its_fresh_seeds(lab):
    case = on_actions("hdpa", [0.3, 0.5, 0.7, 0.6], stop={"queries": 5000})
    grid = sweep(lab, case, {}, 40, rivals=["dpa", "tsetlin"], accuracy=0.9)
    hdpa, dpa, tsetlin = grid.rows[0]
    for ensemble in (hdpa, dpa):
        alone = tune(lab, ensemble.scenario.with_seed(1), 40, 0.9)
        assert ensemble.outcomes.tobytes() == alone.fresh.outcomes.tobytes()
    assert grid.describe_rate(tsetlin) == "none to tune" and tsetlin.scenario.seed == 41


def test_a_learner_that_cannot_reach_the_accuracy_stays_in_the_league(lab):
    grid = sweep(lab, on_actions("hdpa", [0.5, 0.501], stop={"steps": 100}), {}, 20, accuracy=1)
    assert "untuned" in grid.describe_rate(grid.ensembles[0]) and grid.ensembles[0].finished == 20


def test_a_learner_that_never_converges_is_tuned_by_its_end(lab):
    case = on_line("la-hssl", p=0.9, depth=4, stop={"steps": 200})
    tuning = tune(lab, case, 30, 0.9)
    assert lab.ensemble(case.with_values(a=tuning.rate), 30).statistics()["final_accuracy"] >= 0.9
    assert "right at the end" in tuning.describe()


@given(st.integers(1, 300), st.integers(400, 5000), st.sampled_from([int, float]))
def test_only_allowed_rates_are_tried(low, high, kind):
    rates = list(ladder(Parameter("gain", "", low, "", kind, low, high, is_rate=True), None))
    assert rates and low <= min(rates) and max(rates) <= high and rates == sorted(rates, reverse=kind is float)


def test_one_command_writes_every_format(capsys, tmp_path):
    outputs = [
        word for suffix in ("csv", "md", "tex", "png", "svg", "pdf") for word in ("-o", tmp_path / f"a.{suffix}")
    ]
    words = ("race-pursuit", "--vary", "actions=4,8", "--measure", "regret_mean", "--table", tmp_path / "t.csv")
    found = cells(capsys, *words, *outputs)
    table, runs = (list(csv.DictReader((tmp_path / n).read_text("utf-8-sig").splitlines())) for n in ("t.csv", "a.csv"))
    gap = found[1]["rivals"][0]["differences"]["regret_mean"]
    assert [float(table[3][f"regret_mean_difference{end}"]) for end in ("_low", "_high")] == gap["interval"]
    assert len(runs) == 40 and (runs[-1]["learner"], runs[-1]["actions"]) == ("hcpa", "8")
    assert all("less HDPA" in (tmp_path / name).read_text("utf-8") for name in ("a.md", "a.tex"))
    pdf = PdfReader(tmp_path / "a.pdf")
    with Image.open(tmp_path / "a.png") as png:
        sources = [png.text["Description"], ElementTree.parse(tmp_path / "a.svg").findtext("{*}desc")]
    assert all(tomllib.loads(text)["rivals"][0]["name"] == "hcpa" for text in (*sources, pdf.metadata.subject))
    assert "Regret" in pdf.pages[0].extract_text()


@pytest.fixture
def awkward(lab):
    case = replace(scenario({"p": 0.8, "target": 0.3}, "hssl", {"steps": 20}), title=AWKWARD)
    return replace(sweep(lab, case, {}, 3, rivals=["spl"]), labels=[AWKWARD, "_[b]"])


def test_users_text_stays_text(awkward, tmp_path):
    write_table(tmp_path / "a.csv", awkward, awkward.usual_measures())
    assert f",'{AWKWARD}," in (tmp_path / "a.csv").read_text("utf-8")
    write_figure(tmp_path / "a.pdf", sweep_charts(awkward, []), {})
    assert all(part in PdfReader(tmp_path / "a.pdf").pages[0].extract_text() for part in ("$a_b$", "_[b]"))
    assert latex_text(r"5% \x_Δ") == r"5\% $\backslash$x\_$\Delta$"


@given(st.text("ab1 \\`*_[]()<>|&~#!-+=.:", min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_markdown_shows_any_text_as_it_is(text):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(as_markdown(Table(text, [["name"], [text]], 1)))
    shown = ["".join(part.content for part in token.children) for token in tokens if token.type == "inline"]
    assert shown == [text, "name", text]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles_without_packages(awkward, tmp_path):
    write_table(tmp_path / "table.tex", awkward, awkward.known_measures())
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}\begin{document}\input{table}\end{document}")
    subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, check=True, capture_output=True, timeout=60)
    assert "input" in PdfReader(tmp_path / "paper.pdf").pages[0].extract_text()


def test_a_tuned_rate_that_misses_its_goal_on_fresh_seeds_is_marked():
    grid = sweep(Lab(1), load("hdpa-too-fast"), {}, 200)
    [[measured]] = grid.rows
    assert replace(grid, accuracy=0.99).describe_rate(measured) == "Δ = 0.02 (falls short)"
    assert replace(grid, accuracy=0.6).describe_rate(measured) == "Δ = 0.02"
