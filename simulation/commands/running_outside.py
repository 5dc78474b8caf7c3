"""treewalk run, for one run whose answers come from outside. They cost time, so a recording keeps them."""

import json
import os
import tempfile
import time
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from simulation.commands.progress import remark, work_through
from simulation.core.errors import InputError
from simulation.core.work import Work, finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording, load_recording
from simulation.debugger.session import Session
from simulation.engine.machine import NEVER
from simulation.environments import MODELS, outside
from simulation.environments.declaration import Model
from simulation.environments.outside import AnswerLog, Question
from simulation.files.disk import require_writable

SAVE_SECONDS = 1


def recording_for(arguments: Namespace) -> Recording | None:
    """None where an ordinary ensemble is meant, which takes a truth to judge it by."""
    if not any(model.outside for models in MODELS.values() for model in models.values()):
        return None
    recording = load_recording(arguments.file)
    environment = recording.scenario.environment
    wants_recording = recording.answers or str(arguments.output).lower().endswith(".toml")
    if not environment.model.outside or (environment.has_truth and not wants_recording):
        return None
    if arguments.seed in (None, recording.scenario.seed):
        return recording
    if recording.answers:
        raise InputError("This recording's answers belong to its own seed. Leave out --seed.", "seed")
    return Recording(recording.scenario.with_seed(arguments.seed))


def _recording_of(session: Session) -> Recording:
    return Recording.of(FrameMaker(session, waits=False).take())


class _Keeper:
    """Saves answers as they come, so that not even a kill loses more than a second's worth."""

    def __init__(self, session: Session, output: Path) -> None:
        self._session = session
        self._output = output
        self._first = _recording_of(session)
        self._saved_at = time.monotonic()

    def ask(self, model: Model, question: Question) -> int:
        answer = outside.call(model, question)
        self._session.log.add(question, answer)
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self.save_answers()
        return answer

    def save_answers(self) -> None:
        """In the middle of a step, where there is no fingerprint to be had."""
        session = self._session
        if len(session.log):
            replace(self._first, at=session.now, phase=None, fingerprint="", answers=session.log.answers).save(
                self._output
            )
        self._saved_at = time.monotonic()


def _new_safety_file() -> Path:
    """For a run without -o, which must not lose its answers to a failure either."""
    folder = user_data_path("treewalk", appauthor=False) / "answers"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".toml", "run-", folder)
    except OSError as error:
        raise InputError(f"The answers cannot be kept in {folder}: {error.strerror}. Add -o NAME.toml.") from error
    os.close(handle)
    remark(f"Until the run ends, its answers are kept in {name}. To keep them for good, add -o NAME.toml.")
    return Path(name)


def command(arguments: Namespace, recording: Recording) -> None:
    output = Path(arguments.output) if arguments.output else None
    _check(recording, arguments, output)
    if recording.scenario.with_limit() is not recording.scenario:
        raise InputError("Each answer from outside takes time, so set `steps` or `queries` in [stop].", "stop")
    log = AnswerLog(recording.answers, outside.refuse)
    session = recording.session(log)
    remark(work_through(recording.resume(session)))
    kept = output or _new_safety_file()
    keeper = _Keeper(session, kept)
    log.source = keeper.ask
    try:
        work_through(_play_to_the_end(session))
    except BaseException:
        keeper.save_answers()
        if len(log):
            remark(f"The answers so far are kept in {kept}. Run that file to go on.")
        elif not output:
            kept.unlink(missing_ok=True)
        raise
    if output:
        _recording_of(session).save(output)
    else:
        kept.unlink(missing_ok=True)
    _report(session, len(log) - len(recording.answers), as_json=arguments.json)


def _check(recording: Recording, arguments: Namespace, output: Path | None) -> None:
    environment = recording.scenario.environment
    if arguments.runs != 1 or arguments.scheduler:
        environment.require_truth("it can be run only once, and on this machine")
        raise InputError("A recording holds one run, made on this machine. Leave out --runs and --scheduler.", "runs")
    if not output:
        return
    if output.suffix.lower() != ".toml":
        raise InputError("This run is written as a recording, so the name after -o must end in .toml.", "output")
    goes_on = recording.answers and output.exists() and output.samefile(arguments.file)
    if output.exists() and not goes_on:
        raise InputError(f"{output} exists, and may hold answers. Run that file to go on, or choose another name.")
    require_writable(output)


def _play_to_the_end(session: Session) -> Work[None]:
    stop = session.scenario.stop
    while not (stop.on_convergence and all(lane.converged_at for lane in session.lanes)):
        run = session.lane.run
        queries = session.now if session.scenario.is_race else run.queries
        done = max(run.step / (stop.steps or NEVER), queries / (stop.queries or NEVER))
        if done >= 1:
            return
        yield done
        finish(session.seek(session.now + 1))


def _report(session: Session, asked: int, *, as_json: bool) -> None:
    problem = session.scenario.problem
    summaries: list[dict[str, Any]] = []
    for label, lane in zip(session.labels(), session.lanes, strict=True):
        run = lane.run
        summary: dict[str, Any] = {
            "learner": label,
            "steps": run.step,
            "queries": run.queries,
            "converged": run.converged_step,
        }
        if problem.count:
            rate = int(run.machine.run.rewards) / max(run.step - int(run.machine.run.padding), 1)
            summary |= {"action": run.result, "reward_rate": rate}
        else:
            summary["estimate"] = run.estimate
        summaries.append(summary)
    if as_json:
        print(json.dumps({"seed": session.scenario.seed, "asked": asked, "learners": summaries}))
        return
    for summary in summaries:
        print(f"{summary['learner']}: seed {session.scenario.seed}")
        print(f"  steps        {summary['steps']:,}\n  queries      {summary['queries']:,}")
        if summary["converged"]:
            print(f"  converged    at step {summary['converged']:,}")
        if problem.count:
            result = problem.say_result(summary["action"] - 1) if summary["action"] else "none yet"
            print(f"  reward rate  {summary['reward_rate']:.4f}\n  result       {result}")
        else:
            print(f"  estimate     {summary['estimate']:.6f}")
    print(f"New answers from outside: {asked:,}.")
