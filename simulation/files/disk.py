"""Reading text as people save it, and writing so that a failure damages nothing."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from bs4.dammit import UnicodeDammit
from platformdirs import user_cache_path

from simulation.core.errand import report, stop_if_cancelled
from simulation.core.errors import InputError
from simulation.files import backslashes, held

MAX_BYTES = 128 * 2**20
LONG_BYTES = 2**18


def cache_folder() -> Path:
    return Path(os.environ.get("TREEWALK_CACHE") or user_cache_path("treewalk", appauthor=False))


def read_bytes(path: Path) -> bytes:
    if "\0" in str(path):
        raise InputError("Cannot read a file whose name has a null character.")
    try:
        size = path.stat().st_size
        if size > MAX_BYTES:
            raise InputError(f"{path.name} is larger than the limit of {MAX_BYTES // 2**20} MB.")
        if size > LONG_BYTES:
            report(0)
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> InputError:
    if held.is_held(path, held.READ):
        return InputError(f"Cannot read {path}: {held.HELD}. Close it there, and try again.")
    if os.path.isdir(path):  # noqa: PTH112  # Path's own can raise
        return InputError(f"Cannot read {path}: it is a folder.")
    if not os.path.lexists(path) and (cause := backslashes.explain_name(str(path))):
        return InputError(f"Cannot read {backslashes.as_typed(str(path))}: {cause}")
    return InputError(f"Cannot read {path}: {error.strerror or error}.")


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """It changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


def decoded(data: bytes) -> str:
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    """A new, empty file that could take the place of `path`. It is deleted afterwards, if it is still there."""
    target = path.resolve()
    scratch = target.with_name(f".treewalk-{secrets.token_hex(4)}{target.suffix}")
    try:
        if target.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only.")
        scratch.touch(exist_ok=False)
        yield scratch
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def require_writable(path: Path) -> None:
    """For before a long job, so that it is not done in vain."""
    with _scratch_beside(path):
        if held.stays_held(path, held.REPLACE):
            raise InputError(f"Cannot write {path}: {held.HELD}. Close it there, or choose another name.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write. It takes the place of `path` only once the block has finished without error."""
    with _scratch_beside(path) as scratch:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        stop_if_cancelled()
        _put_in_place(scratch, path.resolve())


def _put_in_place(scratch: Path, target: Path) -> None:
    """What took hours to work out is not thrown away because its file was opened in the meantime."""
    try:
        held.replace_patiently(scratch, target)
    except PermissionError as error:
        if not held.CAN_BE_HELD:
            raise
        endings = chain(["new"], (f"new-{number}" for number in count(2)))
        spares = (target.with_stem(f"{target.stem}-{ending}") for ending in endings)
        spare = next(each for each in spares if not os.path.lexists(each))
        shutil.copyfile(scratch, spare)
        raise held.KeptBesideError(
            f"Cannot write {target}: {held.HELD}. It is unchanged, and the new version is beside it, as {spare.name}."
        ) from error
