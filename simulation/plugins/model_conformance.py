"""The check that every model of an environment must pass."""

import numpy as np

from simulation.core.work import finish
from simulation.debugger.replay import Replay
from simulation.engine.answering import chance
from simulation.engine.kernels import compiled_at_once
from simulation.environments.declaration import Model
from simulation.environments.environment import small_environment
from simulation.environments.outside import AnswerLog, Question
from simulation.learners import LEARNERS
from simulation.plugins.conformance import LONG_RUN, STEPS, require
from simulation.problems import PROBLEMS
from simulation.run import Run
from simulation.scenario import Scenario


def _made_up(model: Model, question: Question) -> int:
    """In place of the user's function, which a check never calls."""
    return question.query % 2


def check_as_plain_python(model: Model) -> Run:
    """The first part of the check, where a mistake in a rule shows its line."""
    learners = [each for each in LEARNERS.values() if each.problem == model.problem]
    taken = {"kind", "model", "answer", *PROBLEMS[model.problem].keys}
    taken |= {parameter.name for learner in learners for parameter in learner.parameters}
    for parameter in model.parameters:
        require(parameter.name not in taken, f"The name '{parameter.name}' is taken by a learner or by the problem.")
        require(parameter.default is not None, f"'{parameter.name}' needs a default, for forms to start from.")
    scenario = Scenario.parse({"environment": small_environment(model), "learner": {"name": learners[0].name}})
    interpreted = Run(scenario, track_time=True)
    interpreted.use_log(AnswerLog(source=_made_up))
    for _ in range(STEPS):
        interpreted.interpret(1)
        _check_moment(interpreted)
    return interpreted


@compiled_at_once()
def check_model(model: Model) -> None:
    """Raises ConformanceError with the first promise that the model breaks. It must be in MODELS."""
    interpreted = check_as_plain_python(model)
    lane = Replay(interpreted.scenario)
    lane.use_log(AnswerLog(source=_made_up))
    finish(lane.seek(STEPS))
    stepped = lane.run.machine.memory.copy()
    require(np.array_equal(stepped, interpreted.machine.memory), "Compiled and as plain Python, it runs differently.")
    finish(lane.seek(2 * STEPS if model.outside else LONG_RUN))
    _check_moment(lane.run)
    finish(lane.seek(STEPS))
    require(np.array_equal(stepped, lane.run.machine.memory), "It keeps state outside `e` and `truth`.")


@np.errstate(over="ignore")
def _check_moment(run: Run) -> None:
    m = run.machine
    problem = run.scenario.problem
    parameter = problem.truth_parameter
    for value in m.truth[m.run.era, : problem.truth_shape[1]].tolist():
        require(
            parameter.accepts(value), f"It moves the {parameter.name} to {value}; that must be {parameter.allowed}."
        )
    before = m.memory.tobytes() + m.truth.tobytes()
    for question in range(problem.count) or np.linspace(0, 1, 9).tolist():
        require(0 <= chance(m, question) <= 1, f"Its chance for {question:g} is NaN or outside [0, 1].")
    require(0 <= m.run.grade <= 1, f"It gives the grade {m.run.grade}, which is not from 0 to 1.")
    require(m.memory.tobytes() + m.truth.tobytes() == before, "`chance` changes the state, or draws random numbers.")
