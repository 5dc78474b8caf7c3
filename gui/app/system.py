"""Checks, before Qt starts, for what would make it abort the process."""

import ctypes
import importlib
import os
import sys
from pathlib import Path

from simulation import InputError

OFFSCREEN_PACKAGES = "libglib2.0-0 libegl1 libgl1 libfontconfig1 libxkbcommon0 libdbus-1-3 fonts-dejavu-core"
WINDOW_PACKAGES = "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
WITHOUT_A_WINDOW = "Without one, use `treewalk run FILE`, or `treewalk render FILE --step N -o OUT.png` for a picture."


def prepare(needs_display: bool) -> None:
    is_linux = sys.platform.startswith("linux")
    if is_linux and not needs_display:  # elsewhere there is always a screen, and only its platform has the fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        widgets = importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _missing_library(error) from error
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not is_linux or platform not in ("", "xcb") or (os.environ.get("WAYLAND_DISPLAY") and not platform):
        return
    if not os.environ.get("DISPLAY"):
        raise InputError(
            f"There is no display to open a window on. Log in to a desktop, or use `ssh -X`. {WITHOUT_A_WINDOW}"
        )
    try:
        ctypes.CDLL(str(Path(str(widgets.__file__)).parent / "Qt/plugins/platforms/libqxcb.so"))
    except OSError as error:
        raise _missing_library(error) from error
    if not _display_answers():
        raise InputError(f"The display {os.environ['DISPLAY']} does not answer. Check DISPLAY. {WITHOUT_A_WINDOW}")


def _missing_library(error: Exception) -> InputError:
    return InputError(
        f"Qt cannot start: {error}.\nOn Debian or Ubuntu, run: sudo apt install {OFFSCREEN_PACKAGES} {WINDOW_PACKAGES}"
    )


def _display_answers() -> bool:
    """The connection stays open, since an X server may reset itself when its only client leaves."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
