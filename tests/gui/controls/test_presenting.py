import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui.controls.key_bar import ON_THE_BAR
from gui.panels.sliders import notches
from gui.state.modes import Mode
from simulation.environments.steady_line import P
from simulation.learners import LEARNERS

RATES = [each for learner in LEARNERS.values() for each in learner.parameters if each.is_rate]


def test_the_rules_come_up_and_follow_the_run(ui):
    ui.open("jumps-chase", 43)
    ui.press("F5")
    width = ui.bench.stage.width()
    assert ui.window.key_bar.isVisible() and not ui.bench.rules.isVisible()
    ui.press("A", "Right")
    assert ui.bench.rules.isVisible()
    assert all(words in ui.bench.rules.text() for words in ("each step", "Decision table", "Step 44"))
    ui.press("A")
    assert ui.bench.stage.width() == width
    ui.press("A", "Esc")
    assert not ui.bench.rules.isVisible() and not ui.window.key_bar.isVisible()


def test_the_bar_and_the_help_name_the_keys(ui):
    bar = ui.window.key_bar
    buttons = {name: bar.widgetForAction(action) for name, action in zip(ON_THE_BAR, bar.actions(), strict=True)}
    ui.open("jumps-chase")
    ui.press("F5")
    assert buttons["present_sliders"].text() == "Sliders (S)" and "Present sliders" in ui.window.commands.keys_as_html()
    buttons["present_sliders"].click()
    assert ui.bench.sliders.isVisible() and buttons["present_sliders"].isChecked()


@pytest.mark.parametrize(("name", "what"), [("jumps-chase", "p"), ("hdpa-8", "delta")])
def test_a_drag_of_a_slider_is_one_what_if_change(ui, name, what):
    ui.open(name, 20)
    ui.press("F5", "S")
    (row,) = ui.bench.sliders.rows
    start = row.slider.value()
    row.slider.setSliderDown(True)
    for notch in (start - 3, start - 6):
        row.slider.setValue(notch)
    row.slider.setSliderDown(False)
    ui.settle()
    assert [(each.at, each.what, each.value) for each in ui.frame.interventions] == [(20, what, row.values[start - 6])]
    ui.press("Ctrl+Z")
    assert not ui.frame.interventions and row.slider.value() == start
    ui.press("Up", "Right")
    assert (ui.frame.interventions[0].value, ui.frame.now) == (row.values[start + 1], 21)


def test_sliders_do_not_tell_a_hidden_truth(ui):
    ui.open("jumps-chase")
    ui.press("F5", "S", "T")
    assert not ui.bench.sliders.rows and "hidden" in ui.bench.sliders.note.text()


@given(st.sampled_from([P, *RATES]), st.floats(1e-12, 1), st.integers(1, 10**9))
def test_a_slider_offers_only_what_is_allowed(parameter, share, whole):
    start = whole if parameter.kind is int else share
    values = notches(parameter, start)
    assert start in values and len(values) > 10 and all(map(parameter.accepts, values))


def test_an_experiment_is_presented_in_large_type(ui):
    ui.open("hssl-small")
    ui.press("F5", "X")
    page = ui.window.page_switch.page
    assert page.isVisible() and ui.window.key_bar.isVisible() and page.tab.mean.look.scale > 1.2
    ui.press("A")
    assert ui.bench.rules.isVisible() and ui.window.state.is_in(Mode.PRESENTING)


@pytest.mark.parametrize("keys", [(), ("F5",), ("F5", "A", "S"), ("F5", "F4")], ids=str)
def test_the_stage_keeps_its_size_at_every_text_size(ui, keys):
    ui.open("jumps-chase", 43)
    ui.press(*keys)
    ui.banner.announce("A notice", "with some words in it " * 3)
    ui.press("Ctrl+-", "Ctrl+-", "Ctrl+-")
    size = ui.bench.stage.size()
    for _ in range(3):
        scale = ui.bench.stage.look.scale
        ui.press("Ctrl+=", "Ctrl+=", "Ctrl+=")
        assert ui.bench.stage.look.scale > scale and ui.bench.stage.size() == size


@pytest.mark.parametrize("keys", [(), ("F5",)], ids=str)
def test_hidden_plots_give_their_room_to_the_stage(ui, keys):
    ui.open("jumps-chase", 43)
    ui.press(*keys)
    both = ui.bench.stage.height() + ui.bench.plots.height()
    ui.press("F4")
    assert ui.bench.stage.height() >= both


def test_a_plot_of_a_hidden_truth_gives_its_room_to_the_others(ui):
    ui.open("jumps-chase", 43)
    plots = ui.bench.plots.plots
    ui.press("T")
    assert [plot.isVisible() for plot in plots] == [True, False, True]
    assert plots[0].width() + plots[2].width() == ui.bench.plots.width()
    ui.press("F5")
    for shown in (2, 0, 2):
        ui.press("C")
        assert [plot for plot in plots if plot.isVisible()] == [plots[shown]]
