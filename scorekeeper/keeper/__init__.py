"""The use cases, for any front end. Each takes values, is one transaction, and returns data."""

from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.errors import Notice
from scorekeeper.game.actions import Request
from scorekeeper.game.game import Game
from scorekeeper.keeper.games import Games
from scorekeeper.keeper.in_use import InUse, in_use
from scorekeeper.progress import Track, untracked
from scorekeeper.store.store import Store

if TYPE_CHECKING:
    from scorekeeper.keeper.exports import Exports
    from scorekeeper.keeper.imports import Imports
    from scorekeeper.keeper.past import Past
    from scorekeeper.keeper.requests import Receipt
    from scorekeeper.keeper.rulebooks import Rulebooks
    from scorekeeper.keeper.seasons import Seasons
    from scorekeeper.store.recovery import Recovery


class Keeper:
    """One store. It remembers nothing about its callers, so several can share it.

    What keeping score does not need is loaded when it is asked for.
    """

    def __init__(self, path: Path | None = None, track: Track = untracked) -> None:
        self._store = store = Store(path, track)
        self.path, self.phone_key_path = store.file.path, store.file.phone_key
        self.games = Games(store)

    def submit(self, request: Request) -> "Receipt":
        """Lock the store, recognise a repeat, check what the sender had seen, and save."""
        from scorekeeper.keeper.requests import carry_out

        return carry_out(self._store, request, save=True)

    def preview(self, request: Request) -> "Receipt":
        """What `submit` would answer, with nothing saved."""
        from scorekeeper.keeper.requests import carry_out

        return carry_out(self._store, request, save=False)

    def in_use(
        self,
        name: str | None,
        game: Game | None,
        deal: int | None = None,
        player: str | None = None,
    ) -> InUse:
        """The rules and the deal asked for, or else those of `game`, or of one `player` in it."""
        return in_use(self._store, name, game, deal, player)

    @property
    def rulebooks(self) -> "Rulebooks":
        from scorekeeper.keeper.rulebooks import Rulebooks

        return Rulebooks(self._store)

    @property
    def past(self) -> "Past":
        from scorekeeper.keeper.past import Past

        return Past(self._store, self.rulebooks)

    @property
    def seasons(self) -> "Seasons":
        from scorekeeper.keeper.seasons import Seasons

        return Seasons(self.games, self.rulebooks, self._store.track)

    @property
    def exports(self) -> "Exports":
        from scorekeeper.keeper.exports import Exports

        return Exports(self._store)

    @property
    def imports(self) -> "Imports":
        from scorekeeper.keeper.imports import Imports

        return Imports(self._store, self.rulebooks)

    def recover(self, accept: bool = False) -> "Recovery":
        from scorekeeper.store.recovery import recover

        return recover(self._store, accept)

    def signature(self) -> object:
        """Something cheap that differs after each save, by anyone."""
        return self._store.file.signature()

    def warnings(self) -> list[Notice]:
        """What is amiss with the store, for a front end to add to whatever else it says."""
        return [*self._store.losses(), *self._store.remarks]
