"""Every export is opened again."""

import csv
import json
import re
import tomllib
from dataclasses import replace
from unittest.mock import Mock
from xml.etree import ElementTree

import av
import numpy as np
import pypdf
import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gui.export import films
from gui.export.dialog import ExportDialog
from gui.export.figure import Figure
from gui.stage.svg_painter import font_list
from gui.theme.palette import LIGHT
from main import main
from simulation import Run, load
from simulation.core.work import finish
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.recording import Recording
from tests.gui.driver import count_colour
from tests.helpers import on_actions

HOSTILE = ["<b>x</b>", "=1+1", "a & b", "</desc>"]


@pytest.fixture
def render(qapp, tmp_path):
    def render(name, *options, file="jumps-chase", step=43):
        assert main(["render", str(file), "--step", str(step), "-o", str(tmp_path / name), *options]) == 0
        return tmp_path / name

    return render


@pytest.fixture
def named_case(tmp_path):
    replace(on_actions("hdpa", {"rewards": [0.2, 0.9, 0.4, 0.5], "names": HOSTILE}), title="<i>T</i>").save(
        tmp_path / "named.toml"
    )
    return tmp_path / "named.toml"


def test_all_text_in_an_svg_can_fall_back_on_a_generic_font(render):
    drawing = ElementTree.parse(render("a.svg"))
    families = [each.get("font-family") for each in drawing.iter() if each.get("font-family")]
    assert len(families) > 2 and all(re.fullmatch(r"('[\w -]+'|system-ui), sans-serif", each) for each in families)
    assert font_list(".AppleSystemUIFont") == "system-ui, sans-serif"
    assert font_list('Sans 3 "B"') == "'Sans 3 B', sans-serif"


@pytest.mark.filterwarnings("error::DeprecationWarning")
def test_an_mp4_says_what_its_colours_are_and_keeps_them(tmp_path):
    inks = np.array([[255, 255, 255], [0, 114, 178], [224, 134, 0], [0, 158, 115]], np.uint8)
    picture = np.repeat(np.repeat(inks[None], 32, axis=0), 32, axis=1)
    finish(films.WRITERS[".mp4"](iter([(0.0, picture)]), Mock(size=QSize(128, 32)), tmp_path / "a.mp4", ""))
    with av.open(str(tmp_path / "a.mp4")) as video:
        frame = next(video.decode(video=0))
        codec = video.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 13, 1)
    luma = frame.to_ndarray()[16, 16::32]
    assert luma == pytest.approx(16 + 219 / 255 * inks @ [0.2126, 0.7152, 0.0722], abs=2)
    # PyAV 14 heeds a colour space only if it is asked to convert it into another.
    as_tagged = frame.to_ndarray(format="rgb24", src_colorspace="itu709", dst_colorspace="itu601")
    assert as_tagged[16, 16::32].astype(int) == pytest.approx(inks.astype(int), abs=4)


@pytest.mark.parametrize(("part", "ink"), [("view", LIGHT.jump), ("tree", LIGHT.jump), ("error", LIGHT.active)])
def test_png_and_svg_show_the_part_and_record_the_run(render, part, ink):
    png, svg = QImage(str(render("a.png", "--part", part))), render("a.svg", "--part", part)
    root = ElementTree.parse(svg).getroot()
    assert not root.findall(".//{*}image") and len(root.findall(".//{*}text")) > 5
    drawn = QImage(png.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(svg)).render(painter)
    assert count_colour(png, ink) > 500 and count_colour(drawn, ink) == pytest.approx(count_colour(png, ink), rel=0.3)
    for source in (png.text("Description"), root.find("{*}desc").text):
        document = tomllib.loads(source)
        assert (document["seed"], document["recording"]["at"], document["learner"]["name"]) == (1, 43, "hssl-jumps")


def test_a_pdf_is_vector_with_real_text(render):
    pdf = pypdf.PdfReader(render("a.pdf"))
    assert "target 0.053" in " ".join(pdf.pages[0].extract_text().split()) and not pdf.pages[0].images
    assert tomllib.loads(pdf.attachments["run.toml"][0].decode())["seed"] == 1


def test_films_move_and_record_the_run(render):
    options = ("--from", "39", "--speed", "5", "--size", "481x300", "--part", "tree")
    with Image.open(render("a.gif", *options)) as gif:
        first = np.array(gif.convert("RGB"))
        assert tomllib.loads(gif.info["comment"].decode())["recording"]["at"] == 39 and gif.n_frames > 12
        gif.seek(gif.n_frames - 1)
        assert (first != np.array(gif.convert("RGB"))).mean() > 0.01
    with av.open(str(render("a.mp4", *options))) as video:
        frames = [frame.to_ndarray(format="gray") for frame in video.decode(video=0)]
        assert len(frames) == 21 and frames[0].std() > 10 and "seed = 1" in video.metadata["comment"]


def test_names_stay_text_in_an_svg_and_a_csv(render, named_case):
    texts = [each.text for each in ElementTree.parse(render("a.svg", file=named_case)).findall(".//{*}text")]
    assert all(any(name in text for text in texts) for name in (*HOSTILE, "<i>T</i>"))
    with render("a.csv", file=named_case).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["name"] for row in rows} == {"<b>x</b>", "'=1+1", "a & b", "</desc>"}
    run = Run(load(named_case))
    run.advance(43)
    assert sum(int(row["reward"]) for row in rows) == run.machine.run.rewards and len(rows) == 43
    assert json.loads(rows[0]["scenario"])["environment"]["names"] == HOSTILE and rows[-1]["seed"] == "1"


def test_an_export_past_the_limit_is_refused_at_once(qapp, tmp_path, capsys):
    for name in ("a.gif", "a.mp4", "a.csv"):
        assert main(["render", "jumps-chase", "--step", "100000000000", "-o", str(tmp_path / name)]) == 2
    assert capsys.readouterr().err.count("limit") == 2 and not list(tmp_path.iterdir())


def test_the_window_exports_what_its_dialog_says(ui, tmp_path):
    ui.open("jumps-chase", 43)
    exporter = ui.window.exporter
    dialog = ExportDialog(ui.window, exporter.present_view())
    dialog.form.fields["size"].setText("wide")
    dialog.accept()
    assert "1600x900" in dialog.error.text()
    dialog.form.fields["size"].setText("640x360")
    dialog.accept()
    exporter.start(replace(dialog.job, path=tmp_path / "a.png"))
    ui.wait(lambda: "Exported" in ui.banner.title.text())
    assert QImage(str(tmp_path / "a.png")).size().toTuple() == (640, 360)
    ui.press("Ctrl+C")
    assert count_colour(QGuiApplication.clipboard().image(), LIGHT.jump) > 500
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.csv"])
def test_a_cancelled_export_leaves_the_earlier_file_whole(ui, tmp_path, name):
    ui.open("jumps-chase", 100_000)
    (folder := tmp_path / "out").mkdir()
    (folder / name).write_text("earlier")
    exporter = ui.window.exporter
    exporter.start(replace(exporter.present_view(folder / name), speed=10_000))
    ui.wait(lambda: len(list(folder.iterdir())) == 2)
    exporter.cancel()
    assert [path.read_text() for path in folder.iterdir()] == ["earlier"]


DIFFERS = "does not replay as it was saved"


@pytest.fixture
def saved_and_edited(tmp_path):
    session, _ = finish(Recording(load("jumps-chase"), 60).session_at())
    text = Recording.of(FrameMaker(session).take()).as_text()
    (tmp_path / "saved.toml").write_text(text, encoding="utf-8")
    (tmp_path / "edited.toml").write_text(text.replace("seed = 1", "seed = 2"), encoding="utf-8")
    return tmp_path / "saved.toml", tmp_path / "edited.toml"


@pytest.mark.parametrize(
    "words",
    [
        "trace --steps 2",
        "trace --from 70 --steps 2 -o a.csv",
        "render --step 2 -o a.csv",
        "render --part tree --size 200x150 -o a.png",
        "render --part tree --size 200x150 --step 2 -o a.svg",
        "render --part tree --size 200x150 --step 1 -o a.gif",
        "render --part tree --size 200x150 --from 70 --step 71 -o a.mp4",
    ],
)
def test_any_range_of_a_recording_says_if_it_replays_differently(qapp, saved_and_edited, monkeypatch, capsys, words):
    saved, edited = saved_and_edited
    monkeypatch.chdir(saved.parent)
    assert main([*words.split(), str(saved)]) == 0 and DIFFERS not in capsys.readouterr().err
    assert main([*words.split(), str(edited)]) == 0 and DIFFERS in capsys.readouterr().err


def test_the_windows_exports_say_if_the_recording_replays_differently(ui, saved_and_edited, tmp_path):
    exporter = ui.window.exporter
    for path, differs in zip(reversed(saved_and_edited), (True, False), strict=True):
        ui.window.file_menu.open(path)
        ui.settle()
        exporter.start(replace(exporter.present_view(tmp_path / "a.csv"), step=5))
        ui.wait(lambda: "Exported" in ui.banner.title.text())
        assert (DIFFERS in ui.banner.text.text()) == differs


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.csv"])
def test_an_unwritable_output_is_refused_before_the_replay(qapp, monkeypatch, tmp_path, capsys, name):
    monkeypatch.setattr(Recording, "session", lambda _: pytest.fail("The replay has begun."))
    assert main(["render", "jumps-chase", "--step", "5", "-o", str(tmp_path / "missing" / name)]) == 2
    assert "Cannot write" in capsys.readouterr().err


def test_a_failure_of_any_kind_is_never_reported_as_success(ui, monkeypatch, tmp_path):
    ui.open("jumps-chase", 5)
    (folder := tmp_path / "out").mkdir()
    exporter = ui.window.exporter
    for name, error in (("a.png", MemoryError()), ("a.gif", ValueError("odd")), ("a.mp4", SystemExit())):
        monkeypatch.setattr(Figure, "paint", Mock(side_effect=error))
        exporter.start(exporter.present_view(folder / name, "tree"))
        ui.wait(lambda: not exporter.is_busy)
        assert ui.banner.title.text() == "Not exported." and type(error).__name__ in ui.banner.text.text()
        assert not list(folder.iterdir())
    monkeypatch.setattr(Figure, "paint", Mock(side_effect=ValueError("odd")))
    exporter.copy("tree")
    assert (ui.banner.title.text(), ui.banner.text.text()) == ("Not copied.", "ValueError: odd")
