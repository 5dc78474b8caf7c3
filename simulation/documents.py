"""Any file that the window opens."""

from pathlib import Path

from resources import bundled
from simulation.debugger.recording import Recording
from simulation.files import read_toml
from simulation.rewards import TABLE_SUFFIXES
from simulation.scenario import locate
from simulation.teaching.lesson import Lesson

REWARD_SUFFIXES = TABLE_SUFFIXES


def load_document(name: str | Path) -> tuple[Recording | Lesson, Path]:
    """A scenario, a recording or a lesson, by path or bundled name; and where it was found. Rewards get HDPA."""
    path = locate(name, "lessons" if str(name) in bundled("lessons") else "scenarios")
    if path.suffix.lower() in REWARD_SUFFIXES:
        document = {"title": path.stem, "environment": {"rewards": str(path)}, "learner": {"name": "hdpa"}}
        return Recording.parse({**document, "view": {"speed": 10_000}}, Path()), path
    document = read_toml(path)
    return (Lesson if "pages" in document else Recording).parse(document, path.parent), path
