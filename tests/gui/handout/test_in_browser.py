"""Hand-outs in chromium. Each test also fails on a console message, and on a request for anything but its own file."""

import io
import json
import math
import random
import re
from dataclasses import replace

import pypdf
import pytest

from gui.handout import views
from gui.handout.web_page import PLAYER
from gui.stage.facts import node_facts, node_title
from gui.stage.map.steady_map import SteadyMap
from gui.stage.marks import BASELINE, Boxes, Discs, Lines, Shapes, Text
from gui.stage.picture import Picture
from gui.theme.palette import THEMES
from simulation import InputError
from simulation.core.work import finish
from simulation.debugger import narration
from simulation.debugger.frame_maker import FrameMaker
from simulation.teaching import homework, marking
from simulation.teaching.course import Position, work_out
from simulation.teaching.question import read_number
from tests.browser import PHONE, WIDE, unpacked
from tests.gui.handout.samples import MARKUP, PAGES, REASON, lesson_of, short, written

# Writes down what the stage's canvas is told to draw, as (what, colours and words, numbers).
SPY = """
const proto = CanvasRenderingContext2D.prototype;
let path = [];
window.paintings = 0;
const spy = (name, note) => {
  const own = proto[name];
  proto[name] = function (...given) {
    if (this.canvas.id === "stage") note(this, ...given);
    own.apply(this, given);
  };
};
spy("clearRect", () => { window.drawn = []; paintings++; });
spy("beginPath", () => { path = []; });
spy("arc", (_, x, y, radius) => path.push(x, y, radius));
for (const name of ["moveTo", "lineTo"]) spy(name, (_, x, y) => path.push(x, y));
spy("fill", (pen) => drawn.push([["fill", pen.fillStyle], path]));
spy("stroke", (pen) => drawn.push([["stroke", pen.strokeStyle], [pen.lineWidth, ...pen.getLineDash(), ...path]]));
spy("fillRect", (pen, x, y, w, h) => drawn.push([["box", pen.fillStyle], [10 * pen.globalAlpha, x, y, x + w, y + h]]));
spy("fillText", (pen, text, x, y) => drawn.push([["text", pen.fillStyle, pen.font.split("px")[0], text], [x, y]]));
"""
HOLD_UNPACKING = """() => {
  const held = new Promise((resolve) => { window.release = resolve; });
  const json = Response.prototype.json;
  Response.prototype.json = function () { return held.then(() => json.call(this)); };
}"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"


def strokes_of(mark):
    """What the spy should see of a mark."""

    def filled_and_edged(numbers):
        fill = [(["fill", mark.fill], numbers)] if mark.fill else []
        return fill + ([(["stroke", mark.edge], [mark.width, *numbers])] if mark.edge else [])

    match mark:
        case Text():
            x, y = mark.box.centre
            font = f"bold {mark.pixels}" if mark.bold else str(mark.pixels)
            back = [(["box", mark.back], [10, *mark.box])] if mark.back else []
            return [*back, (["text", mark.ink, font, mark.text], [x, y + BASELINE * mark.pixels])]
        case Discs() if mark.fill and mark.edge:
            layers = [(mark.edge, mark.radius + mark.width / 2), (mark.fill, max(mark.radius - mark.width / 2, 0))]
            return [(["fill", ink], [*centre, radius]) for centre in mark.centres for ink, radius in layers]
        case Discs():
            return [stroke for centre in mark.centres for stroke in filled_and_edged([*centre, mark.radius])]
        case Boxes():
            return [(["box", mark.fill], [10 * mark.opacity, *box]) for box in mark.boxes]
        case Shapes():
            return filled_and_edged([number for corners in mark.corners for corner in corners for number in corner])
        case Lines():
            path = []
            for segment in mark.segments:
                goes_on = [round(4 * each) for each in path[-2:]] == [round(4 * each) for each in segment[:2]]
                path += segment[2:] if goes_on else segment
            return [(["stroke", mark.ink], [mark.width, *(length * mark.width for length in mark.dash), *path])]


def picture_at(recording, position, width, theme="light"):
    """As the window makes it, with one theme, and with the map that it would have after the steps before."""
    view = views.PHONE if width == PHONE else views.WIDE
    session = recording.session()
    maker = FrameMaker(session)
    maker.others.has_bands = False
    steady_map = SteadyMap()
    wanted = []
    for each in [*map(Position, range(position.moment)), position, position]:
        finish(each.reach(session))
        frame = maker.take(wanted)
        picture = Picture(frame, steady_map, view.box(len(frame.lanes)), view.style(THEMES[theme]), stacks=view.stacks)
        picture.follow(math.inf)
        wanted = [scene.layout.ids for scene in picture.scenes()]
    return picture


def assert_shows(handout, picture):
    expected = [stroke for mark in picture.marks(picture.scenes()) for stroke in strokes_of(mark)]
    drawn = json.loads(handout.page.evaluate("JSON.stringify(drawn)"))
    assert [what for what, _ in drawn] == [what for what, _ in expected]
    for (what, numbers), (_, wanted) in zip(drawn, expected, strict=True):
        assert max((abs(a - b) for a, b in zip(numbers, wanted, strict=True)), default=0) < 0.13, what
    assert handout.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def folder(chromium, tmp_path_factory):
    return tmp_path_factory.mktemp("handouts")


@pytest.fixture(scope="module")
def runs(folder):
    made = {"line": short("jumps-chase", 5), "actions": short("hdpa-8", 3), "race": short("race-walkers", 3)}
    return {name: (recording, written(recording, folder)) for name, recording in made.items()}


@pytest.fixture(scope="module")
def lesson_file(folder):
    return written(lesson_of(), folder)


@pytest.fixture(scope="module")
def homework_file(folder):
    return written(lesson_of(*PAGES[:4]), folder, variants=2)


@pytest.mark.parametrize("width", [PHONE, WIDE])
@pytest.mark.parametrize("name", ["line", "actions", "race"])
def test_frames_equal_the_windows_marks(open_handout, runs, name, width):
    recording, path = runs[name]
    handout = open_handout(path, width, SPY, color_scheme="dark")
    assert_shows(handout, picture_at(recording, Position(0), width, "dark"))
    handout.click("Dark")
    handout.press("Shift+ArrowRight", "Shift+ArrowRight")
    picture = picture_at(recording, Position(3 if name == "race" else 1, 1), width)
    lane = picture.frame.lane
    assert_shows(handout, picture)
    lit = handout.page.locator("#code li").nth(narration.line_of(lane, lane.shown[-1]) - 1)
    assert lit.get_attribute("aria-current") and narration.gist(lane)[0] in handout.text("#sentence")
    handout.press("End")
    assert_shows(handout, picture_at(recording, Position(5 if name == "line" else 3), width))


def test_it_waits_plays_scrubs_and_animates_a_jump(open_handout, runs):
    handout = open_handout(runs["line"][1], WIDE, SPY, reduced_motion="no-preference")
    page = handout.page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.clock.run_for(1000)
    assert handout.text("#moment") == "Step 0."
    handout.press("Space")
    page.clock.run_for(250)
    assert handout.text("#moment") == "Step 2." and page.get_attribute("#sentence", "aria-live") == "off"
    page.clock.run_for(2000)
    assert handout.text("#play") == "Replay" and page.get_attribute("#sentence", "aria-live") == "polite"
    assert "LLL" in handout.text("#decisions [aria-current]")
    page.fill("#scrubber", "4")
    covered = page.evaluate("[...document.querySelectorAll('.curves')].map((each) => each.style.clipPath)")
    before = page.evaluate("paintings")
    handout.click("On one step")
    page.clock.run_for(1000)
    assert "It jumps" in handout.text("#caption") and page.evaluate("paintings") - before >= 8
    assert len(covered) == 3 and covered[0] != page.evaluate("document.querySelector('.curves').style.clipPath")
    page.emulate_media(reduced_motion="reduce")
    before = page.evaluate("paintings")
    handout.press("ArrowLeft", "ArrowRight")
    page.clock.run_for(1000)
    assert page.evaluate("paintings") - before == 2
    assert "It stands at" in page.get_attribute("#stage", "aria-label")


def test_values_on_tap_and_by_keyboard_and_after_turning_the_phone(open_handout, runs):
    recording, path = runs["actions"]
    handout = open_handout(path, PHONE, SPY)
    handout.press("End")
    picture = picture_at(recording, Position(3), PHONE)
    lane = picture.frame.lane

    def assert_card(node):
        handout.page.wait_for_selector(f"#card b:text-is('{node_title(lane, node)}')")
        facts = [f"{name}: {value}" for name, value in node_facts(lane, node).items()]
        assert handout.page.locator("#card p").all_inner_texts() == facts

    x, y = picture.scenes()[0].layout.place(5)
    handout.page.tap("#stage", position={"x": x, "y": y})
    assert_card(5)
    handout.page.focus("#stage")
    handout.press("Escape", "Enter", "ArrowDown", "ArrowRight")
    assert_card(3)
    assert handout.text("#moment") == "Step 3."
    handout.page.set_viewport_size({"width": 800, "height": 390})
    handout.page.wait_for_selector("#stage[width='760'][height='388']")
    assert_shows(handout, picture_at(recording, Position(3), WIDE))


@pytest.mark.parametrize("width", [PHONE, WIDE])
def test_a_lesson_asks_judges_and_concludes(open_handout, lesson_file, width):
    lesson = lesson_of()
    handout = open_handout(lesson_file, width, SPY)
    page = handout.page
    assert handout.text("#page-title") == MARKUP and MARKUP in page.title() and MARKUP in handout.text("#text")
    page.click("#text .term")
    assert handout.text("#tip") == page.get_attribute("#text .term", "data-meaning")

    handout.turn_to(2)
    key = finish(work_out(lesson.pages[1])).posed.key
    assert not handout.shows("#question")
    handout.press("End", "ArrowRight")
    assert handout.text("#moment") == "Step 5, phase 3." and not handout.text("#then")
    blocks = unpacked(lesson_file)
    run = blocks["contents"]["pages"][1]["versions"][0]["run"]["id"]
    film = blocks[f"{'phone' if width == PHONE else 'wide'}-{run}"]
    places = film["layouts"][film["shots"][blocks[f"reel-{run}"]["rest"]]["layout"]]
    _, x, y, _ = next(place for place in places if place[0] == f"0-{key.node}")
    page.click("#stage", position={"x": x, "y": y})
    handout.click("Check")
    page.wait_for_selector("#then p")
    assert (handout.text("#verdict"), handout.text("#reason")) == (f"✓ Correct: {key.answer}", key.reason)
    assert handout.text("#moment") == "Step 5."

    handout.answer(3, "a half")
    assert "cannot be read" in handout.text("#unreadable") and "target 0.947" not in str(page.evaluate("drawn"))
    page.fill("#number", "50%")
    handout.press("Enter")
    page.wait_for_selector("#then p")
    assert handout.text("#verdict").startswith("✗ Not quite") and "target 0.947" in str(page.evaluate("drawn"))

    handout.turn_to(4)
    handout.click("Show the answer")
    assert (handout.text("#verdict"), handout.text("#reason")) == (f"The answer: {MARKUP}", REASON)

    handout.turn_to(5)
    assert "slider" in handout.text("#notes") and not handout.text("#then")
    handout.press("End")
    assert handout.text("#then") == "There it is." and " look " in str(page.evaluate("drawn"))


def test_an_experiment_and_the_outlook(open_handout, tmp_path):
    experiment = {"runs": 2, "measures": ["accuracy"], "vary": {"delta": [0.05, 0.1]}}
    pages = [
        {"title": "Many", "scenario": "hdpa-too-fast", "experiment": experiment},
        {"title": "Luck", "until": 1, "outlook": True},
    ]
    handout = open_handout(written(lesson_of(*pages), tmp_path))
    assert handout.page.evaluate("document.querySelector('#findings img').decode().then(() => true)")
    assert handout.page.locator("#findings tr").count() == 3
    handout.turn_to(2)
    assert "Outlook: the chance" in handout.text("#plots") and not handout.text("#plot-notes")
    handout.press("End")
    assert "The outlook rose" in handout.text("#plot-notes")


def test_it_prints_as_a_worksheet_without_answers(open_handout, lesson_file):
    handout = open_handout(lesson_file)
    handout.answer(4, 2)
    handout.page.wait_for_selector("#worksheet section", state="attached")
    printed = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(handout.page.pdf())).pages)
    printed = " ".join(printed.split())
    assert all(words in printed for words in ("2. Where next?", "Step 5, phase 3", "What does it cost?", "5. Pointing"))
    assert not any(words in printed for words in (REASON, "Correct", "leapt", "Patience", "Play"))
    assert handout.page.locator("#worksheet img").count() == 3


@pytest.mark.parametrize("width", [PHONE, WIDE])
def test_homework_is_kept_and_handed_in(open_handout, homework_file, width, tmp_path):
    lesson = lesson_of(*PAGES[:4])
    student = " Åse  <b>Ø/.. "
    variant = homework.variant_for(student, 2)
    options = finish(homework.as_homework(lesson, lesson.pages[1], variant))[1].posed.asked.options
    handout = open_handout(homework_file, width)
    assert not handout.shows("#page")
    handout.give_name(student)
    handout.answer(2, options[-1].value)
    assert handout.page.locator("#options label").all_inner_texts() == [option.label for option in options]
    handout.answer(3, "1,000")
    assert not handout.shows("#verdict")
    handout.click("Hand in")
    assert re.findall(r"Page (\d)", handout.text("#warnings")) == ["3", "4"]
    handout.click("Go back")
    handout.answer(3, "0,4")
    handout.give_name("2")
    assert "0 of 3" in handout.text("#progress")
    handout.give_name(student)
    handout.reload()
    handout.turn_to(3)
    assert handout.page.input_value("#number") == "0,4"
    path = handout.hand_in(tmp_path)
    found = homework.AnswerFile.read(path)
    assert path.name == "Åse-b-Ø-answers.json" and json.loads(path.read_text("utf-8"))["student"] == student
    assert (found.lesson, found.title, found.variants) == (homework.digest_of(lesson), lesson.title, 2)
    assert (found.variant, found.answers) == (variant, [options[-1].value, "0,4", None])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", found.saved)


def test_a_second_tab_keeps_the_answers_of_the_first(open_handout, homework_file, tmp_path):
    handout = open_handout(homework_file)
    handout.give_name("7")
    first, second = handout.page, handout.context.new_page()
    second.goto(handout.address)
    second.wait_for_selector("#page[aria-busy=false]")
    handout.answer(3, "0.4")
    second.wait_for_selector("#progress:has-text('1 of 3')")
    handout.page = second
    handout.answer(4, 1)
    handout.page = first
    first.wait_for_selector("#progress:has-text('2 of 3')")
    assert homework.AnswerFile.read(handout.hand_in(tmp_path)).answers == [None, "0.4", 1]


def test_two_quizzes_with_the_same_choices_are_kept_apart(open_handout, tmp_path):
    first, second = (replace(lesson_of(PAGES[3]), title=title) for title in ("Week 1", "Week 2"))
    handout = open_handout(written(first, tmp_path, variants=2))
    handout.give_name("7")
    handout.answer(1, 2)
    handed_in = handout.hand_in(tmp_path / "answers").parent
    handout.address = written(second, tmp_path, variants=2).as_uri()
    handout.reload()
    handout.give_name("7")
    assert "0 of 1" in handout.text("#progress")
    assert [len(finish(marking.mark(lesson, handed_in)).marked) for lesson in (first, second)] == [1, 0]


def test_homework_without_storage_says_so_and_works(open_handout, homework_file, tmp_path):
    handout = open_handout(homework_file, WIDE, NO_STORAGE)
    handout.give_name("7")
    handout.answer(4, 1)
    assert handout.shows("#no-storage")
    assert homework.AnswerFile.read(handout.hand_in(tmp_path)).answers == [None, None, 1]


@pytest.mark.parametrize("lost", ["[^<]*", "(?s:.*)"])
def test_a_file_that_was_cut_off_says_so(open_handout, runs, tmp_path, lost):
    path = tmp_path / "cut.html"
    path.write_text(re.sub(r'(id="data-wide-0">.{40})' + lost, r"\1", runs["line"][1].read_text("utf-8")), "utf-8")
    handout = open_handout(path)
    assert "damaged" in handout.text("#trouble")
    handout.troubles.clear()


def called(chromium, module, function, calls):
    source = (PLAYER / module).read_text("utf-8").replace("export ", "")
    with chromium.new_page() as page:
        script = f"(calls) => {{ {source}; return JSON.stringify(JSON.parse(calls).map((c) => {function}(...c))); }}"
        return json.loads(page.evaluate(script, json.dumps(calls)))


def test_the_player_picks_the_variant_that_python_does(chromium):
    luck = random.Random(1)
    odd = "aZ09 \t\x1c\x85\xa0\u2003\u3000\ufeff\u200bÅåA\u030aİıßẞΣσςǅﬁ１２²٣李😀-"
    names = ["0", "007", " 12 ", "1 2", "9" * 60, "１２", "ΟΔΟΣ", "ΟΔΟΣ Σ", "İrem"]
    names += ["".join(luck.choices(odd, k=luck.randint(1, 8))) for _ in range(2000)]
    calls = [(name, luck.randint(1, 200)) for name in names]
    assert called(chromium, "students.js", "variantFor", calls) == [homework.variant_for(*call) for call in calls]


def test_a_number_that_the_player_accepts_is_the_same_in_python(chromium):
    luck = random.Random(1)
    usual = ["0.25", "0,250", "25%", "39.34 %", "−1", ".5", "1e-3", "1.0000", "12", "2 / 7"]
    texts = usual + ["".join(luck.choices("00112345.,,e-−+%/ _", k=luck.randint(1, 7))) for _ in range(5000)]
    found = dict(zip(texts, called(chromium, "numbers.js", "readNumber", [[text] for text in texts]), strict=True))
    assert not any(found[text]["trouble"] for text in usual)
    for text, read in found.items():
        if not read["trouble"]:
            assert read_number(text) == float(read["value"]), text
    with pytest.raises(InputError):
        read_number("1.000")
    assert "thousands" in called(chromium, "numbers.js", "readNumber", [["1.000"]])[0]["trouble"]


def test_a_question_that_was_reached_opens_at_its_moment_even_after_a_reload(open_handout, homework_file):
    handout = open_handout(homework_file)
    handout.give_name("1")
    handout.answer(3, "0.4")
    handout.press("PageDown")
    assert handout.text("#page-title") == "The cost"
    handout.turn_to(3)
    assert handout.text("#moment") == "Step 3." and not handout.shows("#to-question")
    handout.press("Home")
    assert handout.shows("#question") and handout.shows("#to-question")
    handout.page.reload()
    handout.page.wait_for_selector("#moment:text-is('Step 3.')")
    assert handout.text("#page-title") == "Where is it?"


def test_names_with_work_are_offered(open_handout, homework_file):
    handout = open_handout(homework_file)
    handout.give_name("Zoe")
    handout.answer(4, 1)
    handout.give_name("Zoe Smith")
    handout.click("Change name")
    assert handout.page.locator("#names button").count() == 1
    handout.click("Zoe (1 of 3 answered)")
    assert handout.text("#who") == "Zoe" and "1 of 3" in handout.text("#progress")


def test_keys_are_not_lost_while_a_page_unpacks(open_handout, homework_file):
    handout = open_handout(homework_file)
    handout.give_name("1")
    handout.page.evaluate(HOLD_UNPACKING)
    handout.press("PageDown", "PageDown")
    handout.click("Go to the question")
    handout.page.keyboard.type("0.4")
    handout.page.focus("#page-title")
    handout.press("ArrowLeft")
    handout.page.evaluate("release()")
    handout.page.wait_for_selector("#moment:text-is('Step 2.')")
    assert handout.page.input_value("#number") == "0.4" and "1 of 3" in handout.text("#progress")


def test_on_a_phone_the_picture_the_question_and_hand_in_come_into_view(open_handout, homework_file):
    handout = open_handout(homework_file, PHONE)
    page = handout.page
    handout.give_name("1")
    handout.turn_to(3)

    def is_clear():
        picture = page.locator("#frame").bounding_box()
        return 0 <= picture["y"] <= page.locator("#transport").bounding_box()["y"] - picture["height"] + 1

    assert not is_clear() and not handout.shows("#finish")
    handout.click("Play")
    assert is_clear()
    handout.click("Answer the question")
    assert 0 < page.locator("#number").bounding_box()["y"] < page.viewport_size["height"] - 30
    handout.turn_to(4)
    handout.click("Hand in your answers")
    assert handout.shows("#warning")
