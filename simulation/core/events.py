"""What happened in a step, as bits. A learner's `tell` returns the first five; the engine adds the rest."""

ASK_AGAIN = 0
STEP_DONE = 1
JUMP = 2
PURSUED_CHANGED = 4
CONVERGED = 8
LIE = 16
SWITCH = 32
WATCH_HIT = 64

_NAMES = {JUMP: "jump", LIE: "lie", SWITCH: "switch", PURSUED_CHANGED: "pursued", CONVERGED: "convergence"}
_NAMES_BY_MASK = [[name for bit, name in _NAMES.items() if mask & bit] for mask in range(WATCH_HIT)]


def event_names(events: int) -> list[str]:
    return _NAMES_BY_MASK[events]
