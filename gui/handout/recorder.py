"""Turns a stretch of a run into a reel: a list of shots, each with its pictures, its words and its nodes' values."""

from typing import NamedTuple

import numpy as np

from gui.handout.camera import ByLane, Camera, drawn_nodes
from gui.handout.coding import Json, Table
from gui.handout.plan import Plan, Take
from gui.handout.plots import outlook_plot, plots_of
from gui.handout.stretch import Stretch
from gui.handout.values import NodeValues, node_key
from gui.handout.views import VIEWS
from gui.handout.words import description_of, heading_of, rules_of, story_of, words_of
from gui.stage.parts.scene import Pointers, Scene
from simulation.core.notes import Role
from simulation.core.tree import Ids, contains
from simulation.core.work import Work, at_progress
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.hiding import as_shown
from simulation.debugger.outlook.results import Outlook
from simulation.debugger.snapshot import Frame
from simulation.teaching.course import Position

LONGEST_SKIP = 0.1
"""Seconds. Playing does not wait for the steps that are left out."""
LONGEST_STEP = 4.0
SHORTEST_JUMP = 0.3
SLOWS_FOR_JUMPS_UP_TO = 30
"""Steps a second."""


class Cue(NamedTuple):
    position: Position
    between: int = 0
    is_stop: bool = True
    """Playing and stepping go from stop to stop. The phases lie between."""
    is_jump: bool = False
    is_sequel: bool = False


def _cues_of(take: Take, stretch: Stretch) -> list[Cue]:
    step = take.step
    stops = {stretch.opening, stretch.rest, stretch.end}
    phases = {stop.phase for stop in stops if stop.moment == step.moment and stop.phase is not None}
    phases.update(range(step.phases if take.has_phases else 0))
    positions = [Position(step.moment, phase) for phase in sorted(phases)]
    cues = [Cue(position, take.between, position in stops, step.is_jump) for position in positions]
    return [*cues, Cue(Position(step.moment), take.between, True, step.is_jump)]


def cues_of(stretch: Stretch, plan: Plan) -> list[Cue]:
    """Nothing lies beyond the stretch's end, not even the rest of its last step."""
    cues = [cue for take in plan.takes for cue in _cues_of(take, stretch)]
    positions = [cue.position for cue in cues]
    rest = positions.index(stretch.rest)
    if not stretch.sequel:
        return cues[: rest + 1]
    sequel = cues[rest + 1 : positions.index(stretch.sequel) + 1] or [Cue(stretch.sequel)]
    return cues[: rest + 1] + [cue._replace(is_sequel=True) for cue in sequel]


class Recorder:
    def __init__(self, stretch: Stretch, outlook: Outlook | None, has_bands: bool) -> None:
        self._stretch = stretch
        self._outlook = outlook
        self._has_bands = has_bands
        self._session = stretch.recording.session()
        self._maker = FrameMaker(self._session, waits=False)
        self._cameras = [Camera(view, len(self._session.lanes)) for view in VIEWS]
        self._wanted: list[Ids] = []
        self._values = NodeValues()
        self._texts: Table[str] = Table()
        self._shots: list[Json] = []
        self._reel: Json = {}
        self._still: Json = {}
        self._last_stop = stretch.start

    def record(self, plan: Plan) -> Work[dict[str, Json]]:
        """The parts that the player unpacks one by one, by name."""
        cues = cues_of(self._stretch, plan)
        rest = sum(not cue.is_sequel for cue in cues) - 1
        for index, cue in enumerate(cues):
            yield from at_progress(self._shoot(cue, index == rest, index == len(cues) - 1), index / len(cues))
            yield index / len(cues)
        opening = [cue.position for cue in cues].index(self._stretch.opening)
        reel = {**self._reel, "shots": self._shots, "texts": self._texts.entries(), "opening": opening, "rest": rest}
        views = {camera.view.name: camera.as_json() for camera in self._cameras}
        return {"reel": reel, **views, "values": self._values.as_json(), "still": self._still}

    def _shoot(self, cue: Cue, is_rest: bool, is_last: bool) -> Work[None]:
        stretch = self._stretch
        hides_truth = stretch.hides_truth and not (cue.is_sequel and stretch.reveals_truth)
        others = self._maker.others
        others.nodes = Nodes.TIME if hides_truth else stretch.nodes
        others.has_bands = self._has_bands and (is_rest or is_last) and not hides_truth
        yield from cue.position.reach(self._session)
        frame = yield from self._take(hides_truth)
        callout = stretch.pointer(frame) if is_last else None
        pointers = {frame.focus: Pointers(callout=callout, choices=stretch.choices if is_rest else ())}
        for _ in range(2):  # whether a close-up is worth keeping is known only once its nodes have been read
            by_view = [camera.aim(frame, pointers) for camera in self._cameras]
            by_lane = list(zip(*by_view, strict=True))
            self._wanted = [np.concatenate([scene.layout.ids for scene in scenes]) for scenes in by_lane]
            if all(scene.is_read for scenes in by_view for scene in scenes):
                break
            frame = yield from self._take(hides_truth)
        for camera in self._cameras:
            camera.shoot(frame, pointers, cue.between if _is_animated(frame) else 0)
            yield 0
        for lane, scenes in enumerate(by_lane):
            self._values.add(len(self._shots), frame, lane, _nodes_in(scenes))
        self._shots.append({**words_of(frame, self._texts), **self._timing(cue, frame)})
        if is_rest:
            self._keep_rest(frame, pointers, _nodes_in(by_lane[frame.focus]))
        elif is_last:
            self._reel["laterPlots"] = self._plots(frame)

    def _take(self, hides_truth: bool) -> Work[Frame]:
        while not (frame := self._maker.take(self._wanted)).is_complete:
            for job in self._maker.others.needed:
                yield from job.start()
        return as_shown(frame, hides_truth)

    def _timing(self, cue: Cue, frame: Frame) -> Json:
        lane = frame.lane
        plotted = frame.now if lane.is_whole or not len(lane.recent) else int(lane.recent[frame.clock][-1])
        timing = {"plotted": plotted, "isPhase": lane.phase is not None}
        if not cue.is_stop:
            return {**timing, "seconds": None}
        speed = frame.scenario.speed
        step_seconds = min(frame.now / max(lane.step, 1) / speed, LONGEST_STEP)
        seconds = min((frame.now - self._last_stop) / speed or step_seconds, max(step_seconds, LONGEST_SKIP))
        self._last_stop = frame.now
        if cue.is_jump and cue.between and len(frame.lanes) == 1 and speed <= SLOWS_FOR_JUMPS_UP_TO:
            seconds = max(seconds, SHORTEST_JUMP)
        return {**timing, "seconds": round(seconds, 4)}

    def _plots(self, frame: Frame) -> list[Json]:
        plots = plots_of(frame, self._stretch.first_plot)
        return [outlook_plot(self._outlook, frame), *plots] if self._outlook else plots

    def _keep_rest(self, frame: Frame, pointers: ByLane, nodes: list[int]) -> None:
        has_groups = frame.scenario.problem.count
        picks = {
            node_key(frame.focus, node): choice
            for choice in self._stretch.choices
            for node in nodes
            if node == choice or (has_groups and contains(choice, node))
        }
        self._reel.update(rules=rules_of(frame.lane), plots=self._plots(frame), picks=picks)
        self._still = {
            "svg": self._cameras[-1].still(frame, pointers),
            "description": description_of(frame),
            "heading": heading_of(frame),
            "story": story_of(frame.lane),
        }


def _is_animated(frame: Frame) -> bool:
    """A whole step, and the phase in which a walker moves."""
    lane = frame.lane
    return lane.phase is None or (bool(lane.shown) and lane.role(lane.shown[-1]) is Role.MOVE)


def _nodes_in(scenes: tuple[Scene, ...]) -> list[int]:
    return sorted({node for scene in scenes for node in drawn_nodes(scene)})
