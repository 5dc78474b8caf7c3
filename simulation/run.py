"""One run of a scenario: its state, and the plain ways to step and read it."""

import math
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numba.core.errors import NumbaError

from simulation.core import display
from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.notes import TRACE, Note, read_notes
from simulation.core.parameters import Values, count
from simulation.core.plugin import blaming
from simulation.core.records import Words
from simulation.core.rules import Records
from simulation.core.tree import ROOT, Ids
from simulation.engine import kernels, linking
from simulation.engine.kernels import Kernel, PlainLoop
from simulation.engine.machine import NEVER, RUN, Machine, best_actions
from simulation.engine.readings import read_nodes
from simulation.engine.stepping import goes_in_pairs, seed_streams, take_steps
from simulation.engine.tape import Grid, Tape, play
from simulation.engine.watches import WATCH
from simulation.environments.outside import UNANSWERED, AnswerLog
from simulation.learners.declaration import Readings
from simulation.scenario import Scenario
from simulation.version import __version__

NO_WATCHES = np.zeros(0, WATCH)
NO_SCRIPT = np.array([[NEVER, 0]])
STEPS = count("steps", "Steps", 1, "How many steps to take.", low=0)
WORK_BETWEEN_LOOKS = 2**18
PLAIN_STRIDE = 64
VISITS_A_STEP = 16
NODES_A_STEP = 8
"""As plain Python, reading so many takes about as long as a step."""


class Run:
    """The first learner of a scenario, at work in its environment."""

    def __init__(self, scenario: Scenario, *, track_time: bool = True, compiled: bool = True) -> None:
        self._compiled = compiled
        self._track_time = track_time
        self.scenario = scenario
        self.learner = learner = scenario.learner
        self.model = model = scenario.environment.model
        self._actions = scenario.problem.count
        visits = self._actions if scenario.visits_every_action else 1
        self._step_work = visits * learner.step_work
        # `step_work` is for the largest tree, and as plain Python a step's own loops matter less beside the rest of it.
        self._plain_work = max(visits / VISITS_A_STEP, 1) * math.sqrt(learner.step_work)
        truth = scenario.problem.truth()
        tree_size = 2 << scenario.depth
        node_count = self._actions if learner.per_action else tree_size
        self._layout: dict[str, tuple[np.dtype[Any], tuple[int, ...]]] = {
            "run": (RUN, ()),
            "s": (linking.learner_state_type(learner), ()),
            "e": (linking.model_state_type(model), ()),
            "nodes": (linking.node_type(learner), (node_count if learner.node else 0,)),
            "visits": (np.dtype(np.int64), (tree_size if track_time and not learner.probability else 0,)),
        }
        if model.move:
            self._layout["truth"] = (truth.dtype, truth.shape)
        memory = np.zeros(sum(_words(kind, shape) for kind, shape in self._layout.values()), np.uint64)
        outside_the_memory = {
            "truth": truth,
            "best": best_actions(truth),
            "script": NO_SCRIPT,
            "log": AnswerLog() if model.outside else 0,
            "trace": np.zeros(1, TRACE)[0],
        }
        self.machine = Machine(**(outside_the_memory | self._parts_of(memory)))
        self._clocks = memory[:2].view(np.int64)  # the run's first two fields, without a record's slow look-up
        self._tape = Tape.empty(1, Grid.empty(0, 0), 1)
        self._begin()

    @property
    def options(self) -> dict[str, bool]:
        """What it was made with, besides the scenario."""
        return {"track_time": self._track_time, "compiled": self._compiled}

    def __getstate__(self) -> dict[str, Any]:
        """The machine's parts are views of one block. Copied one by one, they would come apart."""
        m = self.machine
        return {
            "version": __version__,
            "scenario": self.scenario,
            "options": self.options,
            "memory": m.memory,
            "answers": m.log.answers if self.model.outside else (),
            "notes": m.trace["rows"][: m.trace["length"]],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Run.__init__(self, state["scenario"], **state["options"])
        m = self.machine
        if state["version"] != __version__ or state["memory"].size != m.memory.size:
            raise InputError(f"This run was pickled by Treewalk {state['version']}, which keeps it in another form.")
        m.memory[:] = state["memory"]
        if self.model.outside:
            self.use_log(AnswerLog(state["answers"]))
        self._set_notes(state["notes"])

    def use_log(self, log: AnswerLog) -> None:
        """For answers from outside. Runs that share a log never ask the same thing twice."""
        if self.model.outside:
            self.machine = self.machine._replace(log=log)

    def _repr_svg_(self) -> str:
        return display.as_svg(self)

    def _parts_of(self, memory: Words) -> dict[str, Any]:
        parts: dict[str, Any] = {"memory": memory}
        offset = 0
        for name, (kind, shape) in self._layout.items():
            words = _words(kind, shape)
            part: Any = np.ndarray(shape or 1, kind, memory, 8 * offset if words else 0)
            parts[name] = part if shape else part[0]
            offset += words
        return parts

    def machine_in(self, memory: Words) -> Machine:
        """This run as it stands in a copy of its memory."""
        return self.machine._replace(**self._parts_of(memory))

    def machine_apart(self) -> Machine:
        """A copy to try things on. A truth that does not move is shared, and so follows each What if."""
        return self.machine_in(self.machine.memory.copy())._replace(trace=np.zeros(1, TRACE)[0])

    def machines_for_seeds(self, first: Machine) -> tuple[Machine, Machine]:
        """For the loops that take many seeds. Where those go in pairs, they save even the test for taking notes."""
        if not self.goes_in_pairs:
            return first, first
        return first._replace(trace=None), self.machine_apart()._replace(trace=None, script=first.script)

    def stepped_copy(self) -> Machine:
        """This run as it will stand after one more step."""
        m = self.machine_apart()
        tape = Tape.empty(1, Grid.empty(0, 0), 1)
        tape.plan.until = self.step + 1
        tape.plan.step_limit = tape.plan.query_limit = NEVER
        self.loop(play, 1)(m, tape, NO_WATCHES)
        return m

    def reset(self) -> None:
        self.machine.memory[:] = 0
        self._begin()

    @np.errstate(over="ignore")
    def _begin(self) -> None:
        m = self.machine
        scenario = self.scenario
        schedule = scenario.problem.schedule
        m.run.switch_every = schedule.every or 0
        m.run.switch_step = schedule.every if schedule.every and schedule.unit == "steps" else NEVER
        m.run.switch_query = schedule.every if schedule.every and schedule.unit == "queries" else NEVER
        m.run.script_query = NEVER
        m.run.changed_until = -1
        m.s.depth = scenario.depth
        m.s.actions = self._actions
        if not self._actions:
            m.s.node = ROOT
            m.s.estimate = 0.5
        if self.model.move:
            m.truth[:] = scenario.problem.truth()
        seed_streams(m, scenario.seed)
        for parameter in self.model.parameters:
            m.e[parameter.name] = parameter.stored(scenario.environment.values[parameter.name])
        self.set_parameters(scenario.values)
        if self.learner.start:
            self.learner.start(m.s, m.nodes)
        m.run.standing = m.s.node
        m.trace.length = 0

    def set_parameters(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self.machine.s[name] = self.learner.parameter(name).stored(value)
        if self.learner.configure:
            self.learner.configure(self.machine.s)

    def kernel(self, loop: Callable[..., Any]) -> Kernel | PlainLoop:
        if self._compiled and not self.model.outside:
            return kernels.kernel(loop, self.scenario.pairing)
        return PlainLoop(loop)

    def loop(self, loop: Callable[..., Any], steps: float = math.inf) -> Callable[..., Any]:
        """One of the engine's loops, made ready for a job of about so many of this run's steps."""
        return self.kernel(loop).pick(steps * self._plain_work)

    def play(self, tape: Tape, watches: Records = NO_WATCHES) -> int:
        """If an answer from outside does not come, the run is as it was before, and can be tried again."""
        m = self.machine
        loop = self.loop(play, max(int(tape.plan.until) - (self.queries if tape.plan.by_queries else self.step), 1))
        if not self.model.outside:
            return loop(m, tape, watches)
        memory = m.memory.copy()
        notes = m.trace["rows"][: m.trace["length"]].copy()
        try:
            return loop(m, tape, watches)
        except (*UNANSWERED, KeyboardInterrupt):
            m.memory[:] = memory
            self._set_notes(notes)
            raise

    def _set_notes(self, rows: Records) -> None:
        self.machine.trace["length"] = len(rows)
        self.machine.trace["rows"][: len(rows)] = rows

    @np.errstate(over="ignore")
    def interpret(self, steps: int) -> None:
        """Step as plain Python, where a debugger can follow and an error shows its line."""
        take_steps(self.machine, self.step + steps, NEVER, 0, None)

    def explain(self, error: Exception, rewind: Callable[[int], object]) -> NoReturn:
        """Compiled code does not say where it failed, so a plugin's failing step is taken again as plain Python."""
        if not self.scenario.plugins or isinstance(error, (NumbaError, *UNANSWERED)):
            raise error
        rewind(self.step)
        plugins = reversed(self.scenario.plugins)  # where no line tells, the learner is the likelier
        with blaming(*plugins, when=f" (seed {self.scenario.seed}, step {self.step + 1:,})"):
            self.interpret(1)
            raise error

    def restart_at(self, step: int) -> None:
        self.reset()
        self.advance(step)

    def advance(self, steps: int = 1) -> None:
        """Take exactly this many steps, whatever the scenario's [stop] says."""
        self._go(self.step + STEPS.check(steps), NEVER, 0)

    def finish(self) -> None:
        """Step until the scenario's [stop] says so."""
        stop = self.scenario.with_limit().stop
        if not (stop.on_convergence and self.converged_step):
            self._go(stop.steps or NEVER, stop.queries or NEVER, CONVERGED * stop.on_convergence)

    def _go(self, until: int, query_limit: int, stop_on: int) -> None:
        plan = self._tape.plan
        plan.detail_from = until - 1
        plan.step_limit = NEVER
        plan.query_limit = query_limit
        plan.stop_on = stop_on
        try:
            # In strides, since Ctrl+C is seen only between two compiled calls.
            while self.step < until and self.queries < query_limit:
                may_end_soon = (stop_on or query_limit < NEVER) and not self.kernel(play).is_loaded
                plan.until = min(until, self.step + (min(self.stride, PLAIN_STRIDE) if may_end_soon else self.stride))
                if self.play(self._tape):
                    break
        except Exception as error:
            self.explain(error, self.restart_at)

    def read(self, ids: Ids, machine: Machine | None = None) -> Readings:
        """What the learner holds at the given nodes."""
        machine = machine or self.machine
        out = np.empty((3, len(ids)))
        self.loop(read_nodes, len(ids) / NODES_A_STEP)(machine, ids, out)
        details = self.learner.details(machine.s, machine.nodes, ids) if self.learner.details else {}
        return {"value": out[0], "weight": out[1], "branch": out[2], **details}

    def leaves(self) -> Readings:
        """What the learner holds at each action or leaf, as arrays."""
        first = 1 << self.scenario.depth
        return self.read(np.arange(first, first + (self._actions or first)))

    @property
    def values(self) -> Values:
        """The learner's parameters now. Its rates may have been changed since the start."""
        rates = {each.name: each.given(self.machine.s[each.name]) for each in self.learner.parameters if each.is_rate}
        return self.scenario.values | rates

    @property
    def environment_values(self) -> Values:
        return {each.name: each.given(self.machine.e[each.name]) for each in self.model.parameters}

    @property
    def goes_in_pairs(self) -> bool:
        """Whether its other seeds are quicker two at a time. Answers from outside are asked for in order."""
        return goes_in_pairs(self.learner) and not self.model.outside and not self.model.plugin

    @property
    def stride(self) -> int:
        """How many steps take a few milliseconds."""
        return 1 if self.model.outside else max(WORK_BETWEEN_LOOKS // self._step_work, 1)

    @property
    def step(self) -> int:
        return int(self._clocks[0])

    @property
    def queries(self) -> int:
        return int(self._clocks[1])

    @property
    def estimate(self) -> float:
        return float(self.machine.s["estimate"])

    @property
    def converged_step(self) -> int | None:
        return int(self.machine.run.converged_step) or None

    @property
    def result(self) -> int | None:
        """The action that it converged on, counted from 1."""
        return int(self.machine.run.result) + 1 if self.converged_step and self._actions else None

    @property
    def notes(self) -> tuple[Note, ...]:
        """What the rule did in the last step."""
        return read_notes(self.machine.trace, self.learner.phases)


def _words(kind: np.dtype[Any], shape: tuple[int, ...]) -> int:
    """Rounded up to whole cache lines."""
    return math.ceil(kind.itemsize * math.prod(shape) / 64) * 8
