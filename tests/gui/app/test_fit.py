from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from gui.controls.first_layout import FRAME
from gui.theme.palette import LIGHT
from gui.widgets.text import BREAK, breakable
from resources import bundled
from simulation import load
from simulation.documents import load_document
from tests.gui.driver import count_colour
from tests.helpers import FIXTURES, on_actions

LONG = "W" * 400


def is_inside(part, window):
    return part.isVisible() and window.rect().contains(QRect(part.mapTo(window, QPoint()), part.size()))


@pytest.mark.parametrize(
    ("screen", "stage_height"),
    [
        ((1024, 768), 380),
        ((1366, 728), 340),
        ((1400, 900), 460),
        ((1280, 720), 340),
        ((933, 600), 340),
        ((683, 512), 250),
    ],
)
def test_the_first_launch_fits_the_screen(ui, screen, stage_height):
    ui.window.commands["outlook"].setChecked(True)  # as it is at a first launch
    ui.window.panel_layout.suit_screen(QSize(*screen))
    ui.window.showNormal()  # the test's own screen is of another size
    ui.window.resize(QSize(*screen) - FRAME)
    ui.open("jumps-chase")
    assert ui.window.size() == QSize(*screen) - FRAME
    assert is_inside(ui.bench.timeline, ui.window) and is_inside(ui.bench.stage, ui.window)
    assert ui.bench.stage.height() >= stage_height


def test_a_remembered_layout_is_left_alone(ui):
    ui.window.panel_layout.remember()
    ui.window.panel_layout.suit_screen(QSize(683, 512))
    assert ui.window.size() == QSize(1366, 768) and ui.bench.plots.isVisible()


@pytest.mark.parametrize("text", [LONG, "many words " * 400], ids=["one word", "many"])
def test_long_text_wraps_and_scrolls(ui, text):
    ui.window.resize(1024, 720)
    ui.open(replace(load("hdpa-8"), title=text, about=text))
    ui.banner.complain(text, text)
    ui.settle()
    assert ui.window.size() == QSize(1024, 720) and is_inside(ui.bench.timeline, ui.window)
    for strip in (ui.banner.heading, ui.banner.notice):
        assert is_inside(strip, ui.window) and strip.text.text() == text
        assert strip.area.verticalScrollBar().maximum() > 0 == strip.area.horizontalScrollBar().maximum()
    assert is_inside(ui.banner.buttons[-1], ui.window) and ui.bench.stage.height() >= 220


def test_the_experiments_page_fits_too(ui):
    ui.window.resize(800, 560)
    ui.open("jumps-chase")
    ui.press("X")
    page = ui.window.page_switch.page
    page.complaint.setText(LONG)
    for index in range(page.tab_bar.count()):
        page.tab_bar.setCurrentIndex(index)
        ui.settle()
        assert ui.window.width() == 800 and is_inside(page, ui.window)


def test_every_lesson_page_shows_its_text_whole_on_a_small_screen(ui):
    ui.window.resize(1280, 720)
    ui.open_lesson(FIXTURES / "format-1" / "lesson.toml")
    panel = ui.lesson_panel
    for path in bundled("lessons").values():
        lesson = load_document(path)[0]
        for index in (index for index, page in enumerate(lesson.pages) if page.episode):
            panel.show_page(lesson, index)
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            assert panel.text.geometry().bottom() <= panel.area.height(), (path.name, index)


@given(st.text().filter(lambda text: BREAK not in text))
def test_breaks_change_no_character(text):
    assert breakable(text * 5).replace(BREAK, "") == text * 5


def what_if_field(ui):
    ui.open("hssl-small", 5)
    ui.bench.side.open_page(ui.bench.side.what_if)
    return ui.bench.side.what_if.form.fields["p"]


@pytest.mark.parametrize(("key", "p"), [("Return", 0.6), ("Enter", 0.6), ("Esc", None)])
def test_enter_applies_and_esc_drops_what_was_typed(ui, key, p):
    field = what_if_field(ui)
    p = p or ui.frame.lane.truth.values["p"]
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.6")
    ui.press(key, "Right")
    assert (ui.frame.lane.truth.values["p"], float(field.text()), ui.frame.now) == (p, p, 6)


@pytest.mark.parametrize("key", ["Return", "Esc"])
def test_every_field_gives_the_keys_back(ui, key):
    what_if_field(ui)
    ui.open(on_actions("hdpa", [0.2, 0.9]))
    ui.window.left.setCurrentWidget(ui.window.setup)
    ui.wait(lambda: ui.bench.side.what_if.form.isVisible() and "delta" in ui.bench.side.what_if.form.fields)
    fields = [each for each in ui.window.findChildren(QLineEdit) if each.isVisible()]
    assert len(fields) > 5
    for field in (*fields, ui.window.setup.actions_form.box, ui.window.setup.problem):
        field.setFocus()
        ui.press(key)
        assert ui.bench.stage.hasFocus()


def test_typed_rewards_keep_shift_enter_and_are_dropped_by_esc(ui):
    ui.open(on_actions("hdpa", [0.2, 0.9]))
    ui.window.left.setCurrentWidget(ui.window.setup)
    box = ui.window.setup.actions_form.box
    before = box.toPlainText()
    box.setFocus()
    QTest.keyClicks(box, "0.5 ")
    ui.press("Shift+Return")
    assert box.hasFocus()
    ui.press("Esc")
    assert box.toPlainText() == before and ui.frame.scenario.problem.count == 2


@pytest.mark.parametrize("how", ["button", "key"])
def test_a_notice_hides_nothing_and_can_be_dismissed(ui, how):
    ui.open("hssl-small")
    ui.press("Q")
    heading = ui.banner.heading
    before = (heading.title.text(), ui.bench.stage.geometry())
    ui.banner.announce("Saved.")
    ui.settle()
    assert ui.banner.notice.isVisible() and heading.buttons[0].isVisible()
    assert (heading.title.text(), ui.bench.stage.geometry()) == before
    if how == "key":
        ui.press("Esc")
    else:
        QTest.mouseClick(ui.banner.buttons[-1], Qt.MouseButton.LeftButton)
    assert not ui.banner.notice.isVisible()


def test_a_notice_shows_without_the_plots_and_gives_its_room_back(ui):
    ui.open("hssl-small")
    plots_height = ui.bench.plots.height()
    ui.press("F4")
    height = ui.bench.stage.height()
    ui.banner.announce("Saved.")
    ui.settle()
    assert 0 <= height - ui.bench.stage.height() - ui.banner.notice.height() <= 1
    ui.press("Esc")
    assert ui.bench.stage.height() == height
    ui.press("F4")
    assert ui.bench.plots.height() == plots_height


def test_the_window_has_an_icon(ui):
    assert count_colour(ui.window.windowIcon().pixmap(32).toImage(), LIGHT.weight) > 400
