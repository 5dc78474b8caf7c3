import pickle

import numpy as np
import pytest

from simulation.core.notes import TRACE, Phase, note, read_notes


def noted(*names):
    trace = np.zeros(1, TRACE)[0]
    trace.on = 1
    note(trace, 1, 5, 10, 20, 30)
    return read_notes(trace, {1: Phase(1, str, numbers=names)})[0]


def test_numbers_may_take_names_that_a_tuple_has():
    read = noted("count", "index", "row")
    assert (read.count, read.index, read.row) == (10, 20, 30)


def test_a_name_that_a_note_needs_is_refused():
    with pytest.raises(ValueError, match="already has a 'node'"):
        noted("node")


def test_a_note_keeps_its_names_when_sent_to_another_process():
    sent = pickle.loads(pickle.dumps(noted("before", "after")))
    assert (sent.node, sent.before, sent.after) == (5, 10, 20)
