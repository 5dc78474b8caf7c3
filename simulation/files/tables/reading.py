"""Takes a reading only when it is the one that fits. Otherwise it names the candidates."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from simulation.core.errors import InputError
from simulation.core.numerals import last_place
from simulation.core.parameters import MAX_DEPTH, Values
from simulation.core.tree import Floats
from simulation.files.tables.cells import Cells, file_cells, text_cells
from simulation.files.tables.choice import Choice, check_keys, find_columns, is_complete
from simulation.files.tables.layout import lay_out
from simulation.files.tables.shapes import SHAPES, Candidate, Evidence, counts_of, in_percent, scales, shape_of
from simulation.files.tables.table import Table
from simulation.files.tables.values import refuse_possible_heading, refuse_summaries, refuse_sums

MAX_ACTIONS = 2**MAX_DEPTH
MOST_OFFERED = 12


@dataclass(frozen=True, eq=False)
class Reading:
    rewards: Floats
    names: tuple[str, ...] = ()
    columns: Values = field(default_factory=dict)
    """The `columns` key that asks for this reading."""
    words: str = ""


class AmbiguousTable(InputError):
    """`reason` is the first sentence alone, for where no scenario can be written."""

    def __init__(self, table: Table, candidates: Sequence[Candidate], obstacle: str = "") -> None:
        source = table.cells.source
        first = candidates[0]
        if {each.choice.percent for each in candidates} == {True, False} and len(candidates) == 2:
            self.reason = f"{source} does not show whether 0.5 in {table.label(first.choice.values)} is 50% or 0.5%."
        elif len(candidates) > 1:
            labels = list(dict.fromkeys(table.label(each.choice.values) for each in candidates))
            self.reason = f"{source} can be read in several ways, from {' or '.join(labels[:MOST_OFFERED])}."
        elif first.doubt:
            self.reason = f"{source}: {first.doubt}."
        else:
            self.reason = f"{source} does not show for sure what {table.label(first.choice.values)} holds."
        self.reason = f"{self.reason} {obstacle}".strip()
        which = "one of these columns lines" if len(candidates) > 1 else "this columns line"
        lines = [
            self.reason,
            f"To say what is meant, write a scenario beside it, with {which}:",
            '\n[learner]\nname = "hdpa"\n\n[environment]\nkind = "actions"',
            f"rewards = {json.dumps(source, ensure_ascii=False)}",
        ]
        for each in candidates[:MOST_OFFERED]:
            lines += [f"# {describe(table, each.choice)}", each.choice.as_toml(table)]
        super().__init__("\n".join(lines), "rewards")


def read_reward_file(path: Path, columns: object = None) -> Reading:
    return _read_cells(file_cells(path), {} if columns is None else check_keys(columns))


def read_reward_text(text: str, source: str, actions: Collection[str] = ()) -> Reading:
    """`actions` are names that are known to be those of actions, even if they repeat or look like a summary."""
    reading = read_table(table := lay_out(text_cells(text, source)), {}, actions)
    if len(reading.names) < len(table.records) == len(actions):  # the same actions as before, and no log of them
        reading = read_table(table, {**reading.columns, "name": False}, actions)
        return replace(reading, names=tuple(table.names.cells) if table.names else ())
    return reading


def _read_cells(cells: Cells, keys: Values) -> Reading:
    table = lay_out(cells)
    try:
        find_columns(table, keys)
    except InputError:
        # The headings that are asked for may run the other way.
        with suppress(InputError):
            turned = lay_out(cells, not table.across)
            find_columns(turned, keys)
            table = turned
    return read_table(table, keys)


def read_table(table: Table, keys: Values, actions: Collection[str] = ()) -> Reading:
    """`keys` are those of `columns`. The table has to settle whatever they leave open."""
    fields = find_columns(table, keys)
    fitting = _asked_for(table, fields) if is_complete(keys) else _narrowed(candidates(table), fields)
    if len(table.records) < 2:
        raise table.error("needs at least two actions")
    if not fitting and fields.keys() & {"trials", "successes", "failures"}:
        raise InputError("Counts need two of trials, successes and failures.", "columns")
    if not fitting:
        raise _nothing_fits(table)
    best = [each for each in fitting if each.evidence == fitting[0].evidence]
    first, *others = best
    if first.evidence is Evidence.NONE or first.doubt:
        raise AmbiguousTable(table, best)
    if any(first.choice.values is other.choice.values for other in others):
        raise AmbiguousTable(table, best)
    reading = _read(table, first.choice, actions)
    if not is_complete(keys):
        refuse_possible_heading(table, first.choice.values)
    if first.choice.is_counts and not is_complete(keys):
        refuse_sums(table, *counts_of(table, first.choice))
    try:
        is_only_one = _agree(table, reading, first.choice.is_counts, [other.choice for other in others])
    except InputError as error:
        raise AmbiguousTable(table, best, str(error)) from error
    if not is_only_one:
        raise AmbiguousTable(table, best)
    return reading


def candidates(table: Table) -> list[Candidate]:
    """Every reading that the table allows, those with the best evidence first."""
    found = [candidate for shape in SHAPES for candidate in shape.candidates(table)]
    return sorted(found, key=lambda each: -each.evidence)


def offers(table: Table) -> tuple[tuple[str, Values], ...]:
    """The likeliest readings, in words and as `columns`."""
    return tuple(
        (describe(table, each.choice), each.choice.as_keys(table)) for each in candidates(table)[:MOST_OFFERED]
    )


def describe(table: Table, choice: Choice) -> str:
    return " ".join(shape_of(choice).describe(table, choice).split())


def _asked_for(table: Table, fields: Values) -> list[Candidate]:
    """The values' columns are given. The names and the scale may still be open."""
    asked = Choice(**fields)
    names = [asked.name]
    if "name" not in fields and not asked.actions:
        alike = [each for each in candidates(table) if replace(each.choice, name=None, percent=asked.percent) == asked]
        names = [each.choice.name for each in alike if each.evidence == alike[0].evidence] or [table.names]
    choices = [choice for name in dict.fromkeys(names) for choice in scales(table, replace(asked, name=name))]
    return [Candidate(choice, Evidence.HEADED_REWARD) for choice in choices]


def _narrowed(found: list[Candidate], fields: Values) -> list[Candidate]:
    """Those that have what is asked for. Any other can be given the names and the scale."""

    def having(keys: Collection[str]) -> list[Candidate]:
        return [each for each in found if all(getattr(each.choice, key) == fields[key] for key in keys)]

    adaptable = [
        each for each in having(fields.keys() - {"name", "percent"}) if each.choice.values != fields.get("name")
    ]
    chosen = having(fields) or adaptable
    if "percent" in fields:
        chosen = [replace(each, doubt="") for each in chosen]
    return list(dict.fromkeys(replace(each, choice=replace(each.choice, **fields)) for each in chosen))


def _read(table: Table, choice: Choice, actions: Collection[str]) -> Reading:
    refuse_summaries(table, choice.name, actions)
    rewards, names = shape_of(choice).read(table, choice)
    if len(rewards) < 2:
        raise table.error("needs at least two actions")
    if len(rewards) > MAX_ACTIONS:
        raise table.error(f"has {len(rewards):,} actions, but there can be at most {MAX_ACTIONS:,}")
    return Reading(rewards, names, choice.as_keys(table), describe(table, choice))


def _agree(table: Table, exact: Reading, may_be_rounded: bool, others: list[Choice]) -> bool:
    """Whether the others only say the same again, as a rounded rate does beside its counts."""
    # A column whose scale is open agrees if it does so on either scale.
    columns = dict.fromkeys(other.values for other in others)
    return all(
        any(_repeats(table, other, exact, may_be_rounded) for other in others if other.values is column)
        for column in columns
    )


def _repeats(table: Table, choice: Choice, exact: Reading, may_be_rounded: bool) -> bool:
    rewards, names = shape_of(choice).read(table, choice)
    if names != exact.names or len(rewards) != len(exact.rewards):
        return False
    rounding = 0.0
    if may_be_rounded and not choice.is_counts and not choice.values.has_outcomes:
        # Zeros at the end are often left out, so the longest cell shows the precision.
        unit = "%" if in_percent(choice) else ""
        rounding = min(last_place(cell if "%" in cell else cell + unit) for cell in choice.values.sample) / 2
    return bool((np.abs(rewards - exact.rewards) <= rounding + 1e-12).all())


def _nothing_fits(table: Table) -> InputError:
    if table.index and not table.values:
        return table.error("only counts the actions, and gives no rewards")
    return table.error(
        "gives no rewards. It needs chances from 0 to 1, counts of trials and successes, or outcomes of 0 and 1"
    )
