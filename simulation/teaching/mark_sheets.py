"""Marks as tables: a row for each student and each file that was not marked, and a summary of each question."""

import re
from collections import Counter
from pathlib import Path

from simulation.core.errors import unknown
from simulation.experiments.tables import Table
from simulation.files.csv_out import as_text_cell, write_csv
from simulation.files.disk import require_writable
from simulation.teaching.marking import Mark, Marks, Script, Status

TAKEN_FOR_A_NUMBER = re.compile(r"(?![1-9]\d{0,10}$)\d[\d.,:/eE+%\s-]*|true|false", re.IGNORECASE)
"""A spreadsheet would turn 007 into 7, and 3-12 into a date. A plain student number it leaves as it is."""
QUESTION_COLUMNS = {
    "question": "Question",
    "page": "Page",
    "students": "Students",
    "correct": "Correct",
    "wrong": "Wrong",
    "blank": "Blank",
    "share_correct": "Share correct",
    "commonest_mistake": "Commonest mistake",
}
"""The CSV's headings, and those that people read."""


def files_for(path: Path) -> tuple[Path, Path]:
    """The students' sheet, and the questions' beside it. Refuses what could not be written."""
    if path.suffix.lower() != ".csv":
        raise unknown("file extension", path.suffix, (".csv",))
    both = (path, path.with_name(f"{path.stem}-questions{path.suffix}"))
    for each in both:
        require_writable(each)
    return both


def _name_cell(name: str) -> str:
    return f"'{name}" if TAKEN_FOR_A_NUMBER.fullmatch(name) else as_text_cell(name)


def _row(script: Script, questions: int, counts: bool) -> list[object]:
    answers = script.answers
    marks = script.marks if counts else ()
    blanks = [""] * (questions - len(marks))
    words = [as_text_cell(text) for mark in marks for text in (mark.given, mark.expected)]
    return [
        _name_cell(answers.student) if answers else "",
        script.status.value,
        script.score if counts else "",
        questions if counts else "",
        *(int(mark.is_correct) for mark in marks),
        *blanks,
        as_text_cell(" ".join(script.notes)),
        as_text_cell(script.file),
        answers.variant if answers else "",
        as_text_cell(answers.saved) if answers else "",
        *words,
        *blanks * 2,
    ]


def question_table(marks: Marks) -> Table:
    rows = [list(QUESTION_COLUMNS.values())]
    for at, page in enumerate(marks.questions):
        own = [script.marks[at] for script in marks.marked]
        correct = sum(mark.is_correct for mark in own)
        mistakes = Counter((mark.given, mark.expected) for mark in own if mark.given and not mark.is_correct)
        wrong = mistakes.total()
        commonest = [
            f"{times} students answered '{given}' where '{key}' was right"
            for (given, key), times in mistakes.most_common(1)
            if times > 1
        ]
        counts = (len(own), correct, wrong, len(own) - correct - wrong)
        share = f"{correct / len(own):.2f}" if own else ""
        rows.append([str(at + 1), page.title, *map(str, counts), share, "".join(commonest)])
    return Table(say_result(marks), rows, 2)


def student_table(marks: Marks) -> Table:
    questions = len(marks.questions)
    rows = [["Student", "Score", *(f"Q{number}" for number in range(1, questions + 1))]]
    for script in marks.marked:
        assert script.answers
        rows.append([script.answers.student, f"{script.score} of {questions}", *map(_sign, script.marks)])
    return Table("✓ is correct, ✗ is wrong, and a dash was left blank.", rows, 1)


def _sign(mark: Mark) -> str:
    if not mark.given:
        return "-"
    return "✓" if mark.is_correct else "✗"


def say_result(marks: Marks) -> str:
    students = len(marks.marked)
    said = f"Marked {students} student{'' if students == 1 else 's'}."
    if students:
        mean = sum(script.score for script in marks.marked) / students
        said += f" The mean score is {mean:.1f} of {len(marks.questions)}."
    return f"{said} Files not marked: {len(marks.unmarked)}." if marks.unmarked else said


def remarks(marks: Marks) -> list[str]:
    """On each file that needs the teacher's eye, the real problems first."""
    scripts = [*marks.unmarked, *(script for script in marks.marked if script.notes)]
    scripts.sort(key=lambda script: script.status is Status.OTHER_FILE)
    return [f"{script.file} ({script.status.value}): {' '.join(script.notes)}" for script in scripts]


def write_marks(marks: Marks, path: Path) -> None:
    students, questions = files_for(path)
    numbers = [f"q{number}" for number in range(1, len(marks.questions) + 1)]
    words = [f"{number}_{part}" for number in numbers for part in ("given", "expected")]
    heading = ["student", "status", "score", "out_of", *numbers, "note", "file", "variant", "saved", *words]
    rows = [_row(script, len(numbers), counts=True) for script in marks.marked]
    rows += [_row(script, len(numbers), counts=False) for script in marks.unmarked]
    write_csv(students, heading, rows)
    summary = question_table(marks).rows[1:]
    write_csv(questions, list(QUESTION_COLUMNS), [list(map(as_text_cell, row)) for row in summary])
