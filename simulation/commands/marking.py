"""treewalk mark"""

from argparse import Namespace
from pathlib import Path

from simulation.commands.progress import remark, work_through
from simulation.core.errors import InputError
from simulation.core.notation import one_line
from simulation.experiments.tables import as_plain_text
from simulation.teaching.lesson import load_lesson
from simulation.teaching.mark_sheets import files_for, question_table, remarks, write_marks
from simulation.teaching.marking import mark


def command(arguments: Namespace) -> None:
    lesson = load_lesson(arguments.lesson)
    outputs = files_for(Path(arguments.output))
    marks = work_through(mark(lesson, Path(arguments.folder), (*outputs, Path(arguments.lesson))))
    for text in remarks(marks):
        remark(one_line(text))
    if not marks.marked:
        raise InputError(f"No file in {arguments.folder} answers '{lesson.title}', so nothing was written.")
    write_marks(marks, outputs[0])
    print(as_plain_text(question_table(marks)))
    print(f"\nWrote {outputs[0]} and {outputs[1]}.")
