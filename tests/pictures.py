"""python -m tests.pictures makes the manual's pictures again, from the real window."""

import os

from main import main
from simulation import load
from tests.benchmarks.window import until, wait, window_on
from tests.helpers import PROJECT

FOLDER = PROJECT / "docs" / "pictures"


def picture(name, scenario, step, node=0):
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
        window.debug_menu.select(0, node)
        window.left.setCurrentIndex(int(name != "jumps"))
        until(lambda: window.simulator.frame.is_complete)
        wait(1.5)
        window.grab().save(str(FOLDER / f"{name}.png"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    FOLDER.mkdir(exist_ok=True)
    picture("jumps", "jumps-chase", 44)
    picture("hdpa", "hdpa-64", 100_003)
    picture("why-it-lost", "hdpa-too-fast", 63, node=17)
    race = "render race-walkers --step 450 --part tree --size 1500x640 --theme dark"
    main([*race.split(), "-o", str(FOLDER / "race.png")])
    film = "render jumps-chase --from 36 --step 62 --speed 4 --part tree --size 960x520"
    main([*film.split(), "-o", str(FOLDER / "jumps.gif")])
