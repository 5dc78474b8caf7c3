"""Any file that the window opens."""

from pathlib import Path

from simulation.debugger.recording import Recording
from simulation.scenario import locate, read_document
from simulation.teaching.lesson import Lesson


def load_document(name: str | Path) -> tuple[Recording | Lesson, Path]:
    """A scenario, a recording or a lesson, by path or bundled name; and where it was found. Rewards get HDPA."""
    path = locate(name, "scenarios", "lessons")
    document = read_document(path)
    return (Lesson if "pages" in document else Recording).parse(document, path.parent), path
