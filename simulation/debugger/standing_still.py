"""A session that shows a script's run or agent as it stands, and leaves that untouched."""

from simulation.agent.agent import Agent
from simulation.core.work import finish
from simulation.debugger.replay import Replay
from simulation.debugger.session import Session
from simulation.debugger.study import StudySession
from simulation.run import Run


class _Copy(Replay):
    """It has no past, so that a run of any length is shown at once, and no environment is asked again."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.scenario, track_time=run.options["track_time"])
        own = self._run.machine
        own.memory[:] = run.machine.memory
        self._advance(run.step, run.step, records=False)  # takes this moment's sample, and no step
        for field in ("length", "rows"):
            own.trace[field] = run.machine.trace[field]
        self.moment = self._reached = run.step


def session_showing(thing: Run | Agent) -> Session:
    session: Session
    if isinstance(thing, Agent):
        saved = thing.saved()
        session = StudySession(saved.scenario(), saved)
        finish(session.seek(saved.steps))
    else:
        lane = _Copy(thing)
        session = Session(thing.scenario.solos()[0], lanes=[lane])
        session.move_to(thing.step)
    return session
