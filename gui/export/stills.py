"""One frame as a file. Each carries the recording that it was made from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImage, QPainter

from gui.export.figure import Figure
from simulation.debugger.recording import Recording
from simulation.debugger.snapshot import Frame
from simulation.errors import unknown
from simulation.files import replacing


def to_image(figure: Figure, frame: Frame, progress: float = 1.0, density: int = 1) -> QImage:
    image = QImage(figure.size * density, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        figure.paint(painter, frame, progress)
    return image


def _write_png(figure: Figure, frame: Frame, path: Path, source: str) -> None:
    image = to_image(figure, frame)
    image.setText("Description", source)
    if not image.save(str(path)):
        raise OSError("the picture could not be written")


WRITERS: dict[str, Callable[[Figure, Frame, Path, str], None]] = {".png": _write_png}


def write_still(figure: Figure, frame: Frame, path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise unknown("file extension", path.suffix, WRITERS)
    with replacing(path) as scratch:
        WRITERS[path.suffix.lower()](figure, frame, scratch, Recording.of(frame).as_text())
