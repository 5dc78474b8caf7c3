"""Each bundled story ends as its words say."""

import numpy as np
import pytest

from resources import ROOT
from simulation import load
from simulation.debugger import narration
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.files.toml import read_toml

ENDINGS = {
    "flaky-test": "on [173, 174), on the target.",
    "half-dose": "Its estimate is 73.83 mg.",
    "radio-channels": "on action 44, the best.",
    "headlines": "It favours action 3 (Storm by noon).",
    "noisy-optimiser": "Its estimate is 0.30957.",
}


@pytest.mark.parametrize("name", read_toml(ROOT / "catalogue.toml")["Stories (made-up numbers)"])
def test_a_story_has_its_units_owns_up_to_its_numbers_and_finds_the_answer(name):
    case = load(name)
    assert case.about.startswith("Made-up numbers") and case.axis.name
    session = Session(case)
    session.play(10**6)
    lane = FrameMaker(session, Nodes.TIME, waits=False).take([np.arange(1, 2 << case.depth)]).lane
    assert (narration.verdict(lane) or narration.standing(lane)).endswith(ENDINGS[name])


def test_a_higher_threshold_blames_the_wrong_commit_less_often(lab):
    usual, careful = (lab.ensemble(load("flaky-test").with_values(threshold=each), 150) for each in (0.95, 0.999))
    assert usual.accuracy < careful.accuracy
    assert [each.outcomes["queries"].mean() for each in (usual, careful)] == pytest.approx([85, 153], rel=0.1)
