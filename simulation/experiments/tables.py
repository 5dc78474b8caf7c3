"""A sweep's means and paired differences as tables, for the terminal, CSV, Markdown and LaTeX."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from simulation.core.errors import unknown
from simulation.core.statistics import Estimate
from simulation.experiments.measures import Measure
from simulation.experiments.sweep import Sweep
from simulation.files.csv_out import as_json_cell, as_text_cell, write_csv
from simulation.files.disk import replacing
from simulation.files.latex import fits_a_line, latex_tables
from simulation.files.markdown import markdown_text
from simulation.files.provenance import provenance_of

NONE = "–"


class Table(NamedTuple):
    caption: str
    rows: list[list[str]]
    """The first is the heading."""
    names: int
    """How many columns say which row it is, before the numbers begin."""


def tables_of(grid: Sweep, measures: Sequence[Measure]) -> list[Table]:
    """The means, and with rivals their differences from the first learner."""
    is_tuned = grid.accuracy is not None
    names = [*grid.axes, "Learner"]
    labels = [measure.label for measure in measures]
    means = [[*names, *(["Rate"] if is_tuned else []), *labels]]
    differences = [[*names, *labels]]
    for cell, row in zip(grid.cells, grid.rows, strict=True):
        for place, (label, ensemble) in enumerate(zip(grid.labels, row, strict=True)):
            lead = [*map(value_text, cell.values()), label]
            rate = [grid.describe_rate(ensemble)] if is_tuned else []
            means.append([*lead, *rate, *(_said(each, each.estimate(ensemble)) for each in measures)])
            if place:
                gaps = (_said(each, each.difference(ensemble, row[0]), signed=True) for each in measures)
                differences.append([*lead, *gaps])
    tables = [Table(grid.caption(measures), means, len(means[0]) - len(measures))]
    if len(differences) > 1:
        caption = f"Each learner less {grid.labels[0]}, paired by seed, with 95% intervals."
        tables.append(Table(caption, differences, len(names)))
    return tables


def value_text(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _said(measure: Measure, found: Estimate | None, signed: bool = False) -> str:
    return measure.say(found, signed=signed) if found else NONE


def _aligned(rows: list[list[str]], names: int) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        [text.ljust(widths[at]) if at < names else text.rjust(widths[at]) for at, text in enumerate(row)]
        for row in rows
    ]


def as_plain_text(table: Table) -> str:
    return "\n".join([table.caption, "", *map("  ".join, _aligned(table.rows, table.names))])


def as_markdown(table: Table) -> str:
    heading, *rows = _aligned([list(map(markdown_text, row)) for row in table.rows], table.names)
    rule = ["-" * len(text) if at < table.names else "-" * (len(text) - 1) + ":" for at, text in enumerate(heading)]
    return "\n".join([markdown_text(table.caption), "", *(f"| {' | '.join(row)} |" for row in (heading, rule, *rows))])


def as_html(table: Table) -> str:
    rows = []
    for number, row in enumerate(table.rows):
        tag = "td" if number else "th"
        sides = ("left" if at < table.names else "right" for at in range(len(row)))
        cells = (f'<{tag} align="{side}">{escape(text)}</{tag}>' for side, text in zip(sides, row, strict=True))
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(rows)}</table><p>{escape(table.caption)}</p>"


def as_latex(table: Table) -> str:
    heading, *rows = table.rows
    if not fits_a_line(table.rows):  # then each interval goes under its mean
        rows = [line for row in rows for line in _stacked(row, table.names)]
    return latex_tables(table.caption, [heading, *rows], table.names)


def _stacked(row: list[str], names: int) -> tuple[list[str], list[str]]:
    means, _, intervals = zip(*(text.partition(" ") for text in row[names:]), strict=True)
    return [*row[:names], *means], [*[""] * names, *intervals]


TEXT_FORMATS: dict[str, Callable[[Table], str]] = {".md": as_markdown, ".tex": as_latex}
TABLE_SUFFIXES = (".csv", *TEXT_FORMATS)


def write_table(path: Path, grid: Sweep, measures: Sequence[Measure]) -> None:
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise unknown("file extension", path.suffix, TABLE_SUFFIXES)
    if suffix == ".csv":
        _write_csv(path, grid, measures)
        return
    text = "\n\n".join(map(TEXT_FORMATS[suffix], tables_of(grid, measures)))
    with replacing(path) as scratch:
        scratch.write_text(text + "\n", "utf-8")


def _write_csv(path: Path, grid: Sweep, measures: Sequence[Measure]) -> None:
    """A row for each cell and learner, with the numbers in full."""
    kinds = ("", "_difference") if len(grid.labels) > 1 else ("",)
    numbers = [f"{each.key}{kind}{end}" for each in measures for kind in kinds for end in ("", "_low", "_high")]

    def rows(embed: Callable[[Any], Any]) -> Iterator[list[object]]:
        for cell, row in zip(grid.cells, grid.rows, strict=True):
            for place, (label, ensemble) in enumerate(zip(grid.labels, row, strict=True)):
                texts = [*cell.values(), ensemble.scenario.learner.name, label, grid.describe_rate(ensemble)]
                cells = [as_text_cell(each) if isinstance(each, str) else each for each in texts]
                cells.append(ensemble.finished)
                for measure in measures:
                    cells += _numbers(measure.estimate(ensemble))
                    if len(grid.labels) > 1:
                        cells += _numbers(measure.difference(ensemble, row[0]) if place else None)
                yield [*cells, as_json_cell(embed(ensemble.scenario.as_document()))]

    heading = [*map(as_text_cell, grid.axes), "learner", "label", "tuned", "runs", *numbers, "scenario"]
    with provenance_of(path) as provenance:
        write_csv(path, heading, rows(provenance.embed))


def _numbers(found: Estimate | None) -> list[float | None]:
    if not found:
        return [None, None, None]
    return [found.value, *found.ends] if found.ends else [found.value, None, None]
