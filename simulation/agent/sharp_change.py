"""Doubts about a learner that looks for a sharp change between two unknown rates."""

from collections.abc import Callable

from simulation.agent.evidence import Evidence
from simulation.run import Run

GRADUAL_LEAVES = 0.5
"""A response curve of this width takes about two leaves to turn."""
CLEAR_LOG_ODDS = 1.0
LIKELY = 0.6
DEFAULTS = {"threshold": 0.999}
"""At the learner's own 0.95, one search in fifty names a wrong place, and an agent has no truth to show that."""
ADVICE = "Widen `between`, and check that True means 'the target is at or above this point'."


def looks_gradual(run: Run, evidence: Evidence) -> bool:
    """Whether a smooth response curve explains the answers better than a sharp change does."""
    if not run.learner.learns_both_rates:
        return False
    width = GRADUAL_LEAVES / 2**run.scenario.depth
    return bool(evidence.log_chance(width) > run.machine.s.log_chance + CLEAR_LOG_ODDS)


def doubt(run: Run, evidence: Evidence, as_given: Callable[[float], float]) -> str | None:
    beliefs = run.leaves()["value"]
    threshold = run.scenario.values["threshold"]
    if run.machine.s.no_change > LIKELY:
        return f"So far the answers look alike wherever it asks. There may be no change inside the range. {ADVICE}"
    for end, belief in ((0.0, beliefs[0]), (1.0, beliefs[-1])):
        if belief > LIKELY:
            return f"The answers put the change at or beyond {as_given(end):g}, the end of the range. {ADVICE}"
    if looks_gradual(run, evidence):
        return "The answers seem to change gradually, and this learner expects a sharp change. Use bayes-tree."
    if beliefs.max() < threshold:
        return f"It has not located the change yet: its likeliest leaf holds {beliefs.max():.1%} of its belief."
    return None
