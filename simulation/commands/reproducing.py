"""treewalk reproduce"""

from argparse import Namespace
from pathlib import Path

from simulation.commands.progress import Meter
from simulation.experiments.lab import Lab
from simulation.reproduce import reproduce
from simulation.reproduce.findings import effort_note


def command(arguments: Namespace) -> None:
    meter = Meter()

    def announce(text: str) -> None:
        meter.subject = f"{text}: "

    with Lab(arguments.workers, meter, arguments.scheduler) as lab:
        sections, report = reproduce(lab, arguments.name, Path(arguments.output), arguments.effort, announce)
    for section in sections:
        print(f"{section.title}: {section.tally()}")
    if note := effort_note(arguments.effort):
        print(note)
    print(f"The report is {report}")
