"""The plots that can be drawn from a run's samples. A problem lists the names of its own in `plots`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gui.plots.ticks import rounded_up
from gui.theme.palette import Theme
from simulation.core.rules import Records
from simulation.core.tree import Floats, levels
from simulation.debugger.snapshot import Snapshot
from simulation.scenario import Scenario

RATE_WINDOW = 30


def _averaged(rows: Records, total: str, instant: Floats, clock: str = "step") -> Floats:
    """Where samples lie several steps apart, the mean since the one before: single values would alias."""
    steps = np.diff(rows["step"])
    if not steps.size or steps.max() <= 1:
        return instant
    means = np.diff(rows[total]) / np.maximum(np.diff(rows[clock]), 1)
    return np.append(instant[0], np.where(steps > 1, means, instant[1:]))


def _estimate(rows: Records, lane: Snapshot) -> Floats:
    return _averaged(rows, "estimate_sum", rows["measure"])


def _target(rows: Records, lane: Snapshot) -> Floats:
    return _averaged(rows, "target_sum", rows["target"])


def error_floor(depth: int) -> float:
    return 2.0 ** -(depth + 4)


def _log_error(rows: Records, lane: Snapshot) -> Floats:
    error = _averaged(rows, "error_sum", np.abs(rows["measure"] - rows["target"]), "queries")
    return np.log10(np.maximum(error, error_floor(lane.scenario.depth)))


def _depth(rows: Records, lane: Snapshot) -> Floats:
    return _averaged(rows, "level_sum", levels(rows["node"]).astype(float))


def _reward_rate(rows: Records, lane: Snapshot) -> Floats:
    """Over the last RATE_WINDOW samples, or as many as there are. Trials of padding are left out."""
    earlier = np.maximum(np.arange(len(rows)) - RATE_WINDOW, 0)
    trials = rows["step"] - rows["padding"]
    tried = trials - trials[earlier]
    return np.where(tried >= 3, (rows["rewards"] - rows["rewards"][earlier]) / np.maximum(tried, 1), np.nan)


def _threshold(rows: Records, lane: Snapshot) -> Floats:
    return np.full(len(rows), lane.values.get("threshold", np.nan))


Reader = Callable[[Records, Snapshot], Floats]


class Kind(NamedTuple):
    title: str
    curve: Reader
    """One value for each sample."""
    span: Callable[[int], tuple[float, float]] | None = lambda depth: (0, 1)
    """The ends of the vertical axis, for a tree of this depth. With None, the axis grows to hold the curves."""
    ink: Callable[[Theme], str] = lambda theme: theme.weight
    """The colour of a lone learner's curve. In a race, each learner has its own."""
    reference: Reader | None = None
    """A dashed line to compare the curve with. It is left out where it is NaN."""
    reference_name: str = ""
    needs_truth: bool = False
    """The curve is made from the truth, so the plot says 'hidden' while that is."""
    runs_downwards: bool = False
    has_whole_ticks: bool = False
    is_logarithmic: bool = False
    """The curve and the span are exponents of ten."""
    is_per_level: bool = False
    """The curve has a column for each level, and is drawn only for the learner in focus."""
    marks_jumps: bool = False
    is_on_axis: bool = False
    """Its values are those that the scenario's axis labels: points of the line, or rewards."""


def _walkers_ink(theme: Theme) -> str:
    return theme.active


KINDS = {
    "estimate": Kind(
        "Estimate", _estimate, ink=_walkers_ink, reference=_target, reference_name="target", is_on_axis=True
    ),
    "error": Kind(
        "Error",
        _log_error,
        span=lambda depth: (np.log10(error_floor(depth)), 0),
        ink=_walkers_ink,
        needs_truth=True,
        is_logarithmic=True,
    ),
    "depth": Kind(
        "Depth",
        _depth,
        span=lambda depth: (0, depth),
        ink=_walkers_ink,
        runs_downwards=True,
        has_whole_ticks=True,
        marks_jumps=True,
    ),
    "best": Kind("Chance of trying the best action", lambda rows, lane: rows["measure"], needs_truth=True),
    "levels": Kind(
        "Most probable path",
        lambda rows, lane: rows["levels"][:, : lane.scenario.depth],
        span=lambda depth: (0.5, 1),
        reference=_threshold,
        reference_name="threshold",
        is_per_level=True,
    ),
    "reward": Kind(
        "Reward rate",
        _reward_rate,
        reference=lambda rows, lane: rows["target"],
        reference_name="best possible",
        is_on_axis=True,
    ),
}


def title_of(kind: Kind, scenario: Scenario) -> str:
    axis = scenario.axis
    words = axis.unit if scenario.problem.count else axis.title
    if kind.is_logarithmic and axis.has_own_ends:
        return f"{kind.title}, as a share of the line"
    return f"{kind.title}: {words}" if words and kind.is_on_axis else kind.title


def span_of(curves: list[Floats]) -> tuple[float, float]:
    """Round ends for an axis that holds them all."""
    values = np.concatenate([curve.ravel() for curve in curves])
    values = values[np.isfinite(values)]
    lowest = values.min(initial=0)
    return -rounded_up(-lowest) if lowest else 0, rounded_up(values.max(initial=1))


def past_of(lane: Snapshot) -> Records:
    """The run's samples from its start to the last step that shows whole."""
    whole = lane.whole
    recent = lane.recent
    earlier = whole[: whole["step"].searchsorted(recent["step"][-1])] if len(recent) else whole[:0]
    return np.frombuffer(earlier.tobytes() + recent[-1:].tobytes(), whole.dtype)


def corners_of(y: Floats) -> np.ndarray:
    """Which points a line needs that is mostly level."""
    return (np.abs(np.diff(y, prepend=-1)) > 1e-9) | (np.abs(np.diff(y, append=-1)) > 1e-9)


def thinned(x: Floats, y: Floats, most: int) -> tuple[Floats, Floats]:
    """At most about `most` points, with the ends and each stretch's extremes kept."""
    if len(x) <= most:
        return x, y
    group = -(-2 * len(x) // most)
    whole = len(x) // group * group
    blocks = y[:whole].reshape(-1, group)
    starts = np.arange(0, whole, group)
    picked = np.unique(np.concatenate([[0, len(x) - 1], starts + blocks.argmin(1), starts + blocks.argmax(1)]))
    return x[picked], y[picked]
