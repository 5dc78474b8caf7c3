"""The bundled scenarios, in the groups and order of the menu."""

from functools import cache

from resources import ROOT
from simulation.files import read_toml

OPENING = "jumps-chase"


@cache
def scenario_groups() -> dict[str, dict[str, str]]:
    """For each group, its scenarios' names and titles."""
    groups = read_toml(ROOT / "catalogue.toml")
    return {
        group: {name: read_toml(ROOT / "scenarios" / f"{name}.toml")["title"] for name in names}
        for group, names in groups.items()
    }
