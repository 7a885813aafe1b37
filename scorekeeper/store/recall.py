"""Putting games together again from the journal's lines."""

from collections.abc import Callable
from zlib import crc32

from scorekeeper.game.copies import continues
from scorekeeper.game.names import person
from scorekeeper.store.format import Filed, Saved
from scorekeeper.store.journal import LONGEST_SEAL, Kept, Seal, Written, is_intact, read_line


class Recall:
    """What a journal knows. A game has several versions if it went on from an older copy."""

    def __init__(self, journal: bytes, elsewhere: Callable[[int], list[Filed]]) -> None:
        self.versions: dict[str, list[Filed]] = {}  # by UUID, the latest last
        self.ids: dict[str, int] = {}
        self.bridged: set[str] = set()  # games that the journal alone could not have given
        self.saved: dict[str, Saved] = {}
        self.seal: Seal | None = None
        self.current = ""  # the UUID of the seal's current game
        self.last_id, uuids = 0, dict[int | None, str]()
        for line in filter(None, map(read_line, journal.splitlines())):
            if isinstance(line, Seal):
                self.seal, self.last_id = line, max(self.last_id, line.last_id)
                self.current = uuids.get(line.current, "")
            elif isinstance(line, Kept):
                self.add_saved(line.saved)
            elif game := self._game(line, elsewhere):
                self.add(line.id, game, latest=bool(line.setup or line.steps))
                uuids[line.id] = line.uuid
        self.intact = is_intact(journal[-LONGEST_SEAL:], crc32(journal))

    def is_news(self, saved: Saved) -> bool:
        known = self.saved.get(person(saved.name))
        return known is None or known.marked < saved.marked

    def add_saved(self, saved: Saved) -> None:
        if self.is_news(saved):
            self.saved[person(saved.name)] = saved

    def knows(self, game: Filed, as_latest: bool = False) -> bool:
        versions = self.versions.get(game.uuid, [])[-1 if as_latest else 0 :]
        return any(continues(known, game) and known.marked >= game.marked for known in versions)

    def add(self, game_id: int, game: Filed, latest: bool) -> None:
        versions = self.versions.get(game.uuid, [])
        mark = versions[-1] if versions and versions[-1].marked >= game.marked else game
        if not any(continues(known, game) for known in versions[-1 if latest else 0 :]):
            latest = latest or not versions or continues(game, versions[-1])
            others = [known for known in versions if not continues(game, known)]
            versions = [*others, game] if latest else [game, *others]
        self.versions[game.uuid] = [v if v is mark else mark.holding(v) for v in versions]
        self.ids[game.uuid], self.last_id = game_id, max(self.last_id, game_id)

    def _game(self, line: Written, elsewhere: Callable[[int], list[Filed]]) -> Filed | None:
        if line.setup:
            if line.uuid in self.bridged:  # it was written afresh, so no other file has a say
                self.bridged.remove(line.uuid)
                self.versions.pop(line.uuid, None)
            return Filed(line.uuid, line.setup, line.steps, line.deleted, line.marked)
        base = _base(line, self.versions.get(line.uuid, []))
        if base is None:  # a line was lost, but another file may have what this one follows
            base = _base(line, elsewhere(line.id))
            self.bridged.add(line.uuid)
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
