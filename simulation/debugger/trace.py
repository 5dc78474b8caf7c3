"""A run as a row for each step."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simulation.core.errand import as_errand
from simulation.core.errors import InputError
from simulation.core.events import event_names
from simulation.core.rules import Records
from simulation.core.work import Work, at_progress, finish
from simulation.debugger.hiding import hide_in_samples
from simulation.debugger.recording import Recording
from simulation.debugger.replay import Replay
from simulation.debugger.session import Session
from simulation.debugger.study import StudySession
from simulation.files.csv_out import as_json_cell, as_text_cell, csv_writer
from simulation.files.disk import require_writable
from simulation.files.provenance import provenance_of

MOST_ROWS = 10**7
OF_THE_TRUTH = ("target", "p_best")
Columns = dict[str, list[Any]]


def trace(lane: Replay, after: int, ticks: int) -> Iterator[Columns]:
    """The steps that end from the moment `after + 1` to `after + ticks`, as columns, a few hundred rows at a time."""
    finish(lane.seek(after))
    while lane.clock < after + ticks:
        before = lane.run.step
        lane.play(min(lane.clock + lane.recent_span, after + ticks))
        yield _columns(lane, lane.samples_around(lane.run.step - before - 1))


def trace_session(session: Session, ticks: int) -> Iterator[Columns]:
    """From the session's present moment. A race or a comparison gives one lane after the other, each named."""
    heading = "learner" if session.scenario.is_race else "run"
    if isinstance(session, StudySession):
        yield from trace(session.lane, session.now, min(ticks, session.end - session.now))
        return
    for label, lane in zip(session.labels(), session.lanes, strict=True):
        for columns in trace(lane, session.now, ticks):
            yield {heading: [label] * len(columns["step"]), **columns} if len(session.lanes) > 1 else columns


def write_trace(recording: Recording, after: int, ticks: int, path: Path) -> Work[str]:
    """As CSV. Every row has the seed, and the first has the scenario too. Returns a warning, or ''."""
    scenario = recording.scenario
    if ticks > MOST_ROWS:
        raise InputError(f"A trace file holds at most {MOST_ROWS:,} steps, not {ticks:,}.", "steps")
    require_writable(path)
    session, warning = yield from recording.session_at(after)
    names = scenario.problem.names
    with provenance_of(path) as provenance, csv_writer(path) as writer:
        source = yield from at_progress(as_errand(lambda: provenance.embed(recording.as_document())), 0)
        for chunk, columns in enumerate(trace_session(session, ticks)):
            length = len(columns["step"])
            if names:
                columns["name"] = [as_text_cell(names[at - 1]) if at <= len(names) else "" for at in columns["action"]]
            if "run" in columns:  # a file may give any title
                columns["run"] = list(map(as_text_cell, columns["run"]))
            columns["events"] = [" ".join(events) for events in columns["events"]]
            columns["seed"] = [scenario.seed] * length
            columns["scenario"] = [""] * length
            if chunk == 0:
                writer.writerow(columns)
                columns["scenario"][0] = as_json_cell(source)
            writer.writerows(zip(*columns.values(), strict=True))
            yield sum(lane.clock - after for lane in session.lanes) / (ticks * len(session.lanes))
    return warning


def _columns(lane: Replay, rows: Records) -> Columns:
    scenario = lane.scenario
    has_truth = scenario.has_truth
    if not has_truth:
        rows = hide_in_samples(rows, hides_measure=bool(scenario.problem.count))
    own = scenario.problem.trace_columns(rows, scenario.depth)
    if not has_truth:
        own = {name: column for name, column in own.items() if name not in OF_THE_TRUTH}
    if lane.run.model.grade:
        own["grade"] = rows["grade"]
    events = [event_names(mask) for mask in rows["events"].tolist()]
    return {"step": rows["step"].tolist(), **{name: column.tolist() for name, column in own.items()}, "events": events}
