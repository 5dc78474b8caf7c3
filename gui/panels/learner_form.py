"""Setup for one learner: a menu grouped by family, and its declared parameters."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from gui import widgets
from gui.panels.learner_menu import LearnerMenu
from gui.widgets.fields import Form
from gui.widgets.term_label import TermLabel
from simulation.core.parameters import Values
from simulation.learners import LEARNERS
from simulation.scenario import Entrant

SHARED_BETWEEN_LEARNERS = ("depth", "votes")


class LearnerForm(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, table: Values, is_rival: bool) -> None:
        super().__init__()
        self.menu = LearnerMenu("Rival" if is_rival else "Learner")
        self._about = TermLabel(role="note")
        self.choice = widgets.label(role="note")
        self.form = Form()
        remove = widgets.named(QToolButton(), "Remove rival")
        remove.setText("✕")
        remove.setToolTip("Take this learner out of the race")
        self._layout = widgets.column(widgets.row(self.menu, remove), self._about, self.form, self.choice, spacing=4)
        self.setLayout(self._layout)
        self._about.setVisible(not is_rival)
        remove.setVisible(is_rival)
        remove.clicked.connect(self.removed)
        self.menu.activated.connect(self._chosen)
        self.load(table)

    def load(self, table: Values) -> None:
        learner = LEARNERS[table["name"]]
        self.menu.show_learner(learner)
        self._about.setText(f"{learner.summary} {learner.source}".strip())
        old = self.form
        self.form = Form(learner.parameters, table)
        self._name = learner.name
        self._layout.replaceWidget(old, self.form)
        widgets.discard(old)
        self.form.edited.connect(self.edited)

    def _chosen(self) -> None:
        if (name := self.menu.currentData()) != self._name:
            self.load({"name": name, **self.shared_values()})
            self.edited.emit()

    def show_entrant(self, entrant: Entrant) -> None:
        """What the empty fields stand for."""
        self.form.show_defaults(entrant.values)
        widgets.show_text(self.choice, entrant.describe_choice())

    def shared_values(self) -> Values:
        return {key: value for key, value in self.form.values().items() if key in SHARED_BETWEEN_LEARNERS}

    def table(self) -> Values:
        return {"name": self._name, **self.form.values()}
