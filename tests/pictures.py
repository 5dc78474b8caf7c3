"""python -m tests.pictures makes the manual's pictures again, from the real window."""

import os
from unittest.mock import patch

from PySide6.QtWidgets import QMessageBox

from main import main
from simulation import load
from tests.benchmarks.window import until, wait, window_on
from tests.helpers import PROJECT

FOLDER = PROJECT / "docs" / "pictures"


def picture(name, scenario, step):
    with window_on(load(scenario), (1366, 768)) as window:
        window.commands["dark"].setChecked(False)
        window.panel_layout.reset()
        window.state.set_speed(30)
        window.transport.seek(max(step - 6, 0))
        for _ in range(6):  # close-ups open as it would in play
            wait(0.4)
            window.commands["step"].trigger()
        until(lambda: window.simulator.frame.now == step)
        window.state.set_speed(window.document.scenario.speed)
        window.left.setCurrentIndex(int(name != "jumps"))
        until(lambda: window.simulator.frame.is_complete)
        until(lambda: window.state.outlook and window.state.outlook.complete_to == step)
        wait(1.5)
        window.grab().save(str(FOLDER / f"{name}.png"))


def tutorial():
    """In a smaller window than the others, so that its words can be read on the page."""
    for name, scenario, step in (("lie", "hssl-small", 1), ("actions", "hdpa-8", 60), ("ensemble", "hdpa-8", 0)):
        with window_on(load(scenario), (1200, 740)) as window:
            window.commands["dark"].setChecked(False)
            window.panel_layout.reset()
            window.transport.seek(step)
            until(lambda step=step: window.simulator.frame.now == step and window.simulator.frame.is_complete)
            if name == "ensemble":
                window.commands["experiments"].trigger()
                window.page_switch.page.go.click()
                until(lambda: not window.page_switch.page.working)
            else:
                until(lambda step=step: window.state.outlook and window.state.outlook.complete_to == step)
            wait(1.5)
            window.grab().save(str(FOLDER / f"tutorial-{name}.png"))


def turning_point():
    with window_on(load("hdpa-too-fast"), (1366, 768)) as window:
        window.commands["dark"].setChecked(False)
        window.panel_layout.reset()
        window.transport.seek(99)
        until(lambda: window.simulator.frame.now == 99)
        window.transport.seek(34)
        window.commands["why"].trigger()
        until(lambda: window.simulator.frame.now == 35 and window.simulator.frame.is_complete)
        wait(1.5)
        window.grab().save(str(FOLDER / "why-it-lost.png"))


def beginning():
    with window_on(load("jumps-chase"), (1366, 768)) as window, patch("gui.beginning.dialog.new_seed", lambda: 3):
        window.commands["dark"].setChecked(False)
        window.commands["beginning"].trigger()
        dialog = window.beginning.dialog
        dialog.resize(860, 600)
        dialog.begin("leak")
        page = dialog.round
        page.buttons[-1].click()
        page.view.picked.emit(0.5)
        page.buttons[-1].click()
        while not page.game.holds_at(page.step):
            page.view.stepped.emit(1)
        wait(0.3)
        dialog.grab().save(str(FOLDER / "beginning.png"))
        dialog.reject()


def editor():
    discard = patch.object(QMessageBox, "question", return_value=QMessageBox.StandardButton.Discard)
    with discard, window_on(load("jumps-chase"), (1366, 768)) as window:
        window.commands["dark"].setChecked(False)
        window.panel_layout.reset()
        window.commands["show_side"].setChecked(False)
        for step, title in ((5, "Down the tree"), (44, "The target has moved")):
            window.transport.seek(step)
            until(lambda step=step: window.simulator.frame.now == step)
            window.commands["add_page"].trigger()
            panel = window.lesson_editor.editing.panel
            panel.words.fields["title"].setText(title)
        panel.header.fields["title"].setText("Why the walker jumps")
        panel.words.fields["text"].setPlainText("Watch the **three** answers of each step.")
        panel.words.fields["then"].setPlainText("A jump skips levels, so the way back is shorter.")
        until(lambda: window.simulator.frame.is_complete)
        until(lambda: window.state.outlook and window.state.outlook.complete_to == 44)
        wait(1.5)
        window.grab().save(str(FOLDER / "editor.png"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    FOLDER.mkdir(exist_ok=True)
    picture("jumps", "jumps-chase", 44)
    picture("hdpa", "hdpa-64", 100_003)
    tutorial()
    turning_point()
    editor()
    beginning()
    race = "render race-walkers --step 450 --part tree --size 1500x640 --theme dark"
    main([*race.split(), "-o", str(FOLDER / "race.png")])
    film = "render jumps-chase --from 36 --step 62 --speed 4 --part tree --size 960x520"
    main([*film.split(), "-o", str(FOLDER / "jumps.gif")])
