"""Files: reading what people saved as text, and writing so that a file is always whole."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

WINDOWS = sys.platform == "win32"

_Result = TypeVar("_Result")
_RETRIES, _PAUSE_SECONDS = 200, 0.01
_CHUNK = 1 << 16


def real_path(path: Path | str) -> Path:
    """With ~ and symlinks followed. Unlike the methods of `Path`, this never raises."""
    path = os.path.expanduser(path)  # noqa: PTH111
    with suppress(OSError):  # on Windows, for a device such as con.csv
        return Path(os.path.realpath(path))
    return Path(path).absolute()


def signature(path: Path) -> tuple[int, ...] | None:
    """Something cheap that differs after each change to a file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None


def decode_text(data: bytes) -> str | None:
    """The text of a file from an editor or a spreadsheet, or None if it is not text."""
    from charset_normalizer import from_bytes

    # Its guess at the language misreads small files, so the order of likelihood is ours.
    likeliest_first = ["utf_8", "utf_16", "cp1252"]
    readings = from_bytes(data, cp_isolation=likeliest_first, threshold=99)
    best = min(readings, key=lambda reading: likeliest_first.index(reading.encoding), default=None)
    return None if best is None else str(best)


def patiently(act: Callable[[], _Result]) -> _Result:
    """Windows refuses to rename a file that is open, or to open one that is being renamed."""
    for _ in range(_RETRIES if WINDOWS else 0):
        with suppress(PermissionError):
            return act()
        time.sleep(_PAUSE_SECONDS)
    return act()


def rename(path: Path, to: Path) -> None:
    patiently(lambda: path.replace(to))


def chunks(path: Path) -> Iterator[bytes]:
    """A large file in pieces, which is much quicker than finding memory for all of it."""
    with patiently(lambda: path.open("rb", buffering=0)) as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


def write_whole(
    path: Path,
    data: bytes,
    before_replace: Callable[[], None] | None = None,
    mode_of: Path | None = None,
) -> None:
    """Put `data` at `path` in one step, keeping the permissions of what was there, or `mode_of`."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if (mode_of or path).exists():
                shutil.copymode(mode_of or path, draft)
            file.write(data)
            file.flush()
            sync(file.fileno())
        if before_replace:
            before_replace()
        rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def remove_drafts(path: Path) -> None:
    """Clear away what killed writers of `path` left. Only safe while nobody is writing it."""
    from glob import escape

    for draft in path.parent.glob(f".{escape(path.name)}.*.tmp"):
        with suppress(OSError):  # a virus scanner may have it open
            draft.unlink()


def sync(descriptor: int) -> None:
    """Return once what was written would outlast a power cut."""
    if sys.platform == "darwin":  # where fsync leaves it in the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive has only fsync
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    # The file is already in place, and not every system can open a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
