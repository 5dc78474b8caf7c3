import os
import re
from urllib.parse import unquote

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QTextDocumentFragment
from PySide6.QtWidgets import QGraphicsTextItem, QToolTip

from gui.panels.notation_label import NotationLabel, typeset
from simulation import load
from simulation.debugger import narration, standings
from tests.helpers import treewalk


def explained(markup):
    return {shown: unquote(link) for link, shown in re.findall(r'<a href="(.*?)".*?>(.*?)</a>', markup)}


@given(st.lists(st.sampled_from(["<b>", "</a>", "&amp;", '"', "'", "p", "Δ", "<img src=x>", "←", "+ a", "CO₂"])))
def test_text_stays_text(qapp, parts):
    text = ",".join(parts)
    markup = typeset(text, "#000000", {"p": '"><b>', "Δ": "</a>", "a": "&"})
    assert QTextDocumentFragment.fromHtml(f"<p>{markup}</p>").toPlainText() == text


def test_the_rate_a_is_told_from_the_article():
    assert typeset("sample a path, q + a(1 − q)", "", {"a": "rate"}).count("<a ") == 1


def test_pointing_at_a_symbol_explains_it(qtbot):
    label = NotationLabel("Words")
    qtbot.addWidget(label)
    pointer = QCursor.pos()
    label.setText(typeset("A₁₂,₃₀ samples left.", "#000000", {}))
    label.resize(400, 30)
    with qtbot.waitExposed(label):
        label.show()
    QCursor.setPos(label.mapToGlobal(QPoint(5, label.height() // 2)))
    qtbot.waitUntil(lambda: "The automaton at level 12, in place 30 from the left" in QToolTip.text())
    QCursor.setPos(label.mapToGlobal(QPoint(300, label.height() // 2)))
    qtbot.waitUntil(lambda: not QToolTip.isVisible())
    QCursor.setPos(pointer)


def test_a_node_explains_its_own_name_and_is_not_called_as_the_rate_is():
    assert load("hssl-12").problem.node_name(6, 12) == "I₂,₃: level 2, place 3 of 4, covers [0.5, 0.75)"
    assert load("hdpa-8").problem.node_name(6, 3) == "A₂,₃: the automaton at level 2, place 3 of 4"


def test_the_panel_explains_the_learners_symbols(ui):
    ui.open("hdpa-8", 5)
    meanings = explained(ui.bench.side.this_step.text())
    assert "What the pursued path gains" in meanings["Δ"]
    assert {"p", "d", "T", "←"} <= set(meanings)
    assert any(shown.startswith("A<sub>2,") for shown in meanings)


def test_a_whole_step_is_told_with_its_reason(ui):
    ui.open("hssl-12", 1)
    reason, move = narration.gist(ui.frame.lane)
    assert reason.startswith("The answers") and move.startswith("It ")
    for width, text in ((2000, f"{reason} {move}"), (300, move)):
        ui.bench.caption.resize(width, 30)
        ui.bench.caption.show_frame(ui.frame, 1)
        assert ui.bench.caption.text() == f"Step 1:  {text}"


def test_a_race_names_its_curves_and_its_winner(ui):
    ui.open("race-walkers", 390)
    ui.bench.caption.resize(1200, 30)
    ui.bench.caption.show_frame(ui.frame, 0)
    assert ui.bench.caption.text() == f"Query 390:  {standings.answer(ui.frame)}"
    assert "got back to the target first" in ui.bench.caption.text()
    for plot in ui.bench.plots.plots:
        (heading,) = (
            item for item in plot.scene().items() if type(item) is QGraphicsTextItem and not item.parentItem()
        )
        words = heading.toPlainText().replace("\xa0", " ")
        assert all(label in words for label in ui.frame.scenario.labels())
        assert heading.sceneBoundingRect().right() <= plot.width()
        assert heading.sceneBoundingRect().bottom() <= plot.item.vb.sceneBoundingRect().top() + 1


def test_a_console_without_subscripts_does_not_stop_a_command(tmp_path):
    (path := tmp_path / "a.toml").write_text('[environment]\nrewards = "A₂,₃"\n', encoding="utf-8")
    done = treewalk("run", path, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 2 and "Traceback" not in done.stderr
