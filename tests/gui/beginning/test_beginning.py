import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from gui.beginning.board import MARGIN, YOUR_MOVE, Phase, Showing
from gui.beginning.dialog import GAMES
from gui.stage.marks import Box, Meaning, Text
from gui.stage.qt_painter import style_of
from gui.state.modes import Mode
from gui.theme.look import Look
from tests.gui.driver import warm

Key = Qt.Key


@pytest.fixture(autouse=True)
def quick_and_seeded(monkeypatch):
    monkeypatch.setattr("gui.beginning.dialog.new_seed", lambda: 3)
    monkeypatch.setattr("gui.beginning.round_page.MACHINE_MILLISECONDS", 40)
    monkeypatch.setattr("simulation.teaching.games.game.OTHER_SEEDS", 5)


def begin(ui, name):
    ui.window.start_page.sections["begin"].card.click()
    dialog = ui.window.beginning.dialog
    dialog.cards[name].click()
    return dialog.round


def take(buttons, text):
    next(button for button in buttons if button.text().startswith(text)).click()


def click_at(page, share):
    x = MARGIN + share * (page.view.width() - 2 * MARGIN)
    QTest.mouseClick(page.view, Qt.MouseButton.LeftButton, pos=QPoint(round(x), 60))


@pytest.mark.parametrize("reply", ["Take", "No, thanks"])
def test_the_offer_leaves_space_to_the_run_and_is_made_until_answered(ui, reply):
    ui.open("hssl-small")
    beginning = ui.window.beginning
    beginning.offer()
    ui.press("Space")
    assert ui.window.simulator.direction == 1 and beginning.bar.isVisible()
    take(beginning.bar.findChildren(QPushButton), reply)
    assert bool(beginning.dialog) == (reply == "Take")
    beginning.offer()
    assert beginning.bar is None


def test_the_leak_by_mouse_leads_to_the_same_run_on_the_tree_and_to_a_lesson(ui):
    ui.open("hssl-small")
    page = begin(ui, "leak")
    game = page.game
    for share in (0.25, 0.5):
        click_at(page, share)
    assert [answer.question for answer in game.answers] == [0.25, 0.5] and "28 of 30" in page.status.text()
    take(page.buttons, "I am ready")
    click_at(page, game.target)
    assert page.status.text().startswith("You found it")
    take(page.buttons, "Now the machine")
    assert "Hierarchical Stochastic Searching on the Line" in page.heading.text()
    take(page.buttons, "Let it play")
    ui.wait(lambda: not page.player.isActive())
    assert "climbs back up" in page.status.text()
    take(page.buttons, "Go on")
    ui.wait(lambda: page.step == 10)
    take(page.buttons, "See the scores")
    ui.wait(lambda: "5 other seeds" in page.luck.text())
    assert page.heading.text() == game.verdict()
    take(page.buttons, "Watch this run")
    ui.window.state.set_speed(1000)
    ui.wait(lambda: ui.frame and ui.frame.now == 10)
    assert ui.window.beginning.dialog is None and ui.frame.scenario.gives_same_runs(game.scenario)
    take(ui.banner.heading.buttons, "Lesson")
    assert ui.window.state.is_in(Mode.LESSON)


def test_the_channels_by_keys_and_a_key_too_many_chooses_nothing(ui):
    ui.open("hdpa-8")
    page = begin(ui, "channels")
    game = page.game
    warm(game.scenario)
    for key in (Key.Key_3, Key.Key_9, Key.Key_Right, Key.Key_Return, *[Key.Key_8] * 39):
        QTest.keyClick(page.view, key)
    assert [answer.question for answer in game.answers] == [2, 3, *[7] * 38]
    assert page.phase is Phase.CHOOSING and game.choice is None and ui.frame.now == 0
    page.pause.stop()
    for key in (Key.Key_2, Key.Key_Return, Key.Key_Right, Key.Key_Right, Key.Key_Left):
        QTest.keyClick(page.view, key)
    assert (game.choice, page.phase, page.step) == (1, Phase.MACHINE, 1)
    assert "Hierarchical Discrete Pursuit Automaton" in page.heading.text()
    take(page.buttons, "Skip")
    assert f"{sum(answer.is_yes for answer in game.answers)} of 40" in page.table.text()
    take(page.buttons, "Go to the lesson")
    assert ui.window.state.is_in(Mode.LESSON) and ui.window.beginning.dialog is None


def test_in_the_smallest_window_the_machines_board_comes_into_view(ui):
    page = begin(ui, "leak")
    dialog = ui.window.beginning.dialog
    dialog.resize(dialog.minimumSize())
    take(page.buttons, "I am ready")
    for key in (Key.Key_Return, Key.Key_Return, Key.Key_Right, Key.Key_Right):
        QTest.keyClick(page.view, key)
        ui.qtbot.wait(10)
    assert page.view.visibleRegion().boundingRect().height() >= page.view.height() - 2
    take(page.buttons, "Skip")
    take(page.buttons, "Another game")
    ui.qtbot.wait(10)
    assert all(card.visibleRegion().boundingRect().width() == card.width() for card in dialog.cards.values())


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("box", [Box(0, 0, 540, 230), Box(0, 0, 820, 340)])
def test_a_board_shows_the_truth_only_after_the_choice(qapp, name, box):
    kind, board = GAMES[name]
    game = kind(3)
    for _ in range(game.budget):
        game.ask(0)
    game.choose(0)
    for phase in Phase:
        marks = board(game).marks(style_of(Look()), box, Showing(phase, len(game.moves)))
        tells = {mark.meaning for mark in marks} & {Meaning.TARGET, Meaning.LIE, Meaning.TRUE_REWARD}
        assert bool(tells) == (phase not in YOUR_MOVE)
        assert not any(mark.text.endswith("…") for mark in marks if isinstance(mark, Text))
