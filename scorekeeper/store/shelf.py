"""The stored games, as one transaction sees them."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw
from tinydb import TinyDB
from tinydb.table import Document

from scorekeeper.errors import InputError, Notice, Remedy, StorageError
from scorekeeper.game.course import Game
from scorekeeper.game.record import Record
from scorekeeper.game.replay import replay
from scorekeeper.progress import Track, untracked
from scorekeeper.store.disk import StoreFile, default_path
from scorekeeper.store.format import GAMES, HEADER, HEADER_ID, Buffer, Tables, encode, load

_GAME = msgspec.json.Decoder(Record)
_DELETED = "deleted"


class Shelf:
    """A game's id is its document id. Deleting only marks a game, so no id is reused."""

    def __init__(self, tables: Tables, track: Track = untracked) -> None:
        self._track = track
        tables = {**tables, HEADER: deepcopy(tables[HEADER])}  # TinyDB updates in place
        database = TinyDB(tables, storage=Buffer)
        assert isinstance(database.storage, Buffer)
        self._buffer = database.storage
        self._header = database.table(HEADER)
        self._games = database.table(GAMES)
        self.warnings: list[Notice] = []

    @property
    def current(self) -> int | None:
        current: int | None = self._header.all()[0]["current"]
        return current

    @property
    def changed(self) -> bool:
        return self._buffer.changed

    @property
    def _stored(self) -> dict[str, Any]:
        # Read directly, since TinyDB would choke on a game that is not even an object.
        return self._buffer.tables[GAMES]

    def encoded(self) -> bytes:
        return encode(self._buffer.tables)

    def make_current(self, game_id: int | None) -> None:
        self._header.update({"current": game_id}, doc_ids=[HEADER_ID])

    def ids(self) -> list[int]:
        return sorted(map(int, self._stored))

    def game(self, game_id: int, thorough: bool = True) -> Game:
        """A game, even a deleted one."""
        try:
            fields = {k: v for k, v in self._document(game_id).items() if k != _DELETED}
            return replay(_GAME.decode(msgspec.json.encode(fields)), game_id, thorough)
        except (ValueError, msgspec.DecodeError) as error:
            raise StorageError(
                "game-damaged",
                f"Game {game_id} is damaged ({error}). The other games are fine.",
                Remedy("To look for it in the last good copy", "recover"),
            ) from None

    def visible(self, game_id: int) -> Game:
        self.require_visible(game_id)
        return self.game(game_id)

    def require_visible(self, game_id: int) -> None:
        if self.is_deleted(game_id):
            remedy = Remedy("To bring it back", "resume", game_id)
            raise InputError("deleted-game", f"Game {game_id} was deleted.", remedy)

    def latest(self, seen: Game) -> Game:
        """The game that was seen, and never another that has come to have its id."""
        game = self.visible(seen.id)
        if game.record.uuid != seen.record.uuid:
            raise InputError(
                "changed-meanwhile",
                f"Game {seen.id} in the store is now another game, so nothing was entered.",
                Remedy("To see them all", "games"),
            )
        return game

    def names(self, apart_from: int) -> list[str]:
        """Everyone who has played in another game."""
        games = (game for game in self.games() if game.id != apart_from)
        return list(dict.fromkeys(name for game in games for name in game.names))

    def games(self, deleted: bool = False) -> Iterator[Game]:
        """Every game that can be read, oldest first. Each that cannot adds a warning."""
        for game_id in self._track(self.ids(), "Reading games"):
            if deleted or not self.is_deleted(game_id):
                try:
                    yield self.game(game_id, thorough=False)
                except StorageError as error:
                    self.warnings.append(error)

    def first_readable(self, game_ids: list[int]) -> Game | None:
        """The first of these games that is neither deleted nor damaged."""
        for game_id in game_ids:
            with suppress(InputError, StorageError):
                if not self.is_deleted(game_id):
                    return self.game(game_id)
        return None

    def is_deleted(self, game_id: int) -> bool:
        return self._document(game_id).get(_DELETED) in (True, Raw(b"true"))

    def set_deleted(self, game_id: int, deleted: bool) -> None:
        self._put({game_id: {**self._document(game_id), _DELETED: deleted}})

    @property
    def next_id(self) -> int:
        return max(self.ids(), default=0) + 1

    def save(self, games: list[Game]) -> None:
        self._put(
            {
                game.id: {
                    _DELETED: str(game.id) in self._stored and self.is_deleted(game.id),
                    **{
                        k: Raw(msgspec.json.encode(v))
                        for k, v in msgspec.structs.asdict(game.record).items()
                    },
                }
                for game in games
            }
        )

    def _document(self, game_id: int) -> dict[str, Any]:
        if str(game_id) not in self._stored:
            remedy = Remedy("To list them", "games")
            raise InputError("unknown-game", f"There is no game {game_id}.", remedy)
        document = self._stored[str(game_id)]
        return document if isinstance(document, dict) else {}

    def _put(self, documents: dict[int, dict[str, Any]]) -> None:
        # Each TinyDB call walks the whole table, so documents are written in one batch.
        if documents:
            if replaced := [game_id for game_id in documents if str(game_id) in self._stored]:
                self._games.remove(doc_ids=replaced)
            self._games.insert_multiple(
                Document(doc, game_id) for game_id, doc in documents.items()
            )


class Store:
    def __init__(self, path: Path | None = None, track: Track = untracked) -> None:
        self.file, self.track = StoreFile(path or default_path()), track
        self._known: tuple[bytes, Tables] | None = None

    def read(self) -> Shelf:
        """The store as it is now. A save replaces the file whole, so this needs no lock."""
        self._known = known = load(self.file, self._known)
        return Shelf(known[1], self.track)

    @contextmanager
    def transaction(self, create: bool = False) -> Iterator[Shelf]:
        """Read, change and save under the lock. An exception saves nothing."""
        # With no store there is nothing to change, and the lock would make a folder for nothing.
        with self.file.locked() if create or self.file.exists() else nullcontext():
            shelf = self.read()
            yield shelf
            if shelf.changed:
                self.file.save(shelf.encoded())
