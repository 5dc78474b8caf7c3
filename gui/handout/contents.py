"""What a hand-out says: its pages, their questions, and which reel each shows."""

import re

from gui.handout.coding import Json
from gui.handout.findings import findings_of
from gui.handout.reels import Reels
from gui.handout.stretch import stretch_of_page, stretch_of_recording
from simulation.core.errors import InputError
from simulation.core.work import Work, at_progress, between
from simulation.debugger.recording import Recording
from simulation.teaching import homework
from simulation.teaching.course import Course, work_out
from simulation.teaching.lesson import Lesson, Page
from simulation.teaching.prose import Prose

MOST_RUNS = 400
"""Each variant of a page counts as one."""
VARIANT_SHARE = 0.25
"""Of the room that another page's run gets."""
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
    run["caption"] = "" if is_secret else f"Seed {scenario.seed}."
    run["notes"] = [warning, *run["notes"]] if warning else run["notes"]
    page = {"title": "", "text": _html(Prose.of_text(scenario.about)), "then": "", "versions": [{"run": run}]}
    return {"title": scenario.heading, "about": "", "pages": [page]}, reels, remark


def contents_of_lesson(lesson: Lesson, variants: int, hides_truth: bool) -> Work[tuple[Json, Reels, str]]:
    """With the reels and a remark. With `variants`, it is homework."""
    contents: Json = {"title": lesson.title, "about": lesson.about}
    if variants:
        contents["homework"] = {"format": homework.FORMAT, "lesson": homework.digest_of(lesson), "variants": variants}
    counts = [variants if variants and homework.varies(page) else 1 for page in lesson.pages]
    runs = [count for page, count in zip(lesson.pages, counts, strict=True) if page.episode]
    if sum(runs) > MOST_RUNS:
        raise InputError(
            f"That would be {sum(runs):,} runs, and a hand-out holds at most {MOST_RUNS}. Take fewer variants.",
            "variants",
        )
    reels = Reels(sum(count * _share(count) for count in runs))
    pages: list[Json] = [{"title": page.title, "text": _html(page.text), "versions": []} for page in lesson.pages]
    jobs = [(at, variant) for at, count in enumerate(counts) for variant in range(1, count + 1)]
    for done, (at, variant) in enumerate(jobs):
        work = _version(lesson, lesson.pages[at], variant if variants else 0, hides_truth, reels, _share(counts[at]))
        then, version = yield from between(work, done / len(jobs), (done + 1) / len(jobs))
        pages[at]["then"] = then
        pages[at]["versions"].append(version)
    remark = f"{reels.thinned} of its {sum(runs)} runs had to be thinned, and each says so." if reels.thinned else ""
    return {**contents, "pages": pages}, reels, remark


def _share(versions: int) -> float:
    return 1 if versions == 1 else VARIANT_SHARE


def _version(
    lesson: Lesson, page: Page, variant: int, hides_truth: bool, reels: Reels, share: float
) -> Work[tuple[str, Json]]:
    """A page's conclusion, and what may differ between students. Variant 0 is no homework."""
    if variant:
        page, course = yield from at_progress(homework.as_homework(lesson, page, variant), 0)
    else:
        course = yield from at_progress(work_out(page), 0)
    version: Json = {}
    if course.posed:
        version["question"] = _question(course, has_key=not variant)
    if page.experiment:
        version["findings"] = yield from findings_of(page.experiment)
    if episode := page.episode:
        run = yield from reels.add(stretch_of_page(page, course, hides_truth, bool(variant)), share)
        run["caption"] = "" if variant and page.question else episode.scenario.heading
        if episode.sliders:
            run["notes"].append(NO_SLIDER)
        version["run"] = run
    return _html(page.then), version


def _question(course: Course, has_key: bool) -> Json:
    assert course.posed
    asked, key = course.posed
    question: Json = {"html": _html(asked.text), "hint": asked.hint, "options": asked.options}
    if has_key:
        question["key"] = {"accepted": key.accepted, "answer": key.answer, "reason": key.reason}
    return question
