"""A page may take over an earlier page's scenario, seed and speed. An edit must not change what it gets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from simulation.core.parameters import Values
from simulation.teaching.drafting.source import values_of, with_value
from simulation.teaching.lesson import has_scenario


class Run(NamedTuple):
    """The keys that a page would need if it stood alone. None is a key left out."""

    scenario: Any = None
    seed: Any = None
    speed: Any = None

    def on(self, table: Values) -> "Run":
        """What a page shows that comes after this."""
        earlier = Run() if "scenario" in table else self
        return earlier._replace(**{key: table[key] for key in self._fields if key in table})

    def as_table(self) -> Values:
        return {key: value for key, value in self._asdict().items() if value is not None}


def runs_of(pages: Sequence[str]) -> list[Run | None]:
    """None for a page of text alone."""
    runs: list[Run | None] = []
    earlier = Run()
    for table in map(values_of, pages):
        earlier = earlier.on(table)
        runs.append(earlier if has_scenario(table) else None)
    return runs


def showing(pages: Sequence[str], runs: Sequence[Run | None]) -> tuple[str, ...]:
    """The pages, with as few keys added as make each show its run."""
    mended = []
    earlier = Run()
    for page, run in zip(pages, runs, strict=True):
        mended.append(_showing(page, run, earlier) if run else page)
        earlier = earlier.on(values_of(mended[-1]))
    return tuple(mended)


def _showing(page: str, run: Run, earlier: Run) -> str:
    keys = ("seed",) if "experiment" in values_of(page) else ("seed", "speed")  # an experiment has no speed
    shown = earlier.on(values_of(page))
    takes_too_much = any(getattr(run, key) is None and getattr(shown, key) is not None for key in keys)
    if shown.scenario != run.scenario or takes_too_much:
        page = with_value(page, ("scenario",), run.scenario)
    for key in keys:
        if getattr(earlier.on(values_of(page)), key) != getattr(run, key):
            page = with_value(page, (key,), getattr(run, key))
    return page if has_scenario(values_of(page)) else with_value(page, ("start",), 0)
