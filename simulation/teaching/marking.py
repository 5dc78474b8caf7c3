"""Marks a folder of answer files, against right answers that are computed again from the lesson."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.work import Work, share_of
from simulation.teaching.homework import (
    AnswerFile,
    NoAnswerFileError,
    as_homework,
    digest_of,
    questions_of,
    same_person,
    variant_for,
    varies,
)
from simulation.teaching.lesson import Lesson, Page
from simulation.teaching.question import Kind, read_number
from simulation.teaching.subjects import Posed

MOST_FILES = 10_000


class Status(StrEnum):
    MARKED = "marked"
    DUPLICATE = "duplicate"
    WRONG_LESSON = "wrong lesson"
    DAMAGED = "damaged"
    OTHER_FILE = "not an answer file"


class Mark(NamedTuple):
    is_correct: bool
    given: str
    """In words; '' if it was left blank."""
    expected: str


@dataclass
class Script:
    """One file of the folder, whether or not it could be marked."""

    file: str
    status: Status
    notes: list[str]
    answers: AnswerFile | None = None
    marks: tuple[Mark, ...] = ()

    @property
    def score(self) -> int:
        return sum(mark.is_correct for mark in self.marks)


class Marks(NamedTuple):
    questions: list[Page]
    marked: list[Script]
    """One for each student."""
    unmarked: list[Script]
    """Those that are no answer files come last."""


def mark(lesson: Lesson, folder: Path, own_files: Collection[Path] = ()) -> Work[Marks]:
    """Every file in the folder and below it is accounted for, apart from `own_files`, such as an earlier result."""
    questions = questions_of(lesson)
    scripts = [_read(path, folder, lesson) for path in _files_in(folder, own_files)]
    readable = [(script, script.answers) for script in scripts if script.status is Status.MARKED and script.answers]
    known: dict[tuple[int, int], Posed] = {}
    for done, (script, answers) in enumerate(readable):
        marks = []
        for number, (page, given) in enumerate(zip(questions, answers.answers, strict=True), 1):
            case = (number, answers.variant if varies(page) else 1)
            if case not in known:
                _, course = yield from share_of(as_homework(lesson, page, case[1]), done, len(readable))
                assert course.posed
                known[case] = course.posed
            marks.append(_judge(given, known[case], f"Question {number}", script.notes))
        script.marks = tuple(marks)
        yield done / len(readable)
    _note_strange_variants(readable)
    _set_duplicates_aside(readable)
    marked = [script for script, answers in sorted(readable, key=_by_student) if script.status is Status.MARKED]
    unmarked = [script for script in scripts if script.status is not Status.MARKED]
    return Marks(questions, marked, sorted(unmarked, key=lambda script: script.status is Status.OTHER_FILE))


def is_answered_in(lesson: Lesson, folder: Path) -> bool:
    if not any(page.question for page in lesson.pages):
        return False
    return any(_read(path, folder, lesson).status is Status.MARKED for path in _files_in(folder, ()))


def _files_in(folder: Path, own_files: Collection[Path]) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Put the answer files in one, and unpack any archive.")
    own = {path.resolve() for path in own_files}
    found = []
    for path in folder.rglob("*"):
        if not path.is_dir() and path.resolve() not in own:
            found.append(path)
        if len(found) > MOST_FILES:
            raise InputError(f"{folder} holds more than the limit of {MOST_FILES:,} files.")
    if not found:
        raise InputError(f"{folder} holds no files to mark.")
    return sorted(found)


def _read(path: Path, folder: Path, lesson: Lesson) -> Script:
    name = path.relative_to(folder).as_posix()
    try:
        answers = AnswerFile.read(path)
    except NoAnswerFileError as error:
        return Script(name, Status.OTHER_FILE, [str(error)])
    except InputError as error:
        return Script(name, Status.DAMAGED, [str(error)])
    # Without a computed answer, the digest knows only the choices, and two quizzes may both offer yes and no.
    is_other_quiz = answers.title != lesson.title and not any(map(varies, lesson.pages))
    if answers.lesson != digest_of(lesson) or is_other_quiz:
        note = f"It answers '{answers.title:.80}'."
        if answers.title == lesson.title:
            note = "The lesson's questions or their runs have changed since this was handed out."
        return Script(name, Status.WRONG_LESSON, [note], answers)
    asked = len(questions_of(lesson))
    if len(answers.answers) != asked:
        return Script(name, Status.DAMAGED, [f"It has {len(answers.answers)} answers to {asked} questions."], answers)
    notes = []
    if answers.title != lesson.title:
        notes.append(f"Its lesson has the same runs and choices, but was called '{answers.title:.80}'.")
    return Script(name, Status.MARKED, notes, answers)


def _judge(given: int | str | None, posed: Posed, question: str, notes: list[str]) -> Mark:
    asked, key = posed
    text = "" if given is None else str(given).strip()
    if not text:
        return Mark(False, "", key.answer)
    if asked.kind is not Kind.NUMBER:
        if option := next((each for each in asked.options if each.value == given), None):
            return Mark(key.accepts(option.value), option.label, key.answer)
        notes.append(f"{question}: '{text:.40}' is none of this variant's options.")
        return Mark(False, text, key.answer)
    try:
        return Mark(key.accepts(read_number(text)), text, key.answer)
    except InputError as error:
        notes.append(f"{question} needs a look: {error}")
        return Mark(False, text, key.answer)


def _by_student(entry: tuple[Script, AnswerFile]) -> tuple[bool, int, str]:
    """Numbers in their order, and then names."""
    name = same_person(entry[1].student)
    return not name.isdigit(), len(name) if name.isdigit() else 0, name


def _note_strange_variants(readable: list[tuple[Script, AnswerFile]]) -> None:
    usual = Counter(answers.variants for _, answers in readable).most_common(1)
    for script, answers in readable:
        own = variant_for(answers.student, answers.variants)
        if own != answers.variant:
            script.notes.append(f"It answers variant {answers.variant}, but this name gets variant {own}.")
        if answers.variants != usual[0][0]:
            script.notes.append(f"Its hand-out had {answers.variants} variants, where most had {usual[0][0]}.")


def _set_duplicates_aside(readable: list[tuple[Script, AnswerFile]]) -> None:
    """Of a student's files, the one that was saved last counts."""
    by_person = defaultdict(list)
    for script, answers in sorted(readable, key=lambda entry: entry[1].saved):
        by_person[same_person(answers.student)].append(script)
    for *earlier, last in by_person.values():
        for script in earlier:
            script.status = Status.DUPLICATE
            if script.marks == last.marks:
                script.notes.append(f"It has the same answers as {last.file}.")
            else:
                script.notes.append(f"{last.file} was saved later, and counts. This one would score {script.score}.")
                last.notes.append(f"{script.file} has the same name, with other answers.")
