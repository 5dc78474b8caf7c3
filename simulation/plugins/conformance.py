"""The check that every learner must pass, built-in or not."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simulation.core.events import LIE, STEP_DONE, SWITCH, event_names
from simulation.core.notes import ANSWER
from simulation.core.work import finish
from simulation.debugger import narration
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Snapshot
from simulation.engine.kernels import compiled_at_once
from simulation.learners.declaration import Learner
from simulation.run import Run
from simulation.scenario import Scenario

STEPS = 60
LONG_RUN = 20_000
ENVIRONMENTS: dict[str, list[dict[str, Any]]] = {
    "actions": [
        {"rewards": [0.2, 0.8, 0.5, 0.4, 0.6]},
        {"rewards": [0, 0]},
        {"rewards": [[1, 1, 1], [0, 1, 0]], "switch_every": 25},
    ],
    "line": [
        {"p": 0.8, "target": 0.3},
        {"p": 1, "target": 0},
        {"p": 0, "target": 0.5},
        {"p": 0.6, "targets": [0.999, 0.25], "switch_every": 25, "switch_unit": "queries"},
    ],
}


class ConformanceError(AssertionError):
    pass


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ConformanceError(complaint)


def trial_scenarios(learner: Learner) -> Iterator[Scenario]:
    depth = {each.name: 4 for each in learner.parameters if each.name == "depth"}
    for seed, environment in enumerate(ENVIRONMENTS[learner.problem]):
        yield Scenario.parse({"seed": seed, "environment": environment, "learner": {"name": learner.name, **depth}})


@compiled_at_once()
def check_learner(learner: Learner) -> None:
    """Raises ConformanceError with the first promise that the learner breaks."""
    estimates = set()
    for scenario in trial_scenarios(learner):
        # As plain Python first, where a mistake in the rule shows its line.
        interpreted = Run(scenario)
        untouched = Run(scenario)
        for _ in range(STEPS):
            interpreted.interpret(1)
            _check_markov_claim(interpreted, untouched)
            estimates.add(interpreted.estimate)
        require(isinstance(scenario.caution, str), "Its `caution` must return text, or '' for none.")
        session = Session(scenario)
        frame_maker = FrameMaker(session, Nodes.TIME, waits=False)
        everything = [np.arange(1, 2 << scenario.depth)]
        lane = frame_maker.take(everything).lane
        for _ in range(STEPS):
            foreseen = lane.moves
            finish(session.step(1))
            lane = frame_maker.take(everything).lane
            _check_moment(lane)
            is_foreseen = not foreseen or foreseen.get(lane.node, 0) > 0 or lane.recent["events"][-1] & SWITCH
            require(is_foreseen, "It makes a move to which `moves` gives no chance. Mend `moves`, or set it to None.")
        stepped = session.lane.run.machine.memory.copy()
        require(
            np.array_equal(stepped, interpreted.machine.memory), "Compiled and as plain Python, it runs differently."
        )
        finish(session.seek(LONG_RUN))
        _check_moment(frame_maker.take(everything).lane)
        _check_markov_claim(session.lane.run, untouched)
        estimates.add(session.lane.run.estimate)
        if converged := session.lane.converged_at:
            finish(session.seek(converged))
            _check_result(session.lane.run)
        finish(session.seek(STEPS))
        require(np.array_equal(stepped, session.lane.run.machine.memory), "It keeps state outside `s` and `nodes`.")
    require(learner.problem != "line" or len(estimates) > 1, "It never changes `s.estimate`, its guess at the target.")


def _check_markov_claim(run: Run, untouched: Run) -> None:
    learner = run.learner
    now = run.machine
    first = untouched.machine
    if learner.markov:
        require(now.nodes.tobytes() == first.nodes.tobytes(), learner.false_markov_claim("changes `nodes`"))
        require(now.s.rng == first.s.rng, learner.false_markov_claim("draws random numbers"))


def _check_result(run: Run) -> None:
    if run.result and run.learner.samples_branches:
        chances = run.leaves()["value"]
        require(
            run.result <= len(chances) and chances[run.result - 1] >= chances.mean() * (1 - 1e-9),
            "It converges on an action that it does not favour. Set `s.result` before returning CONVERGED.",
        )


def _check_moment(lane: Snapshot) -> None:
    scenario = lane.scenario
    learner = lane.scenario.learner
    leaves = 1 << scenario.depth
    shapes = scenario.problem.shapes
    require(learner.shape in shapes, f"Its `shape` must be one of: {', '.join(shapes)}.")
    if learner.shape == "chain":
        require({"states", "memory"} <= lane.readings.keys(), "A chain needs the `details` 'states' and 'memory'.")
    undeclared = lane.recent["events"][-1] & ~(learner.emits | STEP_DONE | LIE | SWITCH)
    require(not undeclared, f"It returns an event that `emits` lacks: {', '.join(event_names(undeclared))}.")
    for note in lane.notes:
        require(note.kind == ANSWER or note.kind in learner.phases, f"Note {note.kind} has no entry in `phases`.")
        require(
            1 <= narration.line_of(lane, note) <= len(learner.pseudocode), "A phase lights a line that is not there."
        )
        require(narration.say(lane, note), "A phase has nothing to say.")
        if note.kind == ANSWER:
            require(
                0 <= note.question <= (leaves - 1 if scenario.problem.count else 1),
                f"It asks about {note.question:g}, which is out of range.",
            )
        else:
            require(1 <= note.node < 2 * leaves, f"A note names node {note.node}, which is not in the tree.")
    weights = np.append(0, lane.readings["weight"])
    require(((weights >= 0) & (weights <= 1 + 1e-9)).all(), "A probability is NaN or outside [0, 1].")
    if learner.probability:
        require(abs(weights[1] - 1) < 1e-6, f"Its probabilities sum to {weights[1]:g}, not 1.")
        require(
            np.allclose(weights[1:leaves], weights[2::2] + weights[3::2]),
            "A node's probability is not its children's sum.",
        )
    if learner.problem == "line":
        require(1 <= lane.node < 2 * leaves and 0 <= lane.estimate <= 1, "Its node or estimate is off the tree.")
    else:
        require(lane.node == 0 or 0 <= lane.node - leaves < leaves, "`s.node` must be the pursued leaf, or 0.")
    require(not lane.moves or abs(sum(lane.moves.values()) - 1) < 1e-9, "The chances of its moves do not sum to 1.")
