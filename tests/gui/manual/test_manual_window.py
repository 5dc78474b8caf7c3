import re
import shutil
import tomllib

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument, QTextTable
from PySide6.QtTest import QTest

from gui.manual import pages
from gui.panels.catalogue import Kind, entries_of, start_groups
from tests.helpers import PROJECT


def links():
    for page in pages.contents():
        for link in re.findall(r'<(?:a href|img src)="(?!http)([^"]+)"', pages.as_html(page)):
            path, _, heading = link.partition("#")
            yield pages.followed(page, path), heading
    for group in start_groups():
        for entry in entries_of(group):
            if entry.kind is Kind.MANUAL:
                path, _, heading = entry.target.partition("#")
                yield f"docs/{path}", heading


def test_every_page_is_listed_and_every_link_works_as_a_wheel_lays_them_out(tmp_path, monkeypatch):
    wheel = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    for source, place in ({name: name for name in wheel["only-include"]} | wheel["force-include"]).items():
        (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
        if (PROJECT / source).is_dir():
            shutil.copytree(PROJECT / source, tmp_path / place, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(PROJECT / source, tmp_path / place)
    monkeypatch.setattr(pages, "HOMES", [tmp_path / home.relative_to(PROJECT) for home in pages.HOMES])
    assert set(pages.contents()) == {"README.md", *(f"docs/{page.name}" for page in (PROJECT / "docs").glob("*.md"))}
    for name, heading in set(links()):
        assert pages.find(name).is_relative_to(tmp_path)
        assert not heading or f'id="{heading}"' in pages.as_html(name), (name, heading)


def test_f1_shows_pictures_and_tables_and_follows_links_and_goes_back(ui):
    ui.open("hssl-small")
    ui.press("F1")
    manual = ui.window.manual.window
    view = manual.view
    assert manual.isVisible() and view.page == "docs/tutorial.md"
    manual.go_to("docs/window.md")
    picture = view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("pictures/jumps.png"))
    assert 200 < picture.width() < view.width() and view.horizontalScrollBar().maximum() == 0
    assert any(isinstance(frame, QTextTable) for frame in view.document().rootFrame().childFrames())
    view.verticalScrollBar().setValue(2000)
    view.anchorClicked.emit(QUrl("files-and-commands.md#limits"))
    assert manual.contents.currentItem().text() == "Files and commands" and view.verticalScrollBar().value() > 2000
    view.anchorClicked.emit(QUrl("../resources/examples/my_learner.py"))
    assert "def tell" in view.toPlainText()
    view.anchorClicked.emit(QUrl("gone.md"))
    assert "docs/gone.md" not in view.page and "gone.md is missing" in manual.note.text()
    manual.back.click()
    manual.back.click()
    assert (view.page, view.verticalScrollBar().value()) == ("docs/window.md", 2000)


def test_no_page_scrolls_sideways(ui):
    ui.window.commands["manual"].trigger()
    manual = ui.window.manual.window
    manual.resize(900, 600)
    for page in pages.contents():
        manual.go_to(page)
        assert manual.view.horizontalScrollBar().maximum() == 0, page


def test_the_search_goes_on_to_other_pages(ui):
    ui.window.commands["glossary"].trigger()
    manual = ui.window.manual.window
    assert "Hierarchical Discrete Pursuit Automaton" in manual.view.toPlainText()
    manual.search.setText("splitmix64")
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.view.page != "docs/glossary.md" and manual.view.textCursor().selectedText() == "SplitMix64"
    manual.search.setText("no such words")
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.note.isVisible()


def test_a_missing_manual_is_reported(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "HOMES", [tmp_path])
    ui.window.commands["manual"].trigger()
    assert "README.md is missing" in ui.banner.text.text() and ui.window.manual.window is None
