"""A lesson is a data file of pages. A page has words, and may show a run or an experiment, and ask a question."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from simulation.core.errors import InputError
from simulation.core.notation import one_line
from simulation.core.parameters import MAX_COUNT, Parameter, Values, check_table, count
from simulation.files.toml import read_toml
from simulation.scenario import SEED, Scenario, load, locate, refuse_newer
from simulation.teaching import episode
from simulation.teaching.episode import Episode
from simulation.teaching.experiment import Experiment
from simulation.teaching.prose import Prose
from simulation.teaching.question import Question
from simulation.teaching.subjects import SUBJECTS

FORMAT = 2
"""The newest. In format 1, every page plays a run, and its words are plain text."""
KEYS_OF_FORMAT_1 = ("title", "text", "then", "say", "start", "focus", "speed", "scenario", "until", "point", "plot")
MOST_CHOICES = 12
Reader = Callable[[str], Prose]


def _text(name: str, required: bool = False) -> Parameter:
    return Parameter(name, name, "", "", str, required=required)


_HEADER = (count("format", "Format", 1, ""), _text("title", required=True), _text("about"))
_PAGE = (_text("title", required=True), _text("text"), _text("then"), replace(SEED, default=None), *episode.PARAMETERS)
_QUESTION = (
    _text("ask"),
    Parameter("answer", "", "", "", choices=tuple(SUBJECTS)),
    Parameter("within", "", None, "", above_low=True, high=MAX_COUNT),
    count("right", "", 0, "", high=MOST_CHOICES),
    _text("reason"),
)


@dataclass(frozen=True)
class Page:
    title: str
    text: Prose
    """What to watch for."""
    then: Prose
    """What to make of it, once the run has arrived and any question is answered."""
    episode: Episode | None = None
    experiment: Experiment | None = None
    question: Question | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    pages: tuple[Page, ...]

    @property
    def scenarios(self) -> list[Scenario]:
        return [shown.scenario for page in self.pages if (shown := page.episode or page.experiment)]

    @classmethod
    def parse(cls, document: Values, folder: Path) -> "Lesson":
        refuse_newer(document.get("format"), FORMAT)
        header = check_table(document, _HEADER, "", ("pages",))
        tables = document.get("pages")
        if not isinstance(tables, list) or not tables:
            raise InputError("A lesson needs at least one page, written [[pages]].", "pages")
        parser = _PageParser(header["format"], folder)
        pages = []
        for number, table in enumerate(tables, 1):
            try:
                pages.append(parser.parse(table))
            except InputError as error:
                raise InputError(f"Page {number}: {error}", error.field) from error
        return cls(one_line(header["title"]), one_line(header["about"]), tuple(pages))


def has_scenario(table: Values) -> bool:
    """Whether a page shows a run or an experiment. Without `scenario`, that is of the last page that had one."""
    question = table.get("question")
    is_computed = isinstance(question, dict) and "answer" in question
    return is_computed or any(key in table for key in ("scenario", "seed", "experiment", *episode.KEYS))


class _PageParser:
    def __init__(self, version: int, folder: Path) -> None:
        self._version = version
        self._folder = folder
        self._read: Reader = Prose.of_text if version == 1 else partial(Prose.of_markdown, folder=folder)
        self._earlier: Scenario | None = None

    def parse(self, table: Any) -> Page:
        values = check_table(table, _PAGE, "pages", ("scenario", "experiment", "question", *episode.OTHER_KEYS))
        if self._version == 1:
            _require_format_1(table)
        page = Page(one_line(values["title"]), self._read(values["text"]), self._read(values["then"]))
        if "experiment" in table:
            for key in (key for key in episode.KEYS if key in table):
                raise InputError(f"{key} is for a run, but this page shows an experiment.", key)
            page = replace(page, experiment=Experiment.parse(table["experiment"], self._scenario(table, values)))
        elif has_scenario(table):
            page = replace(page, episode=Episode.parse(table, values, self._scenario(table, values)))
        return self._with_question(page, table["question"]) if "question" in table else page

    def _scenario(self, table: Values, values: Values) -> Scenario:
        """Later pages take it over, with this page's seed and speed."""
        given = table.get("scenario")
        if isinstance(given, dict):
            scenario = Scenario.parse(given, self._folder)
        elif isinstance(given, str):
            scenario = load(self._folder / given if os.path.isfile(self._folder / given) else given)  # noqa: PTH113
        elif given is None and self._earlier:
            scenario = self._earlier
        else:
            raise InputError("scenario must be a table, a file, or the name of a bundled scenario.", "scenario")
        seed = scenario.seed if values["seed"] is None else values["seed"]
        self._earlier = replace(scenario, seed=seed, speed=values["speed"] or scenario.speed)
        return self._earlier

    def _with_question(self, page: Page, table: Any) -> Page:
        values = check_table(table, _QUESTION, "question", ("choices", "node"))
        if ("answer" in table) == ("choices" in table):
            raise InputError('question needs either an answer such as "next", or choices of your own.', "question")
        question = Question(values["answer"], self._read(values["ask"]), values["within"])
        if "choices" in table:
            return replace(page, question=_with_choices(question, table["choices"], values))
        for key in (key for key in ("right", "reason") if key in table):
            raise InputError(f"question.{key} is for choices of your own. This answer comes from the run.", key)
        subject = SUBJECTS[question.subject]
        shown = page.episode
        if not shown or not subject.fits(shown.scenario, shown.solo):
            raise InputError(f"question: the answer '{question.subject}' needs a run with {subject.needs}.", "answer")
        if not shown.scenario.environment.has_law:
            raise InputError("question: the answer can be computed only in a simulated environment.", "answer")
        if "node" in table:
            question = replace(question, node=episode.parse_node(table["node"], shown.solo, "question.node"))
        return replace(
            page, question=question, episode=replace(shown, hides_truth=shown.hides_truth or subject.is_about_truth)
        )


def _require_format_1(table: Values) -> None:
    for key in (key for key in table if key not in KEYS_OF_FORMAT_1):
        raise InputError(f"{key} needs format = 2 at the top of the file.", key)
    if "until" not in table:
        raise InputError('until is missing: a step, or an event such as "jump". With format = 2 it may be.', "until")


def _with_choices(question: Question, choices: object, values: Values) -> Question:
    if not isinstance(choices, list) or not 2 <= len(choices) <= MOST_CHOICES:
        raise InputError(f"question.choices must be a list of 2 to {MOST_CHOICES} texts.", "choices")
    if not question.ask:
        raise InputError("question.ask is missing.", "ask")
    if not 1 <= values["right"] <= len(choices):
        raise InputError(f"question.right must be the right choice's number, from 1 to {len(choices)}.", "right")
    labels = tuple(one_line(str(choice)) for choice in choices)
    return replace(question, choices=labels, right=values["right"], reason=one_line(values["reason"]))


def load_lesson(name: str | Path) -> Lesson:
    path = locate(name, "lessons")
    document = read_toml(path)
    if "pages" not in document:
        raise InputError(f"{path.name} is not a lesson, since it has no [[pages]].", "pages")
    return Lesson.parse(document, path.parent)
