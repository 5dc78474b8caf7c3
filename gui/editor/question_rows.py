"""The fields of a page's question."""

from gui.editor.rows import Rows, number_reader, read_node
from gui.editor.run_rows import solo_of
from simulation import Scenario
from simulation.core.parameters import Values
from simulation.debugger.breakpoints import BOUND
from simulation.teaching.subjects import SUBJECTS

OWN = "own"
WITH_A_TOLERANCE = ("next-estimate", "next-probability", "target")
WITH_A_NODE = ("next-probability",)


def _read_choices(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


class QuestionRows(Rows):
    def __init__(self) -> None:
        super().__init__()
        self._question: Values = {}
        self.add("answer", "About", self.menu(self._choose), tip="Treewalk works out the right answer from the run.")
        self.add("ask", "Wording", self.box(self.typing(("question", "ask")), 2))
        within = self.line(self.typing(("question", "within"), number_reader(BOUND)), "the usual tolerance")
        self.add("within", "Within", within)
        node = self.line(self.typing(("question", "node"), lambda text: read_node(text) or None), "level, place")
        self.add("question.node", "Branch to", node, self.picker(("question", "node")))
        self.add("choices", "Choices, one a line", self.box(self.typing(("question", "choices"), _read_choices), 4))
        self.add("right", "Correct", self.menu(self._choose_right))
        self.add("reason", "Because", self.line(self.typing(("question", "reason"))))

    @property
    def _kind(self) -> str:
        return str(self._question.get("answer", OWN if self._question else ""))

    def _choose(self, kind: str) -> None:
        if kind == self._kind:
            return
        wording = {"ask": self._question["ask"]} if "ask" in self._question else {}
        question = {**wording, "choices": []} if kind == OWN else {"answer": kind, **wording}
        self.changed.emit({("question",): question if kind else None}, False)

    def _choose_right(self, number: str) -> None:
        self.changed.emit({("question", "right"): int(number) if number.isdecimal() else None}, False)

    def show_page(self, table: Values, scenario: Scenario | None) -> None:
        """`scenario` is that of the page's run, if it has one."""
        given = table.get("question")
        self._question = question = given if isinstance(given, dict) else {}
        kind = self._kind
        subjects = {
            name: subject.about[0].upper() + subject.about[1:]
            for name, subject in SUBJECTS.items()
            if scenario and scenario.environment.has_law and subject.fits(scenario, solo_of(table, scenario))
        }
        self.put("answer", kind, {"": "No question", **subjects, OWN: "Choices of my own"})
        self.put("ask", question.get("ask"), is_shown=bool(kind))
        self.fields["ask"].setPlaceholderText("" if kind == OWN else "Leave it empty for the usual wording.")
        self.put("within", question.get("within"), is_shown=kind in WITH_A_TOLERANCE or "within" in question)
        self.put("question.node", question.get("node"), is_shown=kind in WITH_A_NODE or "node" in question)
        listed = question.get("choices")
        choices = list(map(str, listed)) if isinstance(listed, list) else []
        self.put("choices", "\n".join(choices), is_shown=kind == OWN)
        numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
        self.put("right", question.get("right", ""), {"": "Choose one", **numbered}, is_shown=kind == OWN)
        self.put("reason", question.get("reason"), is_shown=kind == OWN)
