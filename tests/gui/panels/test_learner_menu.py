import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from gui.panels.learner_form import LearnerForm
from simulation.learners import LEARNERS


def submenus(popup):
    """Not by QAction.menu, which PySide 6.9 takes for a gift of the menu, and deletes."""
    return [menu for menu in popup.findChildren(QMenu) if menu.menuAction() in popup.actions()]


def opened(qtbot, name):
    form = LearnerForm({"name": name}, False)
    qtbot.addWidget(form)
    for _ in range(2):  # the second time must not add to the first
        form.menu.showPopup()
    return form, form.menu.popup


@pytest.mark.parametrize(("name", "first"), [("dpa", ["hdpa", "hcpa"]), ("spl", ["hssl", "hssl-jumps", "la-hssl"])])
def test_the_publications_learners_come_first_and_the_rest_by_family(qtbot, name, first):
    _, popup = opened(qtbot, name)
    assert [action.data() for action in popup.actions() if action.data()] == first and len(popup.actions()) <= 7
    inside = [(menu.title(), each) for menu in submenus(popup) for each in menu.actions()]
    fitting = [each for each in LEARNERS.values() if each.problem == LEARNERS[name].problem and each.name not in first]
    assert sorted((family, each.data()) for family, each in inside) == sorted((e.family, e.name) for e in fitting)
    assert [each.data() for _, each in inside if each.isChecked()] == [name]
    popup.close()


def test_a_learner_is_chosen_from_a_submenu(qtbot):
    form, popup = opened(qtbot, "hdpa")
    beyond = submenus(popup)[-1]
    beyond.setActiveAction(beyond.actions()[-1])
    with qtbot.waitSignal(form.edited):
        qtbot.keyClick(beyond, Qt.Key.Key_Return)
    assert form.table() == {"name": "thompson"} and form.menu.currentText() == "Thompson sampling"
    popup.close()
