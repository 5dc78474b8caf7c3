"""Whether a learner on the line is seen to have narrowed the target down, and is not just near it by luck."""

import math

import numpy as np

from simulation.core.tree import leaf_holding, level
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Snapshot

WIDEST = 2.5
"""Tolerances, for an interval. So an eighth of the line will do for the usual twentieth."""
LEAST_BELIEF = 0.8
LINGERING = 2
"""A walk along the line must have stayed this many times as long as it takes to pass through."""
PIECES_A_TOLERANCE = 8


def has_narrowed_down(lane: Snapshot, session: Session, tolerance: float) -> bool:
    """The tolerance is a share of the line."""
    learner = lane.scenario.learner
    if learner.probability:
        return _weight_nearby(lane, session, tolerance) >= LEAST_BELIEF
    if lane.spans:
        lows, highs, _ = zip(*lane.spans, strict=True)
        return bool(max(highs) - min(lows) <= WIDEST * tolerance)
    if learner.shape == "tree":
        return 0.5 ** level(lane.node) <= WIDEST * tolerance
    places = 1 + 2 * tolerance * (1 << lane.scenario.depth)
    return _weight_nearby(lane, session, tolerance) * lane.step >= LINGERING * places


def _weight_nearby(lane: Snapshot, session: Session, tolerance: float) -> float:
    """The learner's belief, or else its share of time, within the tolerance of its estimate."""
    depth = min(max(math.ceil(math.log2(PIECES_A_TOLERANCE / tolerance)), 0), lane.scenario.depth)
    first = leaf_holding(max(lane.estimate - tolerance, 0), depth)
    last = leaf_holding(min(lane.estimate + tolerance, 1), depth)
    return float(session.lane.run.read(np.arange(first, last + 1))["weight"].sum())
