"""Setup for the actions: rewards typed, pasted, bundled, random or from a file."""

import csv
import io
import re
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from gui import widgets
from gui.panels.fields import Form, mark_wrong
from gui.panels.line_form import USUAL_SWITCH
from resources import bundled
from simulation.parameters import Values
from simulation.problems import Actions, Environment, schedule
from simulation.problems.actions import ACTIONS, RANDOM, REWARDS_SEED
from simulation.reward_table import read_reward_text

TYPED, KEPT, FILE = "typed", "kept", "file"
MOST_TYPED = 4096
DIVIDER = "---"
FILE_FILTER = "Rewards (*.csv *.tsv *.txt *.xlsx);;All files (*)"


class _RewardsBox(QPlainTextEdit):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setFixedHeight(70)
        self.setAccessibleName("Rewards")
        self.setToolTip(
            "Each action's chance of a reward: type them, or paste them from a spreadsheet.\n"
            f"Enter applies; Shift+Enter starts a line. A line of {DIVIDER} starts a list to switch to."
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


class ActionsForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._kept: Values = {}  # rewards too many to type, or a file's name
        self.source = widgets.combo("Source of rewards")
        self.current: Environment | None = None
        """Typing starts from its rewards."""
        self.box, self._hint = _RewardsBox(), widgets.label("Type or paste, then press Enter.", "note")
        self.form = Form((ACTIONS, REWARDS_SEED, *schedule.PARAMETERS))
        self.setLayout(widgets.column(self.source, self.box, self._hint, self.form))
        self.source.activated.connect(self._source_chosen)
        self.box.edited.connect(self.edited)
        self.form.edited.connect(self.edited)
        self.load({"rewards": "benchmark-64", "actions": 16})

    def _offer(self, chosen: str, kept: str = "") -> None:
        names = {name: f"Bundled: {name}" for name in bundled("rewards")}
        widgets.fill(
            self.source,
            {
                TYPED: "Typed rewards",
                RANDOM: "Random rewards",
                **names,
                **({KEPT: kept} if kept else {}),
                FILE: "From a file…",
            },
        )
        widgets.choose(self.source, chosen)
        self._chosen = chosen

    def load(self, table: Values) -> None:
        rewards = table["rewards"]
        self.form.set_values({"switch_every": USUAL_SWITCH, **table})
        lists = rewards if "switch_every" in table else [rewards]
        if isinstance(rewards, str):
            self._offer(rewards)
        elif all(isinstance(each, list) and len(each) <= MOST_TYPED for each in lists):
            self.box.setPlainText(f"\n{DIVIDER}\n".join(_as_text(each, table.get("names")) for each in lists))
            self._offer(TYPED)
        else:
            self._kept = {key: table[key] for key in ("rewards", "names") if key in table}
            self._offer(KEPT, "The scenario's rewards")
        self._show_fields()

    def take_file(self, path: Path) -> None:
        self._kept = {"rewards": str(path.resolve())}
        self.form.set_values({"switch_every": USUAL_SWITCH})
        self._offer(KEPT, path.name)

    def take_text(self, text: str) -> None:
        self.box.setPlainText(text)
        self._offer(TYPED)

    def _source_chosen(self) -> None:
        chosen = self.source.currentData()
        if chosen == FILE:
            name, _ = QFileDialog.getOpenFileName(self, "Open rewards", "", FILE_FILTER)
            if not name:
                widgets.choose(self.source, self._chosen)
                return
            self.take_file(Path(name))
        else:
            self._chosen = chosen
            self.form.set_values({"switch_every": USUAL_SWITCH, "actions": 64 if chosen == RANDOM else None})
            if chosen == TYPED:
                rewards = self.current.rewards[0] if isinstance(self.current, Actions) else ()
                self.box.setPlainText("  ".join(map(str, rewards)) if 0 < len(rewards) <= MOST_TYPED else "0.3 0.8 0.5")
        self.edited.emit()

    def _typed_lists(self) -> list[str]:
        return re.split(rf"(?m)^\s*{DIVIDER}+\s*$", self.box.toPlainText())

    def _show_fields(self) -> None:
        chosen, kept = self._chosen, self._kept.get("rewards")
        kept_lists = kept if chosen == KEPT and isinstance(kept, list) and isinstance(kept[0], list | str) else []
        self.box.setVisible(chosen == TYPED)
        self._hint.setVisible(chosen == TYPED)
        self.form.show_field("actions", chosen != TYPED)
        self.form.show_field(
            "rewards_seed", RANDOM in (chosen, *(each for each in kept_lists if isinstance(each, str)))
        )
        for parameter in schedule.PARAMETERS:
            self.form.show_field(parameter.name, len(self._typed_lists() if chosen == TYPED else kept_lists) > 1)

    def table(self) -> Values:
        self._show_fields()
        rewards: Values = self._kept if self._chosen == KEPT else {"rewards": self._chosen}
        if self._chosen == TYPED:
            lists = [read_reward_text(text, "Rewards") for text in self._typed_lists()]
            numbers = [each.tolist() for each, _ in lists]
            rewards = {"rewards": numbers if len(lists) > 1 else numbers[0], "names": list(lists[0][1])}
        return {"kind": "actions", **rewards, **self.form.values()}

    def blame(self, name: str) -> None:
        self.form.blame(name)
        mark_wrong(self.box, name == "rewards")


def _as_text(rewards: list[float], names: list[str] | None) -> str:
    if not names:
        return "  ".join(map(str, rewards))
    text = io.StringIO()
    csv.writer(text, delimiter=";", lineterminator="\n").writerows(
        [("name", "reward"), *zip(names, rewards, strict=True)]
    )
    return text.getvalue().strip()
