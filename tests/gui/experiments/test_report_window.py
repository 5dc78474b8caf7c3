from PySide6.QtWidgets import QFileDialog

from tests.gui.experiments.test_experiments import run


def test_the_window_states_a_reduced_effort(ui, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    monkeypatch.setattr("gui.experiments.page.LEARNERS_USED", ["hssl-jumps"])
    monkeypatch.setattr("gui.experiments.reproduce_tab.NAMES", ["thesis-table-4"])
    tab = run(ui, "jumps-6", 4, effort="0.1").tab
    assert tab.tables.toPlainText().startswith("Reduced effort (0.1)")
