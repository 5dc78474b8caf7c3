"""The bundled scenarios and lessons, with their titles, in the order of the menus."""

from functools import cache
from pathlib import Path

from resources import ROOT, bundled
from simulation.files.disk import read_toml

OPENING = "jumps-chase"


@cache
def scenario_groups() -> dict[str, dict[Path, str]]:
    paths = bundled("scenarios")
    groups = read_toml(ROOT / "catalogue.toml")
    return {group: {paths[name]: read_toml(paths[name])["title"] for name in names} for group, names in groups.items()}


@cache
def lessons() -> dict[Path, str]:
    return {path: read_toml(path)["title"] for path in bundled("lessons").values()}
