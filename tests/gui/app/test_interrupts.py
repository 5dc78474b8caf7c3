"""Ctrl+C on the command line, at the worst moments."""

import importlib
import signal

import pyqtgraph
import pytest

from main import main


@pytest.fixture
def press_ctrl_c():
    """Also notes whether Python raised KeyboardInterrupt on the spot, which Qt would not survive."""

    def press():
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            press.raised_on_the_spot = True

    press.raised_on_the_spot = False
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield press
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler
    assert not press.raised_on_the_spot


def render(path):
    return main(["render", "jumps-chase", "--step", "40", "--size", "400x300", "-o", str(path)])


@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_ctrl_c_while_qt_paints_ends_a_film_cleanly(qapp, press_ctrl_c, monkeypatch, tmp_path, name):
    monkeypatch.setattr(pyqtgraph.AxisItem, "drawPicture", lambda *_: press_ctrl_c())
    assert render(tmp_path / name) == 130 and not list(tmp_path.iterdir())


def test_ctrl_c_while_qt_is_imported_is_not_lost(qapp, press_ctrl_c, monkeypatch, tmp_path):
    import_module = importlib.import_module

    def interrupted_import(name, *rest):
        if name == "PySide6.QtWidgets":
            press_ctrl_c()
        return import_module(name, *rest)

    monkeypatch.setattr(importlib, "import_module", interrupted_import)
    assert render(tmp_path / "a.gif") == 130 and not list(tmp_path.iterdir())
