"""Compiled code on disk. Each file has a checksum, since damaged machine code could crash or miscount."""

import gzip
import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from simulation.core.errors import InputError
from simulation.files.disk import replacing


class _Files:
    """Takes the place of numba's index and data files. The name says all that the code was made from."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self._name = name

    def _path(self, key: object) -> Path:
        return self.folder / f"{self._name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:8]}.gz"

    def load(self, key: object) -> Any:
        content = _read_or_discard(self._path(key))
        return pickle.loads(content) if content else None

    def save(self, key: object, compiled: object) -> None:
        with suppress(InputError), replacing(self._path(key)) as scratch:  # a full disk only costs time
            scratch.write_bytes(gzip.compress(dumps(compiled), compresslevel=1))

    def are_intact(self) -> bool:
        contents = [_read_or_discard(path) for path in self.folder.glob(f"{self._name}.*.gz")]
        return all(contents)


def _read_or_discard(path: Path) -> bytes:
    """Empty if the file is missing or damaged."""
    with suppress(OSError, EOFError, zlib.error):
        if content := gzip.decompress(path.read_bytes()):
            return content
    with suppress(OSError):
        path.unlink()
    return b""


class CheckedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.files = self._cache_file = _Files(Path(self.cache_path), function.__qualname__)
