"""Which games the key opens."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.errors import InputError, ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.game.names import person
from scorekeeper.game.record import now
from scorekeeper.keeper.games import Games

EVENING = dt.timedelta(hours=12)


class Grant(NamedTuple):
    """With `hands_only`, there is one table, and nothing but its hands and buys can be entered."""

    game: Game | None = None
    hands_only: bool = False
    earlier: Sequence[str] = ()  # the UUIDs that the same key opened before a restart


class CardTable(NamedTuple):
    """With `trouble`, the game is as it was last seen."""

    game: Game
    trouble: ScorekeeperError | None = None
    rematch: str = ""  # its UUID
    is_usual: bool = False  # it is the one for a request that names none

    @property
    def is_gone(self) -> bool:
        return isinstance(self.trouble, InputError)

    @property
    def is_in_play(self) -> bool:
        return not (self.game.over or self.is_gone or self.rematch)


class CardTables:
    """The games of this evening."""

    def __init__(self, games: Games, grant: Grant) -> None:
        self._games, self._grant, self._began = games, grant, now()
        self._newest = self._newest_before = games.newest_id()
        self._open: dict[str, Game] = {}
        self._usual: list[str] = []  # the last, or else one before it if that was deleted
        self._led = False
        if not grant.hands_only:
            for game in filter(None, map(games.with_uuid, grant.earlier)):
                if self._began - game.record.last_played < EVENING:
                    self._admit(game)
            with suppress(ScorekeeperError):
                self._admit(games.get())
        if grant.game:
            self._usual = [self._admit(grant.game)]

    def lead(self, game: Game) -> None:
        """From now on, a prompt says which game is the usual one."""
        self._usual, self._led = [self._admit(game)], True

    def look(self) -> dict[str, CardTable]:
        """By UUID, oldest first."""
        with suppress(ScorekeeperError):
            self._admit_new_games()
        with suppress(ScorekeeperError):
            self._follow(self._games.get())
        tables = {uuid: self._latest(game) for uuid, game in self._open.items()}
        while self._usual[1:] and tables[self._usual[-1]].is_gone:
            self._usual.pop()
        self._usual = self._usual or list(tables)[:1]
        rematches = {
            table.game.record.setup.rematch_of: uuid
            for uuid, table in tables.items()
            if not table.is_gone and (uuid in self._usual or not self._grant.hands_only)
        }
        shown = self._usual[-1:] if self._grant.hands_only else list(tables)
        return {
            uuid: tables[uuid]._replace(
                rematch=rematches.get(uuid, ""), is_usual=[uuid] == self._usual[-1:]
            )
            for uuid in sorted(shown, key=lambda uuid: tables[uuid].game.id)
        }

    def _admit(self, game: Game) -> str:
        self._open[game.record.uuid] = game
        return game.record.uuid

    def _admit_new_games(self) -> None:
        """Those that were started since, and none that was imported or entered as a result."""
        newest = self._games.newest_id()
        for game_id in range(self._newest + 1, newest + 1):
            with suppress(ScorekeeperError):
                setup = (game := self._games.get(game_id)).record.setup
                if setup.at >= self._began and not (setup.imported_from or setup.totals):
                    self._admit(game)
        self._newest = newest

    def _follow(self, current: Game) -> None:
        """Programs that name no game rely on this guess. The page always names its own."""
        if self._led or (uuid := current.record.uuid) not in self._open or not self._usual:
            return
        new = current.id > self._newest_before and not current.over
        if uuid in self._usual or (new and _mostly_alike(self._open[self._usual[-1]], current)):
            self._usual = [*(other for other in self._usual if other != uuid), uuid]

    def _latest(self, game: Game) -> CardTable:
        try:
            self._admit(game := self._games.latest(game))
        except ScorekeeperError as error:
            return CardTable(game, error)
        return CardTable(game)


def _mostly_alike(one: Game, other: Game) -> bool:
    ours, theirs = (set(map(person, game.named(game.present))) for game in (one, other))
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))
