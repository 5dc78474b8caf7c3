"""The window on a Mac laptop's keyboard."""

import ast
import re

import pytest
from PySide6.QtWidgets import QApplication

from simulation.core import key_names
from tests.helpers import PROJECT

NAMED_OTHERWISE = re.compile(r"Ctrl|Shift\+|Alt\+|\bEnter\b|Pg(Up|Down)|\bF\d\b")


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(key_names, "IS_MAC", True)


def test_sentences_take_a_macs_names(mac):
    assert key_names.native("Ctrl+Shift+D, Ctrl+0, Shift+Enter.") == "⇧⌘D, ⌘0, ⇧Return."


def sentences(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or (isinstance(node, ast.Call) and getattr(node.func, "id", "") == "native"):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and re.search(r"\s", node.value):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from sentences(child)


def test_no_sentence_names_a_key_without_asking_the_platform():
    texts = [path.read_text("utf-8") for folder in ("gui", "simulation") for path in (PROJECT / folder).rglob("*.py")]
    found = [each for text in filter(NAMED_OTHERWISE.search, texts) for each in sentences(ast.parse(text))]
    assert found and not list(filter(NAMED_OTHERWISE.search, found))


def test_every_command_leads_with_a_key_that_the_laptop_has(mac, ui):
    actions = ui.window.commands.all.values()
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert not [each.text() for each in actions if re.search(r"F\d|Pg|Home|End|Menu|Meta", each.shortcut().toString())]
    ui.open("hdpa-8", 5)
    ui.press("Alt+Left")
    assert ui.frame.now == 0
    ui.press("Alt+Right", "Ctrl+Down", "Alt+Return")
    assert ui.frame.now == 5
    assert QApplication.activePopupWidget().close()
