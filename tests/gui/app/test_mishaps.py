"""Things going wrong under the window."""

import gc
import weakref

from simulation.debugger.recording import load_recording


def test_an_error_in_the_thread_is_shown_and_the_run_can_still_be_saved(ui, tmp_path):
    ui.open("hssl-12", 20)
    ui.press("B")
    ui.window.transport.go(lambda session: 1 / 0)
    ui.wait(lambda: "ZeroDivisionError" in ui.banner.text.text())
    ui.crashes.clear()
    assert ui.window.document.save_to(tmp_path / "rescued.toml")
    rescued = load_recording(tmp_path / "rescued.toml")
    assert (rescued.at, len(rescued.bookmarks)) == (20, 1)


def test_save_never_writes_over_a_scenario_that_was_only_opened(ui, tmp_path, monkeypatch):
    ui.open("hdpa-8")
    (tmp_path / "mine.toml").write_text(
        text := '# my notes\n[environment]\nrewards = [0.1, 0.9]\n[learner]\nname = "hdpa"\n'
    )
    ui.window.file_menu.open(tmp_path / "mine.toml")
    monkeypatch.setattr("gui.controls.document.ask_where_to_save", lambda *_: tmp_path / "moment.toml")
    ui.press("Right", "Ctrl+S")
    assert (tmp_path / "mine.toml").read_text() == text and (tmp_path / "moment.toml").exists()


def test_garbage_is_collected_between_events_only(ui):
    class Cycle:
        pass

    cycle = Cycle()
    cycle.itself = cycle
    alive = weakref.ref(cycle)
    del cycle
    kept = [[] for _ in range(2 * gc.get_threshold()[0])]
    assert alive() and kept
    ui.wait(lambda: not alive())
