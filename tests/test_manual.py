"""The manual's examples are run, and its links followed."""

import re
import shlex

import pytest

from gui.manual import pages
from main import main
from simulation import load
from simulation.documents import load_document
from simulation.learners import LEARNERS
from tests.helpers import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
        if language != "sh" or text.startswith("treewalk")
    ]


@pytest.mark.parametrize("text", blocks("python"))
def test_python_examples_hold(text):
    assert "assert" in text
    exec(text, {})


@pytest.mark.parametrize("text", blocks("toml"))
def test_file_examples_open(text, tmp_path):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    assert load_document(tmp_path / "example.toml")


@pytest.mark.parametrize("text", blocks("sh"))
def test_commands_succeed(text, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    assert [main(shlex.split(line)[1:]) for line in text.splitlines()] == [0] * len(text.splitlines())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading_that_exist(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        name = pages.followed(page.relative_to(PROJECT).as_posix(), path)
        assert (PROJECT / name).exists(), name
        assert not heading or f'id="{heading}"' in pages.as_html(name), (name, heading)


def test_every_picture_is_used():
    shown = {name for page in PAGES for name in re.findall(r"pictures/([\w.-]+)\)", page.read_text("utf-8"))}
    assert shown == {path.name for path in (PROJECT / "docs" / "pictures").iterdir()}


@pytest.mark.parametrize("text", blocks("csv"))
def test_the_table_of_past_results_is_read_as_rates(text, tmp_path):
    (tmp_path / "results.csv").write_text(text, "utf-8")
    assert load(tmp_path / "results.csv").problem.truth()[0, :3].tolist() == [0.2, 0.3, 0.05]


def test_each_advised_learner_is_the_one_in_its_story():
    page = (PROJECT / "docs" / "your-own-problem.md").read_text("utf-8")
    advice = re.findall(r"\| `([\w-]+)`.* \| `([\w-]+)` \|", page)
    assert len(advice) == 3
    for learner, story in advice:
        assert learner in [entrant.learner.name for entrant in load(story).entrants]


def test_every_learner_is_traced_from_publication_to_test():
    rows = re.findall(
        r"\| `([\w-]+)` \| `(\S+)` \| `(\S+)` \|", (PROJECT / "docs" / "algorithms.md").read_text("utf-8")
    )
    assert {name for name, _, _ in rows} == set(LEARNERS)
    for name, file, test in rows:
        assert (PROJECT / "simulation" / "learners" / file).exists()
        assert f'"{name}"' in next((PROJECT / "tests" / "simulation").rglob(test)).read_text("utf-8")


def test_the_readmes_commands_suit_any_shell_and_ci_runs_the_second():
    window, tests = re.findall(r"```sh\n(.*?)\n```", PAGES[0].read_text("utf-8"), re.DOTALL)[:2]
    assert re.fullmatch(r"uv run [\w .-]+ treewalk", window)  # plain words: PowerShell 5.1 has no &&
    assert re.fullmatch(r"uv run [\w .-]+ pytest[\w -]*", tests)
    assert tests in (PROJECT / ".ci" / "run").read_text("utf-8").splitlines()


def test_the_league_is_what_its_command_gives(tmp_path, monkeypatch):
    """For the first three learners. Each is tuned and measured by itself."""
    page = (PROJECT / "docs" / "comparing.md").read_text("utf-8")
    command = re.search(r"```text\ntreewalk (.*?--rival cpa)", page, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 0
    rows = re.sub(" +", " ", (tmp_path / "league.md").read_text("utf-8")).splitlines()[4:7]
    assert [row.split()[1] for row in rows] == ["HDPA", "HCPA", "CPA"] and all(row in page for row in rows)
