"""The pictures that a notebook shows of a run, an agent and an ensemble. They are SVG, and made without Qt."""

import math
from collections.abc import Sequence
from xml.sax.saxutils import escape

from gui.stage.map.steady_map import SteadyMap
from gui.stage.marks import Box, Boxes, Mark, Meaning
from gui.stage.picture import Picture
from gui.stage.plain_type import FONT, text_width
from gui.stage.sheet import LEFT, Label, Sheet, Style
from gui.stage.svg_painter import as_svg_group
from gui.theme.palette import LIGHT
from simulation import Agent, Ensemble, Run
from simulation.core.tree import Ids
from simulation.debugger import narration
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.hiding import as_shown
from simulation.debugger.snapshot import Frame
from simulation.debugger.standing_still import session_showing
from simulation.experiments import figures
from simulation.experiments.overview import overview

WHOLE = Box(0, 0, 900, 520)
MARGIN = 12
LINE = 20
MOST_LINES = 3
STYLE = Style(LIGHT, 1.0, text_width)


def as_svg(thing: Run | Agent | Ensemble) -> str:
    if isinstance(thing, Ensemble):
        return figures.as_svg(overview(thing))
    maker = FrameMaker(session_showing(thing), Nodes.TIME, waits=False)
    frame = _take(maker)
    heading = frame.scenario.heading
    where = f"Step {frame.now:,}, seed {frame.scenario.seed}."
    remark = f"{frame.study.standing if frame.study else where} {narration.verdict(frame.lane)}"
    words, top = _words(heading, remark)
    paper = Boxes(Meaning.WORDS, [WHOLE], LIGHT.paper, 1)
    group = as_svg_group([paper, *words, *_stage(maker, WHOLE._replace(top=top))], FONT)
    size = f'width="{WHOLE.width}" height="{WHOLE.height}" viewBox="0 0 {WHOLE.width} {WHOLE.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><title>{escape(heading)}</title>{group}</svg>'


def _take(maker: FrameMaker, wanted: Sequence[Ids] = ()) -> Frame:
    return as_shown(maker.take(wanted), hides_truth=False)  # which takes out a truth that is only a stand-in


def _words(heading: str, remark: str) -> tuple[list[Mark], float]:
    """And where they end."""
    sheet = Sheet(STYLE, WHOLE)
    room = WHOLE.width - 2 * MARGIN
    labels = [Label(Meaning.WORDS, sheet.elide(heading, room, 15, True), LIGHT.ink, 15, True)]
    labels += [Label(Meaning.WORDS, line, LIGHT.ink, 12) for line in sheet.wrap(remark, room, 12, MOST_LINES)]
    for row, label in enumerate(labels, 1):
        sheet.write(label, MARGIN, row * LINE, LEFT)
    return sheet.marks, (len(labels) + 0.5) * LINE


def _stage(maker: FrameMaker, box: Box) -> list[Mark]:
    steady_map = SteadyMap()
    frame = _take(maker)
    for _ in range(2):  # whether a close-up is worth keeping is known only once its nodes have been read
        picture = Picture(frame, steady_map, box, STYLE)
        picture.follow(math.inf)
        frame = _take(maker, [scene.layout.ids for scene in picture.scenes()])
    picture = Picture(frame, steady_map, box, STYLE)
    return picture.marks(picture.scenes())
