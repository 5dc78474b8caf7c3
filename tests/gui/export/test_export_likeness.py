"""Every kind of export, read back, shows what the window shows."""

from dataclasses import replace

import numpy as np
import pypdfium2
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gui.export import figure
from gui.export.stills import DOTS_PER_INCH
from resources import bundled
from simulation.core.work import finish
from tests.gui.driver import pixels_of

STEP = 43
SIZE = QSize(720, 518)
"""At this size Ctrl+C and Export lay the view out alike."""
TILE = 12
"""Pictures are compared by the mean colour of such squares, since each reader smooths lines in its own way."""
MOST_DIFFERENCE = {".png": 5, ".gif": 15, "clipboard": 25, ".svg": 30, ".pdf": 40}


def as_picture(image):
    return Image.fromarray(pixels_of(image).astype(np.uint8))


def read_svg(path):
    renderer = QSvgRenderer(str(path))
    image = QImage(renderer.viewBox().size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.render(painter)
    return as_picture(image)


def read_pdf(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[0].render(scale=DOTS_PER_INCH / 72).to_pil().convert("RGB")


def read_first_frame(path):
    with Image.open(path) as image:
        return image.convert("RGB")


READERS = {".png": read_first_frame, ".svg": read_svg, ".pdf": read_pdf, ".gif": read_first_frame}


def difference(exported, shown):
    """In the square that differs most, from 0 to 255."""
    ours, theirs = (np.array(each.reduce(TILE), int) for each in (exported, shown))
    return np.abs(ours - theirs).max()


def lay_out_as_exported(ui):
    plot_height = round(SIZE.height() * figure.PLOT_SHARE)
    ui.bench.plots.setFixedSize(SIZE.width(), plot_height)
    ui.bench.stage.setFixedSize(SIZE.width(), SIZE.height() - figure.TITLE_HEIGHT - plot_height)


def copied(ui):
    ui.window.commands["copy"].trigger()
    picture = as_picture(QGuiApplication.clipboard().image())
    QGuiApplication.clipboard().clear()
    return picture.reduce(picture.width // SIZE.width())


def exported(ui, path):
    job = replace(ui.window.exporter.present_view(path), size=SIZE, density=1)
    if path.suffix == ".gif":
        job = replace(job, start=STEP, step=STEP + 1, speed=25)
    finish(job.run())
    return READERS[path.suffix](path)


def differences(ui, pictures):
    """By kind of export and part of the window."""
    found = {}
    top = figure.TITLE_HEIGHT
    for part, widget in (("tree", ui.bench.stage), ("plots", ui.bench.plots)):
        shown = as_picture(widget.grab().toImage())
        for kind, picture in pictures.items():
            found[kind, part] = difference(picture.crop((0, top, shown.width, top + shown.height)), shown)
        top += shown.height
    return found


def test_exports_of_each_bundled_scenario_look_like_the_window(ui, tmp_path, monkeypatch):
    """Each sort of scenario is exported in every way, and the others as PNG."""
    monkeypatch.setattr("simulation.debugger.crowds.bands.SEEDS", 5)  # each picture works its band out anew
    monkeypatch.setattr("simulation.debugger.crowds.seeded.SEEDS", 200)
    lay_out_as_exported(ui)
    names = sorted(bundled("scenarios"))
    unlike = {}
    sorts = set()
    for theme_is_dark, share in ((False, names[::2]), (True, names[1::2])):
        ui.window.commands["dark"].setChecked(theme_is_dark)
        for name in share:
            ui.open(name, STEP)
            ui.wait_for_other_seeds()
            ui.qtbot.wait(1)  # the stage asks for the nodes that it has laid out
            ui.settle()
            scenario = ui.frame.scenario
            sort = (theme_is_dark, scenario.learner.problem, scenario.learner.shape, scenario.is_race)
            suffixes = [".png"] if sort in sorts else READERS
            pictures = {suffix: exported(ui, tmp_path / f"view{suffix}") for suffix in suffixes}
            if sort not in sorts:
                pictures["clipboard"] = copied(ui)
            sorts.add(sort)
            found = differences(ui, pictures)
            unlike |= {(name, kind, part): by for (kind, part), by in found.items() if by > MOST_DIFFERENCE[kind]}
    assert not unlike
