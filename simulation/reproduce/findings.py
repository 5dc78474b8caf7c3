"""What the report is made of, and how its verdicts are worded."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from resources import ROOT
from simulation.core.parameters import Values
from simulation.experiments.chart import Chart
from simulation.experiments.ensemble import Ensemble
from simulation.experiments.lab import Lab
from simulation.experiments.noise import Answer, Estimate, all_of
from simulation.files.toml import read_toml
from simulation.scenario import Scenario

MATCHES = "matches"
DIFFERS = "differs"
UNDECIDED = "undecided"
QUALITATIVE = "qualitative"
NOT_COMPARABLE = "not comparable"
VERDICTS = {Answer.YES: MATCHES, Answer.NO: DIFFERS, Answer.UNSURE: UNDECIDED}
FEWEST_RUNS = 10
"""With fewer, runs that happen to agree would make an interval look narrow."""


@cache
def published() -> Values:
    return read_toml(ROOT / "published.toml")


@dataclass(frozen=True)
class Row:
    case: str
    answer: Answer | None = None
    """Whether the publication is borne out. None where there is nothing to compare."""
    published: float | None = None
    ours: Estimate | None = None
    exact: float | None = None
    remark: str = ""
    ensemble: Ensemble | None = None
    is_claim: bool = False

    @property
    def verdict(self) -> str:
        if self.answer is None:
            return NOT_COMPARABLE
        return QUALITATIVE if self.is_claim else VERDICTS[self.answer]

    @property
    def finding(self) -> str:
        """The verdict, or for a claim its outcome."""
        return self.answer.value if self.answer and self.is_claim else self.verdict


@dataclass(frozen=True)
class Section:
    title: str
    method: str
    rows: Sequence[Row]
    charts: Sequence[Chart] = field(default=())

    def tally(self) -> str:
        return ", ".join(f"{count} {finding}" for finding, count in Counter(row.finding for row in self.rows).items())


@dataclass(frozen=True)
class Bench:
    """A lab, and what share of the full number of runs to spend."""

    lab: Lab
    effort: float

    def runs(self, full: int) -> int:
        return max(round(full * self.effort), FEWEST_RUNS)

    def ensembles(self, scenarios: Sequence[Scenario], runs: int, curve: bool = False) -> list[Ensemble]:
        return self.lab.fill([Ensemble(scenario, self.runs(runs), curve=curve) for scenario in scenarios])


def effort_note(effort: float) -> str:
    """Empty at the usual effort."""
    if effort < 1:
        return (
            f"Reduced effort ({effort:g}): each case had {100 * effort:g}% of its usual runs, but at least "
            f"{FEWEST_RUNS}. Intervals are wider, so more verdicts may be left open."
        )
    if effort > 1:
        return f"Raised effort ({effort:g}): each case had {effort:g} times its usual runs."
    return ""


def claim(case: str, answer: Answer, remark: str = "") -> Row:
    """For a statement that was published without numbers."""
    return Row(case, answer, remark=f"{answer.value.capitalize()}. {remark}".strip(), is_claim=True)


def claim_in_parts(case: str, parts: Mapping[str, Answer], remark: str = "") -> Row:
    """For a statement about several cases. Where they disagree, the remark says which is which."""
    openings = {Answer.YES: "Borne out for", Answer.NO: "Contradicted for", Answer.UNSURE: "Too close to tell for"}
    sentences = []
    if len(set(parts.values())) > 1:
        for answer, opening in openings.items():
            if names := [name for name in parts if parts[name] is answer]:
                sentences.append(f"{opening} {'; '.join(names)}.")
    return claim(case, all_of(parts.values()), " ".join([*sentences, remark]))
