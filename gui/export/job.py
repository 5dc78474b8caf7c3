"""An export, as the window and the command line both ask for it."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QSize

from gui.export import films, stills
from gui.export.figure import Figure
from gui.export.on_stage import OnStage
from gui.theme.look import Look
from simulation import InputError
from simulation.core.errors import unknown
from simulation.core.work import Work
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording
from simulation.debugger.trace import write_trace
from simulation.files.disk import require_writable

RANGES = (*films.WRITERS, ".csv")
FORMATS = (*stills.WRITERS, *RANGES)


def parse_size(text: str) -> QSize:
    if not (size := re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text)):
        raise InputError(f"The size must be a width and a height such as 1600x900, not '{text}'.", "size")
    return QSize(int(size[1]), int(size[2]))


@dataclass(frozen=True)
class ExportJob:
    recording: Recording
    path: Path
    part: str
    size: QSize
    look: Look
    start: int = 0
    speed: float | None = None
    density: int = 1
    on_stage: OnStage = field(default_factory=OnStage)
    whole_run: bool = True
    hides_truth: bool = False
    """In the picture. The scenario that goes with it stays whole."""
    step: int | None = None
    """The moment pictured, or the end of the range. None stands for the recording's own."""
    nodes: Nodes = Nodes.CROWD

    def run(self) -> Work[str]:
        """Returns a warning, or ''. Closing the generator cancels it, and leaves any earlier file as it was."""
        suffix = self.path.suffix.lower()
        end = self.recording.at if self.step is None else self.step
        if suffix not in FORMATS:
            raise unknown("file extension", suffix, FORMATS)
        if (agent := self.recording.agent) and end > agent.steps:
            raise InputError(f"The agent's answers end at step {agent.steps:,}, before step {end:,}.", "step")
        if suffix in RANGES and self.start >= end:
            raise InputError(f"The range must start before it ends, but runs from {self.start:,} to {end:,}.", "from")
        if suffix == ".csv":
            return (yield from write_trace(self.recording, self.start, end - self.start, self.path))
        require_writable(self.path)
        if suffix in films.WRITERS:
            return (yield from self._film(end))
        return (yield from self._still())

    def figure(self) -> closing[Figure]:
        figure = Figure(
            self.recording.scenario, self.part, self.size, self.look, self.on_stage, hides_truth=self.hides_truth
        )
        figure.is_film = self.path.suffix.lower() in films.WRITERS
        figure.density = self.density
        figure.nodes = self.nodes
        for plot in figure.plots:
            plot.whole_run = self.whole_run
        return closing(figure)

    def _film(self, end: int) -> Work[str]:
        with self.figure() as figure:
            speed = self.speed or self.recording.scenario.speed
            frames = films.frame_count(figure, self.path, end - self.start, speed)
            figure.step_seconds = 1 / speed
            session, warning = yield from self.recording.session_at(self.start)
            yield from films.write_film(figure, session, self.path, end, frames)
        return warning

    def _still(self) -> Work[str]:
        with self.figure() as figure:
            session, warning = yield from self.recording.session_at(self.step)
            frame_maker = FrameMaker(session, waits=False)
            frame_maker.others.last_moment = session.frontier
            frame = yield from figure.take_in_slices(frame_maker)
            yield from stills.write_still(figure, frame, self.path)
        return warning
