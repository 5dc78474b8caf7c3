"""A real browser for the hand-outs, and a reader's hands on one. `tests/conftest.py` makes fixtures of them."""

import base64
import json
import re
import shutil
import zlib
from contextlib import contextmanager

PHONE = 390
WIDE = 1366
NO_BROWSER = "No chromium on the PATH, so hand-outs are not tested in a browser. On Debian: apt install chromium"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        yield browser
        browser.close()


def unpacked(path):
    """All the data in a hand-out, by the block's name."""
    blocks = re.findall(r'id="data-([\w-]+)">([^<]*)<', path.read_text("utf-8"))
    return {name: json.loads(zlib.decompress(base64.b64decode(text))) for name, text in blocks}


class Handout:
    """Open in a browser profile of its own. `troubles` gathers errors, warnings and requests for anything else."""

    def __init__(self, browser, path, width=WIDE, script="", **options):
        """`script` runs before the page's own. The options are Playwright's, such as color_scheme."""
        options = {"reduced_motion": "reduce", "has_touch": width == PHONE, **options}
        self.context = browser.new_context(viewport={"width": width, "height": 768}, **options)
        self.context.set_default_timeout(20_000)
        self.address = path.resolve().as_uri()
        self.troubles = []
        self.page = self.context.new_page()
        self.page.add_init_script(script)
        self.page.on("console", lambda message: self.troubles.append(message.text))
        self.page.on("pageerror", lambda error: self.troubles.append(str(error)))
        self.page.on("request", self._note_request)
        self.reload()

    def _note_request(self, request):
        if request.url != self.address and not request.url.startswith(("data:", "blob:")):
            self.troubles.append(f"A request for {request.url}")

    def reload(self):
        self.page.goto(self.address)
        self._settle()

    def _settle(self):
        self.page.wait_for_selector("#page[aria-busy=false], #trouble:not([hidden])", state="attached")

    def text(self, selector):
        return self.page.inner_text(selector)

    def shows(self, selector):
        return self.page.is_visible(selector)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def give_name(self, student):
        if self.shows("#sign-out"):
            self.click("Change name")
        self.page.fill("#student", student)
        self.click("Begin")
        self._settle()

    def turn_to(self, number):
        """Pages are counted from 1."""
        if self.shows("#pages"):
            self.page.click(f"#pages > :nth-child({number})")
            self._settle()

    def answer(self, number, given):
        """The question on that page: with an option's value, or with a number as a text."""
        self.turn_to(number)
        if self.shows("#to-question"):
            self.click("Go to the question")
        if isinstance(given, str):
            self.page.fill("#number", given)
        else:
            self.page.check(f"#options input[value='{given}']")
        if self.shows("#checking"):
            self.click("Check")

    def hand_in(self, folder):
        """In spite of any warning. Returns the file, which is saved in that folder."""
        with self.page.expect_download() as waiting:
            self.click("Hand in")
            if self.shows("#warning"):
                self.click("Hand in anyway")
        path = folder / waiting.value.suggested_filename
        waiting.value.save_as(path)
        return path
