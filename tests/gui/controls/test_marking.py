import shutil

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QPushButton, QTextBrowser

from tests.helpers import FIXTURES

LESSON = FIXTURES / "format-2" / "lesson.toml"


def drop_and_read(ui, folder, monkeypatch):
    monkeypatch.setattr("gui.controls.homework_marker.ask_where_to_save", lambda *_: folder.parent / "marks.csv")
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(folder))])
    ui.window.drop_target.take(data)
    ui.wait(lambda: ui.window.homework_marker.report)
    report = ui.window.homework_marker.report
    text = report.findChild(QTextBrowser).toPlainText()
    report.findChild(QPushButton).click()
    assert opened == [QUrl.fromLocalFile(str(folder.parent / "marks.csv"))]
    report.close()
    return text


def test_a_dropped_folder_is_marked_against_the_open_lesson(ui, tmp_path, monkeypatch):
    folder = shutil.copytree(FIXTURES / "answers-1", tmp_path / "in")
    (folder / "notes & more.txt").write_text("Sorry, late.")
    ui.open_lesson(LESSON)
    text = drop_and_read(ui, folder, monkeypatch)
    assert "Marked 2 students. The mean score is 4.0 of 4." in text and "notes & more.txt (not an answer file)" in text
    assert "Share correct" in text and "Student Ø\n4 of 4" in text
    assert len((tmp_path / "marks.csv").read_text("utf-8").splitlines()) == 4


def test_with_another_lesson_open_it_asks_which_one(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(LESSON), ""))
    ui.open_lesson(FIXTURES / "format-1" / "lesson.toml")
    folder = shutil.copytree(FIXTURES / "answers-1", tmp_path / "in")
    assert "Marked 2 students" in drop_and_read(ui, folder, monkeypatch)
