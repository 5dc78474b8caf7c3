"""Ask and tell, for either problem."""

import copy
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from numpy import generic

from simulation.agent.history import Answer, Count, Entry
from simulation.agent.labels import actions_as_table
from simulation.agent.pupil import Pupil
from simulation.agent.saved import SavedAgent, write_agent
from simulation.agent.settings import Settings
from simulation.core import display
from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.files.disk import stamp_of
from simulation.learners import LEARNERS
from simulation.version import __version__

_ITS_QUESTION: Any = object()
_NUMBERS = (int, float, generic)


class Agent:
    """`actions` is a count or a list of anything. A learner for the line takes a range `between` instead.

    Its defaults suit a problem that stands still. With `honest=False`, the learner may decide that it is lied to.
    """

    def __init__(
        self,
        learner: str,
        *,
        actions: int | Iterable[Any] | None = None,
        between: tuple[float, float] | None = None,
        seed: int = 1,
        honest: bool = True,
        **parameters: Any,
    ) -> None:
        self._begin(learner, actions, between, seed, honest, parameters)

    def _begin(self, *arguments: Any) -> None:
        self._settings, self._study = Settings.check(*arguments)
        self.pupil = Pupil(self._settings.scenario)
        self._study.begin(self.pupil.run, self._settings.is_honest)
        self._question: Any = None
        self._is_own_question = False  # whether the study asks it, without the learner's knowing
        self._has_waited = False  # whether other answers have come since it was asked
        self._asked = 0
        self._entries: list[Entry] = []
        self._files: dict[Path, tuple[object, int]] = {}  # each one's stamp and answers, when last read or written
        self._marks: Values = {}  # the window's bookmarks and breakpoints, which a save hands on
        self.queries = 0

    def __copy__(self) -> "Agent":
        """A copy goes on by itself. Only the user's actions are shared."""
        return copy.deepcopy(self, {id(self._study.actions): self._study.actions})

    def __repr__(self) -> str:
        return f"<Agent {self._settings.scenario.learner.name} after {self.queries:,} answers>"

    def _repr_svg_(self) -> str:
        return display.as_svg(self)

    def ask(self) -> Any:
        """The action to try, or the point to ask about. It stays the same until `tell` answers it."""
        if self._question is None:
            self._question = self._study.own_question(self._asked)
            self._is_own_question = self._question is not None
        if self._question is None:
            while self._study.is_padding(self.pupil.ask()):
                self.pupil.tell(0)
            self._question = self.pupil.question
        return self._study.as_given(self._question)

    def tell(self, answer: bool, about: Any = _ITS_QUESTION) -> None:
        """True for a reward, or for 'the target is at or above that point'.

        With `about`, the answer is for that action or point, and a question that it has asked stays open.
        """
        if about is _ITS_QUESTION and self._question is None:
            raise InputError("There is no question to answer. Call ask() first.")
        if not isinstance(answer, _NUMBERS) or answer not in (0, 1):
            raise InputError(f"The answer must be True or False, not {answer!r}.")
        if about is _ITS_QUESTION:
            self._take_answer(int(answer))
        else:
            self._require_open_mind()
            self._take_unasked(self._study.key_for(about), int(answer))

    def _take_answer(self, answer: int) -> None:
        question = self._question
        to_tell = self._study.hear(question, answer)
        if self._is_own_question:
            pass
        elif self._has_waited:
            self.pupil.tell_about(self._study.place_of(question), to_tell)
        else:
            self.pupil.tell(to_tell)
        self._entries.append((self._study.key_of(question), answer, True))
        self._question = None
        self._has_waited = False
        self._asked += 1
        self.queries += 1

    def _take_unasked(self, key: float, answer: int) -> None:
        question = self._study.question_at(key)
        self.pupil.tell_about(self._study.place_of(question), self._study.hear(question, answer))
        self._entries += [*self._open_entry(), (key, answer, False)]
        self._has_waited = self._question is not None
        self.queries += 1

    def _open_entry(self) -> list[Entry]:
        """For a question that waits, unless the history has it already."""
        is_new = self._question is not None and not self._has_waited
        return [(self._study.key_of(self._question), None, True)] if is_new else []

    def _require_open_mind(self) -> None:
        learner = self._settings.scenario.learner
        if not learner.suppose:
            able = [name for name, other in LEARNERS.items() if other.suppose and other.problem == learner.problem]
            raise InputError(
                f"{learner.name} can be told only about what it has asked, since its rule counts on choosing its own "
                f"questions. These take any: {', '.join(able)}.",
                "about",
            )

    def saved(self) -> SavedAgent:
        """As its file would hold it."""
        entries = (*self._entries, *self._open_entry())
        return SavedAgent(self._settings.as_table(self._study), entries, self.steps, self.pupil.fingerprint())

    def save(self, path: str | Path) -> None:
        """As text. If that fails, an earlier file stays as it was."""
        path = Path(path)
        saved = replace(self.saved(), marks=self._marks)
        if (known := self._files.get(path.resolve())) and known[0] != stamp_of(path):
            self._marks = saved.require_nothing_lost(path, known[1])
            saved = replace(saved, marks=self._marks)
        write_agent(path, saved.as_document())
        self._note_file(path)

    def _note_file(self, path: Path) -> None:
        self._files[path.resolve()] = (stamp_of(path), self.queries)

    @classmethod
    def load(cls, path: str | Path, *, actions: Iterable[Any] | None = None) -> "Agent":
        """The agent that was saved. Actions that are not text or numbers must be given again, in the same order."""
        path = Path(path)
        saved = SavedAgent.read(path)
        agent = cls.replayed(saved, _actions_for(saved, actions))
        agent._marks = saved.marks
        agent._note_file(path)
        return agent

    @classmethod
    def replayed(cls, saved: SavedAgent, actions: Any, lines: int | None = None) -> "Agent":
        """With `lines`, as it was after so many of its history."""
        agent = cls.__new__(cls)
        agent._begin(*saved.arguments(actions))
        agent._replay(saved, len(saved.entries) if lines is None else lines)
        if lines is None and (agent.pupil.fingerprint(), agent.steps) != (saved.fingerprint, saved.steps):
            raise _goes_otherwise(saved, "it ends in another state")
        return agent

    def _replay(self, saved: SavedAgent, lines: int) -> None:
        for line, (key, answer, was_asked) in enumerate(saved.entries[:lines], 1):
            if answer is not None and not was_asked:
                self._require_open_mind()
                self._take_unasked(key, answer)
                continue
            self.ask()
            if (asked := self._study.key_of(self._question)) != key:
                raise _goes_otherwise(saved, f"at line {line:,} of its history it asks about {asked}, not {key}")
            if answer is not None:
                self._take_answer(answer)

    @property
    def steps(self) -> int:
        return self.pupil.steps

    @property
    def converged(self) -> bool:
        return self.pupil.result is not None

    @property
    def history(self) -> list[Answer]:
        """Every answer so far, the oldest first."""
        about = self._study.about
        return [Answer(about(key), bool(answer), asked) for key, answer, asked in self._entries if answer is not None]

    @property
    def counts(self) -> list[Count]:
        """For each action in its order, or for each point that was answered, from low to high."""
        trials = Counter(key for key, answer, _ in self._entries if answer is not None)
        successes = Counter(key for key, answer, _ in self._entries if answer)
        keys = range(1, len(self._study.actions) + 1) or sorted(trials)
        return [Count(self._study.about(key), trials[key], successes[key]) for key in keys]

    @property
    def leader(self) -> Any:
        """The action that it favours now, or None while none stands out. On the line, its estimate."""
        return self._study.leader()

    @property
    def estimate(self) -> float | None:
        """On the line: its guess at the target."""
        return self._study.estimate()

    @property
    def result(self) -> Any:
        """For actions: the one that it converged on, or None."""
        result = self.pupil.result
        return self._study.actions[result] if self._study.actions and result is not None else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """On the line: a 95% interval for the target, or None if the learner holds no belief."""
        return self._study.interval()

    @property
    def doubt(self) -> str | None:
        """A sentence on why its result should not be trusted, or None."""
        return self._study.doubt(self.pupil.result)

    def say_question(self) -> str:
        """The question that is open, or ''."""
        return "" if self._question is None else self._study.say_question(self._question)

    def say_standing(self) -> str:
        return f"{self.queries:,} answer{'' if self.queries == 1 else 's'} in all. {self._study.say_standing()}"


def _actions_for(saved: SavedAgent, given: Iterable[Any] | None) -> Any:
    if given is None:
        if "labels" in saved.settings:
            raise InputError(
                "This agent's actions are not text or numbers, so its file has only their labels. "
                "Give them again, in the same order: Agent.load(path, actions=[...]).",
                "actions",
            )
        return saved.names
    if not isinstance(saved.names, list) or not isinstance(given, Iterable):
        raise InputError("actions= takes a list, and is only for an agent that was given one.", "actions")
    actions = list(given)
    if len(actions) != len(saved.names):
        raise InputError(f"This agent has {len(saved.names):,} actions, not {len(actions):,}.", "actions")
    (names,) = actions_as_table(actions).values()
    for number, (name, expected) in enumerate(zip(names, saved.names, strict=True), 1):
        if str(name) != str(expected):
            raise InputError(f"Action {number} was {expected!r} when the agent was saved, not {name!r}.", "actions")
    return actions


def _goes_otherwise(saved: SavedAgent, how: str) -> InputError:
    return InputError(
        f"The agent does not replay as it was saved (by Treewalk {saved.version}; this is {__version__}): {how}. "
        "Its learner's rule has changed since, or the file was edited."
    )
