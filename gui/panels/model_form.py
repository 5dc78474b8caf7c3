"""Setup for the environment's model: a menu, where the problem has several, and the declared parameters."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gui import widgets
from gui.panels.actions_form import TABLE_PATTERNS
from gui.widgets.fields import Form
from gui.widgets.file_dialogs import ask_what_to_open
from simulation.core.parameters import Values
from simulation.environments import MODELS
from simulation.environments.declaration import STEADY, Model


class ModelForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.menu = widgets.combo("Environment")
        self.form = Form()
        self.from_file = QPushButton("From a file…")
        self.from_file.clicked.connect(self._choose_file)
        self._layout = widgets.column(self.menu, self.form, self.from_file)
        self.setLayout(self._layout)
        self.menu.activated.connect(self._chosen)
        self.load(MODELS["line"][STEADY], {})

    def load(self, model: Model, values: Values) -> None:
        self.model = model
        models = MODELS[model.problem]
        widgets.fill(self.menu, {name: each.title for name, each in models.items()})
        widgets.choose(self.menu, model.name)
        self.menu.setToolTip(widgets.plain_tip(model.summary))
        self.menu.setVisible(len(models) > 1)
        self.from_file.setVisible(any(each.reads_tables for each in model.parameters))
        old = self.form
        self.form = Form(model.parameters, values)
        self.form.edited.connect(self.edited)
        self._layout.replaceWidget(old, self.form)
        widgets.discard(old)

    def show_problem(self, kind: str) -> None:
        if kind != self.model.problem:
            self.load(MODELS[kind][STEADY], {})

    def _chosen(self) -> None:
        model = MODELS[self.model.problem][self.menu.currentData()]
        if model is not self.model:
            self.load(model, self.form.values())
            self.edited.emit()

    def _choose_file(self) -> None:
        parameter = next(each for each in self.model.parameters if each.reads_tables)
        if path := ask_what_to_open(self, f"Open {parameter.label.lower()}", f"Tables ({TABLE_PATTERNS})"):
            self.form.set_values({**self.form.values(), parameter.name: str(path)})
            self.edited.emit()

    def table(self) -> Values:
        return {"model": self.model.name, **self.form.values()}
