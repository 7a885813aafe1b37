"""Files: reading what people saved as text, and writing so that a file is always whole."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

_REPLACE_ATTEMPTS = 20
_CHUNK = 1 << 16


def real_path(path: Path | str) -> Path:
    """With ~ and symlinks followed. Unlike the methods of `Path`, this never raises."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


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


def chunks(path: Path) -> Iterator[bytes]:
    """A large file in pieces, which is much quicker than finding memory for all of it."""
    with path.open("rb", buffering=0) as file:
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
            os.fsync(file.fileno())
        if before_replace:
            before_replace()
        _replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def remove_drafts(path: Path) -> None:
    """Clear away what killed writers of `path` left. Only safe while nobody is writing it."""
    from glob import escape

    for draft in path.parent.glob(f".{escape(path.name)}.*.tmp"):
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as a reader has the file open.
    for _ in range(_REPLACE_ATTEMPTS):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    # The file is already in place, and not every system can open a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
