"""How each learner stands in a race."""

from simulation.core.events import CONVERGED
from simulation.debugger.snapshot import Convergence, Frame, Snapshot


def _judgement(lane: Snapshot, done: Convergence) -> str:
    if done.is_right is None:
        return ""
    if lane.is_outdated:
        return " ✓ then, ✗ now"
    return " ✓" if done.is_right else " ✗ wrong"


def score(frame: Frame, lane: Snapshot) -> str:
    if done := lane.convergence:
        place = 1 + sum(other.convergence.queries < done.queries for other in frame.lanes if other.convergence)
        result = f", action {done.action + 1}" if lane.scenario.problem.count else ""
        return f"{('1st', '2nd', '3rd', '4th')[place - 1]}: {done.queries:,} queries{result}{_judgement(lane, done)}"
    if lane.scenario.learner.emits & CONVERGED:
        return "not converged yet"
    if not lane.has_truth or not lane.step or not len(lane.recent):
        return f"step {lane.step:,}"
    return lane.scenario.problem.say_score(lane.recent[-1])
