"""Changes to the family's history: a game known by its totals, and a name in every game."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game import setup
from scorekeeper.game.actions import Choices, Rename
from scorekeeper.game.change import take_step
from scorekeeper.game.game import Game
from scorekeeper.game.names import clean_name, find, person, usual_spelling
from scorekeeper.game.replay import replay
from scorekeeper.keeper.games import no_game
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.language import tr
from scorekeeper.store.store import Store


class Renaming(NamedTuple):
    old: str
    new: str
    games: list[Game]
    merged: bool  # the new name was already somebody's
    warnings: list[Notice]


class Past:
    def __init__(self, store: Store, rulebooks: Rulebooks) -> None:
        self._store, self._rulebooks = store, rulebooks

    def add_result(
        self, totals: Sequence[tuple[str, int]], choices: Choices
    ) -> tuple[Game, list[Notice]]:
        """A finished game from its totals. Those who have played keep their spelling."""
        rules = choices.rules or self._rulebooks.usual().rules
        typed = setup.seat_players([name for name, _ in totals])
        with self._store.transaction(create=True) as shelf:
            earlier = list(shelf.games())
            known = list(dict.fromkeys(name for game in earlier for name in game.names))
            names = [
                usual_spelling([name, *(other for other in known if person(other) == person(name))])
                for name in typed
            ]
            record = setup.new_record(names, rules, choices, [total for _, total in totals])
            game = replay(record, shelf.next_id)
            shelf.save([game])
        doubts = [
            Notice(
                "same-evening", tr("Game {id} has the same date, players and totals.", id=other.id)
            )
            for other in earlier
            if other.date == game.date
            and other.over
            and other.totals_by_person() == game.totals_by_person()
        ]
        if game.date and game.date > dt.date.today():
            dating = Remedy(tr("To correct it"), "edit", help=True)
            doubts.append(
                Notice("future-date", tr("{date} has not come yet.", date=game.date), dating)
            )
        return game, doubts + setup.spelling_doubts(game, names, known)

    def rename(self, old: str, new: str) -> Renaming:
        """In every game."""
        new = clean_name(new)
        with self._store.transaction() as shelf:
            games = list(shelf.games())
            people = list({person(name): name for game in games for name in game.names}.values())
            if not shelf.ids():
                raise no_game(shelf)
            old = people[find(old, people)]
            changes = [
                (name, take_step(game, Rename(seat, new)).after)
                for game in games
                for seat, name in enumerate(game.names)
                if person(name) == person(old) and name != new
            ]
            renamed = [game for _, game in changes]
            if not renamed:
                raise InputError(
                    "duplicate-player", tr("{name} is already spelt that way everywhere.", name=new)
                )
            shelf.save(renamed)
        merged = person(new) != person(old) and person(new) in map(person, people)
        return Renaming(changes[-1][0], new, renamed, merged, shelf.warnings)
