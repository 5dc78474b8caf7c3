"""A lesson as homework: a variant for each student, and the file of answers that comes back."""

import hashlib
import json
import random
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from simulation.core.errors import InputError
from simulation.core.notation import one_line
from simulation.core.parameters import Parameter, count
from simulation.core.work import Work
from simulation.environments.environment import Environment
from simulation.files.disk import decoded, read_bytes
from simulation.problems import Actions
from simulation.scenario import Scenario, refuse_newer
from simulation.teaching.course import Course, work_out
from simulation.teaching.episode import Episode, Event
from simulation.teaching.lesson import Lesson, Page
from simulation.teaching.prose import Prose
from simulation.teaching.subjects import SUBJECTS

FORMAT = 1
"""Of an answer file. It stands for the way in which variants are drawn, too."""
VARIANTS = count("variants", "Variants", 20, "How many different versions of the questions there are.", high=200)
MOST_DRAWS = 40
LARGEST_ANSWER_FILE = 2**20
_STUDENT = Parameter("student", "", "", "", str)


def questions_of(lesson: Lesson) -> list[Page]:
    pages = [page for page in lesson.pages if page.question]
    if not pages:
        raise InputError(f"'{lesson.title}' asks no question, so it cannot be homework.")
    return pages


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _essence(page: Page) -> list[object]:
    """What decides what a student is asked. Words may be mended before marking, and so may the key to own choices."""
    assert page.question
    question = page.question
    if not (question.subject and page.episode):
        return [question.choices]
    shown = page.episode
    document = shown.scenario.as_document()
    run = [document.get(key) for key in ("seed", "environment", "learner", "rivals")]
    axis = shown.scenario.axis
    if question.subject == "target" and axis.has_own_ends:  # the answer is on this scale
        run.append([float(axis.low), float(axis.high)])
    until: Any = shown.until
    if isinstance(until, Event):
        until = [until.breakpoint.kind, until.breakpoint.node, until.breakpoint.value, until.times, until.alone]
    changes = [[*change.key, change.value] for change in shown.interventions]
    return [
        question.subject,
        question.node,
        question.within,
        run,
        shown.start,
        until,
        shown.phase,
        shown.focus,
        changes,
    ]


def digest_of(lesson: Lesson) -> str:
    """It tells one lesson's answer files from another's."""
    return _hash([_essence(page) for page in questions_of(lesson)])[:12]


def same_person(student: str) -> str:
    """A name or number as it is compared."""
    return " ".join(unicodedata.normalize("NFKC", student).lower().split())


def variant_for(student: str, variants: int) -> int:
    """Counted from 1. Students who are numbered in a row get different ones. The hand-out's player does the same."""
    name = same_person(student)
    if name.isascii() and name.isdigit():
        return (int(name) - 1) % variants + 1
    code = 0
    for byte in name.encode():
        code = (code * 257 + byte) % 1_000_003
    return code % variants + 1


def varies(page: Page) -> bool:
    """Other pages keep their run, so that what they say of it stays true."""
    return bool(page.question and page.question.subject)


def as_homework(lesson: Lesson, page: Page, variant: int) -> Work[tuple[Page, Course]]:
    """A page as a student gets it: without a conclusion or a pointer that could tell the answer."""
    if not page.question:
        return page, (yield from work_out(page))
    number = next(number for number, each in enumerate(questions_of(lesson)) if each is page)
    bare = replace(page, then=Prose(), episode=page.episode and replace(page.episode, point=""))
    if not varies(page):
        return bare, (yield from work_out(bare))
    assert bare.episode
    trouble = (
        "what the student sees would favour a wrong answer, or leave it open. "
        "Let the page run longer, or give a number a wider tolerance."
    )
    for draw in range(MOST_DRAWS):
        luck = random.Random(int(_hash(_essence(page), number, variant, draw), 16))
        drawn = replace(bare, episode=_redrawn(bare.episode, SUBJECTS[page.question.subject].is_about_truth, luck))
        try:
            course = yield from work_out(drawn)
        except InputError as error:
            trouble = str(error.__cause__)
            continue
        if course.posed and course.posed.key.is_fair:
            return drawn, course
    raise InputError(f"Page '{page.title}' has no variant {variant}. On {MOST_DRAWS} seeds in a row, {trouble}")


def _redrawn(episode: Episode, has_new_truth: bool, luck: random.Random) -> Episode:
    """Only `random` is used, since Python promises that it alone stays the same from one version to the next."""
    scenario = episode.scenario.with_seed(int(luck.random() * 10**9))
    if has_new_truth:
        scenario = replace(scenario, environment=_with_new_truth(scenario, luck))
    return replace(episode, scenario=scenario)


def _with_new_truth(scenario: Scenario, luck: random.Random) -> Environment:
    environment = scenario.environment
    problem = environment.problem
    if isinstance(problem, Actions):
        order = sorted(range(problem.count), key=lambda _: luck.random())
        return replace(environment, problem=replace(problem, rewards=problem.rewards[:, order], recipe=None))
    if environment.model.own_target:
        raise InputError(f"The model '{environment.model.name}' sets the target, so all variants would share it.")
    targets = [round(0.05 + 0.9 * luck.random(), 3) for _ in range(problem.truth_shape[0])]
    table = {key: value for key, value in environment.as_table().items() if key != "target"}
    return Environment.parse({**table, "targets": targets}, Path(), scenario.is_race)


class NoAnswerFileError(InputError):
    def __init__(self) -> None:
        super().__init__("It was not saved by Hand in.")


class AnswerFile(NamedTuple):
    lesson: str
    """Its digest."""
    title: str
    student: str
    variants: int
    variant: int
    answers: list[int | str | None]
    """For each question: the value of an option, a number as it was typed, or None."""
    saved: str
    """When, in UTC, by the student's own clock."""

    @classmethod
    def read(cls, path: Path) -> "AnswerFile":
        if not path.is_file() or path.stat().st_size > LARGEST_ANSWER_FILE:
            raise NoAnswerFileError
        data = read_bytes(path)
        is_named_so = path.suffix.lower() == ".json" and not path.name.startswith(".")
        if not is_named_so and b'"treewalk"' not in data.replace(b"\0", b""):  # an editor may have saved it as UTF-16
            raise NoAnswerFileError
        text = decoded(data)
        try:
            found = json.loads(text)
            json.dumps(found, ensure_ascii=False).encode()  # half a surrogate pair could be written to no sheet
        except (ValueError, RecursionError) as error:
            raise InputError("It is cut off, or was edited.") from error
        if not isinstance(found, dict) or found.get("treewalk") != "answers":
            raise NoAnswerFileError
        refuse_newer(found.get("format"), FORMAT)
        for key in (key for key in cls._fields if key not in found):
            raise InputError(f"It lacks '{key}'.")
        variants = VARIANTS.check(found["variants"])
        answers = found["answers"]
        if not isinstance(answers, list) or not all(each is None or type(each) in (int, str) for each in answers):
            raise InputError("Its answers are not a list of choices and numbers.")
        student = one_line(_STUDENT.check(found["student"]))
        if not 0 < len(student) <= 200:
            raise InputError("It does not name a student.")
        variant = count("variant", "", None, "", high=variants).check(found["variant"])
        return cls(str(found["lesson"]), str(found["title"]), student, variants, variant, answers, str(found["saved"]))
