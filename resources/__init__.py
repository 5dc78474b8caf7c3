"""Bundled data files."""

from pathlib import Path

ROOT = Path(__file__).parent


def bundled(folder: str) -> dict[str, Path]:
    """The data files of one folder, by name."""
    return {path.stem: path for path in sorted((ROOT / folder).glob("*.*"))}
