"""An agent's file: its settings and its history, from which it is made again."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli_w

from simulation.agent.history import Entry, as_lines, read_lines
from simulation.agent.labels import is_plain
from simulation.agent.settings import HONEST, Settings
from simulation.core.errors import InputError
from simulation.core.parameters import Parameter, Values, check_table, count
from simulation.files.disk import MAX_BYTES, replacing
from simulation.files.toml import read_toml
from simulation.scenario import SEED, Scenario, refuse_newer
from simulation.version import __version__

FORMAT = 1
_SETTINGS = ("learner", "seed", "honest", "between", "actions", "labels", "parameters")
_TEXTS = ("version", "learner", "settings_checksum", "history_checksum", "fingerprint", "history")
_REQUIRED = (
    count("format", "Format", FORMAT, "The version of the agent's file format."),
    SEED,
    HONEST,
    *(count(name, "", 0, "", low=0) for name in ("lines", "steps")),
    *(Parameter(name, "", "", "", str) for name in _TEXTS),
)
_MARKS = ("bookmarks", "breakpoints")
_DAMAGED = "since it was saved: the file was edited or damaged."


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _settings_checksum(settings: Values) -> str:
    return _checksum(json.dumps(settings, sort_keys=True, default=str))


@dataclass(frozen=True, eq=False)
class SavedAgent:
    settings: Values
    entries: tuple[Entry, ...]
    steps: int
    fingerprint: str
    version: str = __version__
    marks: Values = field(default_factory=dict)
    """What the user added in the window, as the table [recording] has it."""

    @classmethod
    def read(cls, path: Path) -> "SavedAgent":
        document = read_toml(path)
        if "agent" not in document:
            raise InputError(f"{path.name} is not an agent's file: it has no [agent].", "agent")
        return cls.parse(document)

    @classmethod
    def parse(cls, document: Values) -> "SavedAgent":
        """Checks all that can be checked without a replay. [recording] has the window's moment and marks."""
        check_table(document, (), "", ("agent", "recording"))
        table = document["agent"]
        refuse_newer(table.get("format") if isinstance(table, dict) else None, FORMAT)
        values = check_table(table, _REQUIRED, "agent", _SETTINGS)
        for name in (each.name for each in _REQUIRED if each.name not in table):
            raise InputError(f"agent.{name} is missing: the file was edited or cut short.", name)
        settings = {name: table[name] for name in _SETTINGS if name in table}
        if _settings_checksum(settings) != values["settings_checksum"]:
            raise InputError(f"The agent's settings have changed {_DAMAGED}", "agent")
        _check_form(settings)
        entries = read_lines(table["history"], float if "between" in settings else int)
        if len(entries) != values["lines"]:
            news = f"The agent's history has gone from {values['lines']:,} lines to {len(entries):,}"
            raise InputError(f"{news} {_DAMAGED}", "history")
        if _checksum(table["history"]) != values["history_checksum"]:
            raise InputError(f"A line of the agent's history has changed {_DAMAGED}", "history")
        return cls(settings, entries, values["steps"], values["fingerprint"], values["version"], _marks_in(document))

    @property
    def names(self) -> Any:
        """The actions or their labels; or their count; or None on the line."""
        return self.settings.get("actions", self.settings.get("labels"))

    def arguments(self, actions: Any) -> tuple[Any, ...]:
        """For `Settings.check`."""
        given = self.settings
        return given["learner"], actions, given.get("between"), given["seed"], given["honest"], given["parameters"]

    def scenario(self) -> Scenario:
        """For the views, which need the tree and the names. Its truth means nothing."""
        document = Settings.check(*self.arguments(self.names))[0].scenario.as_document()
        if isinstance(self.names, list):
            document["environment"]["names"] = list(map(str, self.names))
        scenario = Scenario.parse(document)
        return replace(scenario, title=f"An agent: {scenario.learner.title}", is_study=True)

    def as_document(self) -> Values:
        history = as_lines(self.entries)
        checks = {
            "lines": len(self.entries),
            "steps": self.steps,
            "settings_checksum": _settings_checksum(self.settings),
            "history_checksum": _checksum(history),
            "fingerprint": self.fingerprint,
        }
        table = {"format": FORMAT, "version": self.version, **self.settings, **checks, "history": history}
        return {"agent": table, "recording": self.marks} if self.marks else {"agent": table}

    def require_nothing_lost(self, path: Path, known: int) -> Values:
        """Before saving over its own file, to which another program may have added answers since it had `known`.

        Returns the marks that the file has now.
        """
        try:
            on_disk = SavedAgent.read(path)
        except InputError:
            return self.marks  # there is nothing there that an agent could be made from
        theirs = on_disk.answered
        if len(theirs) > known and theirs != self.answered[: len(theirs)]:
            raise InputError(
                f"{path.name} has been given other answers meanwhile, which saving would lose. Save under another name."
            )
        return on_disk.marks

    @cached_property
    def answered(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry[1] is not None)


def _marks_in(document: Values) -> Values:
    """Without the window's moment, so that a file with new answers opens at the last of them."""
    table = document.get("recording")
    if not isinstance(table, dict) or table.keys().isdisjoint(_MARKS):
        return {}
    return {key: table[key] for key in ("format", *_MARKS) if key in table}


def _check_form(settings: Values) -> None:
    if not isinstance(settings.get("parameters"), dict):
        raise InputError("agent.parameters must be a table.", "parameters")
    for name in ("actions", "labels"):
        listed = settings.get(name, [])
        if not (isinstance(listed, int) or (isinstance(listed, list) and all(map(is_plain, listed)))):
            raise InputError(f"agent.{name} must be a count, or a list of texts and numbers.", name)


def write_agent(path: Path, document: Values) -> None:
    """The history goes in as a literal block, which has a line for each answer and is quick to read."""
    slot = "history = 0\n"
    text = tomli_w.dumps({**document, "agent": {**document["agent"], "history": 0}}, indent=2)
    data = text.replace(f"\n{slot}", f"\nhistory = '''\n{document['agent']['history']}'''\n", 1).encode()
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} would be larger than the {MAX_BYTES // 2**20} MB that can be opened again.")
    with replacing(path) as scratch:
        scratch.write_bytes(data)
