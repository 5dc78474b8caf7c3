from PySide6.QtWidgets import QScrollArea

from gui.theme.palette import LIGHT
from simulation import check_guarantees, load
from simulation.teaching.lesson import load_lesson
from tests.gui.driver import warm
from tests.gui.experiments.test_experiments import run, start

TAB = 5


def test_the_four_theorems_are_all_in_sight_and_are_what_python_gives(ui):
    page = run(ui, "hdpa-8", TAB, runs="30")
    panels = page.tab.panels
    expected = check_guarantees(load("hdpa-8"), 30).values()
    assert [panel.finding.text() for panel in panels] == [each.finding for each in expected]
    assert all(ui.count(panel.plot, LIGHT.lane(0)) > 100 for panel in panels)
    assert page.tab.findChild(QScrollArea).verticalScrollBar().maximum() == 0 and page.export.isEnabled()
    ui.choose(panels[2].choice, "Level 1")
    assert panels[2].plot.chart.title == "Level 1"


def test_the_plots_fill_in_live_and_can_be_cancelled(ui):
    page = start(ui, "hdpa-16", TAB, runs="20000")
    ui.wait(lambda: all(panel.plot.chart for panel in page.tab.panels))
    assert page.working
    page.go.click()
    ui.wait(lambda: not page.working)
    assert page.status.text().startswith("Cancelled") and page.tab.panels[3].plot.isVisible()


def test_a_walker_has_two_plots_and_no_runs(ui):
    warm(load("jumps-6"), "experiments")
    page = run(ui, "hssl-votes", TAB)
    assert [panel.isVisible() for panel in page.tab.panels] == [True, True, False, False]
    assert all(ui.count(panel.plot, LIGHT.lane(0)) > 100 for panel in page.tab.panels[:2])
    assert not page.tab.form.isEnabled() and not page.export.isEnabled()


def test_a_scenario_without_a_guarantee_says_so_once_and_cannot_be_run(ui):
    page = start(ui, "hdpa-switching", TAB)
    assert "never change" in page.tab.about and not page.complaint.text() and not page.go.isEnabled()
    page.tab_bar.setCurrentIndex(0)
    assert page.go.isEnabled()


def test_long_runs_get_fewer_suggested_but_a_typed_number_stays(ui):
    tab = start(ui, "hdpa-switching", TAB).tab
    suggested = []
    for name in ("hdpa-64", "hdpa-8"):
        tab.adopt(load(name))
        suggested.append(tab.values()["runs"])
    tab.form.set_values({"runs": 123})
    tab.adopt(load("hdpa-64"))
    assert suggested == [70, 500] and tab.values()["runs"] == 123


def test_the_lessons_pointer_leads_to_the_theorems_for_its_rewards(ui):
    ui.open("hdpa-16")
    lesson = load_lesson("11-why-a-small-delta-is-safe")
    ui.open_lesson(
        lesson, next(at for at, page in enumerate(lesson.pages) if "Guarantees" in page.then.plain + page.text.plain)
    )
    ui.press("X")
    page = ui.window.page_switch.page
    page.tab_bar.setCurrentIndex(TAB)
    assert page.isVisible() and page.tab_bar.tabText(TAB) == "Guarantees" and page.go.text() == "Run"
    assert (page.scenario.problem.count, page.scenario.values["delta"]) == (8, 0.002) and "Plots" in page.tab.about
