import threading
import tomllib
from concurrent.futures import CancelledError

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from simulation.core.errand import MANY, Errand, as_errand, report, reporting
from simulation.core.notation import one_line
from simulation.core.work import finish
from simulation.files.disk import replacing
from simulation.files.provenance import provenance_of
from simulation.files.tables import cells
from simulation.files.toml import as_toml

LONG = {"environment": {"rewards": [[at / 7e4 for at in range(MANY + 5)]] * 2, "names": ['é"'] * (MANY + 5)}}


def test_only_many_items_report_and_all_come_through():
    few = Errand(lambda: list(reporting(range(MANY), MANY, 0, 1)))
    many = Errand(lambda: list(reporting(range(4 * MANY), 4 * MANY, 0.2, 0.6)))
    assert (few.future.result(), few.progress) == (list(range(MANY)), 0)
    assert (many.future.result(), many.progress) == (list(range(4 * MANY)), pytest.approx(0.5))


def test_as_work_it_gives_its_result_or_its_error():
    assert finish(as_errand(lambda: 7)) == 7
    with pytest.raises(ZeroDivisionError):
        finish(as_errand(lambda: 1 / 0))


def test_a_cancel_at_the_last_moment_still_keeps_the_file(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    gate = threading.Event()

    def write():
        with replacing(path) as scratch:
            scratch.write_text("new")
            gate.wait()

    errand = Errand(write)
    errand.cancel()
    gate.set()
    assert isinstance(errand.future.exception(), CancelledError)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_cancelled_export_takes_its_scenario_away(tmp_path):
    is_written = threading.Event()

    def embed(provenance):
        provenance.embed(LONG)
        is_written.set()
        while True:
            report(1)

    def export():
        with provenance_of(tmp_path / "a.png") as provenance:
            yield from as_errand(lambda: embed(provenance))

    work = export()
    next(work)
    assert is_written.wait(15) and list(tmp_path.iterdir())
    work.close()
    assert not list(tmp_path.iterdir())


def test_reporting_changes_nothing_in_what_is_written():
    assert as_toml(LONG) == tomli_w.dumps(LONG, indent=2) and tomllib.loads(as_toml(LONG)) == LONG


def test_a_table_is_the_same_in_blocks_of_any_length(monkeypatch):
    text = "# note\n| name | reward |\n|---|---|\n| a # b | 0.5 |\n# later\n| c | 0.25 |"
    whole = cells.text_cells(text, "t")
    for length in range(1, len(text)):
        monkeypatch.setattr(cells, "BLOCK_LENGTH", length)
        assert vars(cells.text_cells(text, "t")) == vars(whole)


@given(st.text(st.sampled_from("a é\t\n\x00\x7f\xa0\u2003\u2028")))
def test_one_line_has_single_spaces_and_no_controls(text):
    assert one_line(text) == " ".join(text.replace("\x00", " ").replace("\x7f", " ").split())
