"""Games coming in from files."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import Notice
from scorekeeper.game.names import person
from scorekeeper.importing.arrivals import read_files
from scorekeeper.importing.merge import Merger, Outcome, Preference, merge_house_rules
from scorekeeper.importing.sheets.notes import Context, WhichRules
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.rulebook.loader import preset_names
from scorekeeper.rummy.rules import Rules
from scorekeeper.store.store import Store


class Import(NamedTuple):
    outcomes: list[Outcome]
    house_rules: list[str]  # the names of those that were taken in
    warnings: list[Notice]


class Imports:
    def __init__(self, store: Store, rulebooks: Rulebooks) -> None:
        self._store, self._rulebooks = store, rulebooks

    def take(
        self,
        paths: Sequence[Path],
        options: Options,
        prefer: Preference | None = None,
        dry_run: bool = False,
    ) -> Import:
        store = self._store
        arrivals, saved, warnings = read_files(paths, self._context(options), store.track)
        # Whole games first, so that a summary of them finds them here.
        arrivals.sort(key=lambda arrival: arrival.from_sheet and bool(arrival.record.setup.totals))
        with nullcontext(store.read()) if dry_run else store.transaction(create=True) as shelf:
            merger = Merger(shelf, arrivals, prefer)
            outcomes = [merger.place(arrival) for arrival in store.track(arrivals, "Importing")]
            changed = [o.game for o in outcomes if o.fate in ("added", "updated")]
            merger.save()
            taken, doubts = merge_house_rules(shelf, saved, prefer)
            changed = [game for game in changed if not game.totals_only]
            if changed and shelf.current is None:
                shelf.make_current(max(changed, key=lambda g: (g.record.last_played, g.id)).id)
        warnings += [notice for outcome in outcomes for notice in outcome.warnings]
        return Import(outcomes, taken, warnings + doubts)

    def _context(self, options: Options) -> Context:
        books, games = self._rulebooks, list(self._store.read().games())
        played = {game.rules.name: game.rules for game in games}
        every = cache(books.choices)

        def known(name: str) -> list[Rules]:
            """Reading every preset is slow, and one that is named needs no search."""
            if name not in preset_names() or person(name) in books.saved():
                return [*every(), *played.values()]
            return [books.named(name).rules]

        rules = WhichRules(options.rules, lambda: books.usual().rules, known)
        people = {person(name) for game in games for name in game.names}
        return Context(options, rules, people)
