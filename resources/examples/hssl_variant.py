"""HSSL with one line changed: it goes down only when all three answers agree with each other."""

from dataclasses import replace

from simulation.kit import ASK_AGAIN, HSSL, JUMP, Record, Records, rule, walk

TABLE = walk.decision_table(left=("RLL",), right=("RRL",))  # HSSL also takes RLR to the left, and LRL to the right
LEVELS_UP = 1


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    if not walk.has_three_answers(s, answer, trace):
        return ASK_AGAIN
    way = walk.look_up(s, TABLE, trace)
    return walk.move(s, way, LEVELS_UP, trace)


LEARNER = replace(
    HSSL,
    name="strict-hssl",
    title="Strict HSSL",
    summary="Backs up whenever the answers contradict each other.",
    tell=tell,
    moves=walk.moves_by(TABLE, LEVELS_UP),
    table=walk.table_rows(TABLE),
    emits=JUMP if LEVELS_UP > 1 else 0,
    caution=None,
)
