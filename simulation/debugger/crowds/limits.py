"""How much work a crowd may be."""

from typing import NamedTuple

from simulation.engine.machine import NEVER


class Limits(NamedTuple):
    seconds: float
    """For one answer, roughly. It is turned into a count, so that a picture does not depend on the computer."""
    states: int
    """Of a chain."""
    work_a_tick: int
    """Its states, times the counts of queries that have to be told apart."""
    last_moment: int = NEVER


FOR_PICTURES = Limits(5, 250_000, 500_000)
FOR_PROGRAMS = Limits(100, 1_500_000, 50_000_000)
