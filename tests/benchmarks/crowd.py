"""The crowd in the real window: whether it keeps up, and what it costs the run."""

import math
import time

from gui.thread.worker import Task
from simulation import crowd
from simulation.debugger.crowds.others import Nodes
from tests.benchmarks.timing import best_of, row, shown, switching_line
from tests.benchmarks.window import play, until, window_on


def _is_current(frame):
    on_nodes = frame.lane.on_nodes
    return on_nodes.kind is Nodes.CROWD and on_nodes.lags_at is None


def _share_of_current_frames(window):
    window.transport.seek(600)  # so that playing needs more than what was worked out beforehand
    until(lambda: window.simulator.frame.now and window.simulator.frame.is_complete)
    frames = []
    window.simulator.framed.connect(lambda frame: frames.append(_is_current(frame)))
    steps, _ = play(window, 200)
    return f"{sum(frames) / len(frames):.0%} (at {steps:.0f} steps/s)"


def crowds():
    for name in ("la-hssl", "hssl-jumps"):
        with window_on(switching_line(12, name)) as window:
            measured = _share_of_current_frames(window)
        row(f"Frames with the crowd of their own step: {name}, depth 12, 200 steps a second", measured, "99%")
    scenario = switching_line(12)
    with window_on(scenario) as window:
        until(lambda: window.simulator.frame.lane.whole_band)
        window.state.set_nodes(Nodes.TIME)
        steps_without, frames_without = play(window, math.inf, 2)
        window.state.set_nodes(Nodes.CROWD)
        steps, frames = play(window, math.inf, 2)
        paused = []
        window.simulator.play(0)
        window.simulator.do(Task(lambda session: None, then=paused.append))
        began = time.perf_counter()
        until(lambda: paused and _is_current(window.simulator.frame))
        caught_up = time.perf_counter() - began
    measured = f"{steps / steps_without:.0%}; {frames / frames_without:.0%}"
    row("Flat out with the crowd, against share of time: steps; frames", measured, "95%")
    row("The crowd catches up after a pause from flat out", shown(caught_up), "1 s")
    far = best_of(2, lambda: crowd(scenario, 10**8))[0]
    row("`simulation.crowd` at depth 12, step 10^8", shown(far), "1 s")
