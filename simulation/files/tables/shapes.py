"""The shapes that a table of rewards can have. Each says where it fits, and reads a table that has it."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import combinations, pairwise, permutations, product
from typing import Any

import numpy as np

from simulation.core.numerals import count, number
from simulation.core.tree import Floats
from simulation.files.tables import values
from simulation.files.tables.choice import Choice
from simulation.files.tables.headings import PENALTIES, SUCCESSES, Role, mentions, says_name, says_percent, says_reward
from simulation.files.tables.table import Column, Table

Rewards = tuple[Floats, tuple[str, ...]]
MOST_PAIRED = 6
COUNT_ROLES = {
    "trials": (Role.TRIALS, Role.UNKNOWN),
    "successes": (Role.SUCCESS, Role.UNKNOWN),
    "failures": (Role.PENALTY, Role.MAYBE_PENALTY, Role.UNKNOWN),
}
"""The headings that each count may have. The first leaves no doubt."""
COUNTED = {role for roles in COUNT_ROLES.values() for role in roles}


class Evidence(IntEnum):
    """Why a reading fits. Only those with the best evidence compete."""

    NONE = 0
    """It is only possible, and is offered if nothing fits better."""
    CELLS = 1
    HEADINGS = 2
    HEADED_REWARD = 3


@dataclass(frozen=True)
class Candidate:
    choice: Choice
    evidence: Evidence
    doubt: str = ""
    """Why it is not taken without asking, even if it is the only one."""


class Shape(ABC):
    @abstractmethod
    def candidates(self, table: Table) -> Iterator[Candidate]:
        """Every way in which the table has this shape."""

    @abstractmethod
    def reads(self, choice: Choice) -> bool:
        """Whether these columns have this shape. The first of SHAPES that says so reads them."""

    @abstractmethod
    def read(self, table: Table, choice: Choice) -> Rewards: ...

    @abstractmethod
    def describe(self, table: Table, choice: Choice) -> str: ...


class ColumnForEachAction(Shape):
    def candidates(self, table: Table) -> Iterator[Candidate]:
        actions = tuple(column for column in table.values if column.has_outcomes)
        if len(actions) < 2:
            return
        others = [column for column in table.columns if column not in actions and column is not table.index]
        are_alike = len({column.role for column in actions if len(column.heading) > 1}) < 2
        may_be_log = any(column.role is not Role.UNKNOWN or column in table.groups for column in others)
        has_other_values = any(column.has_values and not column.has_counts for column in others)
        may_be_penalties = any(_may_be_penalty(table, column) for column in actions if len(column.heading) != 1)
        is_plain = are_alike and not (may_be_log or has_other_values or may_be_penalties)
        is_sure = is_plain and _are_a_series([column.heading for column in actions])
        yield Candidate(Choice(actions=actions), Evidence.HEADINGS if is_sure else Evidence.NONE)

    def reads(self, choice: Choice) -> bool:
        return bool(choice.actions)

    def read(self, table: Table, choice: Choice) -> Rewards:
        rewards = []
        for column in choice.actions:
            # An action that was tried less often has a shorter column.
            length = max((at for at, cell in enumerate(column.cells, 1) if cell), default=1)
            rewards.append(values.outcomes(table, column.cells[:length]).mean())
        return np.array(rewards), tuple(column.heading for column in choice.actions) if table.headings else ()

    def describe(self, table: Table, choice: Choice) -> str:
        first, last = table.label(choice.actions[0]), table.label(choice.actions[-1])
        return (
            f"Each {table.record_word} is a trial of {len(choice.actions):,} actions, from {first} to {last}. "
            "An action's chance of a reward is its share of 1s."
        )


class Counts(Shape):
    """Any two of trials, successes and failures."""

    def candidates(self, table: Table) -> Iterator[Candidate]:
        whole = [column for column in table.values if column.role in COUNTED and column.has_counts]
        whole.sort(key=lambda column: column.role is Role.UNKNOWN)
        for first, second in permutations(whole[:MOST_PAIRED], 2):
            for first_key, second_key in combinations(COUNT_ROLES, 2):
                roles = (first.role, second.role)
                are_possible = first.role in COUNT_ROLES[first_key] and second.role in COUNT_ROLES[second_key]
                is_headed = roles == (COUNT_ROLES[first_key][0], COUNT_ROLES[second_key][0])
                is_likely = _exceeds(first, second) if first_key == "trials" else Role.UNKNOWN not in roles
                is_needless = first_key != "trials" and any(each.role is Role.TRIALS for each in whole)
                if is_needless or not (is_headed or (are_possible and is_likely)):
                    continue
                evidence = Evidence.HEADINGS if is_headed else Evidence.NONE
                pair: dict[str, Any] = {first_key: first, second_key: second}
                yield Candidate(Choice(table.names, **pair), evidence)
                if table.names and table.names.repeats:
                    yield Candidate(Choice(**pair), evidence)

    def reads(self, choice: Choice) -> bool:
        return choice.is_counts

    def read(self, table: Table, choice: Choice) -> Rewards:
        trials, successes = counts_of(table, choice)
        if choice.name and choice.name.repeats:
            return _shares_by_name(table, choice.name, trials, successes)
        if not trials.all():
            raise table.error("there are no trials, so the chance of a reward is not known", int(trials.argmin()))
        return successes / trials, _names(choice)

    def describe(self, table: Table, choice: Choice) -> str:
        counted = table.label(choice.values)
        total = table.label(choice.trials) if choice.trials else f"its sum with {table.label(choice.failures)}"  # type: ignore[arg-type]
        share = f"chance of a {'reward' if choice.successes else 'penalty'} is {counted} divided by {total}"
        if choice.name and choice.name.repeats:
            return (
                f"The {table.record_word}s with the same {table.label(choice.name)} add up to an action. Its {share}."
            )
        return f"{_each_record(table, choice)} Its {share}."


def counts_of(table: Table, choice: Choice) -> tuple[Floats, Floats]:
    """Trials and successes."""
    if choice.trials:
        trials, counted = values.counts(table, choice.trials, choice.values)
        return trials, counted if choice.successes else trials - counted
    assert choice.failures
    successes = values.whole_numbers(table, choice.values, "number of successes")
    return successes + values.whole_numbers(table, choice.failures, "number of failures"), successes


class TrialLog(Shape):
    def candidates(self, table: Table) -> Iterator[Candidate]:
        results = [column for column in table.values if column.has_outcomes]
        if not results:
            return
        has_own_names = any(column.role is Role.NAME and not column.repeats for column in table.columns)
        has_trials = any(column.role is Role.TRIALS for column in table.values)
        has_chances = any(column.has_chances and not column.has_outcomes for column in table.values)
        groups = sorted(table.groups, key=lambda column: column.role is not Role.NAME)
        results.sort(key=lambda column: column.role is Role.UNKNOWN)
        for name, result in product(groups[:MOST_PAIRED], results[:MOST_PAIRED]):
            if name is result:
                continue
            is_headed = result.role in (Role.SUCCESS, Role.CHANCE, Role.PENALTY)
            is_strange = bool(result.heading) and result.role is Role.UNKNOWN
            is_any_number = name.has_values and name.role is not Role.NAME
            if has_own_names or has_trials or is_any_number or is_strange or (has_chances and not is_headed):
                evidence = Evidence.NONE
            else:
                evidence = Evidence.HEADINGS if is_headed and name.role is Role.NAME else Evidence.CELLS
            if result.role is not Role.PENALTY:
                yield Candidate(Choice(name, reward=result), evidence)
            if _may_be_penalty(table, result) or is_strange:
                yield Candidate(Choice(name, penalty=result), evidence)

    def reads(self, choice: Choice) -> bool:
        return bool(choice.name and choice.values.has_outcomes and choice.name.repeats)

    def read(self, table: Table, choice: Choice) -> Rewards:
        assert choice.name
        ones = values.outcomes(table, choice.values.cells)
        return _shares_by_name(table, choice.name, np.ones(len(ones)), 1 - ones if choice.penalty else ones)

    def describe(self, table: Table, choice: Choice) -> str:
        assert choice.name
        return (
            f"Each {table.record_word} is a trial of the action in {table.label(choice.name)}. An action's chance "
            f"of a reward is its share of {'0s' if choice.penalty else '1s'} in {table.label(choice.values)}."
        )


class RewardChances(Shape):
    """A bare list of numbers has this shape too."""

    def candidates(self, table: Table) -> Iterator[Candidate]:
        for column in table.columns:
            if column.role is not Role.PENALTY:
                yield from _as_chances(table, Choice(table.names, reward=column))

    def reads(self, choice: Choice) -> bool:
        return choice.reward is not None

    def read(self, table: Table, choice: Choice) -> Rewards:
        return values.chances(table, choice.values, in_percent(choice), "reward"), _names(choice)

    def describe(self, table: Table, choice: Choice) -> str:
        return f"{_each_record(table, choice)} Its chance of a reward is in {_with_unit(table, choice)}."


class PenaltyChances(Shape):
    def candidates(self, table: Table) -> Iterator[Candidate]:
        for column in table.columns:
            if _may_be_penalty(table, column):
                yield from _as_chances(table, Choice(table.names, penalty=column))

    def reads(self, choice: Choice) -> bool:
        return choice.penalty is not None

    def read(self, table: Table, choice: Choice) -> Rewards:
        penalties = values.chances(table, choice.values, in_percent(choice), "penalty")
        return np.round(1 - penalties, 15), _names(choice)  # so that 0.7 leaves 0.3, not 0.30000000000000004

    def describe(self, table: Table, choice: Choice) -> str:
        return (
            f"{_each_record(table, choice)} Its chance of a penalty is in {_with_unit(table, choice)}, "
            "and its chance of a reward is 1 minus that."
        )


# Exact readings come before rounded ones, since the first of those that agree is taken.
SHAPES = (ColumnForEachAction(), Counts(), TrialLog(), RewardChances(), PenaltyChances())


def shape_of(choice: Choice) -> Shape:
    return next(shape for shape in SHAPES if shape.reads(choice))


def in_percent(choice: Choice) -> bool:
    return says_percent(choice.values.heading) if choice.percent is None else choice.percent


def scales(table: Table, choice: Choice) -> list[Choice]:
    """A workbook holds 12% as 0.12, so small numbers under a heading with % may be chances already.

    A title with % may be about the numbers, or about anything else.
    """
    column = choice.values
    is_open = table.cells.is_workbook if in_percent(choice) else any(map(says_percent, table.titles))
    if choice.percent is None and is_open and not choice.is_counts:
        numbers = [number(cell) or 0 for cell in column.distinct if "%" not in cell]
        if numbers and max(numbers) <= 1:
            return [replace(choice, percent=False), replace(choice, percent=True)]
    return [choice]


def _as_chances(table: Table, choice: Choice) -> Iterator[Candidate]:
    column = choice.values
    if column not in table.values and not says_reward(column.heading):
        return
    is_headed = column.role in (Role.CHANCE, Role.SUCCESS, Role.PENALTY)
    evidence = Evidence.HEADINGS if is_headed else Evidence.CELLS
    has_trials = any(other.role is Role.TRIALS and other is not column for other in table.values)
    if column.role in (Role.STATISTIC, Role.TRIALS) or _has_repeated_names(table):
        evidence = Evidence.NONE
    elif column.has_outcomes and _may_be_trials(table, column):
        evidence = Evidence.HEADINGS if says_reward(column.heading) and has_trials else Evidence.NONE
    elif says_reward(column.heading):
        evidence = Evidence.HEADED_REWARD
    if column.has_outcomes and choice.name and choice.name.repeats:
        choice = replace(choice, name=None)  # with those names it would be a log
    has_successes = any(other.role is Role.SUCCESS and other is not column for other in table.values)
    may_count = column.role is Role.TRIALS or ((has_trials or has_successes) and column.role is not Role.CHANCE)
    if may_count and column.has_counts and not column.has_outcomes and not in_percent(choice):
        return
    if column.has_chances or in_percent(choice) or "%" in "".join(column.sample) or not column.has_values:
        yield from (Candidate(each, evidence) for each in scales(table, choice))
    elif column.role is Role.CHANCE or says_reward(column.heading) or len(table.values) == 1:
        large = next((cell for cell in column.sample if 1 < (number(cell) or 0) <= 100), None)
        if large and all((number(cell) or 0) <= 100 for cell in column.sample):
            doubt = f"{large} is not from 0 to 1. For a percentage, add %"
            yield Candidate(replace(choice, percent=True), min(evidence, Evidence.HEADINGS), doubt)
        else:
            yield Candidate(choice, min(evidence, Evidence.CELLS))  # reading it names the bad cell


def _are_a_series(headings: list[str]) -> bool:
    """As in 'Ad 1, Ad 2' or 'A, B'. Columns of 0 and 1 with other headings may be a log's action and outcome."""
    if all(len(heading) == 1 for heading in headings):
        return all(ord(later) == ord(earlier) + 1 for earlier, later in pairwise(headings))
    return all(headings) and len({re.sub(r"\d+|(?<![^\W_])\w$|[A-Z]$", "", heading) for heading in headings}) == 1


def _has_repeated_names(table: Table) -> bool:
    """Then a record is hardly an action, unless the heading insists."""
    return bool(table.names and table.names.repeats and not says_name(table.names.heading))


def _may_be_trials(table: Table, outcomes: Column) -> bool:
    """Whether a column of 0 and 1 may be outcomes or rare counts, rather than actions that are sure to win or lose."""
    others = [column for column in table.values if column is not outcomes]
    if any(column is not outcomes for column in table.groups) or any(column.role is Role.TRIALS for column in others):
        return True
    is_headed_chance = outcomes.role is Role.CHANCE or says_reward(outcomes.heading)
    return not is_headed_chance and (outcomes.role is Role.SUCCESS or bool(others))


def _may_be_penalty(table: Table, column: Column) -> bool:
    if column.role in (Role.PENALTY, Role.MAYBE_PENALTY):
        return True
    return not mentions(column.heading, SUCCESSES) and any(mentions(title, PENALTIES) for title in table.titles)


def _exceeds(trials: Column, successes: Column) -> bool:
    pairs = zip(trials.cells[:100], successes.cells, strict=False)
    return not trials.has_outcomes and all((count(tried) or 0) >= (count(won) or 0) for tried, won in pairs)


def _shares_by_name(table: Table, column: Column, trials: Floats, successes: Floats) -> Rewards:
    if "" in column.cells:
        raise table.error("the action's name is missing", column.cells.index(""))
    tidy = {cell: unicodedata.normalize("NFC", " ".join(cell.split())) for cell in column.distinct}
    names = sorted(set(tidy.values()), key=_natural_order)
    numbered = {name: at for at, name in enumerate(names)}
    actions = np.array([numbered[tidy[cell]] for cell in column.cells])
    totals = np.bincount(actions, trials)
    if not totals.all():
        raise table.error(f"has no trials of '{names[totals.argmin()]}', so its chance of a reward is not known")
    return np.bincount(actions, successes) / totals, tuple(names)


def _natural_order(name: str) -> tuple[str, str]:
    """Arm 2 comes before arm 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def _names(choice: Choice) -> tuple[str, ...]:
    return tuple(choice.name.cells) if choice.name else ()


def _each_record(table: Table, choice: Choice) -> str:
    named = f", named in {table.label(choice.name)}" if choice.name else ""
    return f"Each {table.record_word} is an action{named}."


def _with_unit(table: Table, choice: Choice) -> str:
    if in_percent(choice):
        return f"{table.label(choice.values)}, where 1 means 1%"
    return table.label(choice.values) + (", where 1 means 100%" if choice.percent is False else "")
