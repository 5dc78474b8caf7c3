"""treewalk render"""

from argparse import Namespace
from pathlib import Path

from gui.app.application import application
from gui.export.films import WRITERS as FILMS
from gui.export.job import ExportJob, parse_size
from gui.theme.look import Look
from gui.theme.palette import THEMES
from simulation.commands import interrupts
from simulation.commands.progress import remark, work_through
from simulation.commands.tracing import AFTER, recording_of
from simulation.core.parameters import Parameter, count
from simulation.debugger.crowds.others import Nodes
from simulation.scenario import SPEED

STEP = count("--step", "Step", None, "The step to show.", low=0)
SCALE = Parameter("--scale", "Scale", 1.0, "Of type and marks.", low=0.5, high=5)


@interrupts.held()
def command(arguments: Namespace) -> None:
    recording = recording_of(arguments)
    path = Path(arguments.output)
    step = None if arguments.step is None else STEP.check(arguments.step)
    size = parse_size(arguments.size or ("960x540" if path.suffix.lower() in FILMS else "1600x900"))
    look = Look(THEMES[arguments.theme], SCALE.check(arguments.scale))
    speed = None if arguments.speed is None else SPEED.check(arguments.speed)
    start = AFTER.check(arguments.after)
    job = ExportJob(
        recording,
        path,
        part=arguments.part,
        size=size,
        look=look,
        start=start,
        speed=speed,
        step=step,
        hides_truth=arguments.hide_truth,
        nodes=Nodes(arguments.nodes),
    )
    application()
    remark(work_through(job.run()))
