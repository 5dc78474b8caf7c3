"""What each mark means."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF, QRectF

from gui.stage.action_strip import estimate_ink
from gui.stage.canvas import DASHED, LEFT, SHADES, Canvas, arc_between, text_width
from gui.stage.facts import value_name
from gui.stage.pursuit_marks import pursued_ink
from gui.stage.skeleton import folded_ink
from gui.theme.palette import blend
from simulation.core.events import JUMP, PURSUED_CHANGED
from simulation.debugger.snapshot import Frame
from simulation.problems import Actions

Swatch = Callable[[Canvas, QPointF], None]
ROW = 20
SWATCH = 28
GAP = 14
MARGIN = 10


def _dash(c: Canvas, at: QPointF, half: float = 11) -> list[QPointF]:
    return [at - QPointF(half * c.scale, 0), at + QPointF(half * c.scale, 0)]


def _shades(c: Canvas, at: QPointF) -> None:
    for centre, shade in zip(_dash(c, at, 6), (SHADES // 5, SHADES), strict=True):
        c.disc(centre, 5.5 * c.scale, c.shade(shade), c.theme.weight)


def _jump(c: Canvas, at: QPointF) -> None:
    start, end = _dash(c, at + QPointF(0, 4))
    c.arrow(arc_between(start, end, 11 * c.scale), c.theme.jump, 2)


def _folded(c: Canvas, at: QPointF) -> None:
    for left, shade in ((-9, 0), (0, SHADES // 2)):
        c.boxes(
            [QRectF(at.x() + left * c.scale, at.y() - 7 * c.scale, 9 * c.scale, 14 * c.scale)], folded_ink(c, shade)
        )


def entries(frame: Frame) -> list[tuple[Swatch, str]]:
    problem = frame.scenario.problem
    learners = [lane.scenario.learner for lane in frame.lanes]

    def reads(name: str) -> bool:
        return any(name in lane.readings for lane in frame.lanes)

    def emits(event: int) -> bool:
        return any(learner.emits & event for learner in learners)

    values = " / ".join(dict.fromkeys(value_name(lane) for lane in frame.lanes))
    found: list[tuple[object, Swatch, str]] = [(True, _shades, values)]
    if isinstance(problem, Actions):
        found += [
            (
                any(each.samples_branches for each in learners),
                lambda c, at: c.text(at.x(), at.y(), "0.50", c.theme.weight),
                "branch probability",
            ),
            (True, lambda c, at: c.stroke(_dash(c, at), c.theme.active, 3, DASHED), "sampled"),
            (emits(PURSUED_CHANGED), lambda c, at: c.stroke(_dash(c, at), pursued_ink(c), 10), "pursued"),
            (True, lambda c, at: c.outcome(at, True, 7), "reward"),
            (True, lambda c, at: c.outcome(at, False, 7), "penalty"),
            (reads("estimate"), lambda c, at: c.stroke(_dash(c, at, 4), estimate_ink(c), 14), "estimate d"),
            (frame.has_truth, lambda c, at: c.stroke(_dash(c, at, 7), c.theme.ink, 2), "true reward (★ best)"),
            (problem.count < 2**problem.depth, lambda c, at: c.disc(at, 6 * c.scale, c.theme.faint), "padding"),
        ]
    else:
        walks = any(learner.walks for learner in learners)
        found += [
            (True, lambda c, at: c.disc(at, 5.5 * c.scale, None, c.theme.active, 3), "walker" if walks else "estimate"),
            (walks, lambda c, at: c.stroke(_dash(c, at), blend(c.theme.paper, c.theme.active, 0.7), 4), "trail"),
            (
                emits(JUMP),
                _jump,
                "jump",
            ),
            (
                walks and frame.has_truth,
                lambda c, at: c.text(at.x(), at.y(), "↘%", c.theme.ink, bold=True),
                "chance of move",
            ),
            (reads("automata"), lambda c, at: c.automata(at, (0.95, 0.7, 0.05), 4 * c.scale), "automata's preference"),
            (True, lambda c, at: c.answer(at, True, False), "answer"),
            (frame.has_truth, lambda c, at: c.answer(at, False, True), "lie"),
        ]
    is_deep = max(lane.scenario.depth for lane in frame.lanes) + len(frame.lanes).bit_length() > 7
    found.append((is_deep, _folded, "finer levels"))
    return [(swatch, text) for wanted, swatch, text in found if wanted]


def _places(items: list[tuple[Swatch, str]], width: float, scale: float) -> Iterator[QPointF]:
    x, y = MARGIN * scale, ROW * scale / 2
    for _, text in items:
        needed = (SWATCH + 3) * scale + text_width(text, round(11 * scale), False)
        if x + needed > width and x > MARGIN * scale:
            x, y = MARGIN * scale, y + ROW * scale
        yield QPointF(x, y)
        x += needed + GAP * scale / 2


def height(items: list[tuple[Swatch, str]], width: float, scale: float) -> float:
    return max((place.y() for place in _places(items, width, scale)), default=0) + (ROW / 2 + 2) * scale


def draw(canvas: Canvas, items: list[tuple[Swatch, str]], rect: QRectF) -> None:
    scale = canvas.scale
    for (swatch, text), place in zip(items, _places(items, rect.width(), scale), strict=True):
        at = rect.topLeft() + place
        swatch(canvas, at + QPointF(SWATCH * scale / 2, 0))
        canvas.text(at.x() + (SWATCH + 1) * scale, at.y(), text, canvas.theme.muted, 11, LEFT)
