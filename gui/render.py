"""treewalk render"""

import re
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QSize

from gui.application import application
from gui.export.figure import Figure
from gui.export.stills import write_still
from gui.look import THEMES, Look
from simulation import InputError
from simulation.commands.tracing import recording_of
from simulation.debugger.camera import Camera
from simulation.debugger.replay import finish
from simulation.parameters import count

STEP = count("--step", "Step", None, "The step to show.", low=0)


def command(arguments: Namespace) -> None:
    if not (size := re.fullmatch(r"(\d{1,5})x(\d{1,5})", arguments.size)):
        raise InputError(f"--size must be a width and a height such as 1600x900, not '{arguments.size}'.")
    recording = recording_of(arguments)
    application()
    session = recording.session()
    finish(recording.resume(session) if arguments.step is None else session.seek(STEP.check(arguments.step)))
    look = Look(THEMES[arguments.theme])
    with closing(Figure(recording.scenario, "view", QSize(int(size[1]), int(size[2])), look)) as figure:
        write_still(figure, figure.take(Camera(session)), Path(arguments.output))
