"""One run of a scenario: its state, and the plain ways to step and read it."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
from numba.core.errors import NumbaError

from simulation.core.errors import InputError
from simulation.core.events import CONVERGED
from simulation.core.notes import TRACE, Note, read_notes
from simulation.core.parameters import count
from simulation.core.rules import Records
from simulation.core.tree import ROOT, Ids
from simulation.engine import linking
from simulation.engine.machine import NEVER, RUN, Machine, Words, best_actions
from simulation.engine.readings import read_nodes
from simulation.engine.stepping import sow, take_steps
from simulation.engine.tape import Grid, Tape, play
from simulation.engine.watches import WATCH
from simulation.learners.declaration import Readings
from simulation.learners.user_files import blaming
from simulation.problems import Actions
from simulation.scenario import Scenario
from simulation.version import __version__

NO_WATCHES = np.zeros(0, WATCH)
NO_SCRIPT = np.array([[NEVER, 0]])
STEPS = count("steps", "Steps", 1, "How many steps to take.", low=0)
WORK_BETWEEN_LOOKS = 2**18


class Run:
    """The first learner of a scenario, at work in its environment."""

    def __init__(self, scenario: Scenario, *, track_time: bool = True, compiled: bool = True) -> None:
        self._compiled = compiled
        self._track_time = track_time
        self.scenario = scenario
        self.learner = learner = scenario.learner
        environment, tree_size = scenario.environment, 2 << scenario.depth
        self._actions = environment.count if isinstance(environment, Actions) else 0
        self._layout = (
            (RUN, 1),
            (linking.state_type(learner), 1),
            (linking.node_type(learner), (self._actions if learner.per_action else tree_size) if learner.node else 0),
            (np.dtype(np.int64), tree_size if track_time and not learner.probability else 0),
        )
        memory = np.zeros(sum(_words(kind, length) for kind, length in self._layout), np.uint64)
        truth = environment.truth()
        run, s, nodes, visits = self._views(memory)
        trace = np.zeros(1, TRACE)[0]
        self.machine = Machine(run[0], s[0], nodes, visits, truth, best_actions(truth), NO_SCRIPT, trace, memory)
        self._clocks = memory[:2].view(np.int64)  # the run's first two fields, without a record's slow look-up
        self._tape = Tape.empty(1, Grid.empty(0, 0), 1)
        self._begin()

    def __getstate__(self) -> dict[str, Any]:
        """The machine's parts are views of one block. Copied one by one, they would come apart."""
        m = self.machine
        return {
            "version": __version__,
            "scenario": self.scenario,
            "options": {"track_time": self._track_time, "compiled": self._compiled},
            "memory": m.memory,
            "notes": m.trace["rows"][: m.trace["length"]],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Run.__init__(self, state["scenario"], **state["options"])
        m = self.machine
        if state["version"] != __version__ or state["memory"].size != m.memory.size:
            raise InputError(f"This run was pickled by Treewalk {state['version']}, which keeps it in another form.")
        m.memory[:] = state["memory"]
        m.trace["length"] = len(state["notes"])
        m.trace["rows"][: len(state["notes"])] = state["notes"]

    def _views(self, memory: Words) -> Iterator[Any]:
        offset = 0
        for kind, length in self._layout:
            yield np.ndarray(length, kind, memory, 8 * offset if length else 0)
            offset += _words(kind, length)

    def machine_in(self, memory: Words) -> Machine:
        """This run as it stands in a checkpoint."""
        run, s, nodes, visits = self._views(memory)
        return self.machine._replace(run=run[0], s=s[0], nodes=nodes, visits=visits, memory=memory)

    def reset(self) -> None:
        self.machine.memory[:] = 0
        self._begin()

    @np.errstate(over="ignore")
    def _begin(self) -> None:
        run, s, schedule = self.machine.run, self.machine.s, self.scenario.environment.schedule
        run.switch_step = run.switch_query = run.script_query = NEVER
        if schedule.every:
            run.switch_every = run["switch_step" if schedule.unit == "steps" else "switch_query"] = schedule.every
        s.depth, s.actions = self.scenario.depth, self._actions
        s.node, s.estimate = (0, 0.0) if self._actions else (ROOT, 0.5)
        sow(self.machine, self.scenario.seed)
        self.set_parameters(self.scenario.values)
        if self.learner.start:
            self.learner.start(s, self.machine.nodes)
        run.standing = s.node
        self.machine.trace.length = 0

    def set_parameters(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            choices = self.learner.parameter(name).choices
            self.machine.s[name] = choices.index(value) if choices else value
        if self.learner.configure:
            self.learner.configure(self.machine.s)

    def _loop(self, loop: Callable[..., Any]) -> Callable[..., Any]:
        return linking.kernel(loop, self.learner) if self._compiled else loop

    def play(self, tape: Tape, watches: Records = NO_WATCHES) -> int:
        return self._loop(play)(self.machine, tape, watches)

    @np.errstate(over="ignore")
    def interpret(self, steps: int) -> None:
        """Step as plain Python, where a debugger can follow and an error shows its line."""
        take_steps(self.machine, self.step + steps, NEVER, 0, NO_WATCHES)

    def explain(self, error: Exception, rewind: Callable[[int], object]) -> NoReturn:
        """Compiled code does not say where it failed, so a plugin's failing step is taken again as plain Python."""
        if not self.learner.plugin or isinstance(error, NumbaError):
            raise error
        rewind(self.step)
        with blaming(self.learner.plugin, f" (seed {self.scenario.seed}, step {self.step + 1:,})"):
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
        plan.step_limit, plan.query_limit, plan.stop_on = NEVER, query_limit, stop_on
        try:
            # In strides, since Ctrl+C is seen only between two compiled calls.
            while self.step < until and self.queries < query_limit:
                plan.until = min(until, self.step + self.stride)
                if self.play(self._tape):
                    break
        except Exception as error:
            self.explain(error, self.restart_at)

    def read(self, ids: Ids, machine: Machine | None = None) -> Readings:
        """What the learner holds at the given nodes."""
        machine = machine or self.machine
        out = np.empty((3, len(ids)))
        self._loop(read_nodes)(machine, ids, out)
        details = self.learner.details(machine.s, machine.nodes, ids) if self.learner.details else {}
        return {"value": out[0], "weight": out[1], "branch": out[2], **details}

    def leaves(self) -> Readings:
        """What the learner holds at each action or leaf, as arrays."""
        first = 1 << self.scenario.depth
        return self.read(np.arange(first, first + (self._actions or first)))

    @property
    def stride(self) -> int:
        """How many steps take a few milliseconds."""
        return max(WORK_BETWEEN_LOOKS // (self._actions if self.learner.visits_every_action else 1), 1)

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
        return int(self.machine.run["converged_step"]) or None

    @property
    def result(self) -> int | None:
        """The action that it converged on, counted from 1."""
        return int(self.machine.run["result"]) + 1 if self.converged_step and self._actions else None

    @property
    def notes(self) -> tuple[Note, ...]:
        """What the rule did in the last step."""
        return read_notes(self.machine.trace)


def _words(kind: np.dtype[Any], length: int) -> int:
    """Rounded up to whole cache lines."""
    return -(-kind.itemsize * length // 64) * 8
