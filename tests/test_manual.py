"""The manual's examples are run, and its links followed."""

import re
import shlex

import pytest

from main import main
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
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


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
    page = (PROJECT / "docs" / "experiments.md").read_text("utf-8")
    command = re.search(r"```text\ntreewalk (.*?--rival cpa)", page, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 0
    rows = re.sub(" +", " ", (tmp_path / "league.md").read_text("utf-8")).splitlines()[4:7]
    assert [row.split()[1] for row in rows] == ["HDPA", "HCPA", "CPA"] and all(row in page for row in rows)
