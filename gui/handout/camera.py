"""Draws one run's frames in one view, with the window's own `Picture`."""

import math
from collections.abc import Mapping
from xml.sax.saxutils import quoteattr

from gui.handout.coding import Album, Json, Table
from gui.handout.values import node_key
from gui.handout.views import View
from gui.stage.map.steady_map import SteadyMap
from gui.stage.parts.scene import Pointers, Scene
from gui.stage.picture import Picture
from gui.stage.plain_type import FONT
from gui.stage.svg_painter import as_svg_group
from gui.theme.palette import LIGHT
from simulation.debugger.snapshot import Frame

ByLane = Mapping[int, Pointers]
Place = tuple[str, int, int, int]
"""A node's key, its centre, and the largest radius that it may have."""


class Camera:
    def __init__(self, view: View, lanes: int) -> None:
        self.view = view
        self._box = view.box(lanes)
        self._map = SteadyMap()
        self._album = Album(self._box.width, self._box.height)
        self._layouts: Table[tuple[Place, ...]] = Table()
        self._shots: list[Json] = []

    def _picture(self, frame: Frame) -> Picture:
        return Picture(frame, self._map, self._box, self.view.style(), stacks=self.view.stacks)

    def aim(self, frame: Frame, pointers: ByLane) -> list[Scene]:
        """Lets the map catch up. The scenes say which nodes show."""
        picture = self._picture(frame)
        picture.follow(math.inf, pointers)
        return picture.scenes((), pointers)

    def shoot(self, frame: Frame, pointers: ByLane, between: int) -> None:
        """With so many pictures on the way to it."""
        picture = self._picture(frame)
        pictures = []
        for at in range(1, between + 2):
            scenes = picture.scenes([at / (between + 1)] * len(frame.lanes), pointers)
            pictures.append(self._album.add(picture.marks(scenes)))
        places = tuple(_place(lane, scene, node) for lane, scene in enumerate(scenes) for node in drawn_nodes(scene))
        self._shots.append({"pictures": pictures, "layout": self._layouts.index(places)})

    def still(self, frame: Frame, pointers: ByLane) -> str:
        """As SVG, for paper."""
        picture = Picture(frame, self._map, self._box, self.view.style(LIGHT), stacks=self.view.stacks)
        group = as_svg_group(picture.marks(picture.scenes((), pointers)), FONT)
        size = quoteattr(f"0 0 {self._box.width} {self._box.height}")
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox={size}>{group}</svg>'

    def as_json(self) -> Json:
        return {"album": self._album.as_json(), "layouts": self._layouts.entries(), "shots": self._shots}


def _place(lane: int, scene: Scene, node: int) -> Place:
    layout = scene.layout
    x, y = layout.place(node)
    return node_key(lane, node), round(x), round(y), round(layout.radii[layout.row_of[node]])


def drawn_nodes(scene: Scene) -> list[int]:
    return scene.layout.ids[scene.is_drawn].tolist()
