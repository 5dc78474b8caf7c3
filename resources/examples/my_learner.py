"""A learner to copy and change: a walker that asks one question a step, and now and then doubts its way."""

from simulation.kit import (
    ROOT,
    STEP_DONE,
    Learner,
    Phase,
    Record,
    Records,
    Role,
    depth,
    interval,
    note,
    point_in,
    rate,
    rule,
    uniform,
)

MOVE = 1  # a kind of note; number yours from 1


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    return point_in(s.node, 0.5)


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    origin = s.node
    if uniform(s) < s.doubt:
        s.node = max(origin // 2, ROOT)
    elif origin < 2**s.depth:
        s.node = 2 * origin + answer  # 1 means Right
    s.estimate = point_in(s.node, 0.5)
    note(trace, MOVE, s.node, origin)
    return STEP_DONE


LEARNER = Learner(
    name="doubter",
    title="Doubter",
    problem="line",
    summary="Binary search that sometimes backs up for no reason.",
    parameters=(depth(6), rate("doubt", "δ", 0.4, "The chance of backing up.")),
    ask=ask,
    tell=tell,
    pseudocode=("ask about the midpoint", "with chance δ go up, else down that way"),
    answer_line=1,
    phases={MOVE: Phase(2, lambda n: f"It is now on {interval(n.node)}.", Role.MOVE, ("value", "weight", "branch"))},
)
