"""treewalk handout"""

from argparse import Namespace
from pathlib import Path

from gui.handout.writing import write_handout
from simulation.commands.progress import remark, work_through
from simulation.commands.tracing import recording_of
from simulation.core.errors import InputError
from simulation.documents import load_document
from simulation.teaching.homework import VARIANTS
from simulation.teaching.lesson import Lesson


def command(arguments: Namespace) -> None:
    document, source = load_document(arguments.file)
    path = Path(arguments.output)
    if path.exists() and path.samefile(source):
        raise InputError(f"The hand-out would replace {source.name}, which it is made from. Choose another name.")
    if not isinstance(document, Lesson):
        document = recording_of(arguments)
    elif arguments.seed is not None:
        raise InputError("--seed is not for a lesson, whose pages tell of their own runs.", "seed")
    variants = 0 if arguments.variants is None else VARIANTS.check(arguments.variants)
    remark(work_through(write_handout(document, path, variants, arguments.hide_truth)))
