"""The share of time that a walker has spent in each subtree since the last switch.

A subtree's time is added up when the walker leaves it, so a step costs only the levels that it crosses. Counts are
stored on top of the step at which the era began: older counts lie below that, so a switch need clear nothing.
"""

from simulation.core.rules import rule
from simulation.core.tree import contains, level
from simulation.engine.machine import Machine


@rule
def follow_walker(m: Machine) -> None:
    run = m.run
    old, new = run.standing, m.s.node
    run.standing = new
    while old != new:
        if old > new:
            m.visits[old] = max(m.visits[old], run.era_start) + run.step - max(run.entered[level(old)], run.era_start)
            old >>= 1
        else:
            new >>= 1
    for below in range(level(old) + 1, level(run.standing) + 1):
        run.entered[below] = run.step


@rule
def time_share(m: Machine, node: int) -> float:
    run = m.run
    if m.visits.size == 0 or run.step == run.era_start:
        return 1.0 if contains(node, m.s.node) else 0.0
    time = max(m.visits[node] - run.era_start, 0)
    if contains(node, run.standing):
        time += run.step - max(run.entered[level(node)], run.era_start)
    return time / (run.step - run.era_start)
