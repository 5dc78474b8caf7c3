"""One learner's picture: its shapes from the back to the front, then its labels from the most important down."""

from collections.abc import Callable, Mapping

from gui.stage.facts import crowd_source, value_name
from gui.stage.marks import Mark, Meaning
from gui.stage.parts import (
    answers,
    bars,
    chain,
    differences,
    pointers,
    pursuit,
    response,
    rewards,
    rulers,
    skeleton,
    walker,
)
from gui.stage.parts.scene import Scene
from gui.stage.sheet import LEFT, Label, Sheet, Style
from simulation.debugger.crowds.others import Nodes

Part = Callable[[Sheet, Scene], None]
LARGEST_TYPE = 1.35
"""In units of the grid. Beyond that, labels would have no room."""

_BODIES: dict[str, tuple[Part, ...]] = {
    "tree": (skeleton.draw_closed, skeleton.draw_edges),
    "line": (bars.draw,),
    "vector": (bars.draw,),
    "chain": (chain.draw,),
}
_NUMBERS: dict[str, tuple[Part, ...]] = {
    "tree": (skeleton.write_values, skeleton.write_totals, skeleton.write_levels),
    "line": (bars.write,),
    "vector": (bars.write,),
    "chain": (chain.write,),
}


def _on_the_line(scene: Scene) -> tuple[list[Part], list[Part]]:
    shape = scene.snapshot.scenario.learner.shape
    behind = [response.draw, rulers.draw_under]
    ground = [*behind, *_BODIES[shape], answers.draw_ruled_out, rulers.draw_scales, walker.draw_trail]
    signs = [answers.draw, rulers.draw_target, walker.draw_walker, differences.draw, pointers.draw]
    labels = [answers.write, rulers.write_target, *_NUMBERS[shape], pointers.write_callout, walker.write]
    return ground, [*signs, _write_source, *labels, response.write, rulers.write_scales]


def _write_source(sheet: Sheet, scene: Scene) -> None:
    """Crowds side by side may each have another source, which one legend cannot say."""
    shown = scene.snapshot.on_nodes
    if (scene.is_in_race or scene.twin) and (shown.kind is Nodes.CROWD or shown.instead_of):
        source = value_name(scene.snapshot) if shown.instead_of else crowd_source(shown)
        text = sheet.elide(source, 0.9 * sheet.within.width, 9)
        corner = sheet.within.left + 4, sheet.within.top + 6 * sheet.scale
        sheet.write(Label(Meaning.WORDS, text, sheet.theme.muted, 9), *corner, LEFT)


def _among_actions(scene: Scene) -> tuple[list[Part], list[Part]]:
    shape = scene.snapshot.scenario.learner.shape
    ground = [rewards.draw, *_BODIES[shape]]
    labels = [*_NUMBERS[shape], pointers.write_callout, rewards.write]
    if scene.is_tree:
        ground = [pursuit.draw_pursued_path, *ground, pursuit.draw_sampled_path]
        labels += [pursuit.write_side, pursuit.write_numbers]
    return ground, [pursuit.draw_rings, differences.draw, pointers.draw, *labels]


def marks(style: Style, scene: Scene, opacities: Mapping[int, float]) -> list[Mark]:
    """`opacities` are those of the close-ups, by root."""
    grid = scene.layout.grid
    sheet = Sheet(style._replace(scale=round(min(style.scale, LARGEST_TYPE * grid.unit), 2)), grid.box)
    under, over = _among_actions(scene) if scene.snapshot.scenario.problem.count else _on_the_line(scene)
    for part in (skeleton.draw_close_ups, *under, skeleton.draw_nodes):
        part(sheet, scene)
    skeleton.draw_veils(sheet, scene, opacities)
    for part in over:
        part(sheet, scene)
    return sheet.marks
