"""Two runs side by side on the same luck, step for step. The real session waits meanwhile, as it was."""

from simulation.core.errors import InputError, RuleError
from simulation.core.key_names import native
from simulation.core.work import Work
from simulation.debugger.breakpoints import Breakpoint
from simulation.debugger.first_difference import first_difference
from simulation.debugger.ledger import Edit
from simulation.debugger.other_run import OtherRun
from simulation.debugger.replay import Replay
from simulation.debugger.session import Halt, Reason, Session, fingerprint_of

LOOK_AHEAD = 100_000
"""On opening, both runs are taken as far as the real one has been, but at most this many steps past the present."""
HORIZON = 10**6
"""How far a difference is looked for in runs that do not end."""
SAME_MOVE = native(" Either answer leads to the same move. Shift+← reaches the step's other answers, if it has any.")
NO_CHANGES = "Neither run can be changed while the two are compared. Go back, or adopt the other one, first."


class Comparison(Session):
    """Its scenario and interventions are those of the real run, which is the first lane."""

    def __init__(self, real: Session, other: OtherRun) -> None:
        runs: tuple[Session | OtherRun, ...] = (real, other)
        super().__init__(real.scenario, lanes=[Replay(run.scenario, lanes=2, in_steps=True) for run in runs])
        self.real = real
        self.other = other
        self.goal = real.goal
        self.breakpoints = real.breakpoints
        self.bookmarks = real.bookmarks
        self.interventions = real.interventions
        for lane, run in zip(self.lanes, runs, strict=True):
            lane.rewrite(run.interventions)
        self._watch(real.lane.watched)

    @property
    def can_undo(self) -> bool:
        return False

    def fingerprint(self) -> str:
        return fingerprint_of(self.lanes[:1])

    def other_fingerprint(self) -> str:
        return fingerprint_of(self.lanes[1:])

    def labels(self) -> list[str]:
        return self.other.labels

    def phase_of(self, lane: int) -> int | None:
        """Both go through the phases together, though one's step may have more of them."""
        if lane == self.focus or self.phase is None:
            return self.phase
        last = len(self.lanes[lane].run.notes) - 1
        return last if self.phase == len(self.lane.run.notes) - 1 else min(self.phase, last)

    def intervene(self, what: str, value: float, index: int = 0, *, continues: bool = False) -> Work[None]:
        raise InputError(NO_CHANGES)

    def pose_question(self) -> Work[None]:
        raise InputError(NO_CHANGES)

    def add_breakpoint(self, breakpoint: Breakpoint) -> None:
        breakpoint.check(self.scenario)  # it stays with the real run
        super().add_breakpoint(breakpoint)

    def _watch(self, node: int) -> None:
        for lane in self.lanes:
            lane.watch(node if node < 2 << lane.scenario.depth else 0)

    def go_to_first_difference(self) -> Work[Halt]:
        """Looks as far as playing would go, or has been. If there is none, it stays where it is."""
        stop = self.scenario.stop
        changed_at = Edit.between(self.interventions, self.other.interventions).since
        start = (changed_at or 0) if self.other.scenario is self.scenario else 0
        least = max(self.frontier, self.real.frontier, start + 1)
        limit = stop.steps or stop.queries or 0  # a step takes a query at least
        end = max(least, limit if limit > start else start + HORIZON)
        scouts = Comparison(self.real, self.other).lanes  # or the search would lengthen the timeline
        step, differs = yield from first_difference(scouts, start, least if stop.on_convergence else end, end)
        if differs:
            yield from self.seek(step)
            where = f"at step {step:,}" if step else "before the first step"
            return Halt(Reason.BREAKPOINT, f"The two runs first differ {where}.")
        converged_at = scouts[0].converged_at
        reason = SAME_MOVE if self._is_about_an_answer() else ""
        if converged_at and stop.on_convergence:
            return Halt(Reason.NOT_FOUND, f"The two runs never differ. Both converge at step {converged_at:,}.{reason}")
        return Halt(Reason.NOT_FOUND, f"The two runs never differ in their first {step:,} steps.{reason}")

    def _is_about_an_answer(self) -> bool:
        added = Edit.between(self.interventions, self.other.interventions).added
        return bool(added) and added[0].is_answer

    def set_aside(self) -> Session:
        """The real session, with the breakpoints and bookmarks that were made meanwhile."""
        self.real.breakpoints = self.breakpoints
        self.real.bookmarks = self.bookmarks
        return self.real

    def leave(self) -> Work[Session]:
        yield from self.real.restore()
        return self.set_aside()

    def adopt(self) -> Work[Session]:
        """For another future of the same scenario. It becomes the real one, in a way that can be undone."""
        adopted = Session(self.scenario)
        adopted.lane.watch(self.real.lane.watched)
        adopted.set_interventions(self.other.interventions)
        yield from adopted.seek(self.frontier)
        yield from adopted.seek(self.now)
        real = self.set_aside()  # only now, so that cancelling changes nothing
        since = Edit.between(real.interventions, self.other.interventions).since
        if since is not None:
            real.change_to(self.other.interventions, since)
        real.lanes = adopted.lanes
        real.move_to(self.now)
        real.phase = self.phase_of(1)
        return real


def compare(real: Session, other: OtherRun) -> Work[Comparison]:
    """At the real session's moment and phase."""
    try:
        pair = Comparison(real, other)
        yield from pair.seek(min(real.frontier, real.now + LOOK_AHEAD))
        yield from pair.seek(real.now)
    except RuleError as error:
        raise InputError(f"The other run fails. {error}") from error
    pair.phase = real.phase
    return pair
