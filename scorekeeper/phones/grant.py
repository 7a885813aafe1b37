"""Which game the key opens: the one in play, and then its rematches."""

from contextlib import suppress

from scorekeeper.errors import InputError, ScorekeeperError
from scorekeeper.game.course import Game
from scorekeeper.game.names import person
from scorekeeper.keeper.games import Games


class Grant:
    def __init__(self, games: Games, game: Game) -> None:
        self._games, self._newest_before = games, games.newest_id()
        self._evening = {game.id: game}  # with the one in play last
        self._led = False

    def lead(self, game: Game) -> None:
        """From now on, a prompt says which game is in play."""
        self._evening, self._led = {game.id: game}, True

    def in_play(self) -> Game:
        if not self._led:
            with suppress(ScorekeeperError):
                self._follow(self._games.get())
        *earlier, last = self._evening.values()
        try:
            game = self._evening[last.id] = self._games.latest(last)
            return game
        except InputError as error:
            if error.code != "deleted-game" or not earlier:
                raise
        del self._evening[last.id]  # a rematch that was taken back
        return self.in_play()

    def _follow(self, current: Game) -> None:
        *_, last = self._evening.values()
        new = current.id > self._newest_before and not current.over
        if current.id in self._evening:
            self._evening[current.id] = self._evening.pop(current.id)
        elif new and _mostly_the_same_players(last, current):
            self._evening[current.id] = current


def _mostly_the_same_players(one: Game, other: Game) -> bool:
    ours, theirs = (set(map(person, game.named(game.present))) for game in (one, other))
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))
