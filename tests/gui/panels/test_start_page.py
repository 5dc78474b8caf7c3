from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from gui.panels.catalogue import Kind, entries_of, start_groups
from gui.panels.thumbnails import thumbnail_path
from gui.theme.palette import THEMES
from gui.widgets.term_label import TermLabel
from resources import bundled
from simulation import load
from simulation.teaching.glossary import meanings

ENTRIES = [entry for group in start_groups() for entry in entries_of(group)]


def test_it_lists_every_bundled_file_once_and_only_commands_that_exist(ui):
    files = [Path(entry.target) for entry in ENTRIES if entry.kind is Kind.FILE]
    assert sorted(files) == sorted([*bundled("scenarios").values(), *bundled("lessons").values()])
    assert {entry.target for entry in ENTRIES if entry.kind is Kind.COMMAND} <= set(ui.window.commands.all)
    for group in start_groups():
        assert all(0 < thumbnail_path(group.name, theme).stat().st_size < 12_000 for theme in THEMES.values())


def test_the_first_screen_is_short_and_spells_out_both_names(ui):
    ui.open("hssl-small")
    page = ui.window.start_page
    assert page.verticalScrollBar().maximum() == 0 == page.horizontalScrollBar().maximum()
    assert all(meanings()[name].split(".")[0] in page.names.text() for name in ("HSSL", "HDPA"))
    assert not any(section.entries for section in page.sections.values())


def test_one_group_is_open_at_a_time_by_mouse_or_keys(ui):
    ui.open("hssl-small")
    sections = ui.window.start_page.sections
    ui.click(sections["compare"].line, QPoint(5, 5))
    assert sections["compare"].is_open
    sections["debug"].card.setFocus()
    ui.press("Return", "Tab", "Return")
    assert [name for name, section in sections.items() if section.is_open] == ["debug"]
    assert ui.window.document.scenario.title == load("hdpa-8").title


def test_recent_files_are_listed(ui, tmp_path):
    recent = ui.window.start_page.sections["recent"]
    ui.open("hssl-small")
    assert not recent.isVisible()
    path = tmp_path / "R&D seed.toml"
    ui.window.document.save_to(path)
    ui.open("hdpa-8")
    recent.card.click()
    (card,) = recent.entries
    assert card.isVisible() and card.accessibleName() == path.name
    card.click()
    assert ui.window.document.scenario.title == load("hssl-small").title


def test_a_term_is_explained_on_hover_and_markup_stays_text(qtbot):
    text = 'Oracle <b>x</b> &amp; <img src="a">  seed\n<a href="9">y</a>'
    label = TermLabel(text)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    qtbot.addWidget(label)
    label.show()
    shown = QTextDocument()
    shown.setHtml(label.property("text"))
    assert shown.toPlainText() == text == label.text()
    for x in (8, 10):
        QTest.mouseMove(label, QPoint(x, 7))
    assert meanings()["oracle"] in QToolTip.text()
    label.linkHovered.emit("")
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_the_story_and_the_learners_summary_explain_their_terms(ui):
    ui.open("hdpa-8")
    assert meanings()["pursuit"] in ui.banner.text.accessibleDescription()
    assert any(meanings()["action"] in each.accessibleDescription() for each in ui.window.setup.findChildren(TermLabel))
