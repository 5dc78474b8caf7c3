"""A lesson is written in the editor, shared as homework, answered in a browser, and marked."""

import csv

from gui.export.share_dialog import HOMEWORK, RUN, ShareDialog
from main import main
from simulation.core.work import finish
from simulation.teaching.homework import as_homework, variant_for
from simulation.teaching.lesson import load_lesson
from tests.browser import PHONE, WIDE, unpacked
from tests.gui.author import Author


def share(ui, monkeypatch, path, what, variants=""):
    def fill_in(dialog):
        ui.choose(dialog.what, what)
        dialog.form.fields["variants"].setText(variants)
        dialog.accept()

    monkeypatch.setattr(ShareDialog, "exec", fill_in)
    monkeypatch.setattr("gui.controls.sharing.ask_where_to_save", lambda *_: path)
    ui.window.commands["share"].trigger()
    ui.qtbot.waitUntil(lambda: not ui.window.sharing.work.is_busy, timeout=60_000)
    assert ui.banner.title.text() == f"Wrote {path.name}.", ui.banner.text.text()


def test_three_students_hand_in_and_are_marked(ui, monkeypatch, tmp_path, open_handout):
    Author(ui).write_three_pages(tmp_path / "lesson.toml")
    share(ui, monkeypatch, tmp_path / "homework.html", HOMEWORK, "4")
    lesson = load_lesson(tmp_path / "lesson.toml")
    (folder := tmp_path / "handed in").mkdir()
    for student, width, mistakes in (("1", WIDE, ()), ("Åse 2", PHONE, (2,)), ("=3", PHONE, (1, 3))):
        handout = open_handout(tmp_path / "homework.html", width)
        handout.give_name(student)
        for number, page in enumerate(lesson.pages, 1):
            asked, key = finish(as_homework(lesson, page, variant_for(student, 4)))[1].posed
            is_right = number not in mistakes
            if asked.options:
                handout.answer(number, next(value for value, _ in asked.options if key.accepts(value) == is_right))
            else:
                handout.answer(number, key.answer if is_right else "99")
        handout.reload()
        handout.hand_in(folder)
    assert main(["mark", str(tmp_path / "lesson.toml"), str(folder), "-o", str(tmp_path / "marks.csv")]) == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["student"], row["q1"], row["q2"], row["q3"], row["note"]) for row in csv.DictReader(file)]
    assert rows == [("1", "1", "1", "1", ""), ("'=3", "0", "1", "0", ""), ("Åse 2", "1", "0", "1", "")]


def test_a_run_is_shared_with_the_truth_hidden_as_in_the_window(ui, monkeypatch, tmp_path):
    ui.open("jumps-trap", 5)
    ui.press("T")
    share(ui, monkeypatch, tmp_path / "run.html", RUN)
    data = str(unpacked(tmp_path / "run.html"))
    assert "oracle says" in data and "That is a lie" not in data and "That is true" not in data
