"""Deciding what an imported game is to the games already stored."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import RETRY, Notice, Remedy
from scorekeeper.game.copies import combined, holds, split_off, steps_shared
from scorekeeper.game.game import Game
from scorekeeper.game.names import MAX_NAME, person
from scorekeeper.game.record import Record
from scorekeeper.game.replay import replay
from scorekeeper.importing.sheets.reading import Reading
from scorekeeper.report.story import differences_text
from scorekeeper.store.format import Saved
from scorekeeper.store.shelf import Shelf

Fate = Literal["added", "updated", "unchanged", "deleted", "conflict"]
Preference = Literal["mine", "theirs", "both"]
_MAX_ID = 999_999


class Arrival(NamedTuple):
    """A game from a file, with anything that should be said about how it was read."""

    record: Record
    former_id: int = 0  # set for a game from an export
    own_date: dt.date | None = None  # as written on the sheet
    reading: Reading | None = None
    warnings: Sequence[Notice] = ()
    file: int = 0  # which of those imported together

    @property
    def from_sheet(self) -> bool:
        return not self.former_id

    @property
    def listed_in(self) -> object:
        """A list has no game twice, though a copied worksheet or a summary may repeat it."""
        page = self.reading.page if self.reading else ""
        return self.file, page, bool(self.record.setup.totals)


class Contents(NamedTuple):
    arrivals: list[Arrival]
    house_rules: list[Saved]
    warnings: list[Notice]  # about the files, and not about one game


class Outcome(NamedTuple):
    fate: Fate
    game: Game  # as it is in the store afterwards
    arrival: Arrival
    warnings: Sequence[Notice] = ()
    aside: Game | None = None  # the copy that was not preferred, kept as a deleted game


def fingerprint(game: Game) -> str:
    """The same for the same players and scores, however the sheet was laid out or saved.

    Stored games hold this value, so the way that it is made must not change.
    """
    totals, ledger = game.totals(), game.ledger()
    hands = {s: [p.points for p in ledger if p.kind == "hand" and p.seat == s] for s in game.order}
    scored = [seat for seat in hands if hands[seat] or game.totals_only]
    columns = sorted((person(game.names[s]), totals[s], hands[s]) for s in scored)
    return sha256(msgspec.json.encode(columns)).hexdigest()[:16]


def fingerprinted(game: Game) -> Record:
    """So that its sheet is known again, even after the game is corrected."""
    return replace(game.record, setup=replace(game.record.setup, imported_from=fingerprint(game)))


class Merger:
    """Games from exports are known by their UUID, and games from sheets by their scores."""

    def __init__(
        self, shelf: Shelf, arrivals: Sequence[Arrival], prefer: Preference | None
    ) -> None:
        self._shelf, self._prefer, self._last_id = shelf, prefer, shelf.next_id - 1
        self._deleted = set(filter(shelf.is_deleted, shelf.ids()))
        self._by_origin: dict[str, dict[int, Game]] = defaultdict(dict)
        for game in shelf.games(deleted=True):
            self._by_origin[game.record.origin][game.id] = game
        # A game that the file has too, or that has found its double, is nobody else's double.
        self._accounted_for = {arrival.record.origin for arrival in arrivals}
        self._changed: dict[int, Game] = {}
        self._listed: dict[object, set[int]] = defaultdict(set)

    def place(self, arrival: Arrival) -> Outcome:
        if arrival.from_sheet:
            return self._place_by_scores(arrival)
        outcome = self._place_by_uuid(arrival)
        game = outcome.game
        if game.id not in self._deleted or game.record.uuid != arrival.record.uuid:
            return outcome
        gained = ", and now has the file's entries" * (outcome.fate == "updated")
        remedy = Remedy("To bring it back", "resume", game.id)
        warning = Notice("deleted-game", f"Game {game.id} was deleted here{gained}.", remedy)
        return outcome._replace(fate="deleted", warnings=[warning, *outcome.warnings])

    def save(self) -> None:
        self._shelf.save(self._changed.values())
        self._shelf.set_deleted(self._deleted & self._changed.keys(), True)
        self._shelf.retire_damaged({game.record.uuid: game.id for game in self._changed.values()})

    def _place_by_uuid(self, arrival: Arrival) -> Outcome:
        """A game that was deleted here is kept up to date too, for when it is resumed."""
        record = arrival.record
        copies = sorted(
            self._by_origin[record.origin].values(),
            key=lambda game: (game.record.uuid != record.uuid, game.id in self._deleted),
        )
        twin = copies[0] if copies and copies[0].record.uuid == record.uuid else None
        in_use = [game for game in copies if game is twin or game.id not in self._deleted]
        holders = [game for game in copies if holds(game.record, record)]
        if shown := [game for game in in_use if holds(game.record, record)]:
            return Outcome("unchanged", shown[0], arrival)
        if holders and not (twin and self._prefer in ("theirs", "both")):
            return Outcome("unchanged", twin or holders[0], arrival, aside=holders[0])
        if twin is None:
            return self._place_newcomer(arrival)
        for game in in_use:
            if holds(record, game.record):
                return Outcome("updated", self._continue(game, record), arrival)
        closest = max(in_use, key=lambda game: steps_shared(game.record, record))
        if not self._prefer and (both := combined(closest.record, record)):
            return Outcome("updated", self._continue(closest, both), arrival)
        return self._settle(twin, arrival)

    def _place_by_scores(self, arrival: Arrival) -> Outcome:
        setup, game = arrival.record.setup, replay(arrival.record)
        twins = [twin for twin in self._by_scores[setup.imported_from] if _same_climb(twin, game)]
        # A season's summary names the games that are already here in full.
        alike = [
            other
            for other in self._by_scores[game.totals_by_person()]
            if other.totals_only != game.totals_only
        ]
        listed, date = self._listed[arrival.listed_in], arrival.own_date
        for twin in sorted(twins + alike * game.totals_only, key=lambda twin: twin.date != date):
            if twin.id not in listed and (date is None or twin.date in (None, date)):
                listed.add(twin.id)
                remedy = Remedy("To change them", "edit", help=True)
                kept = Notice("setup-kept", f"Game {twin.id} keeps its date and rules.", remedy)
                differs = setup.date not in (None, twin.date) or setup.rules != twin.rules
                return Outcome("unchanged", twin, arrival, [kept] if differs else arrival.warnings)
        game = self._add(arrival.record)
        listed.add(game.id)
        self._by_scores[setup.imported_from].append(game)
        self._by_scores[game.totals_by_person()].append(game)
        doubles = [
            Notice(
                "same-evening",
                f"Game {other.id} has only the totals of game {game.id}, so both now count.",
                Remedy("If they are one game", "delete", other.id, yes=True),
            )
            for other in alike
            if other.date in (None, game.date) or not game.date
        ]
        return Outcome("added", game, arrival, [*arrival.warnings, *doubles])

    def _place_newcomer(self, arrival: Arrival) -> Outcome:
        game = replay(arrival.record)
        for twin in self._by_scores[fingerprint(game)] if self._prefer != "both" else ():
            if twin.record.origin not in self._accounted_for and _same_evening(twin, game):
                self._accounted_for.add(twin.record.origin)
                warning = Notice(
                    "same-evening",
                    f"Game {arrival.former_id} in the file has the same date, players and scores "
                    f"as game {twin.id} here, so it was not added.",
                    Remedy("If they are two games", RETRY, prefer="both"),
                )
                return Outcome("unchanged", twin, arrival, [warning])
        return Outcome("added", self._add(arrival.record, arrival.former_id), arrival)

    def _settle(self, mine: Game, arrival: Arrival) -> Outcome:
        theirs = arrival.record
        if self._prefer == "both":
            return Outcome("added", self._add(split_off(theirs)), arrival)
        if self._prefer:
            aside = self._add(split_off(theirs if self._prefer == "mine" else mine.record))
            self._deleted.add(aside.id)
            if self._prefer == "mine":
                return Outcome("unchanged", mine, arrival, aside=aside)
            return Outcome("updated", self._continue(mine, theirs), arrival, aside=aside)
        warning = Notice(
            "conflict",
            f"Game {mine.id} has changed both here and in the file, so it was left as it is here. "
            + differences_text(mine, replay(theirs), "here", "in the file"),
            Remedy("To keep this one", RETRY, prefer="mine"),
            Remedy("To take the file's", RETRY, prefer="theirs"),
            Remedy("To have both", RETRY, prefer="both"),
        )
        return Outcome("conflict", mine, arrival, [warning])

    @cached_property
    def _by_scores(self) -> dict[object, list[Game]]:
        """By fingerprint, as they are and as they were imported, and if over, by their totals."""
        games: dict[object, list[Game]] = defaultdict(list)
        for game in (game for copies in self._by_origin.values() for game in copies.values()):
            result = [game.totals_by_person()] * game.over
            for key in {fingerprint(game), game.record.setup.imported_from, *result}:
                games[key] += [] if game.id in self._deleted else [game]
        return games

    def _add(self, record: Record, former_id: int = 0) -> Game:
        self._last_id = former_id if self._last_id < former_id <= _MAX_ID else self._last_id + 1
        return self._keep(replay(record, self._last_id))

    def _continue(self, game: Game, record: Record) -> Game:
        setup = replace(record.setup, copy_of=game.record.setup.copy_of)
        return self._keep(replay(Record(game.record.uuid, setup, record.steps), game.id))

    def _keep(self, game: Game) -> Game:
        self._by_origin[game.record.origin][game.id] = self._changed[game.id] = game
        return game


def _same_evening(one: Game, other: Game) -> bool:
    same_people = set(map(person, one.names)) == set(map(person, other.names))
    scored = bool(one.ledger()) and fingerprint(one) == fingerprint(other)
    return scored and _same_climb(one, other) and same_people and one.date == other.date


def _same_climb(one: Game, other: Game) -> bool:
    """On a ladder, and above all one with no points, the same scores can be different games."""

    def outcomes(game: Game) -> object:
        deals = (deal for deal in game.counted if deal.hands)
        return [{person(game.names[s]): game.outcome(d, s) for s in d.hands} for d in deals]

    both_climb = one.scheme.entry.outcome and other.scheme.entry.outcome
    return not both_climb or outcomes(one) == outcomes(other)


def merge_house_rules(
    shelf: Shelf, arrivals: Sequence[Saved], prefer: Preference | None
) -> tuple[list[str], list[Notice]]:
    """What was chosen or forgotten here stays so. Returns the names taken, and any warnings."""
    taken, warnings = [], []
    for theirs in arrivals:
        here, name, book = shelf.saved(), theirs.name, theirs.book
        ours = here.get(person(name))
        if not book:
            if theirs.refers_to and ours is None:
                shelf.keep(replace(theirs, marked=0))
        elif ours is None or (ours.book != book and prefer == "theirs"):
            shelf.keep(replace(theirs, marked=0))
            taken.append(name)
        elif ours.book not in (None, book) and prefer == "both":
            name = f"{name[: MAX_NAME - 9]} (theirs)"
            book = replace(book, rules=replace(book.rules, name=name))
            if person(name) not in here or here[person(name)].book != book:
                shelf.keep(Saved(name, book=book))
                taken.append(name)
        elif ours.book not in (None, book) and not prefer:
            message = f"The house rules {name} differ in the file, and were left as they are here."
            remedy = Remedy("To take the file's", RETRY, prefer="theirs")
            warnings.append(Notice("conflict", message, remedy))
    return taken, warnings
