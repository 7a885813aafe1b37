"""Comparing the store with its journal and its last good copy, when they may have parted."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from scorekeeper.errors import Notice, Remedy
from scorekeeper.game.copies import holds, mended
from scorekeeper.store.format import RECOVER, Filed
from scorekeeper.store.journal import Seal, Written, written
from scorekeeper.store.recall import Recall
from scorekeeper.store.shelf import Shelf
from scorekeeper.wording import numbers_text

INCOMPLETE = "store-incomplete"


class Lost(NamedTuple):
    """A version of a game with entries, or a deletion, that the store lacks."""

    id: int
    game: Filed
    superseded: bool  # the game went on from another version afterwards


class Survey:
    """Where two disagree about a step, the journal is trusted first, then the store."""

    def __init__(self, shelf: Shelf, last_good: Shelf, journal: bytes) -> None:
        self._shelf = shelf
        self._recall = recall = Recall(
            journal, lambda n: [game for each in (last_good, shelf) if (game := each.filed(n))]
        )
        self._only_in_last_good: list[Written] = []
        for game_id in last_good.ids():
            if last_good.document(game_id) != shelf.document(game_id):
                self._salvage(game_id, last_good)
        self.seal: Seal | None = recall.seal
        self.last_id = recall.last_id
        held = Holdings(shelf)
        self.lost = [
            Lost(recall.ids[uuid], game, game is not versions[-1])
            for uuid, versions in recall.versions.items()
            for game in versions
            if held.lack(recall.ids[uuid], game)
        ]

    def _salvage(self, game_id: int, last_good: Shelf) -> None:
        game, here = last_good.filed(game_id), self._shelf.filed(game_id)
        if game is None or self._recall.knows(game) or not last_good.is_sound(game_id):
            return
        trusted = self._recall.versions.get(game.uuid, [])[-1:]
        if here and here.uuid == game.uuid and self._shelf.is_sound(game_id):
            trusted = [here, *trusted]
        for other in trusted:
            game = (other if other.marked >= game.marked else game).holding(mended(game, other))
        self._recall.add(self._recall.ids.get(game.uuid, game_id), game)
        self._only_in_last_good.append(written(self._recall.ids[game.uuid], game))

    def unjournalled(self) -> list[Written]:
        """What the journal has to gain before it can be relied on again."""
        lines, lost = list(self._only_in_last_good), {each.game.uuid: each for each in self.lost}
        for game_id in self._shelf.ids():
            if game := self._shelf.filed(game_id):
                if game.uuid in lost:
                    game = game.holding(mended(game, lost[game.uuid].game))
                if not self._recall.knows(game) and self._shelf.is_sound(game_id):
                    lines.append(written(game_id, game))
        return lines

    def warnings(self) -> list[Notice]:
        ids = sorted({each.id for each in self.lost})
        message = (
            f"The store lacks entries that were saved in game{'s' * (len(ids) > 1)} "
            f"{numbers_text(ids)}. It may have been edited, or replaced by an older copy."
        )
        accept = Remedy("If you meant that", "recover", accept=True)
        return [Notice(INCOMPLETE, message, RECOVER, accept)] if ids else []


class Holdings:
    """The games of a store that can be decoded, by their origin."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    @cached_property
    def _games(self) -> dict[str, dict[int, Filed]]:
        games: dict[str, dict[int, Filed]] = defaultdict(dict)
        for game_id in self._shelf.ids():
            if game := self._shelf.filed(game_id):
                games[game.origin][game_id] = game
        return games

    def put(self, game_id: int, game: Filed) -> None:
        self._games[game.origin][game_id] = game

    def twin(self, game_id: int, game: Filed) -> tuple[int, Filed] | None:
        """The same game as it is here, and its id."""
        twins = {n: here for n, here in self._games[game.origin].items() if here.uuid == game.uuid}
        return min(twins.items(), key=lambda twin: twin[0] != game_id, default=None)

    def have_steps(self, game: Filed, elsewhere: bool = False) -> bool:
        copies = self._games[game.origin].values()
        return any(holds(here, game) for here in copies if here is not game or not elsewhere)

    def lack(self, game_id: int, game: Filed) -> bool:
        twin = self.twin(game_id, game)
        if twin is None or not self.have_steps(game):
            return True
        return twin[1].deleted != game.deleted and twin[1].marked <= game.marked
