import csv

import pytest

from main import main
from simulation.reproduce import SECTIONS, reproduce


def report_rows(folder):
    with (folder / "report.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_the_report_has_table_2_within_3_percent(tmp_path):
    assert main(["reproduce", "paper-table-2", "-o", str(tmp_path), "--effort", "0.4"]) == 0
    rows = report_rows(tmp_path)
    assert [row["verdict"] for row in rows] == ["matches"] * 6
    assert all(float(row["ours"]) == pytest.approx(float(row["published"]), rel=0.03) for row in rows)
    assert "100,638.4" in (tmp_path / "report.html").read_text("utf-8")


def test_every_section_of_the_report_is_made_and_labelled(lab, tmp_path):
    sections, report = reproduce(lab, "all", tmp_path, effort=0.005)
    rows = {(row["section"], row["case"]): row for row in report_rows(tmp_path)}
    assert len(sections) == len(SECTIONS) and report.read_text("utf-8").count("<svg") >= 9
    off = rows["HSSL thesis, Table 2", "LA-HSSL, N = 64, p = 0.72"]
    assert (off["verdict"], float(off["exact"])) == ("differs", 0.9453125) and "does not follow" in off["remark"]
    by_title = {section.title: section for section in sections}
    assert by_title["HSSL thesis, Table 4"].tally() == "21 matches"
    assert by_title["HDPA paper, Table II: stand-ins"].tally() == "6 not comparable, 1 qualitative"
    assert all(4 <= row.exact <= 13 for row in by_title["HSSL thesis, Figure 8"].rows)
