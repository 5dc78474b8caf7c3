"""On Windows, a program that has a file open can keep others from reading or replacing it. Excel does."""

import ctypes
import sys
import time
from contextlib import suppress
from pathlib import Path

from simulation.core.errors import InputError

CAN_BE_HELD = sys.platform == "win32"
HELD = "another program has it open"
READ = 0x80000000
REPLACE = 0x00010000
"""Windows' GENERIC_READ and DELETE."""
PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)
"""A virus scanner or a search index lets go of a file within moments."""
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_SHARING_VIOLATION = 32


class KeptBesideError(InputError):
    """The file could not be replaced, so what was written has another name."""


def is_held(path: Path, access: int) -> bool:
    """Python reports this as it does a lack of permission, so Windows itself is asked."""
    if sys.platform != "win32":
        return False
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateFileW.restype = ctypes.c_ssize_t
    handle = kernel.CreateFileW(str(path), ctypes.c_uint32(access), _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
    if handle == -1:
        return ctypes.get_last_error() == _SHARING_VIOLATION
    kernel.CloseHandle(ctypes.c_ssize_t(handle))
    return False


def stays_held(path: Path, access: int) -> bool:
    for seconds in PAUSES:
        if not is_held(path, access):
            return False
        time.sleep(seconds)
    return is_held(path, access)


def replace_patiently(scratch: Path, target: Path) -> None:
    """Even a program that shares the file with all others keeps it from being replaced, which `is_held` cannot see."""
    for seconds in PAUSES if CAN_BE_HELD else ():
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(seconds)
    scratch.replace(target)
