"""The compiled loops that move a crowd on: seed by seed, or as a spread of probability over a chain's states."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.core.records import Bits, Words
from simulation.core.rules import Records, rule
from simulation.core.tree import Floats, Ids
from simulation.engine.answering import chance
from simulation.engine.machine import MOST_TIES, NEVER, Machine
from simulation.engine.stepping import seed_streams, take_steps, take_steps_in_turn
from simulation.engine.tape import copy_words, take_sample
from simulation.environments.declaration import TARGET

IN_MEMORY = -1
IN_BEST = -2
NEGLIGIBLE = 1e-200
"""Smaller chances are dropped, since arithmetic is slow on those that underflow."""


class Patch:
    """A part of a What if, in a form that a compiled loop can apply."""

    at: int
    era: int  # of the truth that is set to `value`; or IN_MEMORY, to set a word of the memory to `word`; or IN_BEST
    place: int
    value: float
    word: Bits


class Trip(NamedTuple):
    """What each seed goes through."""

    fresh: Words
    moments: Ids
    by_queries: bool
    patches: Records
    in_pairs: bool


class Links(NamedTuple):
    """A chain, and room to move a spread along it."""

    questions: Floats
    followers: Ids
    ends_step: NDArray[np.bool_]
    resting: Ids
    """The states between two steps. A spread has a column for each, and a row for each count of queries, in a ring."""
    column: Ids
    nodes: Ids
    """For each column."""
    by_queries: bool
    queries_a_step: int
    """Where all steps are as long, and so one row is enough on the clock of steps; else 0."""
    arrivals: Floats
    """Zeros, in the shape of a spread."""
    masses: Floats
    """Two rows of zeros, which take turns to hold the chances before a query and after it."""
    occupied: Ids
    """For each of those rows, the states that have a chance."""


@rule
def _apply(m: Machine, patch: Patch) -> None:
    if patch.era == IN_MEMORY:
        m.memory[patch.place] = patch.word
    elif patch.era == IN_BEST:
        m.best[patch.place // MOST_TIES, patch.place % MOST_TIES] = int(patch.value)
    else:
        m.truth[patch.era, patch.place] = patch.value


def follow_seeds(
    machines: tuple[Machine, Machine],
    trip: Trip,
    first_seed: int,
    starts: Words,
    ends: Words,
    nodes: NDArray[np.int32],
    samples: Records,
) -> None:
    """Takes a seed for each row of `nodes` through the trip. `starts`, `ends` and `samples` may have no rows."""
    width = 2 if trip.in_pairs else 1
    for first in range(0, len(nodes), width):
        count = min(width, len(nodes) - first)
        for at in range(count):
            copy_words(starts[first + at] if len(starts) else trip.fresh, machines[at].memory)
            if not len(starts):
                seed_streams(machines[at], first_seed + first + at)
        patched = 0
        point = 0
        while point < trip.moments.size:
            is_patch_due = patched < trip.patches.size and trip.patches[patched].at < trip.moments[point]
            goal = trip.patches[patched].at if is_patch_due else trip.moments[point]
            if count == 2:
                take_steps_in_turn(machines[0], machines[1], goal, 0)
            else:
                take_steps(machines[0], NEVER if trip.by_queries else goal, goal if trip.by_queries else NEVER, 0, None)
            for at in range(count):
                if is_patch_due:
                    _apply(machines[at], trip.patches[patched])
                else:
                    nodes[first + at, point] = machines[at].s.node
                    if len(samples):
                        take_sample(machines[at], samples[first + at, point], 0)
            patched += is_patch_due
            point += not is_patch_due
        for at in range(count if len(ends) else 0):
            copy_words(machines[at].memory, ends[first + at])


@rule
def _set_era(m: Machine, step: int, query: int) -> None:
    if m.run.switch_every:
        clock = query if m.run.switch_step == NEVER else step
        m.run.era = clock // m.run.switch_every % m.truth.shape[0]


@rule
def _flow_one_step(m: Machine, links: Links, leaving: Floats, arrivals: Floats, step: int, query: int) -> None:
    """Empties one row of a spread into the rows at which its steps end."""
    count = 0
    for column in range(leaving.size):
        if leaving[column] > NEGLIGIBLE:
            links.masses[0, links.resting[column]] = leaving[column]
            links.occupied[0, count] = links.resting[column]
            count += 1
        leaving[column] = 0
    asked = 0
    while count:
        _set_era(m, step, query + asked)
        row = (query + asked + 1) % len(arrivals)
        before = asked % 2
        after = 1 - before
        still_asking = 0
        for at in range(count):
            state = links.occupied[before, at]
            mass = links.masses[before, state]
            links.masses[before, state] = 0
            point = links.questions[state]
            true_answer = int(m.truth[m.run.era, TARGET] >= point)
            truthfulness = chance(m, point)
            for answer in range(2):
                share = mass * (truthfulness if answer == true_answer else 1 - truthfulness)
                follower = links.followers[state, answer]
                if links.ends_step[state, answer]:
                    arrivals[row, links.column[follower]] += share
                elif share > NEGLIGIBLE:
                    if links.masses[after, follower] == 0:
                        links.occupied[after, still_asking] = follower
                        still_asking += 1
                    links.masses[after, follower] += share
        count = still_asking
        asked += 1


def flow(m: Machine, links: Links, spread: Floats, first: int, last: int, patches: Records, by_node: Floats) -> None:
    """Moves `spread` from one moment to another. `by_node` gets a row for each, ends included, unless it has none."""
    rows, columns = spread.shape
    patched = 0
    for moment in range(first, last + 1):
        for row in range(rows if len(by_node) else 0):
            for column in range(columns):
                by_node[moment - first, links.nodes[column]] += spread[row, column]
        if moment == last:
            return
        while patched < patches.size and patches[patched].at <= moment:
            _apply(m, patches[patched])
            patched += 1
        # On the clock of queries only those walkers set out whose last step ends just now.
        first_row = moment % rows if links.by_queries else 0
        for row in range(first_row, first_row + 1 if links.by_queries else rows):
            query = moment if links.by_queries else row + moment * links.queries_a_step
            _flow_one_step(m, links, spread[row], spread if links.by_queries else links.arrivals, moment, query)
        for row in range(0 if links.by_queries else rows):
            for column in range(columns):
                spread[row, column] = links.arrivals[row, column]
                links.arrivals[row, column] = 0
