"""One frame as a file. Each leads to the recording that it was made from."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gui.export.figure import Figure
from gui.stage.svg_painter import as_svg_group, font_list
from simulation.core.errand import as_errand
from simulation.core.work import Work
from simulation.debugger.recording import Recording
from simulation.debugger.snapshot import Frame
from simulation.files.csv_out import shortened
from simulation.files.disk import replacing
from simulation.files.provenance import provenance_of

DOTS_PER_INCH = 96
_QTS_FONT = re.compile(r'font-family="[^"]*"')
"""Qt writes a name that only Qt knows, such as Sans Serif, and a browser then falls back on a serif font."""


def to_image(figure: Figure, frame: Frame, progress: float = 1.0, density: int = 1) -> QImage:
    for plot in figure.plots:
        plot.density = density
    image = QImage(figure.size * density, QImage.Format.Format_RGB32)
    if image.isNull():
        raise MemoryError("There is no room for a picture of this size.")
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        figure.paint(painter, frame, progress)
    return image


def _title(frame: Frame) -> str:
    return f"{shortened(frame.scenario.heading)}, seed {frame.scenario.seed}, {frame.unit} {frame.now}"


def _png(figure: Figure, frame: Frame, out: QBuffer, source: str) -> None:
    image = to_image(figure, frame, density=figure.density)
    image.setText("Title", _title(frame))
    image.setText("Description", source)
    if not image.save(out, "PNG"):  # type: ignore[call-overload]  # the stub wants bytes, which Qt refuses
        raise RuntimeError("Qt could not encode the picture.")


def _svg(figure: Figure, frame: Frame, out: QBuffer, source: str) -> None:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    plots = QBuffer()
    svg.setOutputDevice(plots)
    svg.setResolution(DOTS_PER_INCH)
    svg.setSize(figure.size)
    svg.setViewBox(QRect(0, 0, figure.size.width(), figure.size.height()))
    svg.setTitle(_title(frame))
    svg.setDescription(source)
    with QPainter(svg) as painter:
        figure.paint_plots(painter, frame)
    family = QFontInfo(figure.look.font()).family()
    start, end, _ = bytes(plots.data().data()).decode().rpartition("</svg>")
    start = _QTS_FONT.sub(f'font-family="{font_list(family)}"', start)
    out.write((start + as_svg_group(figure.marks(frame), family) + end).encode())


def _pdf(figure: Figure, frame: Frame, out: QBuffer, source: str) -> None:
    pdf = QPdfWriter(out)
    pdf.setResolution(DOTS_PER_INCH)
    pdf.setPageSize(
        QPageSize(QSizeF(figure.size) / DOTS_PER_INCH, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(_title(frame))
    pdf.setCreator("Treewalk")
    pdf.addFileAttachment("run.toml", source.encode(), "application/toml")
    with QPainter(pdf) as painter:
        figure.paint(painter, frame)


WRITERS: dict[str, Callable[[Figure, Frame, QBuffer, str], None]] = {".png": _png, ".svg": _svg, ".pdf": _pdf}


def write_still(figure: Figure, frame: Frame, path: Path) -> Work[None]:
    """Made in memory and written by Python, since Qt's writers do not report a full disk."""
    out = QBuffer()
    out.open(QIODevice.OpenModeFlag.WriteOnly)
    suffix = path.suffix.lower()
    recording = Recording.of(frame)
    with provenance_of(path) as provenance:
        if suffix == ".pdf":  # its attachment is a file of its own already, and can be of any length
            source = yield from as_errand(recording.as_text)
        else:
            source = yield from as_errand(lambda: provenance.embed_as_toml(recording.as_document()))
        WRITERS[suffix](figure, frame, out, source)
        with replacing(path) as scratch:
            scratch.write_bytes(out.data().data())
