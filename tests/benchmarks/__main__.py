"""python -m tests.benchmarks [SECTION ...] prints a Markdown table. Compare only figures from one run."""

import os
import sys

from tests.benchmarks import drawing, stepping, window

SECTIONS = {
    section.__name__: section
    for section in (stepping.stepping, stepping.history, drawing.drawing, window.window, window.race)
}

if __name__ == "__main__":
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print("| What | Measured | Goal |\n|---|---|---|")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
