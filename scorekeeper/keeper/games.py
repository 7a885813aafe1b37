"""The stored games as a whole: finding, resuming and hiding them."""

from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.game import Game
from scorekeeper.language import tr
from scorekeeper.store.shelf import Shelf
from scorekeeper.store.store import Store

if TYPE_CHECKING:
    from scorekeeper.season.period import Period


class Listing(NamedTuple):
    games: list[Game]
    warnings: list[Notice]


class Games:
    def __init__(self, store: Store) -> None:
        self._store = store

    def current_id(self) -> int | None:
        return self._store.read().current

    def newest_id(self) -> int:
        return self._store.read().next_id - 1

    def get(self, game_id: int | None = None) -> Game:
        """By default, the current game."""
        shelf = self._store.read()
        if (game_id := shelf.current if game_id is None else game_id) is not None:
            return shelf.visible(game_id)
        raise no_game(shelf)

    def latest(self, game: Game) -> Game:
        """The same game, with whatever has been entered since."""
        return self._store.read().latest(game.record.uuid, game.id)

    def with_uuid(self, uuid: str) -> Game | None:
        shelf = self._store.read()
        return shelf.first_readable([shelf.id_of(uuid) or 0])

    def last(self) -> Game | None:
        """The current game, or else the newest that can be read."""
        return self._store.read().last_game()

    def people(self) -> list[str]:
        """Everyone who has played."""
        return self._store.read().names()

    def listing(self, deleted: bool = False, period: "Period | None" = None) -> Listing:
        shelf = self._store.read()
        games = [game for game in shelf.games(deleted) if shelf.is_deleted(game.id) == deleted]
        games, left_out = period.select(games) if period else (games, [])
        return Listing(games, shelf.warnings + left_out)

    def resume(self, game_id: int) -> Game:
        """Make a game current, even a deleted one."""
        with self._store.transaction() as shelf:
            shelf.set_deleted([game_id], False)
            shelf.make_current(game_id)
            return shelf.game(game_id)

    def delete(self, *game_ids: int) -> None:
        with self._store.transaction() as shelf:
            for game_id in game_ids:
                shelf.require_visible(game_id)
            shelf.set_deleted(game_ids, True)
            if shelf.current in game_ids:
                shelf.make_current(None)


def no_game(shelf: Shelf) -> InputError:
    earlier = [Remedy(tr("To see the earlier ones"), "games")] if shelf.ids() else []
    starting = Remedy(tr("To start one"), "new", "Ana", "Ben", "Cy")
    return InputError("no-game", tr("There is no current game."), starting, *earlier)
