"""What must hold of every picture, asked of its marks."""

import math
from itertools import combinations, product

import pytest

from gui.stage.map.steady_map import SteadyMap
from gui.stage.marks import SELF_EXPLAINING, Box, Discs, Meaning, Text
from gui.stage.parts import pane
from gui.stage.parts.scene import Pointers
from gui.stage.picture import Picture
from gui.stage.qt_painter import style_of
from gui.theme.look import Look
from resources import bundled
from simulation.core.notation import percent
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.learners import LEARNERS
from tests import gallery
from tests.helpers import eventful, on_actions, on_line

STEPS = 3
FRAME = 1 / 25


@pytest.fixture(autouse=True)
def few_seeds(monkeypatch):
    monkeypatch.setattr("simulation.debugger.crowds.seeded.SEEDS", 200)


def picture_of(frame_maker, steady_map, size="laptop", pointers=None, scale=None):
    pixels, own_scale = gallery.SIZES[size]
    box = Box(0, 0, pixels.width(), pixels.height())
    style = style_of(Look(scale=scale or own_scale))
    frame_maker.others.has_bands = False  # they are no part of the stage
    first = Picture(frame_maker.take(), steady_map, box, style)
    first.follow(FRAME, pointers)
    return Picture(frame_maker.take([scene.layout.ids for scene in first.scenes()]), steady_map, box, style)


def marks_of(session, **options):
    picture = picture_of(FrameMaker(session), SteadyMap(), **options)
    return picture.marks(picture.scenes())


def nodes_in(marks):
    return {
        key: centre
        for mark in marks
        if isinstance(mark, Discs)
        for key, centre in zip(mark.keys, mark.centres, strict=False)
    }


def texts_in(marks, meaning=None):
    return [mark for mark in marks if isinstance(mark, Text) and meaning in (None, mark.meaning)]


def is_inside(box, outer):
    return max(abs(a - b) for a, b in zip(box, box.moved_into(outer), strict=True)) < 1e-6


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def check(picture, pointers):
    """Returns where its nodes are."""
    scenes = picture.scenes(pointers=pointers)
    marks = picture.marks(scenes)
    texts = texts_in(marks)
    assert not [(a.text, b.text) for a, b in combinations(texts, 2) if overlap(a.box, b.box)]
    assert all(is_inside(text.box, picture.box) for text in texts)
    explained = {mark.meaning for mark in picture.legend_marks()} | SELF_EXPLAINING
    for scene in scenes:
        own = pane.marks(picture.style, scene, {})
        assert all(is_inside(text.box, scene.layout.grid.box) for text in texts_in(own))
        assert all(scene.layout.grid.box.holds(centre) for centre in nodes_in(own).values())
        assert {mark.meaning for mark in own} <= explained
        # Labels give way to each other, but never these.
        if not scene.snapshot.scenario.problem.count:
            assert any(text.text.startswith("target ") for text in texts_in(own, Meaning.TARGET))
        if scene.is_tree and scene.values[scene.layout.is_leaf].max(initial=0) > 0.5:
            likeliest = scene.values[scene.layout.is_leaf].max()
            assert {percent(likeliest), f"{likeliest:.0%}"} & {text.text for text in texts_in(own, Meaning.VALUE)}
        if scene.pointers.callout:
            assert texts_in(own, Meaning.POINTER)
    return nodes_in(marks)


def check_for_some_steps(moment):
    frame_maker = FrameMaker(moment.session)
    maps = {size: SteadyMap() for size in gallery.SIZES}
    before = {}
    for _ in range(STEPS):
        for size, steady_map in maps.items():
            pointers = moment.on_stage.pointers
            places = check(picture_of(frame_maker, steady_map, size, pointers), pointers)
            earlier = before.get(size, places)
            assert all(earlier[key] == places[key] for key in earlier.keys() & places.keys())
            before[size] = places
        finish(moment.session.step(1))


@pytest.mark.parametrize("name", sorted(bundled("scenarios")))
def test_a_scenario_is_readable_explained_and_still(qapp, name):
    check_for_some_steps(gallery.scenario_moment(name))


@pytest.mark.parametrize("name", sorted(bundled("lessons")))
def test_each_page_of_a_lesson_is_readable_explained_and_still(qapp, name):
    for moment in gallery.lesson_moments(name):
        check_for_some_steps(moment)


@pytest.mark.parametrize("name", LEARNERS)
def test_each_phase_of_a_learner_is_readable_and_explained(qapp, name):
    session = Session(eventful(name))
    finish(session.seek(70))
    frame_maker = FrameMaker(session)
    for phase in range(len(session.lane.run.notes))[:6]:
        session.phase = phase
        pointers = {0: Pointers(selected=2)}
        assert check(picture_of(frame_maker, SteadyMap()), pointers)


def test_larger_text_moves_no_node(qapp):
    session = gallery.scenario_moment("jumps-chase").session
    small, large = (marks_of(session, size="hall", scale=scale) for scale in (1, 3))
    assert nodes_in(small) == nodes_in(large)
    assert texts_in(large, Meaning.TARGET)[0].pixels > 2 * texts_in(small, Meaning.TARGET)[0].pixels


def test_racing_panes_have_each_node_in_one_place(qapp):
    picture = picture_of(FrameMaker(gallery.scenario_moment("race-walkers").session), SteadyMap())
    first, *others = (
        [(x - scene.layout.grid.left, y) for x, y in scene.layout.centres]
        for scene in picture.scenes()
        if scene.is_tree
    )
    assert len(others) == 2 and all(other == [pytest.approx(place) for place in first] for other in others)


@pytest.mark.parametrize(
    ("scenario", "nodes", "sign"),
    [
        (on_line("spl", depth=4), range(16, 32), Meaning.BAR),
        (on_actions("dpa", [0.2, 0.5, 0.8, 0.4]), range(4, 8), Meaning.BAR),
        (on_actions("tsetlin", [0.2, 0.5, 0.8, 0.4]), range(4, 8), Meaning.MEMORY),
        (on_actions("hdpa", [0.2, 0.5, 0.8, 0.4]), range(1, 8), Meaning.WEIGHT),
    ],
    ids=["line", "vector", "chain", "tree"],
)
def test_a_learner_is_drawn_in_the_shape_that_it_declares(qapp, scenario, nodes, sign):
    session = Session(scenario)
    finish(session.seek(20))
    picture = picture_of(FrameMaker(session), SteadyMap())
    marks = pane.marks(picture.style, picture.scenes()[0], {})
    assert set(nodes_in(marks)) == {f"node-{node}" for node in nodes} and sign in {mark.meaning for mark in marks}


def test_true_answers_leave_just_the_half_that_the_walker_enters(qapp):
    session = Session(on_line("hssl", p=1, target=0.7, depth=4))
    finish(session.seek(2))
    picture = picture_of(FrameMaker(session), SteadyMap())
    scene = picture.scenes()[0]
    top = scene.layout.panels[0]

    def stretches(meaning):
        boxes = [
            box
            for mark in pane.marks(picture.style, scene, {})
            if mark.meaning is meaning
            for box in getattr(mark, "boxes", ())
        ]
        return [(round(top.point_at(box.left), 6), round(top.point_at(box.right), 6)) for box in boxes]

    assert stretches(Meaning.STRETCH) == [(0.5, 0.75)] and stretches(Meaning.RULED_OUT) == [(0, 0.5), (0.75, 1)]


def test_the_gallery_has_each_size_in_each_theme(qapp, tmp_path):
    gallery.write_gallery(tmp_path, [gallery.scenario_moment("hssl-small")])
    index = (tmp_path / "index.html").read_text(encoding="utf-8")
    pictures = list(tmp_path.glob("*.png"))
    assert len({path.read_bytes() for path in pictures}) == 6 and all(path.name in index for path in pictures)


def test_each_close_up_has_numbers_on_its_nodes(qapp):
    picture = picture_of(FrameMaker(gallery.scenario_moment("hdpa-512").session), SteadyMap())
    numbers = texts_in(picture.marks(picture.scenes()), Meaning.VALUE)
    close_ups = picture.scenes()[0].layout.panels[1:]
    assert close_ups
    for panel in close_ups:
        assert {"1.6%", "0.8%"} <= {each.text for each in numbers if panel.box.holds(each.box.centre)}


def test_the_chances_of_moves_cover_no_node_and_wait_for_a_readable_speed(qapp):
    session = gallery.scenario_moment("jumps-chase").session
    frame_maker = FrameMaker(session)
    for step in range(10, 60, 5):
        finish(session.seek(step))
        picture = picture_of(frame_maker, SteadyMap())
        scene = picture.scenes()[0]
        labels = texts_in(pane.marks(picture.style, scene, {}), Meaning.MOVE)
        assert labels
        for label, (centre, radius) in product(labels, zip(scene.layout.centres, scene.radii, strict=True)):
            assert math.dist(label.box.nearest_to(centre), centre) >= radius
        assert not texts_in(pane.marks(picture.style, picture.scenes(is_fleeting=True)[0], {}), Meaning.MOVE)
