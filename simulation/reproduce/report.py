"""The findings as one HTML file and one CSV file."""

import io
import math
from collections.abc import Sequence
from html import escape
from pathlib import Path

from simulation.files import replacing
from simulation.reproduce.findings import DIFFERS, MATCHES, Chart, Row, Section
from simulation.tables import as_json_cell, write_csv
from simulation.version import __version__

COLOURS = ("#0072b2", "#e08600", "#009e73", "#a8449a")
MARKERS = "os^D"
MARKS = {MATCHES: "✓ ", DIFFERS: "✗ "}
STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em } table { border-collapse: collapse; width: 100%; font-size: 13px }
th, td { padding: 4px 8px; border-bottom: 1px solid #d3d8e0; vertical-align: top }
svg { max-width: 100%; height: auto }
"""
CREDIT = (
    "Published values are from Omslandseter, Jiao, Zhang, Yazidi and Oommen (IEEE TNNLS, 2022, "
    "doi 10.1109/TNNLS.2022.3226538) and from Shahbazi (University of Agder, 2012). Ours are means over seeded runs, "
    "with half the width of their 95% interval. Exact values are solved from the Markov chain. "
    "report.csv has each row's scenario and seeds."
)


def number(value: float | None, like: float | None = None) -> str:
    """With the digits that suit `like`, or itself."""
    if value is None or math.isnan(value):
        return "–"
    size = abs(value if like is None else like)
    return f"{value:.6f}" if size < 1.5 else f"{value:,.1f}".removesuffix(".0")


def _cells(row: Row) -> str:
    ours = number(row.ours) + (f" ± {number(row.margin, row.ours)}" if row.margin else "")
    numbers = "".join(
        f'<td align="right" style="white-space:nowrap">{text}</td>'
        for text in (number(row.published), ours, number(row.exact))
    )
    judged = f'<td style="white-space:nowrap">{MARKS.get(row.verdict, "")}{row.verdict}</td>'
    return f"<tr><td>{escape(row.case)}</td>{numbers}{judged}<td>{escape(row.remark)}</td></tr>"


def table_html(section: Section) -> str:
    sides = {
        "Case": "left",
        "Published": "right",
        "Ours": "right",
        "Exact": "right",
        "Verdict": "left",
        "Remark": "left",
    }
    heading = "".join(f'<th align="{side}">{name}</th>' for name, side in sides.items())
    table = f'<table width="100%" cellpadding="3"><tr>{heading}</tr>{"".join(map(_cells, section.rows))}</table>'
    return f"<h2>{escape(section.title)}</h2><p>{escape(section.method)}</p>{table}"


def _svg(chart: Chart) -> str:
    from matplotlib.figure import Figure  # slow to import, and only a report needs it

    figure = Figure((5.4, 3.4), layout="constrained")
    axes = figure.add_subplot(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.spines[["top", "right"]].set_visible(False)
    for at, series in enumerate(each for each in chart.series if each.style != "dashed"):
        look = {"color": COLOURS[at % 4], "marker": MARKERS[at % 4], "label": series.name}
        if series.style == "dots":
            axes.plot(series.x, series.y, linestyle="none", markersize=2, **look)  # type: ignore[arg-type]
        else:
            axes.plot(series.x, series.y, linewidth=2, markersize=4, markevery=max(len(series.x) // 8, 1), **look)  # type: ignore[arg-type]
    for at, series in enumerate(each for each in chart.series if each.style == "dashed"):
        axes.plot(series.x, series.y, "k--", linewidth=0.8, label=None if at else series.name)
    axes.legend(frameon=False, fontsize=9)
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None})
    return "<svg" + text.getvalue().partition("<svg")[2]


def write_report(sections: Sequence[Section], folder: Path) -> Path:
    summary = "".join(f"<li>{escape(section.title)}: {section.tally()}</li>" for section in sections)
    body = "".join(table_html(section) + "".join(map(_svg, section.charts)) for section in sections)
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Treewalk report</title><style>{STYLE}</style>'
    with replacing(folder / "report.html") as scratch:
        title = f"<h1>The publications, reproduced with Treewalk {__version__}</h1>"
        scratch.write_text(f"{head}{title}<p>{CREDIT}</p><ul>{summary}</ul>{body}</html>", encoding="utf-8")
    columns = (
        "section",
        "case",
        "published",
        "ours",
        "margin",
        "exact",
        "verdict",
        "remark",
        "runs",
        "seed",
        "scenario",
    )
    write_csv(folder / "report.csv", columns, (_csv_row(section, row) for section in sections for row in section.rows))
    return folder / "report.html"


def _csv_row(section: Section, row: Row) -> list[object]:
    runs = row.ensemble
    source = (runs.runs, runs.scenario.seed, as_json_cell(runs.scenario.as_document())) if runs else (None,) * 3
    return [section.title, row.case, row.published, row.ours, row.margin, row.exact, row.verdict, row.remark, *source]
