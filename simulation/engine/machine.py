"""The memory of one run, laid out for the compiled loops."""

from typing import Any, NamedTuple

import numpy as np

from simulation.core.parameters import MAX_DEPTH
from simulation.core.rules import Record, Records
from simulation.core.tree import Floats, Ids

NEVER = 2**63 - 1
MOST_TIES = 64
Words = np.ndarray[Any, np.dtype[np.uint64]]


def record_type(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    return np.dtype((np.record, list(fields)))


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


# Running totals: the difference between two moments gives a rate or a mean, however far apart they are.
# `padding` counts trials of padding leaves. `error_sum` is over the queries, and the other sums over the steps.
TOTALS = (
    *_fields(int, "step queries rewards padding jumps switches changes"),
    *_fields(float, "estimate_sum target_sum error_sum level_sum"),
)
LAST_STEP = (("question", float), ("answer", int), ("events", int))
RUN = record_type(
    *TOTALS,
    *LAST_STEP,
    ("rng", "u8"),
    *_fields(int, "era era_start target_moved_at switch_every switch_step switch_query script_query script_at"),
    *_fields(int, "converged_step converged_queries result is_right standing"),
    ("entered", int, (MAX_DEPTH + 1,)),
)
SAMPLE = record_type(
    *TOTALS,
    *LAST_STEP,
    ("node", int),
    *_fields(float, "measure target watched"),
    ("levels", "f4", (MAX_DEPTH,)),
)


def best_actions(truth: Floats) -> Ids:
    best = np.full((len(truth), MOST_TIES), -1)
    for row, rewards in zip(best, truth, strict=True):
        ties = np.flatnonzero(rewards == rewards.max())[:MOST_TIES]
        row[: len(ties)] = ties
    return best


class Machine(NamedTuple):
    run: Record
    """The clocks, the environment's state and the totals."""
    s: Record
    """The learner's state."""
    nodes: Records
    visits: Ids
    """A walker's time in each subtree; empty where nobody will look."""
    truth: Floats
    """The environment: a row for each era."""
    best: Ids
    """Actions: for each era, the best and some that tie with it. The row is filled up with -1."""
    script: Ids
    """Answers given by hand, as rows of (query, answer), ending in a row that is never reached."""
    trace: Record
    memory: Words
    """The block that holds `run`, `s`, `nodes` and `visits`. A copy of it is a checkpoint."""
