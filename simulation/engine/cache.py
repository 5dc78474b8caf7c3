"""Compiled code on disk, in the user's cache folder. A checksum keeps damaged machine code from being run."""

import gzip
import hashlib
import os
import pickle
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps

from simulation.core.errors import InputError
from simulation.files.disk import cache_folder, replacing

KEPT_DAYS = 30
"""Since a file was last used. Each edit of a rule, and each upgrade, leaves files that nothing will ask for again."""


def folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder(), "treewalk-compiled")


def environment_for_child() -> dict[str, str]:
    """A child starts in another folder, where a relative path would lead to another cache."""
    return {**os.environ, "NUMBA_CACHE_DIR": str(folder().parent.absolute())}


def prune() -> None:
    oldest = time.time() - KEPT_DAYS * 86_400
    for path in folder().glob("*"):
        with suppress(OSError):
            if path.stat().st_mtime < oldest:
                path.unlink()


def store(name: str, content: bytes) -> None:
    """Raises InputError if the folder cannot be written."""
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
    with replacing(folder() / name) as scratch:
        scratch.write_bytes(gzip.compress(content, compresslevel=1))
    prune()


def fetch(name: str) -> bytes:
    """Empty if the file is missing, or damaged, in which case it is deleted."""
    path = folder() / name
    try:
        packed = path.read_bytes()
    except OSError:
        return b""
    content = b""
    with suppress(OSError, EOFError, zlib.error):
        content = gzip.decompress(packed)
    with suppress(OSError):
        (os.utime if content else os.unlink)(path)
    return content


class Files:
    """Takes the place of numba's index and data files. The name says all that the code was made from."""

    def __init__(self, name: str) -> None:
        self.name = name

    def _file(self, key: object) -> str:
        return f"{self.name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:8]}.gz"

    def load(self, key: object) -> Any:
        content = fetch(self._file(key))
        return pickle.loads(content) if content else None

    def save(self, key: object, compiled: object) -> None:
        with suppress(InputError):  # a full disk only costs time
            store(self._file(key), dumps(compiled))

    def are_ready(self) -> bool:
        contents = [fetch(path.name) for path in folder().glob(f"{self.name}.*.gz")]
        return bool(contents) and all(contents)


class _Locator:
    """numba's own would try to write beside our source. On Windows, that can hang for ever (numba#8755)."""

    @classmethod
    def from_function(cls, function: object, file: str) -> "_Locator":
        return cls()

    def _unused(self) -> str:
        return ""

    ensure_cache_path = get_cache_path = get_source_stamp = get_disambiguator = _unused


class _Implementation(CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class CheckedCache(FunctionCache):
    _impl_class = _Implementation

    def __init__(self, function: Callable[..., Any], files: Files) -> None:
        super().__init__(function)
        self._cache_file = files
