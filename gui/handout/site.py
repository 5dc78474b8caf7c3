"""treewalk site"""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from gui.handout.web_page import index_page
from gui.handout.writing import write_handout, write_page
from resources import bundled
from simulation.commands.progress import remark, work_through
from simulation.core.errors import InputError
from simulation.core.work import Work, share_of
from simulation.teaching.lesson import load_lesson

TITLE = "Lessons on learning automata"
INDEX = "index.html"


def command(arguments: Namespace) -> None:
    folder = Path(arguments.output)
    lessons = {name: path for name, path in bundled("lessons").items() if path.suffix == ".toml"}
    work_through(write_site(lessons, folder))
    remark(f"Open {folder / INDEX}.")


def write_site(lessons: Mapping[str, Path], folder: Path) -> Work[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.", "output") from error
    entries = []
    for done, (name, source) in enumerate(lessons.items()):
        lesson = load_lesson(source)
        path = folder / f"{name}.html"
        yield from share_of(write_handout(lesson, path), done, len(lessons))
        entries.append((quote(path.name), lesson.title, lesson.about))
    write_page(folder / INDEX, index_page(TITLE, entries))
