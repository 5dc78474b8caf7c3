import pytest

from gui.plots.series import KINDS, Kind
from gui.theme.palette import LIGHT
from main import main
from simulation.problems import Line


@pytest.fixture
def fourth_plot(monkeypatch):
    """All that adding a plot takes."""
    share = Kind("Share of jumps", lambda rows, lane: rows["jumps"] / rows["step"].clip(1))
    monkeypatch.setitem(KINDS, "share", share)
    monkeypatch.setattr(Line, "plots", (*Line.plots, "share"))


def test_the_row_holds_as_many_plots_as_the_problem_lists(ui, fourth_plot):
    plots = ui.bench.plots.plots
    ui.open("jumps-chase", 43)
    assert len(plots) == 4 and ui.count(plots[3], LIGHT.weight) > 60
    ui.press("F5", "C", "C", "C")
    assert [plot.isVisible() for plot in plots] == [False, False, False, True]
    ui.open("hdpa-8", 5)
    assert [plot.isVisible() for plot in plots] == [True, False, False]


@pytest.mark.parametrize("part", ["view", "share"])
def test_an_added_plot_is_exported(qapp, fourth_plot, tmp_path, part):
    assert main(["render", "jumps-chase", "--step", "43", "--part", part, "-o", str(tmp_path / "a.svg")]) == 0
    assert "Share of jumps" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_plot_without_a_span_grows_to_hold_its_curve(ui, monkeypatch):
    monkeypatch.setitem(KINDS, "jumps", Kind("Jumps so far", lambda rows, lane: rows["jumps"], span=None))
    monkeypatch.setattr(Line, "plots", (*Line.plots, "jumps"))
    ui.open("jumps-chase", 400)
    plot = ui.bench.plots.plots[3]
    jumps = plot.frame.lane.recent["jumps"][-1]
    assert 20 < jumps <= plot.item.viewRange()[1][1] < 2 * jumps
