"""A saved moment: the scenario, what was done to it, and where the user stood. Opening one replays it."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from simulation.agent.saved import SavedAgent, write_agent
from simulation.core.errors import InputError, OutsideError
from simulation.core.parameters import MAX_COUNT, MAX_DEPTH, Parameter, Values, check_table, count
from simulation.core.work import Work
from simulation.debugger import saved_answers
from simulation.debugger.breakpoints import BOUND, IN_RULE, KINDS, Breakpoint
from simulation.debugger.comparison import Comparison
from simulation.debugger.interventions import Intervention
from simulation.debugger.ledger import Changes, moment_of
from simulation.debugger.other_run import OtherRun, require_comparable
from simulation.debugger.session import Bookmark, Session
from simulation.debugger.snapshot import Frame
from simulation.debugger.study import ONLY_WHAT_HAPPENED, StudySession
from simulation.environments import MODELS
from simulation.environments.outside import AnswerLog, Answers, refuse
from simulation.files.toml import as_toml, write_toml
from simulation.learners import LEARNERS
from simulation.scenario import MAX_LEARNERS, Scenario, locate, read_document, refuse_newer
from simulation.version import __version__


@dataclass(frozen=True)
class SavedPlugin:
    """Only ever compared with what the user has loaded. It is never opened."""

    file: str
    digest: str
    learner: str = ""
    model: str = ""
    """It has one of the two names."""

    @property
    def is_loaded(self) -> bool:
        return any(self.model in models for models in MODELS.values()) if self.model else self.learner in LEARNERS


FORMAT = 2
"""The newest. A recording is written in the oldest format that can hold it."""
_SINCE_FORMAT_2 = ("learner", "field", "test")
_AT = count("at", "At", None, "A reading of the clock.", low=0)
_VALUE = Parameter("value", "Value", 0.0, "", high=MAX_COUNT)
_POSITION = (
    count("format", "Format", 1, "The version of the recording format."),
    Parameter("version", "Version", "", "The Treewalk that wrote it.", str),
    replace(_AT, default=0),
    count("reached", "Reached", None, "How far answers from outside go.", low=0),
    count("phase", "Phase", None, "How far into the step.", low=-1),
    count("focus", "Focus", 0, "The learner in focus.", 0, MAX_LEARNERS - 1),
    Parameter("fingerprint", "Fingerprint", "", "A hash of the run's state at that moment.", str),
)
_OTHER = (
    Parameter("real_title", "", "the real run", "", str),
    Parameter("title", "", "the other run", "", str),
    Parameter("tells_truth", "", False, "", bool),
    Parameter("fingerprint", "", "", "", str),
)
_LISTS: dict[str, tuple[type, tuple[Parameter, ...]]] = {
    "interventions": (
        Intervention,
        (_AT, Parameter("what", "", None, "", str), _VALUE, count("index", "", 0, "", 0), count("era", "", 0, "", 0)),
    ),
    "breakpoints": (
        Breakpoint,
        (
            Parameter("kind", "", None, "", choices=(*KINDS, *IN_RULE)),
            count("node", "", 1, "", high=(2 << MAX_DEPTH) - 1),
            BOUND,
            Parameter("enabled", "", True, "", bool),
            *(Parameter(name, "", "", "", str) for name in _SINCE_FORMAT_2),
        ),
    ),
    "plugins": (
        SavedPlugin,
        (
            *(Parameter(name, "", None, "", str) for name in ("file", "digest")),
            *(Parameter(name, "", "", "", str) for name in ("learner", "model")),
        ),
    ),
    "bookmarks": (Bookmark, (_AT, Parameter("label", "", "", "", str))),
}


@dataclass(frozen=True)
class Recording:
    scenario: Scenario
    at: int = 0
    phase: int | None = None
    focus: int = 0
    interventions: tuple[Intervention, ...] = ()
    breakpoints: tuple[Breakpoint, ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()
    fingerprint: str = ""
    version: str = __version__
    plugins: tuple[SavedPlugin, ...] = ()
    other: OtherRun | None = None
    """The run that it is being compared with."""
    agent: SavedAgent | None = None
    """If it is an agent's file. The scenario then gives only the learner, the tree and the names."""
    answers: Answers = ()
    """Those that came from outside. Replaying takes them from here."""
    reached: int | None = None
    """With such answers: how far the run had been, so that the timeline shows all that were waited for."""

    @classmethod
    def of(cls, frame: Frame) -> "Recording":
        marks = (frame.interventions, frame.breakpoints, frame.bookmarks)
        return cls(
            frame.scenario,
            frame.now,
            frame.lane.phase,
            frame.focus,
            *marks,
            frame.fingerprint,
            plugins=_plugins_of(frame.scenario, frame.other),
            other=frame.other,
            agent=frame.study.saved if frame.study else None,
            answers=frame.answers,
            reached=frame.frontier if frame.answers else None,
        )

    @classmethod
    def parse(cls, document: Values, folder: Path) -> "Recording":
        """A plain scenario is a recording of its start."""
        table = document.get("recording", {})
        refuse_newer(table.get("format") if isinstance(table, dict) else None, FORMAT)
        values = check_table(table, _POSITION, "recording", (*_LISTS, "other", "answers"))
        del values["format"]
        values.update({key: _parse_list(table, key) for key in _LISTS})
        for saved in (saved for saved in values["plugins"] if not saved.is_loaded):
            raise InputError(
                f"This recording needs the plugin {saved.file}. Load it first, from the File menu or with --plugin."
            )
        agent = SavedAgent.parse(document) if "agent" in document else None
        if agent and ("other" in table or values["interventions"]):
            raise InputError(ONLY_WHAT_HAPPENED, "recording")
        if agent:
            scenario = agent.scenario()
            values["at"] = min(table.get("at", agent.steps), agent.steps)
        else:
            scenario = Scenario.parse({key: value for key, value in document.items() if key != "recording"}, folder)
        other = _parse_other(table["other"], scenario, folder) if "other" in table else None
        if values["focus"] >= (2 if other else len(scenario.entrants)):
            raise InputError("recording.focus names a learner that the scenario does not have.", "focus")
        answers = saved_answers.parse(table.get("answers", []), scenario)
        recording = cls(scenario, **values, other=other, agent=agent, answers=answers)
        for breakpoint in recording.breakpoints:
            if breakpoint.is_in_rule and scenario.plugins:  # an edit to the plugin must not lock the recording
                breakpoint.check_form()
            else:
                breakpoint.check(scenario)
        return replace(recording, interventions=_checked(recording.interventions, scenario))

    def in_focus(self) -> "Recording":
        """Of two runs side by side, the one in focus by itself."""
        if not self.other:
            return self
        if not self.focus:
            return replace(self, other=None)
        other = self.other
        return Recording(other.scenario, self.at, interventions=other.interventions, fingerprint=other.fingerprint)

    @property
    def marks(self) -> tuple[object, ...]:
        """What the user has added to the run, or has waited for."""
        changes = self.agent.answered if self.agent else self.interventions
        return changes, self.breakpoints, self.bookmarks, self.answers

    @property
    def is_marked(self) -> bool:
        """Whether it holds more than its scenario and a moment."""
        return bool(self.agent) or any(self.marks)

    def as_document(self) -> Values:
        if self.other and self.other.has_old_code:
            return replace(self, other=None, focus=0).as_document()
        has_own_model = self.answers or self.scenario.environment.model.plugin
        needed = 2 if self.other or has_own_model or any(each.is_in_rule for each in self.breakpoints) else 1
        position = {"format": needed, **{each.name: getattr(self, each.name) for each in _POSITION[1:]}}
        lists = {key: [asdict(entry) for entry in getattr(self, key)] for key in _LISTS}
        lists["breakpoints"] = [
            {key: value for key, value in entry.items() if value or key not in _SINCE_FORMAT_2}
            for entry in lists["breakpoints"]
        ]
        lists["plugins"] = [{key: value for key, value in entry.items() if value} for entry in lists["plugins"]]
        lists["answers"] = saved_answers.as_tables(self.answers)
        table = {key: value for key, value in (position | lists).items() if value not in (None, [], "")}
        if self.other:
            table["other"] = _other_as_table(self.other, self.scenario)
        return {**(self.agent or self.scenario).as_document(), "recording": table}

    def as_text(self) -> str:
        return as_toml(self.as_document(), indent=4)

    def save(self, path: str | Path) -> None:
        (write_agent if self.agent else write_toml)(Path(path), self.as_document())

    def session(self, log: AnswerLog | None = None) -> Session:
        """A session at its start, with everything in place for `resume`. It asks for no new answers from outside."""
        log = AnswerLog(self.answers, refuse) if log is None else log
        session = StudySession(self.scenario, self.agent) if self.agent else Session(self.scenario, log=log)
        session.breakpoints = self.breakpoints
        session.bookmarks = self.bookmarks
        session.set_interventions(self.interventions)
        if self.other:
            session.move_to(self.at)  # for when the comparison ends
            session = Comparison(session, self.other)
        session.focus = self.focus
        return session

    def resume(self, session: Session) -> Work[str]:
        """Replay to the saved moment. Returns a warning if the run is not the one that was saved, else ''."""
        yield from session.seek(self.at)
        if self.answers and (self.reached or 0) > self.at:
            with suppress(OutsideError):  # the learner has changed, and asks other questions
                yield from session.seek(self.reached or 0)
            yield from session.seek(self.at)
        if self.phase is not None and self.at:
            session.phase = min(self.phase, len(session.lane.run.notes) - 1)
        if changed := set(self.plugins) - set(_plugins_of(self.scenario, self.other)):
            news = f"The plugin {changed.pop().file} has changed since this was saved."
            same = "It still replays" if self.fingerprint == session.fingerprint() else "It no longer replays"
            return f"{news} {same} the same way." if self.fingerprint else news
        is_other_same = not isinstance(session, Comparison) or session.other.fingerprint in (
            "",
            session.other_fingerprint(),
        )
        if self.fingerprint in ("", session.fingerprint()) and is_other_same:
            return ""
        return (
            f"This run does not replay as it was saved (by Treewalk {self.version}; this is {__version__}). "
            "A rule has changed since, or the file was edited."
        )

    def session_at(self, moment: int | None = None) -> Work[tuple[Session, str]]:
        """A session at any moment, by default the saved one; and the warning of `resume`, whatever the moment."""
        session = self.session()
        warning = ""
        if moment is None or self.fingerprint or self.plugins:
            warning = yield from self.resume(session)
        if moment is not None:
            if moment < session.now:
                session = self.session()  # going back would leave what comes later in the plots
            yield from session.seek(moment)
        return session, warning


def _plugins_of(scenario: Scenario, other: OtherRun | None) -> tuple[SavedPlugin, ...]:
    saved = []
    for each in [other.scenario, scenario] if other and not other.has_old_code else [scenario]:
        for learner, model in (solo.pairing for solo in each.solos()):
            if learner.plugin:
                saved.append(SavedPlugin(learner.plugin.name, learner.plugin.digest, learner=learner.name))
            if model.plugin:
                saved.append(SavedPlugin(model.plugin.name, model.plugin.digest, model=model.name))
    return tuple(dict.fromkeys(saved))


def _checked(interventions: Changes, scenario: Scenario) -> Changes:
    return tuple(sorted((change.check(scenario) for change in interventions), key=moment_of))


def _parse_other(table: Any, real: Scenario, folder: Path) -> OtherRun:
    values = check_table(table, _OTHER, "recording.other", ("scenario", "interventions"))
    if not isinstance(table.get("scenario", {}), dict):
        raise InputError("recording.other.scenario must be a table.", "scenario")
    scenario = Scenario.parse(table["scenario"], folder) if "scenario" in table else real
    require_comparable(real, scenario)
    return OtherRun(scenario, parse_interventions(table, scenario, "recording.other"), **values)


def _other_as_table(other: OtherRun, real: Scenario) -> Values:
    table = {each.name: getattr(other, each.name) for each in _OTHER}
    table["interventions"] = [asdict(change) for change in other.interventions]
    return table if other.scenario is real else {**table, "scenario": other.scenario.as_document()}


def parse_interventions(table: Values, scenario: Scenario, where: str) -> Changes:
    """Those that a table lists under `interventions`."""
    return _checked(_parse_list(table, "interventions", where), scenario)


def _parse_list(table: Values, key: str, where: str = "recording") -> tuple[Any, ...]:
    kind, parameters = _LISTS[key]
    entries = table.get(key, [])
    if not isinstance(entries, list):
        raise InputError(f"{where}.{key} must be a list of tables.", key)
    rows = [check_table(entry, parameters, f"{where}.{key}") for entry in entries]
    for name in (name for row in rows for name, value in row.items() if value is None):
        raise InputError(f"{where}.{key}: an entry lacks '{name}'.", name)
    return tuple(kind(**row) for row in rows)


def load_recording(name: str | Path) -> Recording:
    path = locate(name)
    return Recording.parse(read_document(path), path.parent)
