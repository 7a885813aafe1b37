"""The journal: a second copy of everything that was saved, in a file that only grows.

Each line is a checksum and some JSON, so damage costs only the lines that it touches. A save adds
a line for each game that it changed, and then a seal.
"""

import datetime as dt
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import replace

from scorekeeper.game.copies import continues
from scorekeeper.game.record import Setup, Step
from scorekeeper.rummy.rules import Stored
from scorekeeper.store.format import Filed

_LONGEST_SEAL = 400


class Written(Stored, frozen=True, tag_field="is", tag="game"):
    """A whole game, or with no `setup`, what follows its first `kept` steps."""

    id: int
    uuid: str
    deleted: bool = False
    marked: int = 0
    setup: Setup | None = None
    kept: int = 0
    after: str = ""  # the id of the last step kept
    steps: tuple[Step, ...] = ()


class Seal(Stored, frozen=True, tag_field="is", tag="seal"):
    at: dt.datetime
    current: int | None
    last_id: int
    store: int | None  # the store's checksum, if it then lacked nothing
    journal: int = 0  # the checksum of every line before this


_LINE = msgspec.json.Decoder(Written | Seal)


def written(game_id: int, game: Filed, before: Filed | None = None) -> Written:
    whole = Written(game_id, game.uuid, game.deleted, game.marked, game.setup, steps=game.steps)
    if not before or before.uuid != game.uuid or not continues(game, before):
        return whole
    kept = len(before.steps)
    after = before.steps[-1].id if kept else ""
    return replace(whole, setup=None, kept=kept, after=after, steps=game.steps[kept:])


def last_seal(path: Path) -> Seal | None:
    """Reads only the end of the file, since every command asks."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _LONGEST_SEAL, 0))
        return _closing_seal(file.read())
    return None


class Journal:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path, self.data = path, data or b""
        if data is None:
            with suppress(OSError):
                self.data = path.read_bytes()
        start = self.data.rfind(b"\n", 0, -1) + 1
        seal, before = _closing_seal(self.data[start:]), crc32(memoryview(self.data)[:start])
        self.seal = seal if seal and seal.journal == before else None  # None unless all is intact
        self._checksum = crc32(self.data[start:], before)
        self._torn = not self.data.endswith(b"\n") and bool(self.data)

    def lines(self) -> Iterator[Written | Seal]:
        return filter(None, map(_read_line, self.data.splitlines()))

    def sealed(self, games: Iterable[Written], seal: Seal) -> bytes:
        """What to add to the file."""
        data = b"\n" * self._torn + b"".join(map(_line, games))
        data += _line(replace(seal, journal=crc32(data, self._checksum)))
        self._checksum, self._torn = crc32(data, self._checksum), False
        return data

    def append(self, games: Iterable[Written], seal: Seal, mode: int) -> None:
        with open(self.path, "ab", opener=lambda path, how: os.open(path, how, mode)) as file:
            file.write(self.sealed(games, seal))
            file.flush()
            os.fsync(file.fileno())


class Recall:
    """What a journal knows. A game has several versions if it went on from an older copy."""

    def __init__(self, journal: Journal, elsewhere: Callable[[int], list[Filed]]) -> None:
        self.versions: dict[str, list[Filed]] = {}  # by UUID, the latest last
        self.ids: dict[str, int] = {}
        self.seal: Seal | None = None
        self.last_id = 0
        for line in journal.lines():
            if isinstance(line, Seal):
                self.seal, self.last_id = line, max(self.last_id, line.last_id)
            elif game := self._game(line, elsewhere):
                self.add(line.id, game)

    def knows(self, game: Filed) -> bool:
        versions = self.versions.get(game.uuid, [])
        return any(continues(known, game) and known.marked >= game.marked for known in versions)

    def add(self, game_id: int, game: Filed) -> None:
        versions = self.versions.get(game.uuid, [])
        mark = versions[-1] if versions and versions[-1].marked >= game.marked else game
        if not any(continues(known, game) for known in versions):
            versions = [*(known for known in versions if not continues(game, known)), game]
        self.versions[game.uuid] = [v if v is mark else mark.holding(v) for v in versions]
        self.ids[game.uuid], self.last_id = game_id, max(self.last_id, game_id)

    def _game(self, line: Written, elsewhere: Callable[[int], list[Filed]]) -> Filed | None:
        if line.setup:
            return Filed(line.uuid, line.setup, line.steps, line.deleted, line.marked)
        # If the line before was lost, another file may have what this one follows.
        base = _base(line, self.versions.get(line.uuid, [])) or _base(line, elsewhere(line.id))
        if base is None:
            return None
        steps = base.steps[: line.kept] + line.steps
        return Filed(line.uuid, base.setup, steps, line.deleted, line.marked)


def _base(line: Written, versions: list[Filed]) -> Filed | None:
    for game in reversed(versions):
        last_kept = [step.id for step in game.steps[line.kept - 1 : line.kept]]
        if game.uuid == line.uuid and (not line.kept or last_kept == [line.after]):
            return game
    return None


def _line(content: Written | Seal) -> bytes:
    data = msgspec.json.encode(content)
    return b"%08x %b\n" % (crc32(data), data)


def _read_line(line: bytes) -> Written | Seal | None:
    checksum, _, data = line.partition(b" ")
    with suppress(ValueError, msgspec.DecodeError):
        content: Written | Seal | None = (
            _LINE.decode(data) if int(checksum, 16) == crc32(data) else None
        )
        return content
    return None


def _closing_seal(data: bytes) -> Seal | None:
    line = _read_line(data[:-1].rpartition(b"\n")[2]) if data.endswith(b"\n") else None
    return line if isinstance(line, Seal) else None
