"""What the report is made of, and how a verdict is reached."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from resources import ROOT
from simulation.experiments.ensemble import Z_95, Ensemble
from simulation.experiments.lab import Lab
from simulation.files import read_toml
from simulation.parameters import Values
from simulation.scenario import Scenario

MATCHES, DIFFERS, QUALITATIVE, NOT_COMPARABLE = "matches", "differs", "qualitative", "not comparable"


@cache
def published() -> Values:
    return read_toml(ROOT / "published.toml")


@dataclass(frozen=True)
class Row:
    case: str
    verdict: str
    published: float | None = None
    ours: float | None = None
    margin: float | None = None
    """Half the width of the 95% interval of ours."""
    exact: float | None = None
    remark: str = ""
    ensemble: Ensemble | None = None


class Series(NamedTuple):
    name: str
    x: Any
    y: Any
    style: str = "line"
    """line, dashed or dots. A dashed series takes the colour of the one before it."""


class Chart(NamedTuple):
    x_label: str
    y_label: str
    series: Sequence[Series]


@dataclass(frozen=True)
class Section:
    title: str
    method: str
    rows: Sequence[Row]
    charts: Sequence[Chart] = field(default=())

    def tally(self) -> str:
        return ", ".join(f"{count} {verdict}" for verdict, count in Counter(row.verdict for row in self.rows).items())


@dataclass(frozen=True)
class Bench:
    """A lab, and what share of the full number of runs to spend."""

    lab: Lab
    effort: float

    def runs(self, full: int) -> int:
        return max(round(full * self.effort), 2)

    def ensembles(self, scenarios: Sequence[Scenario], runs: int, curve: bool = False) -> list[Ensemble]:
        return self.lab.fill([Ensemble(scenario, self.runs(runs), curve=curve) for scenario in scenarios])


def mean_and_margin(values: Any) -> tuple[float, float]:
    if len(values) < 2:
        return math.nan, math.nan
    return float(np.mean(values)), Z_95 * float(np.std(values, ddof=1)) / math.sqrt(len(values))


def verdict(holds: object) -> str:
    return MATCHES if holds else DIFFERS


def claim(case: str, holds: object, remark: str = "") -> Row:
    """For a statement that was published without numbers."""
    return Row(case, QUALITATIVE, remark=f"{'Holds' if holds else 'Does not hold'}. {remark}".strip())
