"""The stored games, as one transaction sees them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec import Raw
from tinydb import TinyDB
from tinydb.table import Document

from scorekeeper.errors import InputError, StorageError
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import Sheet
from scorekeeper.progress import Track, untracked
from scorekeeper.store.disk import StoreFile
from scorekeeper.store.format import GAMES, HEADER, HEADER_ID, Buffer, Tables, encode, load

_GAME = msgspec.json.Decoder(Game)
_DELETED = "deleted"


class Shelf:
    """A game's id is its document id. Deleting only marks a game, so no id is reused."""

    def __init__(self, tables: Tables) -> None:
        database = TinyDB(tables, storage=Buffer)
        assert isinstance(database.storage, Buffer)
        self._buffer = database.storage
        self._header = database.table(HEADER)
        self._games = database.table(GAMES)
        self.warnings: list[str] = []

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

    def sheet(self, game_id: int, thorough: bool = True) -> Sheet:
        """A game, even a deleted one."""
        try:
            fields = {k: v for k, v in self._document(game_id).items() if k != _DELETED}
            return replay(_GAME.decode(msgspec.json.encode(fields)), game_id, thorough)
        except (ValueError, msgspec.DecodeError) as error:
            raise StorageError(
                "game-damaged",
                f"Game {game_id} is damaged ({error}). The other games are fine. "
                "`scorekeeper recover` looks for it in the last good copy.",
            ) from None

    def sheets(self, deleted: bool = False, track: Track = untracked) -> Iterator[Sheet]:
        """Every game that can be read, oldest first. Each that cannot adds a warning."""
        for game_id in track(self.ids(), "Reading games"):
            if deleted or not self.is_deleted(game_id):
                try:
                    yield self.sheet(game_id, thorough=False)
                except StorageError as error:
                    self.warnings.append(error.message)

    def first_readable(self, game_ids: list[int]) -> Sheet | None:
        """The first of these games that is neither deleted nor damaged."""
        for game_id in game_ids:
            with suppress(InputError, StorageError):
                if not self.is_deleted(game_id):
                    return self.sheet(game_id)
        return None

    def is_deleted(self, game_id: int) -> bool:
        return self._document(game_id).get(_DELETED) in (True, Raw(b"true"))

    def set_deleted(self, game_id: int, deleted: bool) -> None:
        self._put({game_id: {**self._document(game_id), _DELETED: deleted}})

    def add(self, games: list[Game]) -> list[int]:
        first = max(self.ids(), default=0) + 1
        by_id = dict(enumerate(games, first))
        self.save(by_id)
        return list(by_id)

    def save(self, games: dict[int, Game]) -> None:
        self._put(
            {
                game_id: {
                    _DELETED: str(game_id) in self._stored and self.is_deleted(game_id),
                    **{
                        k: Raw(msgspec.json.encode(v))
                        for k, v in msgspec.structs.asdict(game).items()
                    },
                }
                for game_id, game in games.items()
            }
        )

    def _document(self, game_id: int) -> dict[str, Any]:
        if str(game_id) not in self._stored:
            raise InputError(
                "unknown-game", f"There is no game {game_id}. `scorekeeper games` lists them."
            )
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


def read(file: StoreFile) -> Shelf:
    """The store as it is now. A save replaces the file whole, so this needs no lock."""
    return Shelf(load(file))


@contextmanager
def transaction(file: StoreFile) -> Iterator[Shelf]:
    """Read, change and save under the lock. An exception saves nothing."""
    with file.locked():
        shelf = read(file)
        yield shelf
        if shelf.changed:
            file.save(shelf.encoded())
