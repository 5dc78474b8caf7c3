"""However long its scenario, an export opens in the usual readers and leads to that scenario."""

import csv
import json
import tomllib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtGui import QGuiApplication

from main import main
from simulation import Ensemble
from simulation.debugger.recording import load_recording
from simulation.experiments.results import write_runs, writing_runs
from simulation.files.csv_out import as_json_cell, as_text_cell
from simulation.files.provenance import provenance_of
from simulation.files.toml import read_toml
from tests.helpers import on_actions

EXCEL_CELL = 32_767
REWARDS = np.random.default_rng(1).random(7000).tolist()


@pytest.fixture(scope="module")
def long_case():
    return on_actions("hdpa", REWARDS, stop={"steps": 3})


def sources_in_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert max(len(cell) for row in rows for cell in row.values()) <= EXCEL_CELL
    return [json.loads(row["scenario"]) for row in rows if row["scenario"]]


def source_in(path):
    if path.suffix == ".csv":
        return sources_in_csv(path)[0]
    if path.suffix == ".svg":
        return tomllib.loads(ElementTree.parse(path).find("{*}desc").text)
    if path.suffix == ".mp4":
        with av.open(str(path)) as video:
            return tomllib.loads(video.metadata["comment"])
    with Image.open(path) as image:
        return tomllib.loads(image.info.get("Description") or image.info["comment"].decode())


@pytest.mark.parametrize("suffix", [".png", ".svg", ".gif", ".mp4", ".csv"])
def test_an_export_names_the_file_that_holds_its_long_scenario(qapp, long_case, tmp_path, suffix):
    long_case.save(tmp_path / "long.toml")
    path = tmp_path / f"out{suffix}"
    options = ["--step", "1", "--part", "tree", "--size", "200x150", "-o", str(path)]
    assert main(["render", str(tmp_path / "long.toml"), *options]) == 0
    recording = load_recording(tmp_path / source_in(path)["scenario_file"])
    assert recording.scenario.as_document() == long_case.as_document()


def test_the_clipboard_names_the_file_too(ui, long_case, monkeypatch, tmp_path):
    monkeypatch.setattr("gui.export.clipboard.user_data_path", lambda *_, **__: tmp_path / "data")
    ui.open(long_case, 2)
    ui.window.exporter.copy("tree")
    path = tomllib.loads(QGuiApplication.clipboard().image().text("Description"))["scenario_file"]
    QGuiApplication.clipboard().clear()
    assert load_recording(Path(path)).at == 2 and path in ui.banner.text.text()


def test_the_cells_of_a_sweep_share_one_file(lab, long_case, tmp_path):
    ensembles = lab.fill([Ensemble(long_case.with_values(delta=delta), 2) for delta in (0.1, 0.2, 0.3)])
    write_runs(tmp_path / "runs.csv", ensembles)
    assert len(list(tmp_path.glob("*.toml"))) == 1
    for source, ensemble in zip(sources_in_csv(tmp_path / "runs.csv"), ensembles, strict=True):
        assert read_toml(tmp_path / source.pop("scenario_file")) | source == ensemble.scenario.as_document()


def test_a_cancelled_export_takes_its_scenario_file_away(lab, long_case, tmp_path):
    work = writing_runs(tmp_path / "runs.csv", [lab.ensemble(long_case, 2)])
    next(work)
    assert len(list(tmp_path.glob("runs.*.toml"))) == 1
    work.close()
    assert not list(tmp_path.iterdir())


def test_the_scenario_file_is_used_again_but_never_overwritten(long_case, tmp_path):
    def export(scenario):
        with provenance_of(tmp_path / "a.png") as provenance:
            return tmp_path / provenance.embed(scenario.as_document())["scenario_file"]

    first = export(long_case)
    assert export(long_case) == first != export(replace(long_case, seed=2))
    first.write_text("my notes")
    assert read_toml(export(long_case)) == long_case.as_document() and first.read_text() == "my notes"


@settings(max_examples=30)
@given(letter=st.sampled_from('aδ😀"'), excess=st.integers(-3, 3))
def test_exactly_what_fits_a_spreadsheets_cell_is_embedded(tmp_path_factory, letter, excess):
    def places(text):
        return len(text.encode("utf-16-le")) // 2

    room = EXCEL_CELL + excess - places(as_json_cell({"title": letter * 9000}))
    document = {"title": letter * 9000 + "a" * room}
    with provenance_of(tmp_path_factory.mktemp("out") / "a.csv") as provenance:
        assert (provenance.embed(document) == document) == (excess <= 0)
    assert places(as_text_cell(letter * (EXCEL_CELL + excess))) <= EXCEL_CELL
