"""A run as a row for each step."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simulation.debugger.replay import Replay, finish
from simulation.events import CONVERGED, JUMP, LIE, PURSUED_CHANGED, SWITCH
from simulation.jit import Records
from simulation.tree import levels

EVENT_NAMES = {JUMP: "jump", LIE: "lie", SWITCH: "switch", PURSUED_CHANGED: "pursued", CONVERGED: "convergence"}
_NAMES_BY_MASK = [[name for bit, name in EVENT_NAMES.items() if mask & bit] for mask in range(2 * SWITCH)]
Columns = dict[str, list[Any]]


def event_names(events: int) -> list[str]:
    return _NAMES_BY_MASK[events]


def trace(lane: Replay, after: int, steps: int) -> Iterator[Columns]:
    """Steps `after + 1` to `after + steps`, as columns, a few hundred rows at a time."""
    finish(lane.seek(after))
    for start in range(after, after + steps, lane.recent_span):
        length = min(lane.recent_span, after + steps - start)
        lane.play(start + length)
        yield _columns(lane, lane.samples_around(length - 1))


def _columns(lane: Replay, rows: Records) -> Columns:
    scenario = lane.run.scenario
    if scenario.environment.kind == "actions":
        own = {
            "action": rows["question"].astype(int) + 1,
            "reward": rows["answer"],
            "pursued": np.where(rows["node"], rows["node"] - (1 << scenario.depth) + 1, None),
            "p_best": rows["measure"],
        }
    else:
        own = {
            "queries": rows["queries"],
            "estimate": rows["measure"],
            "target": rows["target"],
            "level": levels(rows["node"]),
        }
    events = [event_names(mask) for mask in rows["events"].tolist()]
    return {"step": rows["step"].tolist(), **{name: column.tolist() for name, column in own.items()}, "events": events}
