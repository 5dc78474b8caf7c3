"""treewalk reproduce"""

from argparse import Namespace
from functools import partial
from pathlib import Path

from simulation.commands.progress import progress_bar, showing_on
from simulation.experiments.lab import Lab
from simulation.reproduce import reproduce
from simulation.reproduce.findings import effort_note


def command(arguments: Namespace) -> None:
    with progress_bar() as bar, Lab(arguments.workers, showing_on(bar), arguments.scheduler) as lab:
        announce = partial(bar.set_description, refresh=False)
        sections, report = reproduce(lab, arguments.name, Path(arguments.output), arguments.effort, announce)
    for section in sections:
        print(f"{section.title}: {section.tally()}")
    if note := effort_note(arguments.effort):
        print(note)
    print(f"The report is {report}")
