"""The size of each bundled lesson's hand-out, and how its quickest run plays in chromium on a slowed processor."""

import tempfile
from pathlib import Path

from gui.handout.writing import write_handout
from resources import bundled
from simulation.core.work import finish
from simulation.documents import load_document
from tests import browser
from tests.benchmarks.timing import row, seconds, shown

SLOWED = 4
PLAYED_SECONDS = 2
TRIES = 2
HEADING = ("Hand-out", "Size", "Written in", "First frame, phone / wide", "Frames a second", "New pictures a second")
WATCHING = """
window.drawn = [];
const clear = CanvasRenderingContext2D.prototype.clearRect;
CanvasRenderingContext2D.prototype.clearRect = function (...box) {
  if (this.canvas.id === "stage") drawn.push(performance.now());
  clear.apply(this, box);
};
new MutationObserver((_, observer) => {
  if (document.getElementById("page")?.ariaBusy !== "false") return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => { window.firstFrame = performance.now(); }));
}).observe(document, { attributes: true, subtree: true });
"""
PLAYING = """async (seconds) => {
  const button = document.getElementById("play");
  button.click();
  const began = performance.now();
  const before = drawn.length;
  let frames = 0;
  for (; performance.now() - began < 1000 * seconds && button.textContent === "Pause"; frames++) {
    await new Promise(requestAnimationFrame);
  }
  const took = (performance.now() - began) / 1000;
  return [frames / took, (drawn.length - before) / took];
}"""


def _busiest_page(path):
    """Counted from 1: the one whose run has the most shots a second."""
    blocks = browser.unpacked(path)

    def pace(page):
        run = page["versions"][0].get("run")
        lengths = [shot["seconds"] for shot in blocks[f"reel-{run['id']}"]["shots"] if shot["seconds"]] if run else []
        return len(lengths) / sum(lengths) if lengths else 0

    pages = blocks["contents"]["pages"]
    return pages.index(max(pages, key=pace)) + 1


def _played(chromium, path, width):
    density = 2 if width == browser.PHONE else 1
    handout = browser.Handout(
        chromium, path, width, WATCHING, reduced_motion="no-preference", device_scale_factor=density
    )
    handout.context.new_cdp_session(handout.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    handout.reload()
    handout.page.wait_for_timeout(500)
    first_frame = handout.page.evaluate("firstFrame") / 1000
    handout.turn_to(_busiest_page(path))
    handout.page.locator("#stage").scroll_into_view_if_needed()
    frames, pictures = handout.page.evaluate(PLAYING, PLAYED_SECONDS)
    handout.context.close()
    return first_frame, frames, pictures


def _at_best(chromium, path, width):
    first, frames, pictures = zip(*(_played(chromium, path, width) for _ in range(TRIES)), strict=True)
    return min(first), max(frames), max(pictures)


def measure(chromium, name, path, took):
    found = [_at_best(chromium, path, width) for width in (browser.PHONE, browser.WIDE)]
    first, frames, pictures = zip(*found, strict=True)
    rates = (" / ".join(f"{rate:.0f}" for rate in each) for each in (frames, pictures))
    size = f"{path.stat().st_size / 1e6:.2f} MB"
    row(f"`{name}`", size, shown(took), " / ".join(map(shown, first)), *rates, heading=HEADING)


def handouts():
    """The goals are 2 MB, 1 s and 30 frames a second."""
    if not browser.chromium_path():
        print(browser.NO_BROWSER)
        return
    with tempfile.TemporaryDirectory() as folder, browser.launched() as chromium:
        for name in ("hdpa-64", *bundled("lessons")):
            path = Path(folder, f"{name}.html")
            work = write_handout(load_document(name)[0], path)
            measure(chromium, name, path, seconds(lambda work=work: finish(work)))
