from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage

from gui.export.dialog import ExportDialog
from simulation.core.work import finish
from tests.gui.driver import pixels_of


def dialog_of(ui):
    return ExportDialog(ui.window, ui.window.exporter.present_view())


def written(dialog, path):
    dialog.accept()
    finish(replace(dialog.job, path=path).run())
    return QImage(str(path))


def test_the_preview_is_what_is_written(ui, tmp_path):
    ui.open("jumps-chase", 43)
    dialog = dialog_of(ui)
    ui.choose(dialog.part, "tree")
    dialog.form.fields["size"].setText("641x361")
    dialog.form.edited.emit()
    ui.wait(lambda: dialog.preview.image)
    assert dialog.summary.text() == "641 × 361 pixels, at step 43."
    assert np.array_equal(pixels_of(dialog.preview.image), pixels_of(written(dialog, tmp_path / "a.png")))


def test_twice_the_pixels_are_a_choice(ui, tmp_path):
    ui.open("jumps-chase", 3)
    dialog = dialog_of(ui)
    ui.choose(dialog.density, "2")
    assert dialog.summary.text().startswith("2560 × 1440 pixels")
    assert written(dialog, tmp_path / "a.png").size().toTuple() == (2560, 1440)


def test_previewing_a_film_leaves_the_run_where_it_is_and_can_be_given_up(ui):
    ui.open("jumps-chase", 43)
    dialog = dialog_of(ui)
    dialog.form.fields["to"].setText("500")
    ui.choose(dialog.format, ".gif")
    ui.wait(lambda: dialog.preview.image)
    dialog.form.fields["to"].setText("100000000000")
    dialog.form.edited.emit()
    ui.wait(lambda: "Replaying" in dialog.preview.text())
    dialog.reject()
    ui.settle()
    assert (ui.frame.now, ui.frame.frontier) == (43, 43)


def test_a_size_that_cannot_be_drawn_says_so_in_place_of_the_picture(ui):
    ui.open("jumps-chase", 3)
    dialog = dialog_of(ui)
    dialog.form.fields["size"].setText("10x10")
    dialog.form.edited.emit()
    ui.wait(lambda: "200x150" in dialog.preview.text())
    assert dialog.preview.image is None
