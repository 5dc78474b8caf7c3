"""Which columns are read as what: the `columns` key of a scenario."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simulation.core.errors import InputError, refuse_unknown_keys
from simulation.core.parameters import Values
from simulation.files.tables.table import Column, Table

COLUMN_KEYS = ("name", "reward", "penalty", "trials", "successes", "failures")
WAYS = ({"reward"}, {"penalty"}, {"trials", "successes"}, {"trials", "failures"}, {"successes", "failures"})


@dataclass(frozen=True)
class Choice:
    name: Column | None = None
    reward: Column | None = None
    penalty: Column | None = None
    trials: Column | None = None
    successes: Column | None = None
    failures: Column | None = None
    actions: tuple[Column, ...] = ()
    """A column of outcomes for each action. Its key is `reward`, with a list."""
    percent: bool | None = None
    """Whether plain numbers are percentages. None leaves that to the heading."""

    @property
    def values(self) -> Column:
        column = self.reward or self.penalty or self.successes or self.failures
        return column or self.actions[0]

    @property
    def is_counts(self) -> bool:
        return bool(self.successes or self.failures)

    def as_keys(self, table: Table) -> Values:
        if self.actions:
            return {"reward": [table.key(column) for column in self.actions]}
        keys: Values = {"name": False} if table.names or (table.groups and self.values.has_counts) else {}
        keys |= {key: table.key(column) for key in COLUMN_KEYS if (column := getattr(self, key))}
        return keys if self.percent is None else {**keys, "percent": self.percent}

    def as_toml(self, table: Table) -> str:
        pairs = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in self.as_keys(table).items())
        return f"columns = {{ {', '.join(pairs)} }}"


def check_keys(columns: object) -> Values:
    if not isinstance(columns, Mapping):
        raise InputError('environment.columns must be a table, such as { name = "Arm", reward = "Rate" }.', "columns")
    refuse_unknown_keys(columns, (*COLUMN_KEYS, "percent"), "environment.columns")
    if not any(columns.keys() - {"name", "percent"} <= way for way in WAYS):
        raise InputError(
            "environment.columns takes one of reward and penalty, or two of trials, successes and failures.", "columns"
        )
    if not isinstance(columns.get("percent", False), bool):
        raise InputError("environment.columns.percent must be true or false.", "columns")
    return dict(columns)


def is_complete(keys: Values) -> bool:
    return any(way <= keys.keys() for way in WAYS)


def find_columns(table: Table, keys: Values) -> Values:
    """Checked keys as fields of a Choice."""
    fields: Values = {}
    for key, wanted in keys.items():
        if key == "percent":
            fields[key] = wanted
        elif key == "name" and wanted is False:
            fields[key] = None
        elif key == "reward" and isinstance(wanted, list) and wanted:
            fields["actions"] = tuple(_find(table, key, each) for each in wanted)
        else:
            fields[key] = _find(table, key, wanted)
    used = [*fields.get("actions", ()), *filter(None, map(fields.get, COLUMN_KEYS))]
    if len(set(used)) < len(used):
        raise InputError(f"One {table.column_word} of {table.cells.source} is chosen twice.", "columns")
    return fields


def _find(table: Table, key: str, wanted: Any) -> Column:
    if isinstance(wanted, str):
        found = [column for column in table.columns if column.heading == wanted]
        found = found or [column for column in table.columns if _plain(column.heading) == _plain(wanted)]
    else:
        found = [column for column in table.columns if column.place == wanted and not isinstance(wanted, bool)]
    if len(found) != 1:
        known = ", ".join(json.dumps(table.key(column), ensure_ascii=False) for column in table.columns[:20])
        raise InputError(
            f"environment.columns.{key} is {wanted!r:.60}, which is not one {table.column_word} of "
            f"{table.cells.source}. Choose from: {known}.",
            "columns",
        )
    return found[0]


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())
