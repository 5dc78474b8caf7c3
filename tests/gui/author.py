"""Writes lessons through the editor's real widgets, as a lecturer would."""

from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


class Author:
    def __init__(self, ui):
        self.ui = ui
        self.editor = ui.window.lesson_editor

    @property
    def panel(self):
        return self.editor.editing.panel

    @property
    def draft(self):
        return self.editor.draft

    def type(self, field, text):
        """In place of what is there. Keys go where the focus is, so the window's own keys get their chance."""
        self.panel.reveal(field)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for number, line in enumerate(text.split("\n")):
            if number:
                QTest.keyClick(self.ui.window.focusWidget(), Qt.Key.Key_Return)
            QTest.keyClicks(self.ui.window.focusWidget(), line)

    def pause(self):
        """Until what was typed has been checked."""
        self.ui.wait(lambda: not self.editor.editing._pause.isActive())
        self.ui.settle()

    def add_moment(self, step, title, text="", then=""):
        """Of the run that is open."""
        self.ui.window.transport.seek(step)
        self.ui.settle()
        self.ui.press("Ctrl+Shift+A")
        self.write(title, text, then)

    def add_text(self, title, text=""):
        self.panel.add_menu.actions()[0].trigger()
        self.write(title, text)

    def write(self, title, text="", then=""):
        for key, words in (("title", title), ("text", text), ("then", then)):
            self.type(self.panel.words.fields[key], words)
        self.pause()

    def ask(self, subject):
        menu = self.panel.question.fields["answer"]
        assert menu.findData(subject) >= 0
        self.ui.choose(menu, subject)
        self.ui.settle()

    def ask_own(self, wording, choices, right, reason=""):
        fields = self.panel.question.fields
        self.ask("own")
        self.type(fields["ask"], wording)
        self.type(fields["choices"], "\n".join(choices))
        self.type(fields["reason"], reason)
        self.pause()
        self.ui.choose(fields["right"], str(right))

    def save_as(self, path):
        with patch("gui.controls.lesson_editor.ask_where_to_save", return_value=path):
            self.ui.press("Ctrl+Shift+S")

    def write_three_pages(self, path):
        """On `jumps-chase`, with a question for a node, one for a number, and one whose second choice is right."""
        self.ui.open("jumps-chase")
        self.add_moment(5, "Down it goes", "Watch the **three** answers.", "It follows them.")
        self.type(self.panel.header.fields["title"], "Three pages")
        self.ask("next")
        self.add_moment(20, "How deep?", "It goes on.")
        self.ask("next-level")
        self.add_text("Why jump?", "Think back.")
        self.ask_own("What does a jump save?", ["Memory", "Time", "Nothing"], 2, "It skips levels.")
        self.save_as(path)
        return self.editor.current_lesson()
