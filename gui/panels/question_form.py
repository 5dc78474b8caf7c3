"""A page's question: its options or a field for a number, and then the verdict with its reason."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QSizePolicy

from gui import widgets
from gui.theme.look import Look
from gui.widgets.prose_view import ProseView
from simulation import InputError
from simulation.teaching.question import Asked, Key, Kind, read_number

CLICK_HINT = "Click a node in the tree, or choose here."


class OptionButton(QPushButton):
    """Its label wraps, which a plain button's does not."""

    def __init__(self, text: str) -> None:
        super().__init__(autoDefault=True)
        self.label = widgets.label(text)
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(widgets.row(self.label, margin=5))
        self.setAccessibleName(text)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)


class QuestionForm(QFrame):
    answered = Signal(object)
    """The number or the option's value; None if the reader gives up."""

    def __init__(self) -> None:
        super().__init__()
        self.asked: Asked | None = None
        self.text = ProseView("Question")
        self.hint = widgets.label(role="note")
        self.field = widgets.named(QLineEdit(placeholderText="Your answer"), "Your answer")
        self.check = widgets.button("Check", self._check, primary=True)
        self.give_up = widgets.button("Show the answer", lambda: self.answered.emit(None))
        self.trouble = widgets.label(role="error")
        self.verdict = widgets.label()
        self.verdict.setStyleSheet("font-weight: bold;")
        self.reason = widgets.label()
        self.options: list[OptionButton] = []
        self._option_list = widgets.column(spacing=3)
        self._number = widgets.holder(widgets.row(self.field, self.check))
        self._form = widgets.holder(
            widgets.column(self.hint, self._option_list, self._number, self.trouble, widgets.row(self.give_up, None))
        )
        self.setLayout(widgets.column(self.text, self._form, self.verdict, self.reason, spacing=4, margin=8))
        self.setObjectName("question")
        self.field.returnPressed.connect(self._check)
        self.hide()

    def set_look(self, look: Look) -> None:
        self.text.set_look(look)
        theme = look.theme
        self.setStyleSheet(
            f"#question {{ background: {theme.paper}; border: 1px solid {theme.faint}; border-radius: 6px; }}"
        )

    def ask(self, asked: Asked | None) -> None:
        self.setVisible(bool(asked))
        if asked is self.asked:
            return
        self.asked = asked
        for button in self.options:
            widgets.discard(button)
        self.options = []
        if not asked:
            return
        for option in asked.options:
            self.options.append(button := OptionButton(option.label))
            button.clicked.connect(partial(self._choose, option.value))
            self._option_list.addWidget(button)
        self.text.show_prose(asked.text)
        widgets.show_text(self.hint, CLICK_HINT if asked.kind is Kind.NODE else asked.hint)
        for label in (self.trouble, self.verdict, self.reason):
            widgets.show_text(label, "")
        self.field.clear()
        self._number.setVisible(asked.kind is Kind.NUMBER)
        self._form.show()

    def remind(self) -> None:
        widgets.show_text(self.trouble, "The lesson waits here. Answer, or press Show the answer.")

    def _choose(self, value: int, *_: object) -> None:
        self.answered.emit(value)

    def _check(self) -> None:
        try:
            number = read_number(self.field.text())
        except InputError as error:
            widgets.show_text(self.trouble, str(error))
        else:
            self.answered.emit(number)

    def judge(self, given: float | None, key: Key) -> None:
        assert self.asked
        if self._form.isAncestorOf(self.window().focusWidget() or self):
            self.window().setFocus()  # or the keys would pass to the next button
        self._form.hide()
        if given is None:
            verdict = f"The answer: {key.answer}"
        elif key.accepts(given):
            verdict = f"✓ Correct: {key.answer}"
        else:
            verdict = f"✗ Not quite. You said: {self.asked.label_of(given)}\nThe answer: {key.answer}"
        widgets.show_text(self.verdict, verdict)
        widgets.show_text(self.reason, key.reason)
