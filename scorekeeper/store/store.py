"""Reading and changing the store, with the journal kept in step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from scorekeeper.errors import Notice, StorageError
from scorekeeper.files import signature
from scorekeeper.game.record import FORMAT_VERSION, now
from scorekeeper.progress import Track, untracked
from scorekeeper.store.disk import StoreFile, default_path
from scorekeeper.store.format import Filed, Tables, damaged, decode, empty_tables
from scorekeeper.store.journal import Journal, Kept, Seal, Written, last_seal, written
from scorekeeper.store.shelf import Shelf

if TYPE_CHECKING:
    from scorekeeper.store.survey import Survey


class _Reading(NamedTuple):
    """`survey` is None if the journal's seal vouches for the store, or there is no store."""

    data: bytes | None
    seal: Seal | None
    tables: Tables
    signature: object = None
    survey: "Survey | None" = None


class Store:
    def __init__(self, path: Path | None = None, track: Track = untracked) -> None:
        self.file, self.track = StoreFile(path or default_path()), track
        self._last: _Reading | None = None
        self._journal: Journal | None = None
        self.journal_faults: list[Notice] = []

    def read(self) -> Shelf:
        """The store as it is now. A save replaces the file whole, so this needs no lock."""
        return self._shelf(self._reading())

    def losses(self) -> list[Notice]:
        """A warning, if the store as last read works but lacks entries that were saved."""
        with suppress(StorageError):
            survey = (self._last or self._reading()).survey
            return survey.warnings() if survey else []
        return []

    @contextmanager
    def transaction(self, create: bool = False) -> Iterator[Shelf]:
        """Read, change and save under the lock. An exception saves nothing."""
        # With no store there is nothing to change, and the lock would make a folder for nothing.
        with self.file.locked() if create or self.file.exists() else nullcontext():
            reading = self._reading(to_write=True)
            shelf = self._shelf(reading)
            yield shelf
            if shelf.changed:
                self._commit(reading, shelf)

    def survey(self, tables: Tables, journal: bytes, last_good: bytes) -> "Survey":
        from scorekeeper.store.survey import Survey

        return Survey(Shelf(tables), Shelf(self.tables_in(last_good) or empty_tables()), journal)

    def tables_in(self, copy: bytes) -> Tables | None:
        with suppress(StorageError):
            return decode(copy, self.file.last_good)
        return None

    def keep_older_format(self, data: bytes | None, tables: Tables) -> None:
        version = Shelf(tables).header.format
        if data and version < FORMAT_VERSION and not self.file.format_copy(version).exists():
            self.file.write_beside(self.file.format_copy(version), data)

    def _shelf(self, reading: _Reading) -> Shelf:
        floors = (reading.survey.last_id, reading.survey.saves) if reading.survey else (0, 0)
        return Shelf(reading.tables, self.track, *floors)

    def _reading(self, to_write: bool = False) -> _Reading:
        # The store is written first and read last, so a save elsewhere never looks like a loss.
        seal, had_a_store = last_seal(self.file.journal), self.file.has_last_good()
        last, self._last = self._last, None
        stamp = self.file.signature()
        # A signature can miss a change within one tick of the clock, which a save must not.
        unchanged = last and last.data and (last.seal, last.signature) == (seal, stamp)
        if last and unchanged and (not to_write or self.file.still_holds(last.data or b"")):
            self._last = last
            return last
        data = self.file.read()
        if data is None:
            if had_a_store:
                raise damaged(self.file.path, "is missing, though its last good copy is there")
            return _Reading(None, None, empty_tables())
        if seal and seal.store == crc32(data):
            reading = _Reading(data, seal, decode(data, self.file.path), stamp)
        else:
            journal, last_good = self.file.read_copies()
            data = self.file.read() or b""
            tables = decode(data, self.file.path)
            reading = _Reading(data, seal, tables, stamp, self.survey(tables, journal, last_good))
        self._last = reading
        return reading

    def _commit(self, reading: _Reading, shelf: Shelf) -> None:
        file, before = self.file, self._shelf(reading)
        with file.failing_to("write", file.journal):
            if reading.data is None and file.journal.exists():  # the store was moved away
                file.retire_journal()
            journal, survey = self._open_journal(), None
            if reading.data is not None and (reading.survey or not journal.intact):
                # This comes first, since saving replaces the last good copy.
                survey = self.survey(reading.tables, *file.read_copies())
                journal.append(file, survey.unjournalled(), seal_of(before, None))
        with file.failing_to("write"):
            self.keep_older_format(reading.data, reading.tables)
        self._last = None
        file.save(data := shelf.encoded())
        stamp = file.signature()
        whole = not (survey and survey.lacks_anything)
        seal = seal_of(shelf, data if whole else None)
        try:
            journal.append(
                file, _changes(shelf, survey.mend if survey else lambda game: game), seal
            )
        except OSError as error:
            message = f"That is saved, but has no second copy in {file.journal}: {error.strerror}."
            self.journal_faults = [Notice("journal-failed", message)]
        else:
            self.journal_faults, self._journal = [], journal
            self._last = (
                _Reading(data, last_seal(file.journal), shelf.tables, stamp) if whole else None
            )

    def _open_journal(self) -> Journal:
        """Checking it means reading it all, which is spared while nothing else has touched it."""
        known, self._journal = self._journal, None
        untouched = known and known.signature == signature(self.file.journal)
        return known if known and untouched else Journal(self.file.journal)


def _changes(shelf: Shelf, mend: Callable[[Filed], Filed]) -> Iterator[Written | Kept]:
    yield from map(Kept, shelf.kept)
    for game_id, old in shelf.replaced.items():
        new = shelf.filed(game_id)
        # Hiding a damaged game says nothing about the good one that the journal has.
        if new and (not old or new.steps != old.steps or shelf.is_sound(game_id)):
            yield written(game_id, mend(new), old and mend(old))


def seal_of(shelf: Shelf, data: bytes | None) -> Seal:
    checksum = None if data is None else crc32(data)
    return Seal(now(), shelf.current, shelf.next_id - 1, shelf.saves, checksum)
