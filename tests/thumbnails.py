"""python -m tests.thumbnails draws the small pictures of the start page and of the games, from real runs."""

import os
from contextlib import closing

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter

from gui.app.application import application
from gui.beginning.board import Phase, Showing
from gui.beginning.dialog import GAMES
from gui.export.figure import Figure
from gui.export.on_stage import OnStage
from gui.panels.thumbnails import thumbnail_path
from gui.stage.marks import Box, Text
from gui.stage.qt_painter import paint, style_of
from gui.theme.look import Look
from gui.theme.palette import THEMES
from simulation import load
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session

SMALL = QSize(189, 135)
LARGE = QSize(480, 300)
ON_STAGE = {
    "learn": ("hssl-small", 3),
    "stories": ("half-dose", 12),
    "debug": ("hdpa-too-fast", 35),
    "compare": ("race-pursuit", 400),
    "papers": ("hdpa-64", 40_000),
    "own": ("headlines", 3000),
    "teach": ("jumps-chase", 44),
}
"""A scenario and a step for each group."""
POINTS = (0.2, 0.5, 0.9, 0.65, 0.8, 0.7, 0.85, 0.75)


def drawn(marks, theme, part, size):
    """That part of the marks, without their words, which would be too small to read."""
    image = QImage(size * 4, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.paper))
    with QPainter(image) as painter:
        zoom = image.width() / part.width
        painter.scale(zoom, zoom)
        painter.translate(-part.left, -part.top)
        paint(painter, [mark for mark in marks if not isinstance(mark, Text)])
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX").reduce(4)


def of_stage(name, step, theme):
    session = Session(load(name))
    finish(session.seek(step))
    with closing(
        Figure(session.scenario, "tree", QSize(420, 335 if name == "headlines" else 370), Look(theme, 1.6), OnStage())
    ) as figure:
        return drawn(figure.marks(figure.take(FrameMaker(session))), theme, Box(0, 0, 420, 300), SMALL)


def of_game(name, theme, phase, box, size, questions=()):
    game_type, board = GAMES[name]
    game = game_type(3)
    for question in questions:
        game.ask(question)
    step = min(len(game.moves), 14)
    marks = board(game).marks(style_of(Look(theme)), box, Showing(phase, step))
    return drawn(marks, theme, box._replace(left=20, right=box.right - 20), size)


def pictures(theme):
    yield "begin", of_game("leak", theme, Phase.ASKING, Box(0, 0, 180, 156), SMALL, POINTS[:3])
    yield "leak", of_game("leak", theme, Phase.ASKING, Box(0, 0, 360, 250), LARGE, POINTS)
    yield "channels", of_game("channels", theme, Phase.MACHINE, Box(0, 0, 480, 290), LARGE)
    for name, (scenario, step) in ON_STAGE.items():
        yield name, of_stage(scenario, step, theme)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    for theme in THEMES.values():
        for name, picture in pictures(theme):
            picture.quantize(128, Image.Quantize.MAXCOVERAGE).save(thumbnail_path(name, theme), optimize=True)
