"""What happened in a step, as bits. A learner's `tell` returns the first four; the engine adds the rest."""

STEP_DONE = 1
JUMP = 2
PURSUED_CHANGED = 4
CONVERGED = 8
LIE = 16
SWITCH = 32
WATCH_HIT = 64
