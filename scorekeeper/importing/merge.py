"""Deciding what an imported game is to the games already stored."""

import datetime as dt
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec

from scorekeeper.game.names import person
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import Sheet

Fate = Literal["added", "updated", "unchanged", "deleted", "conflict"]
_MAX_ID = 999_999


class Arrival(NamedTuple):
    """A game from a file, with anything that should be said about how it was read."""

    game: Game
    former_id: int = 0  # set for a game from an export
    own_date: dt.date | None = None  # as written on the sheet
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()

    @property
    def from_sheet(self) -> bool:
        return not self.former_id


class Outcome(NamedTuple):
    fate: Fate
    sheet: Sheet  # as it is in the store afterwards
    arrival: Arrival
    new_steps: int = 0


def fingerprint(sheet: Sheet) -> str:
    """The same for the same players and scores, however the sheet was laid out or saved.

    Stored games hold this value, so the way that it is made must not change.
    """
    totals = sheet.totals()
    hands = {
        seat: [row.hands[seat].points for row in sheet.counted if seat in row.hands]
        for seat in sheet.order
    }
    columns = sorted((person(sheet.names[s]), totals[s], hands[s]) for s in hands if hands[s])
    return sha256(msgspec.json.encode(columns)).hexdigest()[:16]


class Merger:
    """Games from exports are known by their UUID, and games from sheets by their scores."""

    def __init__(self, stored: Iterable[Sheet], deleted: set[int], last_id: int) -> None:
        self._by_uuid = {sheet.game.uuid: sheet for sheet in stored}
        self._deleted, self._last_id = deleted, last_id
        self._by_scores: dict[str, list[Sheet]] | None = None

    def place(self, arrival: Arrival) -> Outcome:
        game = arrival.game
        twin = self._same_scores(arrival) if arrival.from_sheet else self._by_uuid.get(game.uuid)
        if twin is None:
            keeps_id = self._last_id < arrival.former_id <= _MAX_ID
            self._last_id = arrival.former_id if keeps_id else self._last_id + 1
            return Outcome("added", self._remember(replay(game, self._last_id)), arrival)
        ours, theirs = twin.game.steps, game.steps
        if twin.id in self._deleted:
            return Outcome("deleted", twin, arrival)
        if arrival.from_sheet:
            return Outcome("unchanged", twin, arrival)
        if twin.game.setup != game.setup or ours[: len(theirs)] != theirs[: len(ours)]:
            return Outcome("conflict", twin, arrival)
        if len(theirs) <= len(ours):
            return Outcome("unchanged", twin, arrival)
        return Outcome(
            "updated", self._remember(replay(game, twin.id)), arrival, len(theirs) - len(ours)
        )

    def _same_scores(self, arrival: Arrival) -> Sheet | None:
        if self._by_scores is None:
            self._by_scores = {}
            for sheet in list(self._by_uuid.values()):
                self._remember(sheet)
        twins = self._by_scores.get(arrival.game.setup.imported_from, [])
        return next(
            (
                t
                for t in twins
                if arrival.own_date is None or t.game.setup.date in (None, arrival.own_date)
            ),
            None,
        )

    def _remember(self, sheet: Sheet) -> Sheet:
        self._by_uuid[sheet.game.uuid] = sheet
        if self._by_scores is not None and sheet.id not in self._deleted:
            for key in {fingerprint(sheet), sheet.game.setup.imported_from}:
                self._by_scores.setdefault(key, []).append(sheet)
        return sheet
