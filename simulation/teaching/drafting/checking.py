"""Each page of a draft is checked by itself, so that one mistake does not hide another."""

from pathlib import Path
from typing import NamedTuple

from simulation.core.errors import InputError
from simulation.core.parameters import Values
from simulation.scenario import Scenario
from simulation.teaching.drafting.draft import Draft
from simulation.teaching.drafting.plain_text import MARKDOWN, WORDS, is_format_1
from simulation.teaching.drafting.runs import Run
from simulation.teaching.drafting.source import value_at
from simulation.teaching.lesson import FORMAT, Lesson, Page
from simulation.teaching.prose import Prose


class Checked(NamedTuple):
    page: Page | None = None
    scenario: Scenario | None = None
    """Even if the rest of the page has a mistake."""
    mistake: InputError | None = None


def check(draft: Draft, index: int) -> Checked:
    table = draft.tables[index]
    run = draft.runs[index]
    folder = draft.folder or Path()
    try:
        if is_format_1(draft.source):
            table = {key: value for key, value in table.items() if (key,) not in WORDS or not isinstance(value, str)}
        _check_words(table, folder)
        taken_over = (run._replace(speed=None) if "experiment" in table else run).as_table() if run else {}
        page = _parsed({**taken_over, **table}, folder)
    except InputError as error:
        return Checked(None, _scenario_of(run, folder), InputError(str(error).removeprefix("Page 1: "), error.field))
    shown = page.episode or page.experiment
    return Checked(page, shown.scenario if shown else None)


def _parsed(table: Values, folder: Path) -> Page:
    return Lesson.parse({"format": FORMAT, "title": "", "pages": [table]}, folder).pages[0]


def _check_words(table: Values, folder: Path) -> None:
    for keys in MARKDOWN:
        if isinstance(text := value_at(table, keys), str):
            try:
                Prose.of_markdown(text, folder)
            except InputError as error:
                raise InputError(str(error), keys[-1]) from error


def _scenario_of(run: Run | None, folder: Path) -> Scenario | None:
    for tried in (run, Run(run.scenario)) if run else ():
        try:
            episode = _parsed({"title": "", **tried.as_table()}, folder).episode
        except InputError:
            continue
        return episode.scenario if episode else None
    return None
