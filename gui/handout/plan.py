"""Which moments of a stretch get a picture, which steps are shown by phase, and which are animated."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gui.handout.stretch import Stretch
from simulation.core.events import JUMP
from simulation.core.work import Work
from simulation.debugger.breakpoints import Alarm, Breakpoint, possible_kinds
from simulation.debugger.session import Session

FAST = 100
"""Steps a second, from which nobody follows single ones."""
ANIMATED_UP_TO = 8
"""Steps a second. Jumps are animated at any speed."""
JUMP_PICTURES = 9
MOVE_PICTURES = 5
BETWEEN_COST = 0.3
"""Of a picture on the way, against one with its numbers and its words."""
FEWEST_FIRST_STEPS = 2
LEEWAY = 1.3
"""A run may take this many times its pictures, if it then lacks no step."""
SHORT_RUN = 70
"""Steps. In homework, such a run keeps them all."""
LEAD_UP = 10
"""In homework, a longer run keeps so many of its last steps."""
PHASED_AT_EACH_END = 2
"""Steps, in homework."""


class Step(NamedTuple):
    moment: int
    previous: int
    phases: int
    is_jump: bool


class Take(NamedTuple):
    step: Step
    has_phases: bool
    between: int
    """Pictures on the way to it."""


class Plan(NamedTuple):
    takes: list[Take]
    complete_to: int | None
    """If steps are left out: the moment up to which none is."""

    @property
    def lacks_phases(self) -> bool:
        return not all(take.has_phases for take in self.takes[1:])


def plan(stretch: Stretch, pictures: int) -> Work[Plan]:
    """With about so many pictures."""
    session = stretch.recording.session()
    speed = stretch.recording.scenario.speed
    room = max(int(pictures * (0.88 if speed >= FAST else 0.55)), 2 * FEWEST_FIRST_STEPS)
    end = stretch.end.moment
    steps = [(yield from _step_at(session, stretch.start))]
    most_steps = max(room, LEEWAY * pictures, SHORT_RUN if stretch.is_homework else 0)
    while steps[-1].moment < end and len(steps) <= most_steps:
        steps.append((yield from _step_at(session, min((yield from _next_end(session)), end))))
    moments = {stretch.opening.moment, stretch.rest.moment, end}
    if steps[-1].moment < end:
        del steps[max(room // (30 if speed >= FAST else 3), FEWEST_FIRST_STEPS) + 1 :]
        complete_to = steps[-1].moment
        moments |= yield from _events(stretch, session, complete_to, room // (30 if speed >= FAST else 8))
        moments |= yield from _before(session, stretch.rest.moment, LEAD_UP if stretch.is_homework else 1)
        even = max(room - len(steps) - len(moments), LEAD_UP if stretch.is_homework else 2)
        moments |= set(np.linspace(complete_to, end, even + 1).round().astype(int).tolist())
    for moment in sorted(moments - {step.moment for step in steps}):
        if stretch.start < moment <= end:
            steps.append((yield from _step_at(session, moment)))
    steps.sort()
    if (phase := stretch.end.phase) is not None:  # what the last step goes on to do must leave no trace
        steps[-1] = steps[-1]._replace(phases=phase + 1, is_jump=False)
    gaps = (before.moment for before, step in pairwise(steps) if step.previous > before.moment)
    return Plan(_in_detail(stretch, steps, pictures - len(steps)), next(gaps, None))


def _before(session: Session, moment: int, count: int) -> Work[set[int]]:
    """The ends of so many steps."""
    found = set()
    for _ in range(count):
        moment = (yield from _step_at(session, moment)).previous
        found.add(moment)
    return found


def _next_end(session: Session) -> Work[int]:
    """Of a step of the learner in focus. In a race, that can be several queries on."""
    yield from session.seek(session.now + 1)
    return max(session.lane.clock, session.now)


def _step_at(session: Session, moment: int) -> Work[Step]:
    yield from session.seek(moment)
    yield 0
    lane = session.lane
    is_jump = any(each.samples_around(0)["events"][-1] & JUMP for each in session.lanes)
    return Step(moment, lane.previous, len(lane.run.notes) if moment else 0, is_jump)


def _events(stretch: Stretch, session: Session, start: int, most: int) -> Work[set[int]]:
    """Of each kind, at most so many from all over the run, each with the moment before it."""
    end = stretch.end.moment
    lane = session.lane
    kinds = {"jump", "pursued"}
    found = set()
    if not stretch.hides_truth:  # or the choice of moments would tell when the truth moves
        kinds.add("switch")
        found |= {each.at + 1 for each in stretch.recording.interventions[:most]}
    found |= {each.at for each in stretch.recording.bookmarks[:most]}
    for kind in sorted(kinds.intersection(possible_kinds(lane.scenario))):
        for low, high in pairwise(np.linspace(start, end, most + 1).astype(int).tolist()):
            yield from session.seek(low)
            moment, hit = yield from lane.find_next(Alarm.of([Breakpoint(kind)]), high)
            if hit and moment <= end:
                found |= {moment, (yield from _step_at(session, moment)).previous}
    yield from session.seek(end)
    return found | {each.converged_at for each in session.lanes if each.converged_at}


def _in_detail(stretch: Stretch, steps: list[Step], spare: float) -> list[Take]:
    """The spare pictures go to the steps that matter most, then to jumps, and then to the earliest steps."""
    following = [step for before, step in pairwise(steps) if step.previous <= before.moment]
    stops = {stretch.opening.moment, stretch.rest.moment}
    phased = {*following[:1], *(step for step in following if step.moment in stops)}
    if stretch.is_homework:
        phased.update(following[:PHASED_AT_EACH_END], following[-PHASED_AT_EACH_END:])
    spare -= sum(step.phases for step in phased)
    between = {}
    jumps = [step for step in following if step.is_jump]
    for step in jumps[: max(int(0.5 * spare / (BETWEEN_COST * JUMP_PICTURES)), 1)]:
        between[step] = JUMP_PICTURES
        spare -= BETWEEN_COST * JUMP_PICTURES
    is_slow = stretch.recording.scenario.speed <= ANIMATED_UP_TO
    for step in following if is_slow else ():
        if step not in between and (len(between) * BETWEEN_COST * MOVE_PICTURES < spare or step in phased):
            between[step] = MOVE_PICTURES
            spare -= BETWEEN_COST * MOVE_PICTURES
    for step in (step for step in following if step not in phased):
        if step.phases > spare:
            break
        phased.add(step)
        spare -= step.phases
    return [Take(step, step in phased, between.get(step, 0)) for step in steps]
