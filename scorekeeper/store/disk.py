"""The store's files: reading, locking, and saving with a last good copy."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import locket  # the same system lock as filelock's, without its 18 ms of imports

from scorekeeper import files
from scorekeeper.errors import StorageError
from scorekeeper.files import (
    chunks,
    exists,
    patiently,
    permissions,
    real_path,
    remove_drafts,
    rename,
    signature,
    write_whole,
)

LOCK_TIMEOUT = 5.0
_OWN = r"(\.(bak|journal|phones|lock|(format|damaged|set-aside|old-journal)-\d+))?"


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("scorekeeper", appauthor=False) / "games.json"


class StoreFile:
    def __init__(self, path: Path) -> None:
        # Two names for one file must share one lock, and a save must not replace a symlink.
        self.path = real_path(path)
        self.last_good = self._beside(".bak")
        self.journal = self._beside(".journal")
        self.phone_key = self._beside(".phones")
        self._lock = self._beside(".lock")

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self.path}{suffix}")

    def format_copy(self, version: int) -> Path:
        return self._beside(f".format-{version}")

    def unused_name(self, label: str) -> Path:
        names = (self._beside(f".{label}-{number}") for number in count(1))
        return next(name for name in names if not exists(name))

    def retired_journals(self) -> list[Path]:
        """The latest last."""
        retired = self._family(r"\.old-journal-\d+")
        return sorted(retired, key=lambda path: (len(path.name), path.name))

    def owns(self, path: Path) -> bool:
        """Is this the store, or a file that it keeps beside it, under any name?"""
        path = real_path(path)
        for each in self._family(_OWN):
            with suppress(OSError):
                if each.samefile(path):
                    return True
        return path.parent == self.path.parent and self._is_named(path, _OWN)

    def _family(self, suffix: str) -> list[Path]:
        with suppress(OSError):
            return [path for path in self.path.parent.iterdir() if self._is_named(path, suffix)]
        return []

    def _is_named(self, path: Path, suffix: str) -> bool:
        return bool(re.fullmatch(re.escape(self.path.name) + suffix, path.name))

    def exists(self) -> bool:
        with self.failing_to("read"):
            return exists(self.path)

    def has_last_good(self) -> bool:
        with self.failing_to("read"):
            return exists(self.last_good)

    def signature(self) -> tuple[int, ...] | None:
        return signature(self.path)

    def read(self) -> bytes | None:
        """The store's contents, or None if there is no such file."""
        with self.failing_to("read"), suppress(FileNotFoundError):
            return patiently(self.path.read_bytes)
        return None

    def still_holds(self, data: bytes) -> bool:
        with suppress(OSError):
            place = 0
            for chunk in chunks(self.path):
                if not data.startswith(chunk, place):
                    return False
                place += len(chunk)
            return place == len(data)
        return False

    def read_journal(self) -> bytes:
        """Empty only if there is none."""
        with self.failing_to("read", self.journal), suppress(FileNotFoundError):
            return patiently(self.journal.read_bytes)
        return b""

    def read_last_good(self) -> bytes:
        return _contents(self.last_good)

    def read_copies(self) -> tuple[bytes, bytes]:
        """The journal and the last good copy, each empty if it cannot be read."""
        return _contents(self.journal), self.read_last_good()

    def mode(self) -> int | None:
        """A copy of the store is no more public than the store, and its owner can write it."""
        return None if (mode := permissions(self.path)) is None else mode & 0o777 | 0o200

    def write_beside(self, path: Path, data: bytes) -> None:
        write_whole(path, data, mode=self.mode())

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock = locket.lock_file(self._lock, timeout=LOCK_TIMEOUT, retry_period=0.01)
        with self.failing_to("write"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except locket.LockError:
                raise StorageError(
                    "store-locked",
                    f"Another scorekeeper has been writing to {self.path} for "
                    f"{LOCK_TIMEOUT:g} seconds. Nothing was changed. Close it, and try again.",
                ) from None
        try:
            yield
        finally:
            lock.release()

    def save(self, data: bytes) -> None:
        """Replace the store, keeping what it held as the last good copy. Hold the lock."""
        with self.failing_to("write"):
            remove_drafts(self.path)
            if exists(self.path):
                # Replacing would succeed even on a read-only file, so ask first.
                patiently(lambda: self.path.open("r+b")).close()
                write_whole(self.path, data, before_replace=self._keep_last_good)
                return
            write_whole(self.path, data)
        with suppress(OSError):  # the game is saved; the next save makes a copy if this cannot
            write_whole(self.last_good, data)

    def _keep_last_good(self) -> None:
        # On Windows, whoever had either name of a linked file open would pin both.
        if not files.WINDOWS:
            draft = self.path.with_name(f".{self.path.name}.bak.tmp")
            with suppress(OSError):  # a file system without hard links
                os.link(self.path, draft)
                draft.replace(self.last_good)
                return
        self.write_beside(self.last_good, patiently(self.path.read_bytes))

    def retire_journal(self) -> Path:
        rename(self.journal, retired := self.unused_name("old-journal"))
        return retired

    @contextmanager
    def failing_to(self, verb: str, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                f"store-{verb}-failed",
                f"Cannot {verb} {path or self.path}: {error.strerror or error}. "
                "Nothing was changed. Put that right and try again, or choose another store.",
            ) from None


def _contents(path: Path) -> bytes:
    with suppress(OSError):
        return patiently(path.read_bytes)
    return b""
