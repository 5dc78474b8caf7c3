"""The moment on show, as the keys of a page."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from resources import bundled
from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.core.tree import level, position
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.snapshot import Frame
from simulation.files.toml import read_toml
from simulation.scenario import SPEED, Scenario, Stop, load
from simulation.teaching.drafting.runs import Run
from simulation.teaching.episode import LONGEST_PAGE, Episode

SECONDS_OF_PLAY = 15
"""How long a page plays at most, unless it goes on from the page before."""
Known = tuple[Run, Scenario]
"""How a page or a bundled file writes a scenario, and that scenario."""


class Moment(NamedTuple):
    frame: Frame
    """With its truth."""
    speed: float
    hides_truth: bool = False
    nodes: Nodes = Nodes.CROWD
    selection: int = 0


def require_a_page(frame: Frame) -> None:
    if frame.study:
        raise InputError("An agent's file holds answers from the world, and a page can only replay a simulation.")
    if frame.other:
        raise InputError("A page shows one run, and here two are side by side. Stop comparing first.")
    if frame.scenario.environment.model.outside:
        raise InputError("This run's answers come from outside, and a page can only replay a simulation.")
    if frame.now > LONGEST_PAGE:
        raise InputError(f"A page must lie within a run's first {LONGEST_PAGE:,} steps.")


def node_as_list(node: int) -> list[int]:
    return [level(node), position(node)]


def is_same_run(one: Scenario, other: Scenario) -> bool:
    return one.is_same_case(other) and one.seed == other.seed


def end_keys(frame: Frame, start: int) -> Values:
    """For a page that ends here. It begins here too, if `start` is no earlier. None is a key left out."""
    phase = None if frame.lane.is_whole else len(frame.lane.shown)
    end = frame.now - 1 if phase == 0 else frame.now  # nothing of the step shows yet
    return {
        "start": min(start, end) or None,
        "until": end if end > start else None,
        "phase": phase or None,
        "interventions": [_without_zeros(asdict(change)) for change in frame.interventions] or None,
    }


def _without_zeros(change: Values) -> Values:
    return {key: value for key, value in change.items() if value or key not in ("index", "era")}


def page_keys(moment: Moment, before: Episode | None = None, its_end: int | None = None) -> Values:
    """`before` is the run of the page before, if it has one."""
    frame = moment.frame
    require_a_page(frame)
    start = max(frame.now - max(round(min(moment.speed, SPEED.high) * SECONDS_OF_PLAY), 1), 0)
    if before and its_end is not None and its_end <= frame.now and _goes_on_from(frame, before, its_end):
        start = its_end
    return {
        **end_keys(frame, start),
        "focus": frame.focus + 1 if frame.focus else None,
        "hide_truth": moment.hides_truth or None,
        "nodes": None if moment.nodes is Nodes.CROWD else moment.nodes.value,
        "point": node_as_list(moment.selection) if moment.selection else None,
    }


def _goes_on_from(frame: Frame, before: Episode, its_end: int) -> bool:
    then, now = ([change for change in each.interventions if change.at < its_end] for each in (before, frame))
    return then == now and is_same_run(frame.scenario, before.scenario)


def run_for(scenario: Scenario, speed: float | None, known: Iterable[Known]) -> Run:
    """Written as another page or a bundled file has it, if one does. Without a speed it is for an experiment."""
    is_of_a_page = scenario.stop == Stop(None, None, False)  # a page's run has lost its limits
    run, written = next(
        (
            (run, other)
            for run, other in (*known, *_bundled_namesakes(scenario))
            if scenario.is_same_case(other)
            and scenario.axis == other.axis
            and (speed or is_of_a_page or scenario.stop == other.stop)
        ),
        (None, scenario),
    )
    if not run:
        left_out = ("format", "about", "stop") if is_of_a_page else ("format", "about")
        run = Run({key: value for key, value in scenario.as_document().items() if key not in left_out})
    if scenario.seed != written.seed:
        run = run._replace(seed=scenario.seed)
    if speed and speed != (run.speed or written.speed):
        run = run._replace(speed=float(min(speed, SPEED.high)))
    return run


def _bundled_namesakes(scenario: Scenario) -> Iterator[Known]:
    for name, path in bundled("scenarios").items():
        if read_toml(path).get("title") == scenario.title:
            yield Run(name), load(path)
