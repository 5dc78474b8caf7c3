"""Small documents to hand out."""

from dataclasses import replace
from pathlib import Path

from gui.handout.writing import write_handout
from simulation import load
from simulation.core.work import finish
from simulation.debugger.recording import Recording
from simulation.scenario import Stop
from simulation.teaching.lesson import Lesson

MARKUP = "</script><img src=x onerror=alert(1)> & $body <!--"
REASON = "More steps are needed."
PAGES = [
    {"title": MARKUP, "text": f"A walker and {MARKUP}\n\n| a |\n|--:|\n| 1 |", "then": "Words alone."},
    {
        "title": "Where next?",
        "then": "It leapt over the parent.",
        "scenario": "jumps-chase",
        "start": 3,
        "until": "jump",
        "question": {"answer": "next"},
    },
    {"title": "Where is it?", "then": "Near the right end.", "until": 3, "question": {"answer": "target"}},
    {
        "title": "The cost",
        "then": "Patience pays.",
        "question": {"ask": "What does it cost?", "choices": ["Memory", MARKUP], "right": 2, "reason": REASON},
    },
    {"title": "Pointing", "then": "There it is.", "until": 2, "point": "walker", "say": "look", "sliders": ["p"]},
]


def lesson_of(*pages):
    return Lesson.parse({"format": 2, "title": f"Jumps {MARKUP}", "pages": list(pages or PAGES)}, Path())


def short(name, steps, **rest):
    scenario = load(name)
    stop = Stop(steps, None, False)
    return Recording(replace(scenario, stop=stop.in_queries() if scenario.is_race else stop), **rest)


def written(document, folder, *arguments, **options):
    path = folder / f"handout-{len(list(folder.iterdir()))}.html"
    finish(write_handout(document, path, *arguments, **options))
    return path


def stops_of(reel):
    return [shot["heading"] for shot in reel["shots"] if shot["seconds"] is not None]


def words_in(film):
    return {mark[-1] for mark in film["album"]["marks"] if isinstance(mark[-1], str)}
