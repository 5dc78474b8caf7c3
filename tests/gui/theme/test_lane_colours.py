from itertools import combinations, product

import numpy as np
import pytest

from gui.export.films import _palette
from gui.theme.palette import THEMES

TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
CLEARLY_APART = 25


def xyz(name):
    rgb = np.array(list(bytes.fromhex(name[1:]))) / 255
    return TO_XYZ @ np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def lab(name):
    x, y, z = np.cbrt(xyz(name) / xyz("#ffffff"))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_lanes_are_readable_and_look_like_no_other_colour(theme):
    taken = (theme.weight, theme.active, theme.pursuit, theme.jump, theme.wrong, theme.ink, theme.muted)
    for first, second in (*product(theme.lanes, taken), *combinations(theme.lanes, 2)):
        assert np.linalg.norm(lab(first) - lab(second)) > CLEARLY_APART, (first, second)
    for lane, ground in product(theme.lanes, (theme.paper, theme.panel)):
        darker, lighter = sorted((xyz(lane)[1], xyz(ground)[1]))
        assert (lighter + 0.05) / (darker + 0.05) >= 3, lane


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_gif_has_the_lanes_inks(theme):
    inks = ["#" + bytes(ink).hex() for ink in np.reshape(_palette(theme), (-1, 3)).tolist()]
    assert len(inks) <= 256 and set(theme.lanes) <= set(inks)
