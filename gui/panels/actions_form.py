"""Setup for the actions: rewards typed, pasted, bundled, random or from a file."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui import widgets
from gui.panels.line_form import USUAL_SWITCH
from gui.widgets.fields import Form, mark_wrong
from gui.widgets.file_dialogs import ask_what_to_open
from resources import bundled
from simulation import InputError
from simulation.core.key_names import native
from simulation.core.parameters import Values
from simulation.environments import MODELS
from simulation.environments.declaration import STEADY, Eras
from simulation.files.tables import TABLE_SUFFIXES, AmbiguousTable, read_reward_text
from simulation.problems import Actions, schedule
from simulation.problems.reward_sources import ACTIONS, RANDOM, REWARDS_SEED

TYPED = "typed"
KEPT = "kept"
FILE = "file"
MOST_TYPED = 4096
LONGEST_INSERTED = 64 * MOST_TYPED
DIVIDER = "---"
TABLE_PATTERNS = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES)
FILE_FILTER = f"Rewards ({TABLE_PATTERNS});;All files (*)"
FIRST_REWARDS = {"rewards": "benchmark-64", "actions": 16}


class _RewardsBox(QPlainTextEdit):
    edited = Signal()
    table_pasted = Signal(object)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setFixedHeight(70)
        self.setAccessibleName("Rewards")
        self.setToolTip(
            "Each action's chance of a reward: type them, or paste them from a spreadsheet.\n"
            + native(f"Enter applies; Shift+Enter starts a line. A line of {DIVIDER} starts a list to switch to.")
        )

    def _commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.edited.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self._commit()
        else:
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return not source.hasUrls() and super().canInsertFromMimeData(source)  # the window takes dropped files

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Cells that would replace all the text are a table, and so is a very long text. The rest is typing."""
        text = source.text().strip("\r\n")
        replaces_all = len(self.textCursor().selectedText().strip()) >= len(self.toPlainText().strip())
        is_table = replaces_all and ("\n" in text or "\t" in text or len(text) > MOST_TYPED)
        if (is_table or len(text) > LONGEST_INSERTED) and DIVIDER not in text.split():
            self.table_pasted.emit(text)
        else:
            super().insertFromMimeData(source)


class ActionsForm(QWidget):
    """It holds the rewards themselves, and makes them anew only when one of their own controls has changed."""

    edited = Signal()
    table_offered = Signal(object)
    """A file or pasted text, which has yet to be previewed."""

    def __init__(self) -> None:
        super().__init__()
        self.source = widgets.combo("Source of rewards")
        self.box = _RewardsBox()
        self._hint = widgets.label(native("Type or paste, then press Enter."), "note")
        self.form = Form((ACTIONS, REWARDS_SEED, *schedule.PARAMETERS))
        self.setLayout(widgets.column(self.source, self.box, self._hint, self.form))
        self.source.activated.connect(self._source_chosen)
        self.box.edited.connect(self.edited)
        self.box.table_pasted.connect(self.table_offered)
        self.form.edited.connect(self.edited)
        self.model = MODELS["actions"][STEADY]
        """It decides which fields apply."""
        self.load(Actions.parse(FIRST_REWARDS, Path()))

    def load(self, actions: Actions) -> None:
        recipe = actions.recipe or {}
        switching = {"switch_every": actions.schedule.every or USUAL_SWITCH, "switch_unit": actions.schedule.unit}
        self.form.set_values({**recipe, **switching})
        sources = {TYPED: "Typed rewards", RANDOM: "Random rewards"}
        sources |= {name: f"Bundled: {name}" for name in bundled("rewards")}
        if isinstance(recipe.get("rewards"), str):
            self._chosen = recipe["rewards"]
        elif not recipe and _can_be_typed(actions):
            self._chosen = TYPED
            self.box.setPlainText(_as_text(actions))
        else:
            self._chosen = KEPT
            sources[KEPT] = "The scenario's rewards"
        widgets.fill(self.source, {**sources, FILE: "From a file…"})
        widgets.choose(self.source, self._chosen)
        self._loaded = actions
        self._loaded_as = self._chosen
        self._show_fields()
        self._made = actions
        self._made_from = self._controls()

    def _source_chosen(self) -> None:
        chosen = self.source.currentData()
        if chosen == FILE:
            widgets.choose(self.source, self._chosen)
            if path := ask_what_to_open(self, "Open rewards", FILE_FILTER):
                self.table_offered.emit(path)
        elif chosen != self._chosen:
            if chosen == self._loaded_as and chosen != TYPED:
                self.load(self._loaded)
            else:
                self._start_source(chosen)
            self.edited.emit()

    def _start_source(self, chosen: str) -> None:
        self._chosen = chosen
        kept = {key: value for key, value in self._schedule_values().items() if chosen == TYPED}
        self.form.set_values({"switch_every": USUAL_SWITCH, "actions": 64 if chosen == RANDOM else None, **kept})
        if chosen == TYPED:
            self.box.setPlainText(_as_text(self._made) if _can_be_typed(self._made) else "0.3 0.8 0.5")

    def _typed_lists(self) -> list[str]:
        return re.split(rf"(?m)^\s*{DIVIDER}+\s*$", self.box.toPlainText())

    def _show_fields(self) -> None:
        chosen = self._chosen
        sources = [chosen]
        eras = len(self._typed_lists()) if chosen == TYPED else 1
        if chosen == KEPT:
            sources = self._loaded.recipe["rewards"] if self._loaded.recipe else []
            eras = len(self._loaded.rewards)
        self.box.setVisible(chosen == TYPED)
        self._hint.setVisible(chosen == TYPED)
        self.form.show_field("actions", chosen != TYPED)
        self.form.show_field("rewards_seed", RANDOM in sources)
        for parameter in schedule.PARAMETERS:
            self.form.show_field(parameter.name, eras > 1 and self.model.eras is Eras.SCHEDULED)

    def _schedule_values(self) -> Values:
        values = self.form.values()
        return {each.name: values[each.name] for each in schedule.PARAMETERS if each.name in values}

    def _controls(self) -> tuple[object, ...]:
        """Everything that the rewards and their names depend on."""
        values = self.form.values()
        text = self.box.toPlainText() if self._chosen == TYPED else ""
        return self._chosen, text, values.get("actions"), values.get("rewards_seed")

    def table(self) -> Values:
        self._show_fields()
        if self._controls() != self._made_from:
            self._made = self._make()
            self._made_from = self._controls()
        return {"kind": "actions", "rewards": self._made, **self._schedule_values()}

    def _make(self) -> Actions:
        values = self.form.values()
        loaded = self._loaded
        if self._chosen == TYPED:
            return Actions.parse({**values, **self._read_typed()}, Path())
        if self._chosen != self._loaded_as:
            return Actions.parse({**values, "rewards": self._chosen}, Path())
        if not loaded.recipe:
            return Actions.parse({**values, "rewards": loaded}, Path())
        made = Actions.parse({**values, "rewards": loaded.recipe["rewards"]}, Path())
        # More or fewer of the same actions keep their names.
        return replace(made, names=(*loaded.names, *[""] * made.count)[: made.count]) if loaded.names else made

    def _read_typed(self) -> Values:
        try:
            lists = [read_reward_text(text, "Rewards", self._made.names) for text in self._typed_lists()]
        except AmbiguousTable as error:
            raise InputError(f"{error.reason} To choose a reading, use File > Paste rewards.", "rewards") from error
        numbers = [each.rewards.tolist() for each in lists]
        return {"rewards": numbers if len(lists) > 1 else numbers[0], "names": list(lists[0].names)}

    def blame(self, name: str) -> None:
        self.form.blame(name)
        mark_wrong(self.box, name == "rewards")


def _can_be_typed(actions: Actions) -> bool:
    return actions.rewards.size <= MOST_TYPED


def _as_text(actions: Actions) -> str:
    return f"\n{DIVIDER}\n".join(_list_text(rewards, actions.names) for rewards in actions.rewards.tolist())


def _list_text(rewards: list[float], names: tuple[str, ...]) -> str:
    if not names:
        return "  ".join(map(str, rewards))
    return "\n".join(
        ["name;reward", *(f"{_quoted(name)};{reward}" for name, reward in zip(names, rewards, strict=True))]
    )


def _quoted(name: str) -> str:
    """Where it could be taken for a comment or for several cells."""
    return name if re.fullmatch(r"[\w ]*", name) else '"' + name.replace('"', '""') + '"'
