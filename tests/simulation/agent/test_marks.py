"""What a user marks in the window outlasts a script that goes on with the same agent's file."""

from dataclasses import replace

import pytest

from simulation import Agent
from simulation.debugger.breakpoints import Breakpoint
from simulation.debugger.recording import load_recording
from simulation.debugger.session import Bookmark

MARKS = {"bookmarks": (Bookmark(2, "odd"),), "breakpoints": (Breakpoint("tried", 2),)}


def answer(agent, path):
    for _ in range(3):
        agent.tell(agent.ask() == "a")
    agent.save(path)


@pytest.mark.parametrize("loads_again", [True, False])
def test_a_script_keeps_the_windows_marks_and_does_not_bring_back_removed_ones(tmp_path, uncompiled, loads_again):
    path = tmp_path / "agent.toml"
    agent = Agent("hdpa", actions=["a", "b"])
    answer(agent, path)
    for marks in (MARKS, dict.fromkeys(MARKS, ())):
        replace(load_recording(path), at=1, **marks).save(path)
        agent = Agent.load(path) if loads_again else agent
        answer(agent, path)
        answer(agent, path)
        opened = load_recording(path)
        assert {key: getattr(opened, key) for key in marks} == marks and opened.at == agent.steps
