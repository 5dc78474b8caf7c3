from itertools import product

import numpy as np
import pytest

from simulation.core.notes import TRACE, Role, note, read_notes
from simulation.core.tree import ROOT, point_in
from simulation.learners import LEARNERS
from simulation.learners.hssl import TABLE
from simulation.learners.shared import walk
from simulation.learners.shared.reasons import reason

INNER = 5
WAYS = ("left", "right", "up")


def said(name, node, answers):
    phases = LEARNERS[name].phases
    trace = np.zeros(1, TRACE)[0]
    trace.on = 1
    note(trace, walk.DECIDE, node, TABLE[answers], answers)
    assert phases[walk.DECIDE].role is Role.TABLE
    return phases[walk.DECIDE].say(read_notes(trace, phases)[0])


def test_hssl_gives_a_reason_for_each_of_the_eight_answers():
    left_clash = "contradict each other: nothing is left of the left end and right of the midpoint"
    right_clash = "contradict each other: nothing is left of the midpoint and right of the right end"
    assert [said("hssl", INNER, answers).removeprefix("The answers ") for answers in range(8)] == [
        "LLL put the target left of this interval, so the table says go up.",
        f"LLR {right_clash}, so the table says go up.",
        f"LRL {left_clash}. The table trusts the last two, and says go right.",
        f"LRR {left_clash}, so the table says go up.",
        "RLL put the target between the left end and the midpoint, so the table says go left.",
        f"RLR {right_clash}. The table trusts the first two, and says go left.",
        "RRL put the target between the midpoint and the right end, so the table says go right.",
        "RRR put the target right of this interval, so the table says go up.",
    ]


@pytest.mark.parametrize("node", [ROOT, 2, 3, INNER, 16, 21, 31])
def test_a_reason_is_true_wherever_the_walker_stands_and_whatever_its_table(node):
    points = [point_in(node, share) for share in (0, 0.5, 1)]
    for answers, way in product(map(walk.spell, range(8)), WAYS):
        text = reason(node, answers, way, "The answers")
        fits = [x for x in np.arange(-1, 2, 1 / 64) if "".join("LR"[int(x >= at)] for at in points) == answers]
        assert text.endswith(f"go {way}.")
        assert ("contradict" in text) == (not fits)
        assert ("cannot be" in text) == (bool(fits) and not any(0 <= x < 1 for x in fits))
        is_inside = bool(fits) and points[0] <= fits[0] < points[2]
        follows = WAYS[int(fits[0] >= points[1])] if is_inside else "up"
        assert (", so " in text) == (way == follows)


@pytest.mark.parametrize("name", ["la-hssl", "la-hssl-jumps"])
def test_automata_go_by_their_preferences_and_not_by_the_answers(name):
    assert all(said(name, INNER, answers).startswith("The automata's preferences") for answers in range(8))
