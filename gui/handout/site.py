"""treewalk site"""

import gc
import multiprocessing
import os
import signal
import threading
from argparse import Namespace
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import closing
from multiprocessing.synchronize import Event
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
MOST_WORKERS = 6
"""Each takes some hundred megabytes."""
LOOK_SECONDS = 0.1
_stops: list[Event] = []
"""In a worker: the event by which it is told to give up."""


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
    jobs = [(source, folder / f"{name}.html") for name, source in lessons.items()]
    yield from _write_all(jobs)
    pages = [(load_lesson(source), path) for source, path in jobs]
    entries = [(quote(path.name), lesson.title, lesson.about) for lesson, path in pages]
    write_page(folder / INDEX, index_page(TITLE, entries))


def _write_all(jobs: list[tuple[Path, Path]]) -> Work[None]:
    """Drawing is plain Python, so only processes can share it among the cores."""
    workers = min(os.cpu_count() or 1, len(jobs), MOST_WORKERS)
    if workers < 2:
        for done, (source, path) in enumerate(jobs):
            yield from share_of(write_handout(load_lesson(source), path), done, len(jobs))
        return
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(workers, context, _start_worker, (stop,)) as pool:
        try:
            left = {pool.submit(_write_one, *job) for job in jobs}
            while left:
                finished, left = wait(left, LOOK_SECONDS, FIRST_COMPLETED)
                for future in finished:
                    future.result()
                yield 1 - len(left) / len(jobs)
        finally:
            stop.set()


def _start_worker(stop: Event) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    gc.set_threshold(100_000)
    _stops.append(stop)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Or a worker whose parent was killed would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _write_one(source: Path, path: Path) -> None:
    with closing(write_handout(load_lesson(source), path)) as work:
        for _ in work:
            if _stops[0].is_set():
                return
