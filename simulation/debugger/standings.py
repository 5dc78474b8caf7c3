"""How each learner stands in a race, and who has won it."""

from simulation.core.events import CONVERGED
from simulation.debugger.arrival import PATIENCE, Arrival
from simulation.debugger.snapshot import Convergence, Frame, Snapshot

PLACES = ("1st", "2nd", "3rd", "4th")


def _finish(lane: Snapshot) -> int | None:
    """The queries that it needed to reach the target, or to converge other than wrongly. None if it has not."""
    if lane.arrival:
        return lane.arrival.took
    done = lane.convergence
    return done.queries if done and done.is_right is not False else None


def _finishers(frame: Frame) -> list[tuple[int, int]]:
    """The queries and the index of each lane that has finished, the quickest first."""
    return sorted((took, index) for index, took in enumerate(map(_finish, frame.lanes)) if took is not None)


def _place(frame: Frame, took: int) -> str:
    return PLACES[sum(other < took for other, _ in _finishers(frame))]


def _queries(count: int) -> str:
    return "1 query" if count == 1 else f"{count:,} queries"


def _say_arrival(frame: Frame, arrival: Arrival) -> str:
    where = "back" if arrival.since else "there"
    if arrival.took is not None:
        return f"{_place(frame, arrival.took)}: {where} in {_queries(arrival.took)}"
    return f"not {where} in {_queries(PATIENCE)}" if arrival.is_overdue else f"not {where} yet"


def _say_convergence(frame: Frame, lane: Snapshot, done: Convergence) -> str:
    result = _queries(done.queries)
    if lane.scenario.problem.count:
        result += f", action {done.action + 1}"
    if done.is_right is False:
        return f"{result} ✗ wrong"
    placed = f"{_place(frame, done.queries)}: {result}"
    if done.is_right is None:
        return placed
    return f"{placed} ✓ then, ✗ now" if lane.is_outdated else f"{placed} ✓"


def _say_result(lane: Snapshot, done: Convergence) -> str:
    """Of two futures, neither has a place."""
    action = f", action {done.action + 1}" if lane.scenario.problem.count else ""
    verdicts = {None: "", False: " ✗ wrong", True: " ✓ then, ✗ now" if lane.is_outdated else " ✓"}
    return f"converged at step {done.step:,}{action}{verdicts[done.is_right]}"


def score(frame: Frame, lane: Snapshot) -> str:
    """One short line."""
    has_score = lane.has_truth and lane.step and len(lane.recent)
    so_far = lane.scenario.problem.say_score(lane.recent[-1]) if has_score else f"step {lane.step:,}"
    if lane.arrival:
        return f"{_say_arrival(frame, lane.arrival)}, {so_far}" if has_score else so_far
    if lane.convergence and frame.other:
        return _say_result(lane, lane.convergence)
    if lane.convergence:
        return _say_convergence(frame, lane, lane.convergence)
    return "not converged yet" if lane.scenario.learner.emits & CONVERGED else so_far


def winners(frame: Frame) -> list[int]:
    """The lanes that share the first place, if any has finished."""
    finishers = _finishers(frame)
    return [index for took, index in finishers if took == finishers[0][0]]


def won_at(frame: Frame) -> int:
    """The moment, for a race that has been won."""
    took, first = _finishers(frame)[0]
    arrival = frame.lanes[first].arrival
    return took + (arrival.since if arrival else 0)


def answer(frame: Frame) -> str:
    """Who won, in one sentence; '' if this is no race, or if nobody has."""
    finishers = _finishers(frame)
    if not frame.scenario.is_race or not finishers:
        return ""
    least, first = finishers[0]
    labels = frame.scenario.labels()
    names = [labels[index] for index in winners(frame)]
    lane = frame.lanes[first]
    if lane.arrival:
        feat = "got back to the target first" if lane.arrival.since else "reached the target first"
    elif not frame.has_truth:
        feat = "converged first"
    elif lane.is_outdated:
        feat = "converged first on what was then the best action"
    else:
        feat = "converged first on the best action"
    return f"{' and '.join(names)} {feat}, in {_queries(least)}."
