"""The use cases. Each is one transaction, returns values, and never prints."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.game import charges, seating, setup
from scorekeeper.game.names import clean_name, find, person, split_names
from scorekeeper.game.proposal import Proposal
from scorekeeper.game.record import REDO, UNDO, Entry, Join, NewRules, Repack
from scorekeeper.game.replay import replay
from scorekeeper.game.state import Sheet
from scorekeeper.progress import Track, untracked
from scorekeeper.rummy.rules import Rules
from scorekeeper.store.disk import StoreFile, default_path
from scorekeeper.store.recovery import Recovery, recover
from scorekeeper.store.shelf import Shelf, read, transaction

if TYPE_CHECKING:
    from scorekeeper.importing.merge import Arrival, Outcome

RULES_VARIABLE = "SCOREKEEPER_RULES"


class Change(NamedTuple):
    """One recorded step, with the sheet on either side of it."""

    before: Sheet
    after: Sheet
    proposal: Proposal


class Switch(NamedTuple):
    """A game that has become the current one, and the one that was."""

    sheet: Sheet
    previous: Sheet | None
    warnings: Sequence[str] = ()


class Listing(NamedTuple):
    sheets: list[Sheet]
    current: int | None
    warnings: list[str]


class Renaming(NamedTuple):
    old: str
    new: str
    sheets: list[Sheet]
    merged: bool
    current: Sheet | None
    warnings: list[str]


class Keeper:
    """The games in one store. While `pinned` is set, it stands in for the current game."""

    def __init__(self, path: Path | None = None, track: Track = untracked) -> None:
        self.track = track
        self.file = StoreFile(path or default_path())
        self.pinned: int | None = None

    def sheet(self, game: int | None = None) -> Sheet:
        return self._chosen(read(self.file), game)

    def sheet_if_any(self, game: int | None = None) -> Sheet | None:
        shelf = read(self.file)
        if (game, self.pinned, shelf.current) == (None, None, None):
            return None
        return self._chosen(shelf, game)

    def last_game(self) -> Sheet | None:
        return self._last_game(read(self.file))

    def games(self, deleted: bool = False) -> Listing:
        shelf = read(self.file)
        sheets = [s for s in shelf.sheets(deleted, self.track) if shelf.is_deleted(s.id) == deleted]
        return Listing(sheets, shelf.current, shelf.warnings)

    def record(
        self, game: int | None, command: str, propose: Callable[[Sheet], Proposal]
    ) -> Change:
        """Check a command against the game as it is now, and add it as one step."""
        self._require_a_store(game)
        with transaction(self.file) as shelf:
            before = self._chosen(shelf, game)
            proposal = propose(before)
            entries = tuple(proposal.entries)
            entries += charges.charges_falling_due(before, entries)
            after = replay(before.game.with_step(command, entries), before.id)
            shelf.save({after.id: after.game})
        outdated = [] if command in (UNDO, REDO) else charges.outdated_charges(before, after)
        warnings = [*proposal.warnings, *outdated, *_doubts_about_the_table(shelf, after, entries)]
        return Change(before, after, proposal._replace(entries=entries, warnings=warnings))

    def new(
        self, words: Sequence[str], choices: setup.Choices, cut: str | None, again: bool
    ) -> Switch:
        shelf = read(self.file)
        names, rules = split_names(words), choices.rules
        if again:
            last = self._last_game(shelf)
            if last is None:
                raise _no_game("There is no earlier game to play again.")
            if not names:
                names = last.named(last.present)
                if rules is None and (choices.decks, choices.jokers) == (None, None):
                    choices = choices._replace(decks=last.decks, jokers=last.jokers)
            rules = rules or last.rules
        game = setup.new_game(names, rules or usual_rules(), choices, cut)
        players = game.setup.players
        warnings = setup.spelling_doubts(players, players, _known_names(shelf))
        with transaction(self.file) as shelf:
            switch = self._switch(shelf, shelf.add([game])[0])
        return switch._replace(warnings=[*setup.table_doubts(switch.sheet), *warnings])

    def resume(self, game: int) -> Switch:
        self._require_a_store(game)
        with transaction(self.file) as shelf:
            shelf.set_deleted(game, False)
            return self._switch(shelf, game)

    def delete(self, game: int) -> None:
        self._require_a_store(game)
        with transaction(self.file) as shelf:
            _require_undeleted(shelf, game)
            shelf.set_deleted(game, True)
            if shelf.current == game:
                shelf.make_current(None)

    def rename_everywhere(self, old: str, new: str) -> Renaming:
        self._require_a_store(None)
        new = clean_name(new)
        with transaction(self.file) as shelf:
            sheets = list(shelf.sheets(track=self.track))
            people = list({person(n): n for sheet in sheets for n in sheet.names}.values())
            old = people[find(old, people)]
            games = {
                sheet.id: sheet.game.with_step(
                    "rename", tuple(seating.rename(sheet, name, new).entries)
                )
                for sheet in sheets
                for name in sheet.names
                if person(name) == person(old) and name != new
            }
            if not games:
                raise InputError("duplicate-player", f"{new} is already spelt that way everywhere.")
            shelf.save(games)
        merged = person(new) != person(old) and person(new) in map(person, people)
        renamed = [replay(game, game_id) for game_id, game in games.items()]
        return Renaming(old, new, renamed, merged, self._in_hand(shelf), shelf.warnings)

    def take_in(self, arrivals: Sequence["Arrival"], dry_run: bool) -> list["Outcome"]:
        from scorekeeper.importing.merge import Merger

        with nullcontext(read(self.file)) if dry_run else transaction(self.file) as shelf:
            deleted = set(filter(shelf.is_deleted, shelf.ids()))
            merger = Merger(shelf.sheets(True, self.track), deleted, max(shelf.ids(), default=0))
            outcomes = [merger.place(arrival) for arrival in self.track(arrivals, "Importing")]
            changed = [o.sheet for o in outcomes if o.fate in ("added", "updated")]
            shelf.save({sheet.id: sheet.game for sheet in changed})
            if changed and shelf.current is None:
                shelf.make_current(max(changed, key=lambda s: (s.game.last_played, s.id)).id)
        return outcomes

    def recover(self) -> Recovery:
        return recover(self.file)

    def _require_a_store(self, game: int | None) -> None:
        """Refuse before taking the lock, which would create the data folder for nothing."""
        if not self.file.exists():
            self.sheet(game)

    def _chosen(self, shelf: Shelf, game: int | None) -> Sheet:
        game_id = next((n for n in (game, self.pinned, shelf.current) if n is not None), None)
        if game_id is None:
            raise _no_game("There is no current game.", resumable=bool(shelf.ids()))
        _require_undeleted(shelf, game_id)
        return shelf.sheet(game_id)

    def _in_hand(self, shelf: Shelf) -> Sheet | None:
        game_id = self.pinned or shelf.current
        return shelf.first_readable([game_id] if game_id else [])

    def _last_game(self, shelf: Shelf) -> Sheet | None:
        return self._in_hand(shelf) or shelf.first_readable(shelf.ids()[::-1])

    def _switch(self, shelf: Shelf, game_id: int) -> Switch:
        sheet, previous = shelf.sheet(game_id), self._in_hand(shelf)
        shelf.make_current(game_id)
        return Switch(sheet, previous if previous and previous.id != game_id else None)


def usual_rules() -> Rules:
    """The rules for a new game when none are named."""
    from scorekeeper.rulebook.loader import DEFAULT_PRESET, load_rules

    try:
        return load_rules(os.environ.get(RULES_VARIABLE) or DEFAULT_PRESET)
    except InputError as error:
        raise InputError(error.code, f"{RULES_VARIABLE} is set, but {error}") from None


def _no_game(cause: str, resumable: bool = False) -> InputError:
    resume = (
        ", or pick one from `scorekeeper games` and `scorekeeper resume` it" if resumable else ""
    )
    return InputError("no-game", f"{cause} Start one with `scorekeeper new Ana Ben Cy`{resume}.")


def _require_undeleted(shelf: Shelf, game_id: int) -> None:
    if shelf.is_deleted(game_id):
        raise InputError(
            "deleted-game",
            f"Game {game_id} was deleted. `scorekeeper resume {game_id}` brings it back.",
        )


def _known_names(shelf: Shelf, apart_from: int | None = None) -> list[str]:
    sheets = (sheet for sheet in shelf.sheets() if sheet.id != apart_from)
    return list(dict.fromkeys(name for sheet in sheets for name in sheet.names))


def _doubts_about_the_table(shelf: Shelf, sheet: Sheet, entries: tuple[Entry, ...]) -> list[str]:
    if not any(isinstance(entry, Join | Repack | NewRules) for entry in entries):
        return []
    doubts = setup.table_doubts(sheet)
    if joined := [entry.name for entry in entries if isinstance(entry, Join)]:
        doubts += setup.spelling_doubts(joined, sheet.names, _known_names(shelf, sheet.id))
    return doubts
