"""The use cases, for any front end. Each takes values, is one transaction, and returns data."""

from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.errors import Notice
from scorekeeper.keeper.files import Files
from scorekeeper.keeper.games import Games
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.keeper.steps import Steps
from scorekeeper.progress import Track, untracked
from scorekeeper.store.store import Store

if TYPE_CHECKING:
    from scorekeeper.keeper.requests import Requests
    from scorekeeper.keeper.seasons import Seasons


class Keeper:
    """One store. It remembers nothing about its callers, so several can share it."""

    def __init__(self, path: Path | None = None, track: Track = untracked) -> None:
        self.store = Store(path, track)
        self.rulebooks = Rulebooks(self.store)
        self.games = Games(self.store, self.rulebooks)
        self.steps = Steps(self.store)
        self.files = Files(self.store, self.rulebooks)

    @property
    def requests(self) -> "Requests":
        from scorekeeper.keeper.requests import Requests

        return Requests(self.store)

    @property
    def seasons(self) -> "Seasons":
        from scorekeeper.keeper.seasons import Seasons

        return Seasons(self.games, self.rulebooks, self.store.track)

    def warnings(self) -> list[Notice]:
        """What is amiss with the store, for a front end to add to whatever else it says."""
        return [*self.store.losses(), *self.store.journal_faults]
