"""The small examples of docs/window.md."""

from simulation import Scenario


def test_a_new_target_replaces_only_the_one_in_use(ui):
    environment = {"kind": "line", "p": 0.9, "targets": [0.2, 0.8], "switch_every": 10}
    ui.open(Scenario.parse({"environment": environment, "learner": {"name": "hssl", "depth": 4}}), 3)
    ui.bench.side.open_page(ui.bench.side.what_if)
    ui.settle()
    ui.type_into(ui.bench.side.what_if.form.fields["target"], "0.3")
    ui.settle()
    targets = []
    for step in (5, 15, 25, 35):
        ui.window.transport.seek(step)
        ui.settle()
        targets.append(ui.frame.lane.truth.target)
    assert targets == [0.3, 0.8, 0.3, 0.8]


def test_what_if_takes_the_target_in_the_pictures_units(ui):
    view = {"unit": "m", "between": [200, 1800]}
    ui.open(Scenario.parse({"environment": {"p": 0.8, "target": 0.25}, "learner": {"name": "hssl"}, "view": view}))
    panel = ui.bench.side.what_if
    panel.show_frame(ui.frame)
    assert float(panel.form.fields["target"].text()) == 600
    ui.type_into(panel.form.fields["target"], "1400")
    ui.settle()
    panel.show_frame(ui.frame)
    assert ui.frame.lane.truth.target == 0.75 and panel.list.item(0).text().endswith("target set to 1400 m")
