"""On Windows, Qt's offscreen platform knows no fonts, and draws every letter as a wide box."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path


def supply():
    """The font that Linux has, so that the same things fit."""
    if sys.platform != "win32" or "QT_QPA_FONTDIR" in os.environ:
        return
    import matplotlib

    folder = os.environ["QT_QPA_FONTDIR"] = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", name), folder)
