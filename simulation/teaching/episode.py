"""The stretch of a run that a page shows, and how it is shown."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.parameters import MAX_COUNT, Parameter, Values, check_table, count
from simulation.core.tree import ROOT, leaf_holding, node_at
from simulation.core.work import Work
from simulation.debugger.breakpoints import KINDS, Alarm, Breakpoint, possible_kinds
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.ledger import Changes
from simulation.debugger.recording import Recording, parse_interventions
from simulation.debugger.session import Session
from simulation.debugger.snapshot import Frame, Snapshot
from simulation.scenario import MAX_LEARNERS, SPEED, Scenario, Stop

LONGEST_PAGE = 10**7
PLACES_OF_THE_TRUTH = ("target", "best")
PARAMETERS = (
    Parameter("say", "Label", "", "What the pointer says.", str),
    count("start", "Start", 0, "The step to begin at; in a race, the query.", 0, LONGEST_PAGE),
    count("phase", "Phase", None, "How many phases of the last step show.", 1, 512),
    count("focus", "Focus", 1, "The learner of a race that the page is about.", 1, MAX_LEARNERS),
    replace(SPEED, default=None),
    Parameter("hide_truth", "Hide the truth", False, "", bool),
    Parameter("nodes", "Nodes show", Nodes.CROWD.value, "", choices=tuple(each.value for each in Nodes)),
    Parameter("outlook", "Show the outlook", False, "", bool),
)
OTHER_KEYS = ("until", "point", "plot", "sliders", "interventions")
KEYS = (*(each.name for each in PARAMETERS), *OTHER_KEYS)
_EVENT = (
    Parameter("on", "", None, "It names the event.", choices=tuple(KINDS), required=True),
    Parameter("value", "", 0.0, "", high=MAX_COUNT),
    count("times", "", 1, "", high=1000),
    Parameter("alone", "", False, "In a race, convergence of the learner in focus rather than of all.", bool),
)


class Event(NamedTuple):
    breakpoint: Breakpoint
    times: int
    alone: bool


@dataclass(frozen=True)
class Episode:
    scenario: Scenario
    start: int
    until: int | Event
    """The same as `start` on a page that only shows a moment."""
    phase: int | None
    """As a session counts it, if the page ends inside its last step."""
    focus: int
    interventions: Changes
    plot: str
    point: str | int
    """One of the problem's `places`, a node, or '' for nothing."""
    say: str
    hides_truth: bool
    nodes: Nodes
    shows_outlook: bool
    sliders: tuple[str, ...]
    """The names of the parameters that the reader is invited to change."""

    @classmethod
    def parse(cls, table: Values, values: Values, scenario: Scenario) -> "Episode":
        """`values` are the checked `PARAMETERS` of the page's `table`."""
        scenario = replace(scenario, stop=Stop(None, None, False), speed=values["speed"] or scenario.speed)
        if values["focus"] > len(scenario.entrants):
            raise InputError(f"focus is {values['focus']}, but the scenario has fewer learners.", "focus")
        solo = scenario.solos()[values["focus"] - 1]
        plots = scenario.problem.plots
        return cls(
            scenario=scenario,
            start=values["start"],
            until=_parse_until(table.get("until"), values["start"], solo),
            phase=values["phase"] - 1 if values["phase"] else None,
            focus=values["focus"] - 1,
            interventions=parse_interventions(table, scenario, "pages"),
            plot=Parameter("plot", "", "", "", choices=plots).check(table.get("plot", plots[0])),
            point=_parse_point(table.get("point", ""), solo),
            say=values["say"] or "here",
            hides_truth=values["hide_truth"],
            nodes=Nodes(values["nodes"]),
            shows_outlook=values["outlook"],
            sliders=_parse_sliders(table.get("sliders", []), solo),
        )

    @property
    def solo(self) -> Scenario:
        """Of the learner in focus."""
        return self.scenario.solos()[self.focus]

    @property
    def recording(self) -> Recording:
        """Of its start."""
        return Recording(self.scenario, self.start, focus=self.focus, interventions=self.interventions)

    def is_run_of(self, whole: Frame) -> bool:
        """What a page says is true only of the run as it was written."""
        return whole.scenario is self.scenario and whole.interventions == self.interventions and not whole.other

    def go_to_its_end(self) -> Work[Session]:
        """In a session of its own, so that the one on show learns nothing of what is to come."""
        session = self.recording.session()
        yield from session.seek(self.start)
        end = self.until if isinstance(self.until, int) else (yield from self._find(self.until, session))
        yield from session.seek(end)
        return session

    def _find(self, event: Event, session: Session) -> Work[int]:
        unconverged = [lane for lane in session.lanes if not lane.converged_at]
        waits_for_all = event.breakpoint.kind == "convergence" and unconverged and not event.alone
        moments = []
        for lane in unconverged if waits_for_all else [session.lane]:
            moment, hit = yield from lane.find_next(
                Alarm.of([event.breakpoint]), self.start + LONGEST_PAGE, event.times
            )
            if not hit:
                raise InputError("until: this never happens in the page's run.", "until")
            moments.append(moment)
        return max(moments)

    def pointed_node(self, lane: Snapshot) -> int:
        """0 for none. Where the snapshot lacks the truth, nothing points at that."""
        if isinstance(self.point, int):
            return self.point
        if self.point in PLACES_OF_THE_TRUTH and not lane.has_truth:
            return 0
        leaves = 1 << lane.scenario.depth
        match self.point:
            case "root":
                return ROOT
            case "walker" | "pursued":
                return lane.node
            case "sampled" if answer := lane.last(None):
                return leaves + int(answer.question)
            case "best":
                return leaves + lane.truth.best_action
            case "target":
                return leaf_holding(lane.truth.target, lane.scenario.depth)
        return 0


def _parse_until(given: object, start: int, scenario: Scenario) -> int | Event:
    if given is None:
        return start
    if not isinstance(given, str | dict):
        return count("until", "", None, "", start + 1, start + LONGEST_PAGE).check(given)
    table = {"on": given} if isinstance(given, str) else given
    event = check_table(table, _EVENT, "until", ("node",))
    if event["on"] not in possible_kinds(scenario):
        raise InputError(
            f"until: this run can wait for {', '.join(possible_kinds(scenario))}, but not {event['on']}.", "until"
        )
    node = parse_node(table.get("node"), scenario, "until.node") if KINDS[event["on"]].takes_node else ROOT
    return Event(Breakpoint(event["on"], node, event["value"]).check(scenario), event["times"], event["alone"])


def _parse_point(given: object, scenario: Scenario) -> str | int:
    if isinstance(given, list):
        return parse_node(given, scenario, "point")
    return Parameter("point", "", "", "", choices=scenario.problem.places).check(given) if given else ""


def parse_node(given: object, scenario: Scenario, key: str) -> int:
    if not isinstance(given, list) or len(given) != 2:
        raise InputError(f"{key} must be a node, written [level, place].", key)
    at_level = count(f"{key}: the level", "", None, "", 0, scenario.depth).check(given[0])
    return node_at(at_level, count(f"{key}: the place", "", None, "", 1, 2**at_level).check(given[1]))


def possible_sliders(solo: Scenario) -> tuple[str, ...]:
    rates = [each for each in solo.learner.parameters if each.is_rate]
    return tuple(each.name for each in (*rates, *solo.environment.changeable))


def _parse_sliders(given: object, solo: Scenario) -> tuple[str, ...]:
    names = given if isinstance(given, list) else [given]
    possible = possible_sliders(solo)
    if names and not possible:
        raise InputError("sliders: this run has no parameter that can change while it runs.", "sliders")
    return tuple(Parameter("sliders", "", "", "", choices=possible).check(name) for name in names)
