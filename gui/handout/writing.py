"""Writes a hand-out."""

from pathlib import Path

from gui.handout.contents import contents_of_lesson, contents_of_recording
from gui.handout.packing import packed
from gui.handout.web_page import handout_page
from simulation.core.errors import InputError
from simulation.core.work import Work, at_progress
from simulation.debugger.recording import Recording
from simulation.files.disk import replacing, require_writable
from simulation.teaching.homework import VARIANTS
from simulation.teaching.lesson import Lesson

SUFFIXES = (".html", ".htm")


def write_handout(document: Lesson | Recording, path: Path, variants: int = 0, hides_truth: bool = False) -> Work[str]:
    """With `variants`, it is homework. Returns a remark, such as what was thinned, or ''."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"A hand-out's name must end in .html, or a browser will not open it: {path.name}", "output")
    require_writable(path)
    if isinstance(document, Lesson):
        work = contents_of_lesson(document, VARIANTS.check(variants) if variants else 0, hides_truth)
    elif variants:
        raise InputError("Only a lesson with questions can be homework, and this is a single run.", "variants")
    else:
        work = contents_of_recording(document, hides_truth)
    contents, reels, remark = yield from work
    blocks = {"contents": (yield from at_progress(packed(contents), 1)), **reels.blocks}
    write_page(path, handout_page(contents["title"], blocks))
    return f"The file has {path.stat().st_size / 1e6:.1f} MB. {remark}".strip() if variants else remark


def write_page(path: Path, html: str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(html.encode(errors="replace"))
