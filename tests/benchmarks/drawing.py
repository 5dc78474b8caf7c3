"""The cost of one frame of the tree."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QGraphicsScene

from gui.app.application import application
from gui.stage.map.steady_map import SteadyMap
from gui.stage.marks import Box
from gui.stage.picture import Picture
from gui.stage.qt_painter import paint, style_of
from gui.theme.look import Look
from simulation.core.tree import levels, points_in
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from tests.benchmarks.timing import endless_actions, row, seconds, switching_line

SIZE = QSize(1600, 900)


class OurTree:
    def __init__(self, scenario, start=2000):
        self.session = Session(scenario)
        finish(self.session.seek(start, settle=True))
        self.frame_maker = FrameMaker(self.session)
        self.map = SteadyMap()
        self.wanted = ()
        self.image = QImage(SIZE, QImage.Format.Format_RGB32)
        self.snap()

    def snap(self):
        self.frame = self.frame_maker.take(self.wanted)

    def draw(self):
        picture = Picture(self.frame, self.map, Box(0, 0, SIZE.width(), SIZE.height()), style_of(Look()))
        picture.follow(1 / 60)
        scenes = picture.scenes()
        self.wanted = [scene.layout.ids for scene in scenes]
        self.image.fill(0xFFFFFF)
        with QPainter(self.image) as painter:
            paint(painter, picture.marks(scenes))

    def frames(self, count):
        """Seconds for the snapshot and for the drawing, a row for each frame."""
        times = []
        for _ in range(count):
            self.session.play(1)
            times.append((seconds(self.snap), seconds(self.draw)))
        return np.array(times)


def item_per_node(depth, count):
    """One QGraphicsItem for each node and edge, recoloured every frame. It has no labels and no arcs."""
    ids = np.arange(1, 2 << depth)
    xs, ys = (points_in(ids, 0.5) * SIZE.width()).tolist(), ((levels(ids) + 0.5) * SIZE.height() / (depth + 1)).tolist()
    scene, nodes = QGraphicsScene(0, 0, SIZE.width(), SIZE.height()), []
    for node in ids.tolist():
        x, y, radius = xs[node - 1], ys[node - 1], min(max(0.4 * SIZE.width() / 2 ** (node.bit_length() - 1), 1.5), 19)
        scene.addLine(x, y, xs[max(node // 2, 1) - 1], ys[max(node // 2, 1) - 1], QPen(QColor("grey"), 1))
        nodes.append(scene.addEllipse(x - radius, y - radius, 2 * radius, 2 * radius))
    image, colours = QImage(SIZE, QImage.Format.Format_RGB32), [QColor(shade, 120, 180) for shade in range(count)]

    def frame(colour):
        for node in nodes:
            node.setBrush(colour)
        image.fill(0xFFFFFF)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scene.render(painter)

    return [seconds(lambda colour=colour: frame(colour)) for colour in colours]


def p95(times):
    return float(np.percentile(times, 95))


def drawing():
    application()
    items = p95(item_per_node(12, 30))
    for name, make in (("HDPA", lambda depth: endless_actions(2**depth)), ("jumps", switching_line)):
        small, middle, large = (OurTree(make(depth)).frames(360)[60:] for depth in (6, 12, 20))
        ours = p95(middle[:, 1])
        row(
            f"Tree frame, {name}, 4,096 leaves, against an item for each node",
            f"{items / ours:.1f}x ({ours * 1e3:.1f} ms)",
            "10x",
        )
        ratio = p95(large.sum(1)) / p95(small.sum(1))
        row(
            f"Tree frame with snapshot, {name}, 2^20 leaves against 64",
            f"{ratio:.2f}x ({p95(large.sum(1)) * 1e3:.1f} ms)",
            "3x",
        )
    for name, scenario in (("64", endless_actions(64)), ("2^20", endless_actions(2**20))):
        tree = OurTree(scenario, 2_000_000)
        frame = np.median(tree.frames(60).sum(1))
        back = p95([seconds(lambda tree=tree: finish(tree.session.step(-1))) for _ in range(100)])
        row(f"One step back, {name} leaves, in tree frames", f"{back / frame:.2f} ({back * 1e3:.1f} ms)", "3")
