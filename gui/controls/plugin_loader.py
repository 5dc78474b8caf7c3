"""Loading the user's own learner or environment from the window, and again after an edit."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from gui.controls.commands import Commands, key_name
from gui.controls.document import Document
from gui.thread.child import ChildProcess
from gui.widgets.banner import Offer
from gui.widgets.failures import explain
from resources import bundled
from simulation import InputError, user_files
from simulation.core.plugin import Plugin
from simulation.debugger.other_run import why_not_comparable
from simulation.plugins import loading
from simulation.plugins.renewing import renewed, uses
from simulation.user_files import Loaded

FILTER = "Python files (*.py)"
EXAMPLES = (
    ("new_plugin", "Write your own learner…", "my_learner"),
    ("new_environment", "Write your own environment…", "my_environment"),
    ("new_function", "Take answers from your own function…", "my_function"),
)


class PluginLoader(QObject):
    loaded = Signal(object)
    """What a file sets, where the run uses none of it yet."""

    def __init__(self, commands: Commands, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.banner = document.banner
        plugins = [loaded.parts[0].plugin for loaded in user_files.all_loaded()]
        self.path = next((Path(plugin.path) for plugin in reversed(plugins) if plugin), None)
        self._commands = commands
        self._trying: Plugin | None = None
        self._trial = ChildProcess(self)
        self._trial.ended.connect(self._tried)
        commands.separate("File")
        for name, text, example in EXAMPLES:
            commands.add("File", name, text, partial(self._copy_example, example))
        commands.add("File", "load_plugin", "Load your own learner or environment…", self.ask)
        self._reload = commands.add("File", "reload_plugin", "Reload your file", lambda: self.load(self.path), "Ctrl+R")
        self._reload.setEnabled(bool(self.path))

    def _copy_example(self, name: str) -> None:
        self.load(self.document.save_copy(bundled("examples")[name], "Save an example to edit", FILTER))

    def ask(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self.banner.heading.window(), "Load a learner or an environment (this runs its code)", "", FILTER
        )
        self.load(Path(name) if name else None)

    def load(self, path: Path | None) -> None:
        if not path:
            return
        self.stop()
        self.path = path
        self._reload.setEnabled(True)
        try:
            self._trying = user_files.read_plugin(path)
        except InputError as error:
            self._complain(error)
            return
        self.banner.announce(f"Trying {path.name}…", "It is checked and compiled first.", [("Cancel", self._cancel)])
        self._trial.start(loading.trial_command(self._trying))

    def _cancel(self) -> None:
        self.stop()
        self.banner.dismiss()

    def stop(self) -> None:
        self._trying = None
        self._trial.stop()

    def _tried(self, went_well: bool, errors: str) -> None:
        plugin = self._trying
        assert plugin
        try:
            if not went_well:
                raise loading.trial_failure(plugin, errors.encode())
            self._use(user_files.register(plugin))
        except Exception as error:
            self._complain(error)

    def _complain(self, error: Exception) -> None:
        self.banner.complain("Your file was not loaded.", explain(error), [("Reload", self._reload.trigger)])

    def _use(self, loaded: Loaded) -> None:
        old = self.document.recording
        scenario = old.scenario
        offers: list[Offer] = []
        advice = f"Edit {self.path}, then press {key_name(self._reload)}."
        if not uses(scenario, loaded):
            self.loaded.emit(loaded)
        else:
            new = renewed(scenario, loaded)
            keeps_answers = bool(old.answers) and new.shares_answers_with(scenario)
            is_same_run = keeps_answers and not old.interventions and new.entrants == scenario.entrants
            is_same_run &= new.environment.values == scenario.environment.values
            has_restarted = self.document.restart(new, is_edit=False, at=old.at if is_same_run else 0)
            if keeps_answers:
                advice = f"The answers so far are kept: {len(old.answers):,}. To ask them all anew, take a new seed."
            elif has_restarted and new.pairing != scenario.pairing and not why_not_comparable(new, scenario):
                offers.append(("Compare with the old code", self._commands["compare_change"].trigger))
        titles = " and ".join(each.title for each in loaded.parts)
        self.banner.announce(f"{titles} {'are' if all(loaded) else 'is'} loaded.", advice, offers)
