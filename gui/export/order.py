"""An export, as the window and the command line both ask for it."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSize

from gui.export import films, stills
from gui.export.figure import Figure
from gui.look import Look
from gui.stage.painting import Framing
from simulation import InputError
from simulation.debugger.camera import Camera
from simulation.debugger.recording import Recording
from simulation.debugger.replay import Work
from simulation.errors import unknown
from simulation.trace import write_trace

RANGES = (*films.WRITERS, ".csv")
FORMATS = (*stills.WRITERS, *RANGES)


def parse_size(text: str) -> QSize:
    if not (size := re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text)):
        raise InputError(f"The size must be a width and a height such as 1600x900, not '{text}'.", "size")
    return QSize(int(size[1]), int(size[2]))


@dataclass(frozen=True)
class Order:
    recording: Recording
    """Its moment is the one pictured, or the end of the range."""
    path: Path
    part: str
    size: QSize
    look: Look
    start: int = 0
    speed: float | None = None
    density: int = 1
    framings: Sequence[Framing] = ()
    whole_run: bool = True

    def carry_out(self) -> Work[str]:
        """Returns a warning, or ''. Closing the generator cancels it, and leaves any earlier file as it was."""
        suffix, recording = self.path.suffix.lower(), self.recording
        if suffix not in FORMATS:
            raise unknown("file extension", suffix, FORMATS)
        if suffix in RANGES and self.start >= recording.at:
            raise InputError(
                f"The range must start before it ends, but runs from {self.start:,} to {recording.at:,}.", "from"
            )
        if suffix == ".csv":
            yield from write_trace(recording, self.start, recording.at - self.start, self.path)
            return ""
        is_film, session, warning = suffix in films.WRITERS, recording.session(), ""
        with closing(
            Figure(recording.scenario, self.part, self.size, self.look, () if is_film else self.framings)
        ) as figure:
            figure.density = self.density
            for plot in figure.plots:
                plot.whole_run = self.whole_run
            if is_film:
                frames = films.frame_count(
                    figure, self.path, recording.at - self.start, self.speed or recording.scenario.speed
                )
                yield from session.seek(self.start)
                yield from films.write_film(figure, session, self.path, recording.at, frames)
            else:
                warning = yield from recording.resume(session)
                stills.write_still(figure, figure.take(Camera(session)), self.path)
        return warning
