"""What a hand-out says: its pages, their questions, and which reel each shows."""

import re
from itertools import groupby
from typing import NamedTuple

from gui.handout.coding import Json
from gui.handout.findings import findings_of
from gui.handout.reels import Reels
from gui.handout.stretch import Stretch, stretch_of_page, stretch_of_recording
from simulation.core.errors import InputError
from simulation.core.work import Work, at_progress, share_of
from simulation.debugger.recording import Recording
from simulation.teaching import homework
from simulation.teaching.course import Course, work_out
from simulation.teaching.lesson import Lesson, Page
from simulation.teaching.prose import Prose

MOST_RUNS = 400
"""Each variant of a page counts as one."""
VARIANT_SHARE = 0.25
"""Of the room that another page's run gets."""
QUICK = 25
QUICK_SHARE = 2
"""A run that plays at `QUICK` steps a second or more needs more pictures to look smooth."""
NO_SLIDER = "To drag this page's slider, open the lesson in Treewalk. A web page can only replay the run."
_ALIGNMENT = re.compile(r'style="text-align:(\w+)"')


def _html(prose: Prose) -> str:
    """The page's security policy allows no style in a tag, and Markdown aligns a table's columns with one."""
    return _ALIGNMENT.sub(r'align="\1"', prose.html)


def contents_of_recording(recording: Recording, hides_truth: bool) -> Work[tuple[Json, Reels, str]]:
    """With the reels and a remark."""
    stretch, warning = yield from at_progress(stretch_of_recording(recording, hides_truth), 0)
    reels = Reels(1)
    run = yield from reels.add(stretch)
    remark = " ".join(filter(None, [warning, *run["notes"]]))
    scenario = recording.scenario
    is_secret = hides_truth or not scenario.has_truth
    run["caption"] = "" if is_secret else f"Seed {scenario.seed}"
    run["notes"] = [warning, *run["notes"]] if warning else run["notes"]
    page = {"title": "", "text": _html(Prose.of_text(scenario.about)), "then": "", "versions": [{"run": run}]}
    return {"title": scenario.heading, "about": "", "pages": [page]}, reels, remark


class _Version(NamedTuple):
    """One page as some readers get it."""

    number: int
    page: Page
    course: Course
    stretch: Stretch | None
    share: float

    @property
    def length(self) -> int:
        return self.stretch.end.moment - self.stretch.start if self.stretch else 0


def contents_of_lesson(lesson: Lesson, variants: int, hides_truth: bool) -> Work[tuple[Json, Reels, str]]:
    """With the reels and a remark. With `variants`, it is homework."""
    contents: Json = {"title": lesson.title, "about": lesson.about}
    if variants:
        contents["homework"] = {"format": homework.FORMAT, "lesson": homework.digest_of(lesson), "variants": variants}
    versions = yield from at_progress(_versions_of(lesson, variants, hides_truth), 0)
    shares = [version.share for version in versions if version.stretch]
    reels = Reels(sum(shares))
    made: dict[int, Json] = {}
    for at in sorted(range(len(versions)), key=lambda at: versions[at].length):  # long runs get what short ones leave
        made[at] = yield from share_of(_as_json(versions[at], bool(variants), reels), len(made), len(versions))
    pages: dict[int, Json] = {}
    for at, (number, page, *_) in enumerate(versions):
        words = {"title": page.title, "text": _html(page.text), "then": _html(page.then), "versions": []}
        pages.setdefault(number, words)["versions"].append(made[at])
    remarks = _shared_answers(versions)
    if reels.thinned:
        remarks.append(f"Thinned to keep the file small: {reels.thinned} of {len(shares)} runs. Each of those says so.")
    return {**contents, "pages": list(pages.values())}, reels, " ".join(remarks)


def _shared_answers(versions: list[_Version]) -> list[str]:
    """A remark on each page whose variants do not keep students from copying."""
    remarks = []
    for (number, title), own in groupby(versions, lambda version: (version.number, version.page.title)):
        keys = [version.course.posed.key for version in own if version.course.posed]
        candidates = [low for key in keys for low, _ in key.accepted]
        if len(keys) > 1 and any(all(key.accepts(answer) for key in keys) for answer in candidates):
            remarks.append(f"On page {number + 1}, '{title}', the same answer is right in every variant.")
    return remarks


def _refuse_too_many(lesson: Lesson, variants: int) -> None:
    varying = sum(map(homework.varies, lesson.pages)) if variants else 0
    fixed = sum(bool(page.episode) for page in lesson.pages) - varying
    runs = fixed + varying * variants
    if runs <= MOST_RUNS:
        return
    fitting = (MOST_RUNS - fixed) // varying if varying else 0
    advice = f"The most variants that fit is {fitting}." if fitting > 0 else "Split the lesson."
    raise InputError(f"That would be {runs:,} runs, one for each page and variant. The limit is {MOST_RUNS}. {advice}")


def _versions_of(lesson: Lesson, variants: int, hides_truth: bool) -> Work[list[_Version]]:
    counts = [variants if variants and homework.varies(page) else 1 for page in lesson.pages]
    _refuse_too_many(lesson, variants)
    versions = []
    for number, (written, count) in enumerate(zip(lesson.pages, counts, strict=True)):
        for variant in range(1, count + 1):
            if variants:
                page, course = yield from homework.as_homework(lesson, written, variant)
            else:
                page = written
                course = yield from work_out(page)
            stretch = stretch_of_page(page, course, hides_truth, bool(variants)) if page.episode else None
            versions.append(_Version(number, page, course, stretch, _share(stretch, count)))
            yield 0
    return versions


def _share(stretch: Stretch | None, variants: int) -> float:
    if variants > 1:
        return VARIANT_SHARE
    return QUICK_SHARE if stretch and stretch.recording.scenario.speed >= QUICK else 1


def _as_json(version: _Version, is_homework: bool, reels: Reels) -> Work[Json]:
    page = version.page
    made: Json = {}
    if version.course.posed:
        made["question"] = _question(version.course, has_key=not is_homework)
    if page.experiment:
        made["findings"] = yield from findings_of(page.experiment)
    if page.episode and version.stretch:
        run = made["run"] = yield from reels.add(version.stretch, version.share)
        run["caption"] = "" if is_homework and page.question else f"The run: {page.episode.scenario.heading}"
        if page.episode.sliders:
            run["notes"].append(NO_SLIDER)
    return made


def _question(course: Course, has_key: bool) -> Json:
    assert course.posed
    asked, key = course.posed
    question: Json = {"html": _html(asked.text), "hint": asked.hint, "options": asked.options}
    if has_key:
        question["key"] = {"accepted": key.accepted, "answer": key.answer, "reason": key.reason}
    return question
