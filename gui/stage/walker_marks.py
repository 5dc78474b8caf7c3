"""The line: the walker, its trail and jumps, and the chance of each move."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from gui.stage import skeleton
from gui.stage.canvas import DOTTED, LEFT, RIGHT, Canvas, arc_between
from gui.stage.scene import Scene
from gui.theme.palette import blend
from simulation.core.notation import interval, percent
from simulation.core.notes import Role
from simulation.core.tree import level

TRAIL = 12


def _moves_made(scene: Scene) -> list[tuple[int, int]]:
    nodes = scene.snapshot.recent["node"][-TRAIL - 1 :].tolist()
    return list(pairwise(nodes)) if scene.snapshot.scenario.learner.walks else []


def _is_edge(origin: int, goal: int) -> bool:
    return origin >> 1 == goal or goal >> 1 == origin


def _route(scene: Scene, origin: int, goal: int) -> QPainterPath:
    """Along the edge if there is one, else an arc."""
    layout = scene.layout
    start, end = layout.place(origin), layout.place(goal)
    if _is_edge(origin, goal):
        return arc_between(start, end, 0)
    if level(origin) == level(goal):
        return arc_between(start, end, 14 * layout.scale * (1 if end.x() > start.x() else -1))
    # The levels leapt over lie to one side of the chord; the arc takes the other.
    chord = end - start
    leapt = layout.place(max(origin, goal) >> 1) - start
    side = 1 if chord.x() * leapt.y() - chord.y() * leapt.x() > 0 else -1
    return arc_between(start, end, side * (20 * layout.scale + 0.3 * layout.row + 0.08 * QLineF(start, end).length()))


def _is_jump(origin: int, goal: int) -> bool:
    return level(origin) - level(goal) > 1


def _latest_progress(scene: Scene) -> float:
    """The last move is animated only if the step or phase on show is the one that made it."""
    return scene.progress if scene.snapshot.last(Role.MOVE) else 1.0


def draw_under(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    theme = canvas.theme
    if scene.snapshot.has_truth:
        x = layout.x_of(scene.snapshot.truth.target)
        canvas.lines([QLineF(x, layout.top, x, layout.area.bottom() + 24 * canvas.scale)], theme.muted, 0, DOTTED)
    canvas.stroke([layout.place(node) for node in scene.branch], blend(theme.faint, theme.muted, 0.7), 1.5)


def draw_between(canvas: Canvas, scene: Scene) -> None:
    moves = _moves_made(scene)
    for age, (origin, goal) in zip(range(len(moves) - 1, -1, -1), moves, strict=True):
        if origin != goal and not _is_jump(origin, goal):
            grown = _latest_progress(scene) if age == 0 else 1
            if grown == 1 and _is_edge(origin, goal):
                points = [scene.layout.place(origin), scene.layout.place(goal)]
            else:
                route = _route(scene, origin, goal)
                points = [route.pointAtPercent(grown * at / 6) for at in range(7)]
            canvas.stroke(points, _faded(canvas, canvas.theme.active, age), round(5 - 0.25 * age, 1))


def _faded(canvas: Canvas, ink: str, age: int) -> str:
    return blend(ink, canvas.theme.paper, 0.85 * age / TRAIL)


def draw_over(canvas: Canvas, scene: Scene) -> None:
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    node = scene.snapshot.node
    skeleton.draw_branch_nodes(canvas, scene, scene.branch, theme.muted)
    moves = _moves_made(scene)
    progress = _latest_progress(scene)
    ages = {move: age for age, move in zip(range(len(moves) - 1, -1, -1), moves, strict=True) if _is_jump(*move)}
    for (origin, goal), age in sorted(ages.items(), key=lambda item: -item[1]):
        ink = _faded(canvas, theme.jump, age)
        margin = (layout.radius(origin), layout.radius(goal) + 6 * scale)
        canvas.arrow(_route(scene, origin, goal), ink, round(3.2 - 0.12 * age, 1), progress if age == 0 else 1, margin)
    is_moving = progress < 1 and moves and moves[-1][0] != moves[-1][1]
    centre = _route(scene, *moves[-1]).pointAtPercent(progress) if is_moving else layout.place(node)
    radius = max(layout.radius(node), min(6 * scale, layout.largest))
    if is_moving:
        canvas.disc(centre, 0.7 * radius + 2 * scale, theme.active, theme.paper, 1.5)
        return
    canvas.disc(centre, radius + 6 * scale, None, blend(theme.paper, theme.active, 0.35), 3)
    canvas.disc(centre, radius + 2 * scale, None, theme.active, 4.5)
    reach = radius + 7 * scale
    scene.taken.append(QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach))
    if scene.snapshot.has_truth and not scene.choices and not scene.callout:
        _draw_chances(canvas, scene, centre, reach)


def _draw_chances(canvas: Canvas, scene: Scene, centre: QPointF, reach: float) -> None:
    """Each label sits on its edge if that is long enough, and otherwise just outside the walker, on that side."""
    node = scene.snapshot.node
    scale = canvas.scale
    for goal, chance in scene.snapshot.moves.items():
        rise = level(node) - level(goal)
        way = 1 if scene.layout.place(goal).x() >= centre.x() else -1
        word = {-1: "↙↘"[way > 0], 0: "stay" if goal == node else "←→"[way > 0], 1: "↑"}.get(rise, "jump")
        text = f"{word} {percent(chance)}"
        lift = -13 * scale * int(np.sign(rise))
        places = [
            (centre.x() + side * (reach + 2), centre.y() + up, side < 0)
            for up in (lift, -16 * scale)
            for side in ((way, -way) if rise > 0 or goal == node else (way,))
        ]
        boxes = [canvas.tag_box(x, y, text, align=align, bold=True) for x, y, align in places]
        if goal != node:
            middle = _route(scene, node, goal).pointAtPercent(0.5)
            boxes.insert(0, canvas.tag_box(middle.x(), middle.y(), text, bold=True))
        if box := scene.claim(boxes):
            canvas.tag(box, text, canvas.theme.jump if rise > 1 else canvas.theme.ink, bold=True)


def draw_side(canvas: Canvas, scene: Scene) -> None:
    """The interval and the value of every node on the walker's branch."""
    layout = scene.layout
    theme = canvas.theme
    scale = canvas.scale
    snapshot = scene.snapshot
    left, right = layout.area.right() + 16 * scale, layout.rect.right() - 8 * scale
    size = 11 if layout.depth <= 13 else 10
    nodes = scene.branch if layout.row >= 11 * scale else scene.branch[-1:]
    has_automata = "automata" in snapshot.readings
    for node, found in zip(
        nodes, snapshot.reading("automata" if has_automata else "value", nodes).tolist(), strict=True
    ):
        y = layout.y_of(level(node))
        is_walker = node == snapshot.node
        if is_walker:
            canvas.painter.fillRect(
                QRectF(left - 5 * scale, y - 9 * scale, right - left + 10 * scale, 18 * scale),
                blend(theme.paper, theme.active, 0.22),
            )
        text = interval(node)
        canvas.text(left, y, text, theme.ink if is_walker else theme.muted, size, LEFT)
        if left + canvas.width_of(text, size) + 32 * scale > right:
            continue
        if has_automata:
            canvas.automata(QPointF(right - 13 * scale, y), found, 4.6 * scale)
        elif found:
            canvas.text(right, y, percent(found), theme.weight, size, RIGHT)
