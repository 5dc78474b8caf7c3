"""python -m tests.gallery FOLDER draws each bundled scenario and lesson page, at three sizes, light and dark."""

import html
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize

from gui.app.application import application
from gui.export.figure import Figure
from gui.export.on_stage import OnStage
from gui.export.stills import to_image
from gui.stage.parts.scene import Pointers
from gui.theme.look import Look
from gui.theme.palette import THEMES
from resources import bundled
from simulation import load
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.session import Session
from simulation.documents import load_document
from simulation.teaching.course import work_out

SIZES = {"small": (QSize(640, 380), 1), "laptop": (QSize(960, 520), 1), "hall": (QSize(1920, 1000), 1.8)}
"""Each with its scale of type."""


class Moment(NamedTuple):
    name: str
    session: Session
    on_stage: OnStage


def scenario_moment(name):
    scenario = load(name)
    session = Session(scenario)
    finish(session.seek((scenario.problem.schedule.every or 40) + 3 if not scenario.is_race else 450))
    return Moment(name, session, OnStage())


def lesson_moments(name):
    lesson, _ = load_document(bundled("lessons")[name])
    for number, page in enumerate(lesson.pages, 1):
        if not (episode := page.episode):
            continue
        course = finish(work_out(page))
        session = episode.recording.session()
        finish(course.end.reach(session))
        pointer = course.pointer(episode, FrameMaker(session).take())
        pointers = {episode.focus: Pointers(callout=pointer)} if pointer else {}
        yield Moment(f"{name}-{number}", session, OnStage(pointers=pointers, caption=(page.then or page.text).plain))


def moments():
    yield from map(scenario_moment, sorted(bundled("scenarios")))
    for name in sorted(bundled("lessons")):
        yield from lesson_moments(name)


def figure_of(moment, size, theme="light"):
    pixels, scale = SIZES[size]
    return closing(Figure(moment.session.scenario, "tree", pixels, Look(THEMES[theme], scale), moment.on_stage))


def write_gallery(folder, chosen):
    folder.mkdir(parents=True, exist_ok=True)
    page = ['<!doctype html><meta charset="utf-8"><title>Treewalk gallery</title>']
    for moment in chosen:
        page.append(f"<h2>{html.escape(moment.name)}</h2>")
        frame_maker = FrameMaker(moment.session)
        for size in SIZES:
            for theme in THEMES:
                file = f"{moment.name}-{size}-{theme}.png"
                with figure_of(moment, size, theme) as figure:
                    to_image(figure, figure.take(frame_maker)).save(str(folder / file))
                page.append(
                    f'<a href="{file}"><img src="{file}" height="240" alt="{size}, {theme}" loading="lazy"></a>'
                )
    (folder / "index.html").write_text("\n".join(page), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    write_gallery(Path(sys.argv[1]), moments())
