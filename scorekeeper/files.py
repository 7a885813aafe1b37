"""Writing a file so that it is always whole: the old contents, or the new."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_REPLACE_ATTEMPTS = 20


def write_whole(path: Path, data: bytes, before_replace: Callable[[], None] | None = None) -> None:
    """Put `data` at `path` in one step, keeping the permissions of what was there."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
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
