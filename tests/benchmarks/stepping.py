"""The stepping loop, and the debugger's history."""

import json
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from simulation import Lab, Run, Scenario, load
from simulation.core.work import finish
from simulation.debugger.breakpoints import Breakpoint
from simulation.debugger.fields import Field
from simulation.debugger.session import Session
from simulation.debugger.why import Reading, go_to_cause
from simulation.scenario import Stop
from tests.benchmarks.baseline import plain_pursuit
from tests.benchmarks.timing import best_of, endless_actions, row, seconds, shown
from tests.helpers import treewalk

STEPS = 3_000_000


def against_plain(name, actions):
    scenario = endless_actions(actions, name)
    rewards = scenario.problem.rewards[0]
    return STEPS / best_of(
        5, lambda: Run(scenario).advance(STEPS), lambda: plain_pursuit(rewards, 1e-10, name == "hdpa", 0.992, STEPS)
    )


def stepping():
    for name in ("hdpa", "hcpa"):
        for actions in (64, 512):
            ours, plain = against_plain(name, actions)
            measured = f"{ours / plain:.2f}x ({ours / 1e6:.1f} M steps/s)"
            row(f"One run of {name.upper()}, {actions} actions, against a plain transcription", measured, "2x")


def through_the_command(name, actions):
    """Steps a second on one core: by the command's own clock, by the wall's, and of the plain transcription."""
    scenario = replace(endless_actions(actions, name), stop=Stop(10**6, None, True))
    rewards = scenario.problem.rewards[0]
    tries = []
    with tempfile.TemporaryDirectory() as folder:
        scenario.save(path := Path(folder, "case.toml"))
        for _ in range(3):
            began = time.perf_counter()
            summary = json.loads(treewalk("run", path, "--runs", "100", "--workers", "1", "--json").stdout)
            whole = time.perf_counter() - began
            plain = seconds(lambda: plain_pursuit(rewards, 1e-10, name == "hdpa", 0.992, 10**7))
            tries.append((10**8 / summary["seconds"], 10**8 / whole, 10**7 / plain))
    return np.max(tries, axis=0)


def ensembles():
    for name, actions in product(("hdpa", "hcpa"), (64, 512)):
        ours, whole, plain = through_the_command(name, actions)
        measured = f"{ours / plain:.2f}x ({ours / 1e6:.1f} M steps/s); {whole / plain:.2f}x"
        row(f"`treewalk run` of {name.upper()}, {actions} actions, against the same; with its start", measured, "2.5x")

    def on(workers, scenario, runs):
        with Lab(workers) as lab:
            lab.ensemble(scenario, runs)

    case = load("hdpa-32")
    one, two = best_of(4, lambda: on(1, case, 5000), lambda: on(2, case, 5000))
    row("Ensemble on two cores, against one", f"{one / two:.2f}x", "1.8x")
    short = replace(endless_actions(64), stop=Stop(10, None, False))
    whole, steps = best_of(4, lambda: on(1, short, 200_000), lambda: Run(short).advance(2_000_000))
    row("Overhead of a ten-step run on 64 leaves, in steps", f"{10 * (whole - steps) / steps:.0f}", "200")


def breaking_in_rules():
    def play(scenario, *breakpoints):
        session = Session(scenario)
        session.breakpoints = breakpoints
        assert session.play(STEPS) is None

    # Each is one that these runs never meet.
    always_rewarded = Scenario.parse({**endless_actions(64).as_document(), "environment": {"rewards": [1.0] * 64}})
    honest = Scenario.parse({"environment": {"p": 1, "target": 0.0}, "learner": {"name": "hssl"}})
    for what, scenario, breakpoint in (
        ("a line of HDPA", always_rewarded, Breakpoint("line", value=5, learner="hdpa")),
        ("a row of HSSL", honest, Breakpoint("row", value=2, learner="hssl")),
        ("a field of HDPA", endless_actions(64), Breakpoint("field", value=-1, field="nodes[2].p", test="<")),
    ):
        free, armed = best_of(5, partial(play, scenario), partial(play, scenario, breakpoint))
        row(f"Speed with a breakpoint armed: {what}", f"{free / armed:.0%}", "50%")

    session = Session(endless_actions(64))
    for what, number in (("a leaf's estimate", Reading("estimate", 65)), ("what never changed", Field("delta"))):
        finish(session.seek(10**7))
        took = seconds(lambda number=number: finish(go_to_cause(session, number)))
        row(f"Why this number, after 10^7 steps: {what}", shown(took), "")


def history():
    session = Session(endless_actions(64))
    whole = seconds(lambda: finish(session.seek(10**8)))
    moments = np.random.default_rng(1).integers(10**8, size=200).tolist()
    worst = max(seconds(lambda moment=moment: finish(session.seek(moment))) for moment in moments)
    row(
        "Slowest of 200 seeks in 10^8 steps, against replaying it all",
        f"{worst / whole:.3%} ({worst * 1e3:.1f} ms)",
        "0.1%",
    )

    def play(*breakpoints):
        armed = Session(endless_actions(64))
        armed.breakpoints = breakpoints
        assert armed.play(STEPS) is None

    free, *armed = best_of(
        4, play, lambda: play(Breakpoint("convergence")), lambda: play(Breakpoint("value", 65, 0.99))
    )
    row(
        "Speed with a breakpoint armed: an event; a leaf's probability",
        "; ".join(f"{free / each:.0%}" for each in armed),
        "50%",
    )
    sizes = [Session(endless_actions(2**depth)).lane.checkpoints.nbytes for depth in range(1, 21)]
    row("Most memory that history can take, over all depths", f"{max(sizes) / 1e6:.0f} MB", "256 MB")
