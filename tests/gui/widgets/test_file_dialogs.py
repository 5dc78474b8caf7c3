import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from gui.controls.document import FILTER
from gui.widgets.file_dialogs import ask_what_to_open, ask_where_to_save

Button = QMessageBox.StandardButton
PNG = "PNG picture (*.png)"


@pytest.fixture
def ask(qapp, monkeypatch, tmp_path):
    """Types each name in turn into Qt's dialog, and then cancels. Returns the path, and the questions asked."""

    def ask(filters, *names, reply=Button.No):
        waiting = list(names)
        questions = []

        def type_a_name(dialog):
            if not waiting:
                return 0
            dialog.selectFile(waiting.pop(0))
            dialog.accept()
            return dialog.result()

        monkeypatch.setattr(QFileDialog, "exec", type_a_name)
        monkeypatch.setattr(QMessageBox, "question", lambda *given: questions.append(given[2]) or reply)
        return ask_where_to_save(None, "Save", str(tmp_path / "suggested"), filters), questions

    return ask


@pytest.mark.parametrize(
    ("filters", "typed", "final"),
    [
        (PNG, "hssl p0.8", "hssl p0.8.png"),
        (PNG, "plain", "plain.png"),
        (PNG, "dot.", "dot.png"),
        (PNG, "loud.PNG", "loud.PNG"),
        (FILTER, "hssl p0.8", "hssl p0.8.toml"),
        ("All files (*)", "hssl p0.8", "hssl p0.8"),
    ],
)
def test_a_typed_name_gets_its_extension(ask, tmp_path, filters, typed, final):
    assert ask(filters, typed) == (tmp_path / final, [])


def test_the_question_about_overwriting_is_about_the_final_name(ask, tmp_path):
    (tmp_path / "p0.7").touch()
    (tmp_path / "p0.8.png").touch()
    path, (question,) = ask(PNG, "p0.8", "p0.7")
    assert path == tmp_path / "p0.7.png" and "p0.8.png already exists" in question
    assert ask(PNG, "p0.8")[0] is None
    assert ask(PNG, "p0.8", reply=Button.Yes)[0] == tmp_path / "p0.8.png"


def test_a_dialog_starts_where_the_last_one_ended(ask, tmp_path, monkeypatch):
    (folder := tmp_path / "course").mkdir()
    ask(PNG, str(folder / "view"))
    starts = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *given: starts.append(given[2]) or ("", ""))
    assert ask_what_to_open(None, "Open", FILTER) is None and starts == [str(folder)]
