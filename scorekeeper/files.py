"""Files: reading what people saved as text, and writing so that a file is always whole."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

WINDOWS = sys.platform == "win32"

_Result = TypeVar("_Result")
_RETRIES, _PAUSE_SECONDS = 200, 0.01
_CHUNK = 1 << 16
_ABSENT = (errno.ENOENT, errno.ENOTDIR, errno.EINVAL)  # the last for a name that Windows forbids
_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def real_path(path: Path | str) -> Path:
    """With ~ and symlinks followed. Unlike the methods of `Path`, this never raises."""
    path = os.path.expanduser(path)  # noqa: PTH111
    with suppress(OSError):  # on Windows, for a device such as con.csv
        return Path(os.path.realpath(path))
    return Path(path).absolute()


def exists(path: Path) -> bool:
    """Raises if it cannot tell, where from Python 3.14 the methods of `Path` answer no."""
    return _mode(path) is not None


def is_file(path: Path) -> bool:
    return stat.S_ISREG(_mode(path) or 0)


def permissions(path: Path) -> int | None:
    return None if (mode := _mode(path)) is None else stat.S_IMODE(mode)


def _mode(path: Path) -> int | None:
    try:
        return patiently(path.stat).st_mode
    except OSError as error:
        if error.errno not in _ABSENT:
            raise
        return None


def signature(path: Path) -> tuple[int, ...] | None:
    """Something cheap that differs after each change to a file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None


def decode_text(data: bytes) -> str | None:
    """The text of a file from an editor or a spreadsheet, or None if it is not text."""
    from charset_normalizer import from_bytes

    # Judging a sample of the text misreads small files. With none, it takes the first that fits.
    usual = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(data, cp_isolation=usual, steps=1, chunk_size=0).best()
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
    mode: int | None = None,
) -> None:
    """Put `data` at `path` in one step, with the permissions of `mode`, or of what was there."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    mode = permissions(path) if mode is None else mode
    opener = partial(os.open, mode=0o666 if mode is None else mode)
    try:
        with open(draft, "xb", opener=opener) as file:
            if mode is not None:
                with suppress(OSError):  # FAT and many network drives keep no permissions
                    draft.chmod(mode)  # for those that the umask took away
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
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:  # some shared folders have no way to be asked
            raise


def _sync_folder(folder: Path) -> None:
    # The file is already in place, and not every system can open a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
