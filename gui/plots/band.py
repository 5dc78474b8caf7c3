"""The band behind a plot's curve: where most other seeds are."""

from typing import NamedTuple

import numpy as np

from gui.plots.series import Kind
from simulation.core.tree import Floats
from simulation.debugger.crowds.bands import Band
from simulation.debugger.snapshot import Snapshot

SHARE = 0.8
NAME = f"{SHARE:.0%} of seeds"


class Edges(NamedTuple):
    x: Floats
    low: Floats
    high: Floats

    def between(self, start: float, end: float, most: int) -> "Edges":
        """With at most about `most` points. Each stands for its neighbours too, and is as wide as their mean."""
        kept = slice(self.x.searchsorted(start), self.x.searchsorted(end, "right"))
        x, low, high = (column[kept] for column in self)
        if len(x) <= most:
            return Edges(x, low, high)
        firsts = np.arange(0, len(x), -(-len(x) // most))
        sizes = np.diff(firsts, append=len(x))
        return Edges(*(np.add.reduceat(column, firsts) / sizes for column in (x, low, high)))


def edges_of(band: Band, kind: Kind, lane: Snapshot) -> Edges:
    """Each seed's curve is made as the plot's own is. Of a curve for each level, the root's is taken."""
    if not len(band.samples):
        return Edges(*np.zeros((3, 0)))
    curves = np.array([kind.curve(rows, lane) for rows in band.samples], float)
    if kind.is_per_level:
        curves = curves[:, :, 0]
    known = np.isfinite(curves).all(axis=0)
    ordered = np.sort(curves[:, known], axis=0)
    outside = round(len(ordered) * (1 - SHARE) / 2)
    return Edges(band.moments[known].astype(float), ordered[outside], ordered[-1 - outside])
