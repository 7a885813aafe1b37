"""The store's JSON: TinyDB tables whose games stay undecoded until one is needed."""

from typing import Any

import msgspec
from msgspec import Raw
from tinydb import Storage

from scorekeeper.errors import Remedy, StorageError
from scorekeeper.game.record import FORMAT_VERSION
from scorekeeper.rummy.rules import Stored
from scorekeeper.store.disk import StoreFile

Tables = dict[str, dict[str, Any]]
HEADER, GAMES = "scorekeeper", "games"
HEADER_ID = 1
DAMAGED = "store-damaged"


class _Header(Stored, frozen=True):
    format: int
    current: int | None


class _File(Stored, frozen=True):
    scorekeeper: dict[int, _Header]
    # A game of the wrong shape is kept as it is, so that it does not hide the others.
    games: dict[int, dict[str, Raw] | list[Any] | str | float | bool | None]


class _Version(msgspec.Struct):
    format: int


class _AnyVersion(msgspec.Struct):
    scorekeeper: dict[int, _Version]


def empty_tables() -> Tables:
    return {HEADER: {str(HEADER_ID): {"format": FORMAT_VERSION, "current": None}}, GAMES: {}}


def load(file: StoreFile, known: tuple[bytes, Tables] | None) -> tuple[bytes, Tables]:
    """The file's bytes and tables, which are not decoded again if they are `known`."""
    # In this order, so that a first save in another terminal does not look like a loss.
    had_a_store = file.has_last_good()
    data = file.read()
    if data is not None:
        return known if data and known and known[0] == data else (data, decode(data, file))
    if had_a_store:
        raise _damaged(file, "is missing, though its last good copy is there")
    return b"", empty_tables()


def decode(data: bytes, file: StoreFile) -> Tables:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        content = msgspec.json.decode(data, type=_File)
        header = content.scorekeeper[HEADER_ID]
        if header.format == FORMAT_VERSION:
            games = {str(game_id): game for game_id, game in content.games.items()}
            return {HEADER: {str(HEADER_ID): msgspec.structs.asdict(header)}, GAMES: games}
    except (ValueError, KeyError, RecursionError, msgspec.DecodeError):
        pass
    raise _diagnose(data, file)


def encode(tables: Tables) -> bytes:
    return msgspec.json.encode(tables)


def _diagnose(data: bytes, file: StoreFile) -> StorageError:
    try:
        version = msgspec.json.decode(data, type=_AnyVersion).scorekeeper[HEADER_ID].format
    except (msgspec.ValidationError, KeyError):
        return _damaged(file, "is not a scorekeeper store")
    except (ValueError, RecursionError, msgspec.DecodeError):
        return _damaged(file, "is damaged" if data.strip() else "is empty")
    if version <= FORMAT_VERSION:
        return _damaged(file, "is damaged")
    return StorageError(
        "store-too-new",
        f"{file.path} is in format {version}, from a newer scorekeeper, and was left untouched. "
        "Upgrade scorekeeper to open it.",
    )


def _damaged(file: StoreFile, state: str) -> StorageError:
    return StorageError(
        DAMAGED,
        f"{file.path} {state}. Nothing was touched.",
        Remedy("To bring back the last good copy", "recover"),
    )


class Buffer(Storage):
    """TinyDB reads and writes on every call, so it works on this, and the owner commits once."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.changed = False

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data
        self.changed = True
