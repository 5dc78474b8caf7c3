"""The rule without a simulated environment: one question and one answer at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.core.records import Words
from simulation.core.tree import Floats, Ids
from simulation.engine.machine import Machine
from simulation.engine.stepping import ask, tell
from simulation.engine.tape import copy_words

Bytes = NDArray[np.uint8]


def ask_once(m: Machine) -> Any:
    return ask(m)


def tell_once(m: Machine, answer: int) -> int:
    return tell(m, answer)


def branch_out(
    m: Machine,
    own: Words,
    states: Words,
    questions: Floats,
    followers: Words,
    events: Ids,
    nodes: Bytes,
    first_nodes: Bytes,
) -> bool:
    """For each state of a learner, its question, and what it becomes on either answer.

    `own` is `m.s` as words, and `nodes` is `m.nodes` as bytes. Returns False as soon as the rule changes those.
    """
    for at in range(len(states)):
        for answer in range(2):
            copy_words(states[at], own)
            questions[at] = ask(m)
            events[at, answer] = tell(m, answer)
            copy_words(own, followers[at, answer])
            for place in range(nodes.size):
                if nodes[place] != first_nodes[place]:
                    return False
    return True
