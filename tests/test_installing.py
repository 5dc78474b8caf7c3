"""Each computer is offered the newest libraries that have wheels for it, and no newer."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.helpers import PROJECT

SETTINGS = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))
REQUIRED = SETTINGS["project"]["dependencies"] + SETTINGS["project"]["optional-dependencies"]["video"]
RELEASES = {
    "PySide6-Essentials": ["6.9.1", "6.9.3", "6.11.0", "6.11.1", "6.11.3", "6.12.1"],
    "numba": ["0.62.1", "0.63.0b1", "0.68.1"],
    "av": ["14.2.0", "15.1.0", "18.1.1"],
}


def newest_allowed(name, lines, computer):
    releases = RELEASES[name]
    for requirement in map(Requirement, lines):
        if requirement.name == name and (not requirement.marker or requirement.marker.evaluate(computer)):
            releases = list(requirement.specifier.filter(releases, prereleases=True))
    return releases[-1]


@pytest.mark.parametrize("constraints", [[], SETTINGS["tool"]["uv"]["constraint-dependencies"]], ids=["pip", "uv"])
@pytest.mark.parametrize(
    ("system", "machine", "release", "expected"),
    [
        ("linux", "x86_64", "6.21.22.1-generic", ["6.12.1", "0.68.1", "18.1.1"]),
        ("win32", "AMD64", "11", ["6.12.1", "0.68.1", "18.1.1"]),
        ("darwin", "arm64", "25.1.0", ["6.12.1", "0.68.1", "18.1.1"]),
        ("darwin", "arm64", "22.6.0", ["6.11.3", "0.68.1", "15.1.0"]),
        ("darwin", "arm64", "21.6.0", ["6.9.3", "0.68.1", "14.2.0"]),
        ("darwin", "x86_64", "23.6.0", ["6.12.1", "0.62.1", "18.1.1"]),
        ("darwin", "x86_64", "22.6.0", ["6.11.3", "0.62.1", "18.1.1"]),
        ("darwin", "x86_64", "21.6.0", ["6.9.3", "0.62.1", "18.1.1"]),
    ],
)
def test_a_computer_gets_the_last_versions_built_for_it(system, machine, release, expected, constraints):
    computer = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    assert [newest_allowed(name, REQUIRED + constraints, computer) for name in RELEASES] == expected
