from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from gui.editor.page_list import PageList
from gui.state.modes import Mode
from simulation import InputError, load
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.interventions import Intervention
from simulation.debugger.other_run import OtherRun
from simulation.debugger.recording import Recording
from simulation.teaching.drafting.saved import KeptDraft
from simulation.teaching.lesson import load_lesson
from tests.gui.author import Author

Button = QMessageBox.StandardButton
HEADER = "format = 2\ntitle = 'Mine'\n"
ONE = "\n[[pages]]\ntitle = 'One'\nscenario = 'jumps-chase'\nuntil = 5\n"
TWO = "\n[[pages]]\ntitle = 'Two'\ntext = 'old'\nstart = 5\nuntil = 'jump'\n"
WORDS = "\n[[pages]]\ntitle = 'Words'\n"


@pytest.fixture
def author(ui, monkeypatch):
    monkeypatch.setattr("gui.controls.page_editing.PAUSE_MS", 30)
    ui.window.commands["show_plots"].setChecked(False)  # drawing them is most of the time
    ui.window.commands["show_side"].setChecked(False)
    ui.open("jumps-chase")
    return Author(ui)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(HEADER + ONE + TWO)
    return path


def edit(author, path):
    author.ui.window.file_menu.open(path)
    author.ui.press("PgDown", "F6")


def save_by_rename(watch, path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)
    watch.look()
    watch.look()


def test_three_pages_are_written_with_the_widgets_alone(author, tmp_path):
    author.write_three_pages(tmp_path / "three.toml")
    lesson = load_lesson(tmp_path / "three.toml")
    first, second, third = lesson.pages
    assert (lesson.title, first.title, first.then.plain) == ("Three pages", "Down it goes", "It follows them.")
    assert (first.episode.until, second.episode.start, second.episode.until) == (5, 6, 20)
    assert (first.question.subject, second.question.subject) == ("next", "next-level")
    assert (third.episode, third.question.choices, third.question.right) == (None, ("Memory", "Time", "Nothing"), 2)
    assert author.editor.path.read_text().count("jumps-chase") == 1
    assert not author.ui.questions


def test_a_page_shows_the_very_moment_that_was_added(author, ui):
    state = ui.window.state
    scenario = replace(load("jumps-chase").with_values(depth=5), seed=9)
    ui.window.document.recover(Recording(scenario, 12, phase=1, interventions=(Intervention(3, "target", 0.25),)))
    ui.settle()
    state.set_speed(4)
    state.set_nodes(Nodes.TIME)
    state.select(0, 5)
    ui.press("T", "Ctrl+Shift+A")
    before = ui.frame
    state.set_hides_truth(False)
    state.set_nodes(Nodes.CROWD)
    ui.press("F6")
    assert (state.speed, state.hides_truth, state.nodes, ui.frame.now) == (4, True, Nodes.TIME, 0)
    ui.play_page()
    assert (ui.frame.fingerprint, ui.frame.now, ui.frame.lane.phase) == (before.fingerprint, 12, 1)
    assert state.callout.node == 5
    assert not ui.questions


def test_another_run_plays_its_last_fifteen_seconds_and_two_runs_are_refused(author, ui):
    author.add_moment(5, "First")
    ui.open(load("jumps-chase").with_seed(2))
    ui.window.state.set_speed(2)
    author.add_moment(100, "Second")
    episode = author.editor.current_lesson().pages[1].episode
    assert (episode.start, episode.until, episode.scenario.seed, episode.scenario.speed) == (70, 100, 2, 2)
    scenario = ui.frame.scenario
    ui.window.document.open(Recording(scenario, 3, other=OtherRun(scenario, (), "one", "other")))
    ui.settle()
    ui.press("Ctrl+Shift+A")
    assert "side by side" in ui.banner.text.text()
    assert len(author.draft.tables) == 2


def test_typing_triggers_no_key_of_the_window_and_undo_is_the_drafts(author, ui, path):
    edit(author, path)
    moment = ui.frame.now
    author.type(author.panel.words.fields["text"], "r t x\n\n- 1 p")
    assert author.draft.page["text"] == "r t x\n\n- 1 p"
    ui.press("Ctrl+Z")
    assert author.panel.words.fields["text"].toPlainText() == "old"
    ui.press("Ctrl+Shift+Z", "Esc", "Ctrl+S")
    assert "<li>1 p</li>" in load_lesson(path).pages[1].text.html
    assert (ui.frame.now, ui.window.simulator.direction, ui.window.state.hides_truth) == (moment, 0, False)
    ui.window.commands["close_editor"].trigger()
    assert ui.window.commands["save"].shortcut().toString() == "Ctrl+S"
    assert ui.window.commands["undo"].shortcut().toString() == "Ctrl+Z"


def test_moments_and_nodes_come_from_the_stage(author, ui, path):
    edit(author, path)
    run = author.panel.run
    for key, step in (("start", 2), ("until", 9)):
        ui.window.transport.seek(step)
        ui.settle()
        run.buttons[key].click()
    run.buttons["point"].click()
    ui.click_node(3)
    QTest.keyClicks(ui.window.focusWidget(), "this half")
    run.fields["sliders"].boxes["p"].click()
    episode = author.editor.current_lesson().pages[1].episode
    assert (episode.start, episode.until, episode.point, episode.say) == (2, 9, 3, "this half")
    assert episode.sliders == ("p",)
    ui.press("Ctrl+Shift+A")
    assert "point" not in author.draft.page
    ui.press("Ctrl+Z", "Esc", "R")
    run.buttons["until"].click()
    assert "not this page's" in run.errors["step"].text()
    run.buttons["scenario"].click()
    seeds = [page.episode.scenario.seed for page in author.editor.current_lesson().pages]
    assert seeds == [load("jumps-chase").seed, ui.frame.scenario.seed]


def test_preview_comes_back_to_its_page_and_undo_takes_back_a_what_if_first(author, ui, path):
    edit(author, path)
    author.write("New title")
    ui.press("F6")
    assert ui.lesson_panel.isVisible() and ui.lesson_panel.title.text() == "New title"
    ui.press("PgUp", "F6")
    assert author.panel.isVisible() and not ui.window.state.is_in(Mode.LESSON)
    assert (author.draft.index, ui.frame.now) == (0, 5)
    author.write("Changed")
    ui.view.setFocus()
    ui.bench.sliders.asked.emit("p", 0.6, 0, False)
    ui.settle()
    assert ui.frame.interventions
    ui.press("Ctrl+Z")
    assert (ui.frame.interventions, author.draft.page["title"]) == ((), "Changed")


def test_an_experiment_and_a_picture(author, ui, path, monkeypatch, tmp_path_factory):
    picture = tmp_path_factory.mktemp("elsewhere") / "tree.png"
    Image.new("RGB", (2, 2)).save(picture)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(picture), ""))
    edit(author, path)
    author.panel.add_menu.actions()[1].trigger()
    rows = author.panel.experiment
    ui.choose(rows.fields["vary"], "p")
    author.type(rows.fields["vary.values"], "0.6, 7")
    author.pause()
    assert "not 7" in rows.errors["vary.values"].text()
    author.type(rows.fields["vary.values"], "0.6, 0.7")
    author.panel.words.buttons["text"].click()
    page = author.editor.current_lesson().pages[2]
    assert page.experiment.axes == {"p": [0.6, 0.7]}
    assert "<img" in page.text.html and path.with_name("tree.png").exists()


def test_a_mistake_shows_by_its_field_and_can_be_saved_and_mended(author, ui, path):
    edit(author, path)
    author.type(author.panel.run.fields["speed"], "fast")
    ui.press("F6")
    assert author.panel.run.errors["speed"].text().startswith("This must be a number")
    assert "not 'fast'" in author.panel.run.errors["speed"].text() and author.panel.isVisible()
    with pytest.raises(InputError, match="Page 2"):
        author.editor.current_lesson()
    assert author.editor.save() and author.editor.close()
    assert not ui.window.file_menu.open(path)
    ui.take_offer("Mend it")
    assert author.panel.run.fields["speed"].text() == "fast"


def test_an_event_that_never_comes_is_a_mistake(author, ui, path, monkeypatch):
    monkeypatch.setattr("simulation.teaching.episode.LONGEST_PAGE", 100)
    edit(author, path)
    author.type(author.panel.run.fields["times"], "900")
    author.pause()
    assert "never happens" in author.panel.run.errors["until"].text()


def test_the_list_arranges_pages_and_only_subjects_that_fit_are_offered(author, ui, path):
    edit(author, path)
    for name in ("up", "duplicate"):
        author.panel.buttons[name].click()
    author.panel.pages.setFocus()
    ui.press("Down")
    QTest.keyClick(author.panel.pages, Qt.Key.Key_Delete)
    assert [page.title for page in author.editor.current_lesson().pages] == ["Two", "Two"]
    menu = author.panel.question.fields["answer"]
    offered = [menu.itemData(at) for at in range(menu.count())]
    assert offered == ["", "next", "direction", "next-level", "target", "own"]


def test_unsaved_edits_are_asked_about_and_kept_for_a_crash(author, ui, path):
    window = ui.window
    edit(author, path)
    author.write("Unsaved")
    ui.reply = Button.Cancel
    assert not window.close() and not window.file_menu.open(path)
    window.commands["new_lesson"].trigger()
    assert window.file_menu.open("jumps-chase")
    assert (ui.questions, author.draft.page["title"]) == (3, "Unsaved")
    window.recovery._keep_up()
    ui.wait(window.recovery.lesson.path.exists)
    orphan = window.recovery.lesson.path.with_name("gone.lesson.toml")
    KeptDraft.load(window.recovery.lesson.path).save(orphan)
    ui.reply = Button.Discard
    author.editor.close()
    window.recovery.offer()
    next(each for each in window.findChild(QMessageBox).buttons() if each.text() == "Recover").click()
    ui.wait(lambda: not orphan.exists())
    ui.reply = Button.Save
    assert window.file_menu.open(path)
    assert window.lesson_mode.lesson.pages[1].title == "Unsaved"


def test_a_lesson_that_is_being_read_follows_its_file(author, ui, path):
    mode = ui.window.lesson_mode
    ui.window.file_menu.open(path)
    ui.press("PgDown")
    save_by_rename(author.editor.reload.watch, path, HEADER + WORDS + ONE + TWO.replace("old", "new"))
    assert (mode.index, mode.page.text.plain) == (2, "new")
    save_by_rename(author.editor.reload.watch, path, HEADER + ONE + "speed = 0\n")
    assert mode.page.text.plain == "new" and "speed must be" in ui.banner.text.text()


def test_a_draft_follows_its_file_but_no_edit_is_lost(author, ui, path):
    edit(author, path)
    watch = author.editor.watch
    text = author.panel.words.fields["text"]
    save_by_rename(watch, path, HEADER + WORDS + ONE + TWO.replace("old", "new"))
    assert (author.draft.index, text.toPlainText()) == (2, "new")
    save_by_rename(watch, path, "[[pages")
    assert text.toPlainText() == "new" and "not valid TOML" in author.panel.notice.text()
    author.type(text, "mine")
    theirs = HEADER + ONE + TWO.replace("old", "theirs")
    save_by_rename(watch, path, theirs)
    ui.reply = Button.No
    assert not author.editor.save()
    assert (text.toPlainText(), path.read_text()) == ("mine", theirs)
    author.panel.offers[0].click()
    assert text.toPlainText() == "theirs"
    ui.press("Ctrl+Z")
    assert text.toPlainText() == "mine"


def test_a_draft_whose_file_has_gone_is_not_dropped_unasked(author, ui, path):
    edit(author, path)
    path.unlink()
    ui.reply = Button.Save
    assert author.editor.close() and path.read_text() == HEADER + ONE + TWO


def test_the_page_list_keeps_its_height(qtbot):
    pages = PageList()
    qtbot.addWidget(pages)
    heights = set()
    for count in (1, 4, 9):
        pages.show_pages(["A page"] * count, [False] * count, 0)
        heights.add(pages.height())
    assert len(heights) == 1
