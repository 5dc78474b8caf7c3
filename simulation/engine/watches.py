"""Conditions on a node that the stepping loop tests after every step."""

from simulation.core.records import record_type
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import contains
from simulation.engine.machine import Machine
from simulation.engine.readings import branch, value

TRIED, ENTERS, LEAVES, VALUE_CROSSES, BRANCH_CROSSES, AT_STEP = range(6)
WATCH = record_type(("kind", int), ("node", int), ("bound", float), ("held", int), ("fired", int))


@rule
def _holds(m: Machine, watch: Record) -> bool:
    if watch.kind == TRIED:
        return contains(watch.node, (1 << m.s.depth) + int(m.run.question))
    if watch.kind == AT_STEP:
        return m.run.step == watch.node
    if watch.kind == VALUE_CROSSES:
        return value(m, watch.node) >= watch.bound
    if watch.kind == BRANCH_CROSSES:
        return branch(m, watch.node) >= watch.bound
    return m.s.node == watch.node


@rule
def any_fires(m: Machine, watches: Records) -> bool:
    """Whether a condition is met by the change since the last call."""
    fired = False
    for at in range(watches.size):
        watch = watches[at]
        now = _holds(m, watch)
        before = watch.held != 0
        watch.held = now
        if watch.kind in (TRIED, AT_STEP):
            watch.fired = now
        else:
            watch.fired = now != before and watch.kind != (LEAVES if now else ENTERS)
        fired |= watch.fired != 0
    return fired
