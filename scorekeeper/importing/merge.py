"""Deciding what an imported game is to the games already stored."""

import datetime as dt
from collections.abc import Sequence
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec

from scorekeeper.errors import Notice, Remedy
from scorekeeper.game.course import Game
from scorekeeper.game.names import person
from scorekeeper.game.record import Record
from scorekeeper.game.replay import replay
from scorekeeper.store.shelf import Shelf

Fate = Literal["added", "updated", "unchanged", "deleted", "conflict"]
_MAX_ID = 999_999


class Arrival(NamedTuple):
    """A game from a file, with anything that should be said about how it was read."""

    record: Record
    former_id: int = 0  # set for a game from an export
    own_date: dt.date | None = None  # as written on the sheet
    notes: Sequence[str] = ()
    warnings: Sequence[Notice] = ()

    @property
    def from_sheet(self) -> bool:
        return not self.former_id


class Outcome(NamedTuple):
    fate: Fate
    game: Game  # as it is in the store afterwards
    arrival: Arrival
    new_steps: int = 0

    @property
    def warnings(self) -> Sequence[Notice]:
        game, theirs = self.game, self.arrival.record.setup
        if self.fate == "conflict":
            both = f"Game {game.id} has changed both here and in the file"
            return [Notice("conflict", f"{both}, so it was left as it is here.")]
        if self.fate == "deleted":
            remedy = Remedy("To bring it back", "resume", game.id)
            return [Notice("deleted-game", f"Game {game.id} was deleted here.", remedy)]
        differs = theirs.date not in (None, game.date) or theirs.rules != game.rules
        if self.fate == "unchanged" and self.arrival.from_sheet and differs:
            remedy = Remedy("To change them", "edit", help=True)
            return [Notice("setup-kept", f"Game {game.id} keeps its date and rules.", remedy)]
        return self.arrival.warnings


def fingerprint(game: Game) -> str:
    """The same for the same players and scores, however the sheet was laid out or saved.

    Stored games hold this value, so the way that it is made must not change.
    """
    totals, ledger = game.totals(), game.ledger()
    hands = {s: [p.points for p in ledger if p.kind == "hand" and p.seat == s] for s in game.order}
    columns = sorted((person(game.names[s]), totals[s], hands[s]) for s in hands if hands[s])
    return sha256(msgspec.json.encode(columns)).hexdigest()[:16]


class Merger:
    """Games from exports are known by their UUID, and games from sheets by their scores."""

    def __init__(self, shelf: Shelf) -> None:
        self._by_uuid = {game.record.uuid: game for game in shelf.games(deleted=True)}
        self._deleted = set(filter(shelf.is_deleted, shelf.ids()))
        self._last_id = shelf.next_id - 1
        self._by_scores: dict[str, list[Game]] | None = None

    def place(self, arrival: Arrival) -> Outcome:
        record = arrival.record
        twin = self._same_scores(arrival) if arrival.from_sheet else self._by_uuid.get(record.uuid)
        if twin is None:
            keeps_id = self._last_id < arrival.former_id <= _MAX_ID
            self._last_id = arrival.former_id if keeps_id else self._last_id + 1
            return Outcome("added", self._remember(replay(record, self._last_id)), arrival)
        ours, theirs = twin.record.steps, record.steps
        if twin.id in self._deleted:
            return Outcome("deleted", twin, arrival)
        if arrival.from_sheet:
            return Outcome("unchanged", twin, arrival)
        if twin.record.setup != record.setup or ours[: len(theirs)] != theirs[: len(ours)]:
            return Outcome("conflict", twin, arrival)
        if len(theirs) <= len(ours):
            return Outcome("unchanged", twin, arrival)
        return Outcome(
            "updated", self._remember(replay(record, twin.id)), arrival, len(theirs) - len(ours)
        )

    def _same_scores(self, arrival: Arrival) -> Game | None:
        if self._by_scores is None:
            self._by_scores = {}
            for game in list(self._by_uuid.values()):
                self._remember(game)
        twins = self._by_scores.get(arrival.record.setup.imported_from, [])
        return next(
            (
                t
                for t in twins
                if arrival.own_date is None or t.record.setup.date in (None, arrival.own_date)
            ),
            None,
        )

    def _remember(self, game: Game) -> Game:
        self._by_uuid[game.record.uuid] = game
        if self._by_scores is not None and game.id not in self._deleted:
            for key in {fingerprint(game), game.record.setup.imported_from}:
                self._by_scores.setdefault(key, []).append(game)
        return game
