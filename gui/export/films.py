"""A range of steps as a GIF or an MP4."""

import importlib.util
import io
import math
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import takewhile
from pathlib import Path

import numpy as np
from PySide6.QtGui import QColor, QImage

from gui.export.figure import Figure
from gui.export.stills import to_image
from gui.panels.caption import PAUSED_SECONDS
from gui.theme.palette import Theme, blend
from simulation import InputError
from simulation.core.errand import as_errand
from simulation.core.errors import missing_extra
from simulation.core.work import Result, Work, at_progress
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording
from simulation.debugger.session import Session
from simulation.files.disk import replacing
from simulation.files.provenance import provenance_of

FRAMES_A_SECOND = 25
LONGEST_SECONDS = 600
MOST_GIF_PIXELS = 600_000_000
"""A GIF is put together in memory."""
# FFmpeg's numbers for a film's colours. Without these tags each player guesses, and the colours shift.
BT709 = 1
SRGB_CURVE = 13
LIMITED_RANGE = 1
Pictures = Iterator[tuple[float, np.ndarray | None]]
"""The share that is done, with a picture; or without, while the run is on its way to the next one."""


def require_writer(suffix: str) -> None:
    if suffix.lower() == ".mp4" and not importlib.util.find_spec("av"):
        raise missing_extra("MP4", "video")


def frame_count(figure: Figure, path: Path, ticks: int, speed: float) -> int:
    """Refuses what cannot be made, before any work is done."""
    require_writer(path.suffix)
    most = LONGEST_SECONDS * FRAMES_A_SECOND
    if path.suffix.lower() == ".gif":
        most = min(most, MOST_GIF_PIXELS // (figure.size.width() * figure.size.height()))
    if ticks / speed * FRAMES_A_SECOND > most:
        raise InputError(
            f"That would last {ticks / speed:,.0f} s; the limit at this size is {most // FRAMES_A_SECOND} s. "
            "Take fewer steps, a higher speed or a smaller size."
        )
    return math.ceil(ticks / speed * FRAMES_A_SECOND) + 1


def write_film(figure: Figure, session: Session, path: Path, end: int, frames: int) -> Work[None]:
    """From the session's present moment to `end`."""
    start = Recording.of(FrameMaker(session, waits=False).take())
    with provenance_of(path) as provenance, replacing(path) as scratch:
        source = yield from at_progress(as_errand(lambda: provenance.embed_as_toml(start.as_document())), 0)
        source += f"# The film runs from there to {end}.\n"
        yield from WRITERS[path.suffix.lower()](_pictures(figure, session, end, frames), figure, scratch, source)


def _pictures(figure: Figure, session: Session, end: int, frames: int) -> Pictures:
    frame_maker = FrameMaker(session, waits=False)
    frame_maker.others.last_moment = max(session.frontier, end)
    start = session.now
    per_frame = (end - start) / max(frames - 1, 1)
    for plot in figure.plots:
        plot.least_span = end
    for index in range(frames):
        moment = min(start + index * per_frame, end)
        done = index / frames
        yield from _without_picture(session.seek(math.ceil(moment - 1e-9)), done)
        progress = 1.0 if per_frame > 0.5 or session.scenario.is_race else min((moment - session.now + 1) / 0.8, 1)
        seconds = 1 / FRAMES_A_SECOND if index else math.inf
        frame = yield from _without_picture(figure.take_in_slices(frame_maker, seconds), done)
        if index == frames - 1:  # the film rests on its last picture
            figure.step_seconds = PAUSED_SECONDS
        image = to_image(figure, frame, progress).convertToFormat(QImage.Format.Format_RGB888)
        lines = np.array(image.constBits()).reshape(image.height(), image.bytesPerLine())
        yield done, lines[:, : 3 * image.width()].reshape(image.height(), image.width(), 3)


def _without_picture(work: Work[Result], done: float) -> Generator[tuple[float, None], None, Result]:
    """The slices of `work`, while the film's own progress stands at `done`."""
    with closing(work):
        while True:
            try:
                next(work)
            except StopIteration as end:
                return end.value
            yield done, None


def _palette(theme: Theme) -> list[int]:
    """One palette for the whole film, so that colours do not flicker: every ink fading into the paper."""
    inks = (theme.ink, theme.muted, theme.weight, theme.active, theme.pursuit, theme.jump, theme.wrong)
    fades = [blend(theme.paper, ink, step / 22) for ink in inks for step in range(2, 23)]
    fades += [blend(theme.paper, ink, step / 12) for ink in theme.lanes for step in range(1, 13)]
    on_nodes = [
        blend(blend(theme.paper, theme.weight, tone / 5), theme.ink, step / 6)
        for tone in range(1, 6)
        for step in range(1, 6)
    ]
    names = [theme.paper, theme.panel, theme.faint, blend(theme.paper, theme.faint, 0.25), *fades, *on_nodes]
    return [part for ink in map(QColor, names) for part in (ink.red(), ink.green(), ink.blue())]


def _gif(pictures: Pictures, figure: Figure, path: Path, source: str) -> Work[None]:
    from PIL import Image  # like av below, only when needed: the window starts sooner

    palette = Image.new("P", (1, 1))
    frames = []
    palette.putpalette(_palette(figure.look.theme))
    for done, picture in pictures:
        if picture is not None:
            frames.append(Image.fromarray(picture).quantize(palette=palette, dither=Image.Dither.NONE))
        yield done
    durations = [1000 // FRAMES_A_SECOND] * (len(frames) - 1) + [1000]
    # Pillow saves in one long call. If the work is given up, `out` closes, which ends that call too.
    with ThreadPoolExecutor(1) as pool, io.BytesIO() as out:
        rest = takewhile(lambda _: not out.closed, frames[1:])
        options = {"save_all": True, "append_images": rest, "duration": durations, "loop": 0, "comment": source}
        saving = pool.submit(frames[0].save, out, "GIF", **options)
        while wait([saving], 0.01).not_done:
            yield done
        saving.result()
        path.write_bytes(out.getvalue())


def _mp4(pictures: Pictures, figure: Figure, path: Path, source: str) -> Work[None]:
    import av

    with av.open(str(path), "w") as container:
        container.metadata["comment"] = source
        stream = container.add_stream("h264", FRAMES_A_SECOND)
        width, height = figure.size.width() // 2 * 2, figure.size.height() // 2 * 2  # H.264 wants even sizes
        codec = stream.codec_context
        codec.width = width
        codec.height = height
        codec.pix_fmt = "yuv420p"
        codec.colorspace = BT709
        codec.color_primaries = BT709
        codec.color_trc = SRGB_CURVE
        codec.color_range = LIMITED_RANGE
        for done, picture in pictures:
            if picture is not None:
                rgb = av.VideoFrame.from_ndarray(picture[:height, :width], "rgb24")
                yuv = rgb.reformat(format=codec.pix_fmt, dst_colorspace="itu709", dst_color_range=LIMITED_RANGE)
                container.mux(stream.encode(yuv))
            yield done
        container.mux(stream.encode())


WRITERS: dict[str, Callable[[Pictures, Figure, Path, str], Work[None]]] = {".gif": _gif, ".mp4": _mp4}
