"""The bundled scenarios and lessons, in the order of the menus, and the start page's groups of them."""

from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from resources import ROOT, bundled
from simulation.core.notation import one_line
from simulation.files.toml import read_toml

OPENING = "jumps-chase"


class Listing(NamedTuple):
    title: str
    about: str


class Kind(Enum):
    FILE = auto()
    COMMAND = auto()
    MANUAL = auto()


class Entry(NamedTuple):
    kind: Kind
    target: str
    """A path, a command's name, or a page of the manual."""
    title: str
    line: str = ""
    tip: str = ""


class Group(NamedTuple):
    name: str
    title: str
    line: str
    command: str
    """What it runs in place of opening."""


@cache
def _listing(path: Path) -> Listing:
    document = read_toml(path)
    return Listing(document["title"], one_line(document.get("about", "")))


@cache
def scenario_groups() -> dict[str, dict[Path, Listing]]:
    paths = bundled("scenarios")
    groups = read_toml(ROOT / "catalogue.toml")
    return {group: {paths[name]: _listing(paths[name]) for name in names} for group, names in groups.items()}


@cache
def lessons() -> dict[Path, Listing]:
    return {path: _listing(path) for path in bundled("lessons").values()}


@cache
def _start_page() -> dict[str, dict]:
    return read_toml(ROOT / "start.toml")


def start_groups() -> list[Group]:
    return [Group(name, each["title"], each["line"], each.get("command", "")) for name, each in _start_page().items()]


def entries_of(group: Group) -> list[Entry]:
    table = _start_page()[group.name]
    entries = [Entry(Kind.COMMAND, name, title) for name, title in table.get("commands", {}).items()]
    if table.get("lessons"):
        numbered = enumerate(lessons().items(), 1)
        entries += [Entry(Kind.FILE, str(path), f"{at}. {each.title}", each.about) for at, (path, each) in numbered]
    for menu in table.get("menus", ()):
        listed = scenario_groups()[menu].items()
        entries += [Entry(Kind.FILE, str(path), each.title, tip=each.about) for path, each in listed]
    return entries + [Entry(Kind.MANUAL, page, f"Manual: {title}") for page, title in table.get("manual", {}).items()]
